from decimal import Decimal

import pytest
from pypdf import PdfReader

from core.desk.portfolio.sample import sample_files
from core.llm.guard import forbidden_advice
from tests.support.files import LAKE_FLAGS, PICKUP
from tests.support.packets import SAMPLE, packet, row

PARTS = ("open", "past_cutoff", "over_pickup", "mismatch")
HEADER = "As of,Block,Night,Contracted,Picked up,Rate,Attrition,Cutoff,Status,Note,Currency\n"


def line(block, picked, cutoff="2026-08-20", as_of="2026-08-10", status="Held", note="", currency="USD"):
    return f"{as_of},{block},2026-09-10,100,{picked},100,10,{cutoff},{status},{note},{currency}\n"


@pytest.fixture
def portfolio(cli):
    return lambda *arguments: cli("portfolio", *arguments, "--format", "json").json()


def test_the_four_parts_add_up_to_the_exposure(portfolio):
    (total,) = portfolio(SAMPLE)["totals"]
    assert [total[part] for part in PARTS] == ["3262.00", "0.00", "567.00", "5488.00"]
    assert sum(Decimal(total[part]) for part in PARTS) == Decimal(total["exposure"]) == Decimal("9317.00")


def test_blocks_near_their_dates_come_first_and_review_ranks_by_the_top_of_its_range(portfolio, write):
    rows = [
        line("FAR", 0, cutoff="2027-05-01"),
        line("PAST", 50, cutoff="2026-08-01"),
        line("FULL", 100, status="Released"),
        line("SMALL", 85),
        line("BIG", 70),
        line("DOUBT", 75, note="Attrition allowance changed to 5%"),
        line("EURO", 80, currency="EUR", cutoff="2026-09-10"),
    ]
    found = portfolio(write("p.csv", HEADER + "".join(rows)))
    assert [one["block"] for one in found["blocks"] if one["attention"]] == ["PAST", "DOUBT", "BIG", "SMALL", "FULL"]
    doubt, big = found["blocks"][1:3]
    assert (doubt["estimate"], doubt["estimate_low"], doubt["estimate_high"]) == (None, "0.00", "2500.00")
    assert (big["rooms_needed"], big["days_left"], big["estimate"]) == (20, 10, "2000.00")
    assert [(one["currency"], one["exposure"], one["outside"]) for one in found["totals"]] == [
        ("EUR", "1000.00", []),
        ("USD", "25500.00", ["DOUBT"]),
    ]


def test_the_second_monday_takes_one_file_and_nothing_counts_twice(cli, portfolio, write):
    files = sample_files()
    *_, before, after = (write(file.name, file.data) for file in files.exports)
    terms = write("terms.csv", files.terms.data)
    assert "40 reports saved" in cli("check", before, "--terms", terms, "--save").err
    assert "40 reports already saved\n" in cli("check", write("again.csv", before.read_bytes()), "--save").err
    assert cli("check", after, "--save").status == 0
    found, alone, earlier = portfolio(), portfolio(after), portfolio(before)
    assert found["totals"] == alone["totals"] != earlier["totals"]
    estimates = {one["block"]: Decimal(one["estimate"]) for one in earlier["blocks"]}
    assert len(found["blocks"]) == 40
    assert all(
        Decimal(one["estimate_change"]) == Decimal(one["estimate"]) - estimates[one["block"]] for one in found["blocks"]
    )


def test_a_corrected_report_replaces_the_old_one_only_when_asked(cli, portfolio, write):
    cli("check", write("a.csv", HEADER + line("A", 70)), "--save")
    corrected = write("b.csv", HEADER + line("A", 80))
    refused = cli("check", corrected, "--save")
    assert (refused.status, portfolio()["totals"][0]["exposure"]) == (2, "2000.00")
    assert "--replace" in refused.err
    assert (cli("check", corrected, "--save", "--replace").status, portfolio()["totals"][0]["exposure"]) == (
        0,
        "1000.00",
    )


def test_notes_and_column_choices_are_kept(cli, portfolio, write):
    export = PICKUP.read_text().replace("Picked up", "Gebucht")
    cli(
        "check",
        write("a.csv", export),
        *LAKE_FLAGS,
        "--column",
        "picked=Gebucht",
        "--notes",
        write("n.txt", "Twins released 30 July"),
        "--save",
    )
    assert cli("check", write("b.csv", "Block: LAKE26\n" + export), "--as-of", "2026-08-18", "--save").status == 0
    (block,) = portfolio()["blocks"]
    assert (block["as_of"], block["reports"], block["mismatch"]) == ("2026-08-18", 2, "5070.00")


def test_a_block_is_archived_restored_and_deleted(cli, portfolio, write):
    cli("check", SAMPLE, write("p.txt", packet(row())), "--save")
    names = [
        [one["block"] for one in portfolio(flag, "bp-1")["blocks"]] for flag in ("--archive", "--restore", "--delete")
    ]
    assert names == [["BP-0901"], ["BP-0901", "BP-1"], ["BP-0901"]]
    assert "names no block" in cli("check", write("p.txt", packet(row(), block=None)), "--save").err


def test_the_meeting_page_is_one_page_of_facts(cli, write, tmp_path):
    files = sample_files(120)
    exports = [write(f"in/{file.name}", file.data) for file in files.exports[-2:]]
    cli("portfolio", *exports, "--terms", write("terms.csv", files.terms.data), "--output", tmp_path / "meeting.pdf")
    (page,) = PdfReader(tmp_path / "meeting.pdf").pages
    text = page.extract_text()
    assert all(
        heading in text
        for heading in ("Blocks at risk", "Cutoffs in the next 14 days", "Since the last report", "an estimate")
    )
    assert not forbidden_advice([text])
