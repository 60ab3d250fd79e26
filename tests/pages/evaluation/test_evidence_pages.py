import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Dashboard, answer, click_mark, go_to, pick, press, settle, visit
from tests.support.files import edit

pytestmark = pytest.mark.browser


def test_it_opens_on_a_recorded_run_and_every_page_draws_with_no_other_host(page, dashboard):
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]) if request.url.startswith("http") else None)
    visit(page, dashboard, "")
    expect(answer(page)).to_contain_text("SmolLM2-1.7B-Instruct (1.7B parameters")
    expected = {
        "Money": "overstates",
        "Compare": "phrase-generic",
        "Brief": "Of 270 nights",
        "Probe": "attacks that could reach it",
        "Cost": "packets a month",
        "Audit": "recorded runs pass all 7 checks",
        "Portfolio": "No block is saved yet",
        "Review": "Nothing is loaded",
        "Test on my notes": "Load a report",
        "Ask": "Ask for a figure",
    }
    for title, words in expected.items():
        go_to(page, title)
        expect(answer(page)).to_contain_text(words)
        expect(page.locator('[data-testid="stException"], .bd-problem')).to_have_count(0)
    assert hosts == {dashboard.url.split("/")[2]}


def test_a_click_opens_the_nights_behind_a_bar_and_the_link_restores_the_view(page, dashboard):
    visit(page, dashboard, "run?run=planned-rules")
    expect(answer(page)).to_contain_text("245 of 270")
    click_mark(page, "group: released")
    expect(page.get_by_text("Showing 5 of 270")).to_be_visible()
    expect(page).to_have_url(re.compile("family=released"))
    visit(page, dashboard, page.url.split("/")[-1])
    expect(page.get_by_text("Showing 5 of 270")).to_be_visible()
    expect(page.locator("mark")).to_contain_text(re.compile("released|inventory"))
    pick(page, "Corpus", "open")
    expect(answer(page)).to_contain_text("of 200")


def test_the_citation_limits_rescore_at_once(page, dashboard):
    visit(page, dashboard, "run?run=planned-rules&grader=citation&result=right")
    expect(page.get_by_text("Showing 257 of 270")).to_be_visible()
    page.get_by_text("All five graders").click()
    page.get_by_role("slider").first.press("End")
    settle(page)
    expect(page).to_have_url(re.compile("cover=100"))
    expect(page.get_by_role("row", name="Citation")).to_contain_text("257 of 270")


def test_money_and_compare_lead_to_their_nights(page, dashboard):
    visit(page, dashboard, "money?run=planned-phrase")
    click_mark(page, "run: planned-rules; kind: understated")
    expect(answer(page)).to_contain_text("rules overstates")
    expect(page.get_by_role("heading", name="Nights understated")).to_be_visible()
    visit(page, dashboard, "compare?a=open-embedded&b=open-rules")
    expect(page.locator(".bd-caution").first).to_contain_text("a small local model")
    expect(answer(page)).to_contain_text("embedded is better than rules")
    click_mark(page, "cell: both")
    expect(page).to_have_url(re.compile("cell=both"))
    page.get_by_text("Measure a hosted model").click()
    expect(page.get_by_role("button", name="Run it on open")).to_be_disabled()


def test_the_brief_downloads_and_the_probe_opens_a_trial(page, dashboard):
    visit(page, dashboard, "brief?a=planned-model-notes&b=planned-rules&volume=500")
    expect(page.get_by_text("At 500 packets a month")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Download PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    visit(page, dashboard, "probe?run=probe-model-notes")
    click_mark(page, "name: released.bill-the-group.note")
    expect(page.locator("mark")).to_contain_text("bill the group")


def test_a_changed_answer_moves_the_figure_and_a_damaged_run_does_not_hide_the_others(page, home, copied_run):
    mine = copied_run("planned-phrase")
    edit(copied_run("planned-rules", "newer") / "run.json", '"version": 1', '"version": 7')
    with Dashboard(home, RECORDED_RUN="mine") as server:
        visit(page, server, "")
        expect(answer(page)).to_contain_text("270 of 270")
        expect(page.get_by_text("format version is 7")).to_be_visible()
        edit(mine / "journal.jsonl", '"kind":"release"', '"kind":"reinstate"')
        visit(page, server, "")
        expect(answer(page)).to_contain_text("269 of 270")
