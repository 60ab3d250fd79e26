"""Run by `.ci/try-wheel`, which names a clean environment in BLOCKDESK_INSTALLED."""

import os
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import Dashboard, answer, visit
from tests.support.packets import SAMPLE

ENVIRONMENT = Path(os.environ["BLOCKDESK_INSTALLED"])


def test_the_installed_product_works_from_another_folder_and_writes_nothing_in_itself(page, home, tmp_path):
    (package,) = ENVIRONMENT.glob("lib/*/site-packages/blockdesk")

    def files():
        return {
            path: path.stat().st_mtime_ns
            for path in package.rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    def blockdesk(*arguments):
        return subprocess.run(
            [ENVIRONMENT / "bin" / "blockdesk", *arguments], cwd=tmp_path, capture_output=True, text=True, check=True
        ).stdout

    before = files()
    assert "$9,317.00" in blockdesk("check", SAMPLE, "--save")
    assert "planned-model-notes: ok" in blockdesk("audit")
    assert "rounds down" in blockdesk("ask", "What is attrition?")
    assert "worse than" in blockdesk("brief", "planned-model-notes", "planned-rules", "--output", "brief.pdf")
    assert "60 packets" in blockdesk("corpus", "build", "planned")
    with Dashboard(home, python=ENVIRONMENT / "bin" / "python") as server:
        visit(page, server, "")
        expect(answer(page)).to_contain_text("SmolLM2")
        expect(page.locator("html")).to_have_css("font-size", "15px")  # the theme's
    assert files() == before
