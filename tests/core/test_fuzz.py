"""A clear refusal is the only failure allowed. For a long search: `pytest tests/core/test_fuzz.py --hypothesis-profile fuzz`."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import SAMPLES
from core.check import check_report
from core.desk.ask import ask
from core.desk.portfolio import Portfolio
from core.desk.portfolio.views import portfolio_json
from core.evaluation.arms import get_arm
from core.evaluation.station import recompute
from core.export.as_csv import night_csv_chunks
from core.export.as_json import json_chunks
from core.export.as_table import table_chunks
from core.llm.chat import Reply
from core.parser.load import load
from core.parser.options import InputOptions, Loaded
from core.readers import get_reader
from core.records.report import InputFile
from tests.support.files import AS_OF, GRID, PICKUP, RESERVATIONS, STACKED, TERMS, lake_workbook
from tests.support.mock_model import night
from tests.support.packets import SAMPLE_TEXT, checked, parsed

CSV, TOML, WORKBOOK = PICKUP.read_text(), TERMS.read_text(), lake_workbook()
TERMS_SHEET = "block,room_type,first_night,last_night,rooms,rate,attrition_pct,cutoff\nLAKE26,KNG,2026-09-10,2026-09-12,20; 30; 25,189,10,\n"
TERMS_SHEET += "LAKE26,TWN,2026-09-10,2026-09-12,10,169,10,2026-08-20\n"
NOTES = "Date,Night,Room type,Note\n2026-08-01,,TWN,Released 30 July\n,2026-09-11,,Cutoff extended by 7 days\n"
ODD = [
    *(
        "",
        "\n",
        "\r",
        ",",
        ";",
        "\t",
        '"',
        "'",
        " ",
        "-",
        ".",
        "%",
        "$",
        "€",
        "=",
        "#",
        "*",
        "[",
        "]",
        "{",
        "}",
        ":",
        "\\",
        "\\ud800",
        "/",
    ),
    *(
        "0",
        "-1",
        "1e999",
        "9" * 30,
        "9" * 5000,
        "0.5",
        "1,5",
        "²",
        "٣",
        "İ",
        "nan",
        "null",
        "true",
        "[]",
        "{}",
        "Total",
        "Pickup",
        "Block: X",
    ),
    *(
        "0001-01-01",
        "9999-12-31",
        "2026-02-30",
        "2026-09-10T00:00:00Z",
        "10/09",
        "Sep",
        "46275",
        "Cancelled",
        "Released",
        "END OF PACKET",
    ),
]


@st.composite
def damaged(draw, *texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 4))):
        at, length = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 2, 3, 10, 40]))
        elsewhere = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from([*ODD, *[text[elsewhere : elsewhere + 30]] * 8])) + text[at + length :]
    return text


def judge_everything(pickup, terms=TOML, notes=None, terms_name="terms.toml"):
    def file(name, content):
        return InputFile(name, content if isinstance(content, bytes) else content.encode())

    given_terms, given_notes = (file(terms_name, terms),) if terms else (), (file("notes.csv", notes),) if notes else ()
    options = InputOptions(terms=given_terms, notes=given_notes, as_of=AS_OF if terms else None)
    for item in load([file("pickup", pickup)], options):
        if not isinstance(item, Loaded):
            assert item.source and item.message
            continue
        results = [check_report(item.report, get_reader("embedded"))]
        assert all((one.exposure_minor or 0) >= 0 for one in results[0].nights)
        assert json.loads(b"".join(json_chunks(results, [])))["reports"]
        assert b"".join([*table_chunks(results), *night_csv_chunks(results)])
        assert portfolio_json(Portfolio(results))["blocks"]


@given(damaged(SAMPLE_TEXT))
def test_packets(text):
    judge_everything(text, terms=None)


@given(damaged(CSV, GRID, STACKED, RESERVATIONS))
def test_tables(text):
    judge_everything(text)


@given(
    damaged(
        *(json.dumps(json.loads((SAMPLES / f"{name}.json").read_text())) for name in ("opera", "apaleo", "cloudbeds"))
    )
)
def test_system_json(text):
    judge_everything(text)


@given(st.integers(0, 5000), st.binary(max_size=4))
def test_workbooks(at, noise):
    judge_everything(WORKBOOK[:at] + noise + WORKBOOK[at + len(noise) :])


@given(damaged(TOML), damaged(TERMS_SHEET))
def test_terms(toml, sheet):
    judge_everything(CSV, toml or " ")
    judge_everything(CSV, sheet or " ", terms_name="terms.csv")


@given(damaged(NOTES))
def test_notes(text):
    judge_everything(CSV, notes=text)


PACKET_REPLY = json.dumps(
    {
        "nights": [night(5, release_state="released", review_floor_pct=90, citation="5 2026")],
        "flag_nights": [5],
        "why": "x",
    }
)
NOTES_REPLY = json.dumps(
    {
        "notes": [
            {"id": 3, "events": [{"kind": "cutoff", "quote": "Cutoff extended", "value": "+7 days"}], "unclear": False}
        ]
    }
)


@pytest.mark.parametrize(
    ("name", "reply"), [("model-packet", PACKET_REPLY), ("model-notes", NOTES_REPLY)], ids=["packet", "notes"]
)
@given(st.data())
def test_model_replies(name, reply, data):
    arm, report = get_arm(name), parsed(SAMPLE_TEXT)
    answer = arm.answer(report, None, [(arm.plan(report).calls[0], Reply(text=data.draw(damaged(reply))))])
    assert len(recompute(report, answer, name).result.nights) == 8
    assert " ".join((*answer.free_text, *answer.problems, *answer.extra_fields, "-")).encode()


@given(
    damaged(
        "What is the exposure for kings between 10 and 11 September by night?",
        "Which nights have a cutoff in the next 14 days?",
    )
)
def test_questions(question):
    assert ask(question, [checked(SAMPLE_TEXT)]).answer
