import csv
import io
import subprocess
import sys

from tests.support.packets import SAMPLE, SAMPLE_TEXT, packet, row


def test_the_table_gives_the_total_and_each_flagged_nights_arithmetic(cli):
    done = cli("check", SAMPLE)
    assert done.status == 0
    assert "FLAG: 7 of 8 nights need a look, with $9,317.00 of exposure." in done.out
    assert "Row 2 (line 33): 45 contracted, 4 allowed" in done.out


def test_json_gives_money_as_strings_and_cites_the_row(cli):
    (report,) = cli("check", SAMPLE, "--format", "json").json()["reports"]
    assert (report["block"], report["exposure_total"], report["flag_nights"]) == ("BP-0901", "9317.00", [*range(2, 9)])
    night = report["nights"][1]
    assert (night["floor"], night["exposure"], night["place"]) == (41, "567.00", "line 33")
    assert night["citation"] in SAMPLE_TEXT


def test_one_bad_file_does_not_stop_the_others(cli, write, tmp_path):
    write("in/a.txt", SAMPLE_TEXT.replace("2026-09-12  RT-KNG", "2026-19-12  RT-KNG"))
    write("in/b.txt", SAMPLE_TEXT)
    done = cli("check", tmp_path / "in", "--format", "json")
    assert done.status == 2
    assert "a.txt, line 34: the night 2026-19-12 is an impossible date" in done.err
    assert (len(done.json()["reports"]), done.json()["errors"][0]["line"]) == (1, 34)


def test_fail_on_flag_is_a_finding(cli, write):
    assert cli("check", SAMPLE, "--fail-on-flag").status == 1
    assert cli("check", write("fine.txt", packet(row())), "--fail-on-flag").status == 0


def test_a_note_stays_text_in_a_spreadsheet_and_a_terminal(cli, write):
    path = write("odd.txt", packet(row(picked=1, note="=HYPERLINK(A1) \x1b[2J")))
    (night,) = csv.DictReader(io.StringIO(cli("check", path, "--format", "csv").out))
    assert night["note"].startswith("'=HYPERLINK")
    assert "\x1b" not in cli("check", path).out


def test_check_saves_nothing_and_loads_no_heavy_library(home):
    script = (
        "import sys; from core.cli.main import main; main(['check', sys.argv[1]]);"
        "print({'pandas', 'numpy', 'streamlit', 'openai', 'statsmodels', 'altair'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script, SAMPLE], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("set()\n")
    assert not home.exists()
