import pytest
from playwright.sync_api import expect

from tests.support.browser import answer, click_mark, upload, visit
from tests.support.packets import SAMPLE, SAMPLE_TEXT, packet, row

pytestmark = pytest.mark.browser


def test_upload_the_sample_read_the_total_and_open_a_night(page, dashboard):
    visit(page, dashboard, "check")
    upload(page, SAMPLE)
    expect(answer(page)).to_have_text("7 of 8 nights need a look, with $9,317.00 of exposure.")
    click_mark(page, "ATTRITION-WITHDRAWN-SHORT")
    expect(
        page.locator(".bd-line", has_text="10 contracted, allowance withdrawn, so 10 are due; 8 picked up")
    ).to_be_visible()
    expect(page.locator("mark")).to_contain_text("withdrawn under addendum AD-05")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert "2080.00" in download.value.path().read_text()


def test_a_refused_file_is_named_and_a_files_text_stays_text(page, dashboard, write):
    note = "![x](/seen.png) <b>bold</b> **loud**"
    visit(page, dashboard, "check")
    upload(
        page,
        write("bad.txt", SAMPLE_TEXT.replace("45          38", "45  -38")),
        write("odd.txt", packet(row(note=note))),
    )
    expect(page.locator(".bd-problem")).to_contain_text(
        "bad.txt, line 33: the count of rooms picked up, -38, is negative"
    )
    expect(page.get_by_text(f"Note: {note}")).to_be_visible()
