"""How long the real pages take in Chromium, from a choice to the new words on screen."""

import shutil
import statistics
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks import inputs
from tests.support.browser import Dashboard, visit


def _choose(page: Page, label: str, position: int, changes: str) -> float:
    """Timed inside the page, so that the driver's own waits are left out."""
    page.get_by_role("combobox", name=label).first.click()
    option = page.get_by_role("option").nth(position)
    option.wait_for()
    page.evaluate(
        """changes => {
          const words = () => [...document.querySelectorAll(changes)].map(one => one.innerText).join();
          const before = words(), app = document.querySelector('[data-testid=stApp]');
          window.took = new Promise(done => document.addEventListener('pointerup', () => {
            const started = performance.now();
            const look = () => words() !== before && app.dataset.testScriptState === 'notRunning'
              ? done(performance.now() - started) : setTimeout(look, 10);
            look();
          }, {once: true, capture: true}));
        }""",
        changes,
    )
    option.click()
    took = float(page.evaluate("window.took")) / 1000
    page.wait_for_timeout(800)
    return took


def time_pages(folder: Path) -> None:
    with Dashboard(folder / "home") as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(
            viewport={"width": 1280, "height": 1800}
        )
        for address, label in (("run", "Family"), ("money", "Arm's run"), ("compare", "Grader")):
            visit(page, server, address)
            page.wait_for_timeout(2000)
            times = [_choose(page, label, position, ".bd-aside, .bd-answer") for position in (1, 2, 4, 1, 2)]
            print(
                f"{address} page, a changed filter: median {statistics.median(times):.2f} s of {len(times)}", flush=True
            )
        for title, shape in (("1,000 blocks", (1_000, 5, 4)), ("one block", (1, 1_000, 20))):
            visit(page, server, "check")
            path, started = inputs.table(folder / "page.csv", *shape), time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(path)
            page.get_by_role("button", name="Download CSV").wait_for()
            loaded = time.perf_counter() - started
            page.wait_for_timeout(2000)
            night = statistics.median(_choose(page, "Night", position, ".bd-line, .bd-aside") for position in (5, 6, 4))
            print(
                f"check page, 20,000 nights in {title}: {loaded:.1f} s from upload to verdicts, {night:.2f} s to open another night"
            )
