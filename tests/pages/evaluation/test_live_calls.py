import pytest
from playwright.sync_api import expect

from tests.support.browser import Dashboard, answer, fill, go_to, pick, press, upload, visit
from tests.support.mock_model import KEY
from tests.support.packets import SAMPLE

pytestmark = pytest.mark.browser
STORED_KEY = "sk-stored-9876543210zyxwvu"


def test_a_typed_key_spends_only_on_a_click_and_only_in_its_own_tab(page, browser, home, model):
    with Dashboard(home, OPENAI_API_KEY=STORED_KEY) as server:
        visit(page, server, "run?run=planned-model-notes")
        page.get_by_text("Live model", exact=True).click()
        fill(page, "Address", model.url)
        fill(page, "Model", "mock")
        press(page, "Test the connection")
        expect(page.get_by_text("mock answered in")).to_be_visible()
        fill(page, "API key", KEY)
        page.get_by_text("Read this packet again, live").click()
        expect(page.get_by_text(f"to mock at {model.url}, in 1 call")).to_be_visible()
        assert len(model.requests) == 1
        press(page, "Read this packet live")
        expect(page.get_by_role("columnheader", name="Live mock")).to_be_visible()

        page.get_by_text("Make a new run with a live model").click()
        press(page, "Run it on planned")
        expect(answer(page)).to_contain_text("model-notes with mock (local) is worse than phrase-generic")
        assert len(model.requests) == 62

        go_to(page, "Check")
        upload(page, SAMPLE)
        page.get_by_text("How the files and notes are read").click()
        pick(page, "Notes are read by", "model-notes")
        press(page, "Read the notes with the model")
        expect(page.get_by_text("Notes read by: model-notes")).to_be_visible()

        with browser.new_context() as other:
            second = other.new_page()
            visit(second, server, page.url.replace(server.url + "/", ""))
            second.get_by_text("Live model", exact=True).click()
            expect(second.get_by_role("textbox", name="API key")).to_have_value("")
            expect(second.get_by_role("button", name="Test the connection")).to_be_disabled()
    assert [KEY in headers for headers in model.headers] == [False] + [True] * 62
    assert STORED_KEY not in "".join(model.headers)
    stored = b"".join(path.read_bytes() for path in home.parent.rglob("*") if path.is_file())
    assert KEY.encode() not in stored + page.url.encode()
