import json

import pytest

from tests.support.files import edit, small_corpus


@pytest.fixture
def recorded(cli, model, tmp_path, home):
    assert (
        cli(
            "run", "--corpus", small_corpus(tmp_path / "small"), "--arm", "model-packet", "--id", "r", *model.flags
        ).status
        == 0
    )
    assert cli("audit", "r").status == 0
    return home / "runs" / "r"


def test_the_audit_passes_on_the_committed_runs(cli):
    done = cli("audit")
    assert done.status == 0, done.out


@pytest.mark.parametrize(
    ("file", "old", "new", "check", "named"),
    [
        ("journal.jsonl", '\\"ON-PACE\\"', '\\"OVER-PICKED\\"', "journal", "a reply"),
        ("journal.jsonl", "BLOCK NIGHT PICKUP", "BLOCK PICKUP", "requests", "the request for BP-0001"),
        ("corpus/labels.csv", "ON-PACE,0.00", "OVER-PICKED,5.00", "labels", "a label"),
        ("corpus/packets/BP-0002.txt", "Held", "HELD", "packets", "have changed"),
        ("run.json", '"nights": 14', '"nights": 13', "counts", "the stored count of nights is 13"),
        ("run.json", '"review": 0', '"review": 99', "ranges", "review, 99, is out of range"),
        ("run.json", '"review": 0', '"review": 1', "scores", "moved by later code"),
        ("journal.jsonl", '"cached":60', '"cached":600', "ranges", "BP-0001"),
    ],
)
def test_the_audit_names_what_was_tampered_with(cli, recorded, file, old, new, check, named):
    edit(recorded / file, old, new)
    done = cli("audit", "r", "--format", "json")
    assert done.status == 1
    assert named in done.json()["runs"][0]["findings"][check][0]


def test_a_call_entered_twice_is_named(cli, recorded):
    journal = recorded / "journal.jsonl"
    journal.write_text(journal.read_text() + journal.read_text().splitlines(keepends=True)[0])
    assert "BP-0001 is counted 2 times" in cli("audit", "r").out


def test_a_corrected_label_rescores_an_old_run_and_says_so(cli, recorded):
    before = cli("score", "r", "--format", "json").json()["as_answered"]["verdict"]
    edit(recorded / "corpus" / "labels.csv", "ON-PACE,0.00", "OVER-PICKED,5.00")
    done = cli("score", "r", "--format", "json")
    assert done.json()["as_answered"]["verdict"] == before - 1
    assert "were corrected" in done.err


def test_history_marks_what_moved(cli, copied_run):
    later = copied_run("planned-phrase", "later")
    header = json.loads((later / "run.json").read_text()) | {"started": "2030-01-01T00:00:00Z", "code_version": "9"}
    (later / "run.json").write_text(json.dumps(header))
    edit(later / "journal.jsonl", '"kind":"release"', '"kind":"reinstate"')
    assert (
        "MOVED on 1 of 270 nights from planned-phrase. In the earlier run, its code version was"
        in cli("audit", "planned-phrase", "later").out
    )
