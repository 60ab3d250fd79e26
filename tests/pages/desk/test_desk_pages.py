import openpyxl
import pytest
from playwright.sync_api import expect

from core.desk.portfolio.sample import sample_files
from tests.support.browser import Dashboard, answer, fill, go_to, pick, press, settle, upload, visit
from tests.support.files import PICKUP, TERMS, lake_workbook
from tests.support.packets import packet, row

pytestmark = pytest.mark.browser


def test_upload_a_workbook_fill_in_the_terms_read_the_verdicts_and_download(page, dashboard, write, tmp_path):
    visit(page, dashboard, "check")
    upload(page, write("lake.xlsx", lake_workbook()))
    expect(page.get_by_role("textbox", name="Rooms a night").first).to_have_value("20; 30; 25")
    for at in (0, 1):
        page.get_by_role("textbox", name="Allowance %").nth(at).fill("10")
        page.get_by_role("textbox", name="Cutoff").nth(at).fill("2026-08-20")
    page.get_by_role("textbox", name="Damages %").fill("80")
    pick(page, "Attrition basis", "cumulative")
    press(page, "These are the signed terms")
    expect(answer(page)).to_have_text("3 of 6 nights need a look, with $2,168.00 of exposure.")
    expect(page.locator(".bd-figures")).to_contain_text("$1,026.40")
    with page.expect_download() as download:
        press(page, "Download workbook")
    download.value.save_as(tmp_path / "result.xlsx")
    assert openpyxl.load_workbook(tmp_path / "result.xlsx")["Nights"].max_row == 7


def test_the_page_asks_about_dates_and_room_types_before_it_judges(page, dashboard, write):
    export = "As of: 11 Aug 2026\n" + PICKUP.read_text().replace("TWN", "DD")
    for day in ("10", "11", "12"):
        export = export.replace(f"2026-09-{day}", f"{day}/09/2026")
    visit(page, dashboard, "check")
    upload(page, write("export.csv", export), TERMS)
    pick(page, "Date order", "Day first")
    press(page, "Go on")
    expect(page.get_by_text("the export has DD, which the terms lack")).to_be_visible()
    pick(page, "DD", "TWN")
    press(page, "Go on")
    expect(answer(page)).to_contain_text("$2,168.00")
    go_to(page, "Ask")
    page.get_by_role("textbox", name="Your question").fill("What is the pickup rate for twins?")
    page.get_by_test_id("stFormSubmitButton").get_by_role("button").click()
    expect(answer(page)).to_have_text("Pickup rate: 76.7 % (23 of 30 room nights).")


def test_forty_blocks_a_restart_and_next_weeks_export_in_one_upload(page, home, write, cli):
    files = sample_files()
    *_, before, after = (write(file.name, file.data) for file in files.exports)
    terms = write("terms.csv", files.terms.data)
    expected = cli("portfolio", before, after, "--terms", terms, "--format", "json").json()
    with Dashboard(home) as server:
        visit(page, server, "check")
        upload(page, terms, at=1)
        upload(page, before)
        press(page, "Save to my portfolio")
        expect(page.get_by_text("40 reports saved")).to_be_visible()
    with Dashboard(home) as server:
        visit(page, server, "portfolio")
        page.get_by_text("Add this week's export").click()
        upload(page, after)
        expect(page.get_by_text("40 reports saved")).to_be_visible()
        upload(page, after)
        expect(page.get_by_text("40 reports already saved")).to_be_visible()
        first = expected["blocks"][0]
        expect(answer(page)).to_contain_text(f"First is {first['block']}")
        expect(page.locator(".bd-figures")).to_contain_text(f"${float(expected['totals'][0]['exposure']):,.2f}")
        pick(page, "Block", first["block"])
        expect(
            page.get_by_text(f"Since the report of 2026-08-03: {first['picked_change']:+} picked up")
        ).to_be_visible()
        page.get_by_text("Show the invented sample portfolio").click()
        expect(page.get_by_text("These blocks are invented")).to_be_visible()
    assert cli("portfolio", "--format", "json").json() == expected


def test_review_a_doubt_undo_it_and_test_the_readers_on_my_notes(page, home, write, cli):
    rows = (
        row(note="I think the kings were released on 20 July"),
        row(2, "2026-09-11", note="Unsold rooms released on 2026-08-01"),
    )
    report = write("p.txt", packet(*rows))
    with Dashboard(home) as server:
        visit(page, server, "check")
        upload(page, report)
        go_to(page, "Review")
        expect(page.get_by_role("row", name="Released on 2026-07-20")).to_contain_text("NIGHT-RELEASED, $8,505.00")
        pick(page, "The note means", "Released on 2026-07-20")
        press(page, "Save this answer")
        expect(answer(page)).to_have_text("No night needs a person.")
        assert "with a person's correction" in cli("check", report).out
        press(page, "Undo")
        expect(answer(page)).to_contain_text("1 night to decide")

        go_to(page, "Test on my notes")
        expect(page.get_by_text("at least 6 nights")).to_be_visible()
        for done in range(2):
            expect(page.get_by_text(f"{done} of 2 labelled")).to_be_visible()
            page.get_by_text("An event", exact=True).click()
            settle(page)
            pick(page, "What happened", "Released")
            press(page, "Next")
        fill(page, "A name for this corpus", "ours")
        press(page, "Save it and run the readers")
        expect(answer(page)).to_contain_text("right of 2 nights")
        assert "compare" in page.url
