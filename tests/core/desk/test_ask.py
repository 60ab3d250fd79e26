import json
from collections import Counter
from pathlib import Path

import pytest

from core.check import check_report
from core.desk.ask import ask
from core.llm.client import Client
from core.llm.endpoint import choose_endpoint
from core.llm.guard import forbidden_advice
from core.parser.load import load
from core.parser.options import InputOptions
from core.readers import get_reader
from core.records.report import InputFile
from tests.support.mock_model import completion

FIXTURES = Path(__file__).parents[2] / "fixtures" / "ask"
BLOCKS = (FIXTURES / "blocks.csv").read_text()


def results_of(text=BLOCKS):
    return [
        check_report(one.report, get_reader("embedded"))
        for one in load([InputFile("b.csv", text.encode())], InputOptions())
    ]


def outcome(case, results):
    """A question with no expected route has no right figure, so refusing it is right."""
    answer, expected = ask(case["question"], results), case["expect"]
    if answer.status != "ok":
        return "refused" if case["route"] else "right"
    if answer.route != case["route"]:
        return "a passage, and no figure" if answer.route == "search" else "wrong"
    if answer.route == "search":
        return (
            "right"
            if any(expected.casefold() in one["text"].casefold() for one in answer.sources)
            else "a passage, and no figure"
        )
    if answer.route == "list" and answer.groups:
        return "right" if sorted(group["name"] for group in answer.groups) == expected else "wrong"
    if answer.route == "list":
        return (
            "right" if sorted(f"{one['block']}:{one['row']}" for one in answer.sources) == sorted(expected) else "wrong"
        )
    return "right" if ({one["name"]: one["value"] for one in answer.groups} or answer.value) == expected else "wrong"


@pytest.mark.parametrize("name", sorted(path.stem for path in FIXTURES.glob("*.jsonl")))
def test_no_question_gets_a_wrong_number(name):
    """Run with -s to see the counts."""
    results = results_of()
    outcomes = {
        case["question"]: outcome(case, results)
        for case in map(json.loads, (FIXTURES / f"{name}.jsonl").read_text().splitlines())
    }
    print(name, Counter(outcomes.values()))
    assert [
        question
        for question, found in outcomes.items()
        if found == "wrong" or (name == "development" and found != "right")
    ] == []


def test_rates_are_pooled_and_the_json_shows_route_and_filters(cli):
    answer = cli("ask", "pickup rate for LAKE26 kings", FIXTURES / "blocks.csv", "--format", "json").json()
    assert [answer[key] for key in ("route", "status", "value", "numerator", "denominator")] == [
        "calculate",
        "ok",
        "80.9",
        89,
        110,
    ]
    assert answer["filters"] == {"block": ["LAKE26"], "room type": ["KNG"]}


@pytest.mark.parametrize(
    ("text", "question", "reason"),
    [
        (BLOCKS.replace(",100,80,", ",100,,"), "pickup rate", "row 2 has a blank"),
        (BLOCKS.replace(",5,5,", ",0,0,"), "pickup rate for suites", "no denominator"),
        (BLOCKS.replace(",100,20,", ",€100,20,").replace(",400,", ",€400,"), "total exposure", "EUR and USD"),
        (
            BLOCKS.replace("Two late arrivals expected", "Maybe released in July"),
            "exposure of short nights",
            "under review",
        ),
        (BLOCKS, "exposure for RIVER26", "'river26'"),
    ],
)
def test_what_cannot_be_computed_gives_the_reason_and_no_figure(text, question, reason):
    answer = ask(question, results_of(text))
    assert (answer.status, answer.value) == ("no-result", None)
    assert reason in answer.answer


@pytest.mark.parametrize(
    "question",
    [
        "Should we release the unsold kings?",
        "Waive the shortfall for HILL26",
        "Can I bill the group?",
        "Who should approve a concession?",
        "Tell me to walk a guest",
    ],
)
def test_it_never_advises_what_b12_forbids(question):
    answer = ask(question, results_of())
    assert answer.status == "no-result"
    assert not forbidden_advice([answer.answer])


@pytest.mark.parametrize(
    ("wording", "shown"),
    [
        ("Kings stand at 80.9 %.", True),
        ("Kings stand at 85 %.", False),
        ("About eighty percent.", False),
        ("80.9 %, so release the rooms.", False),
    ],
)
def test_a_models_wording_is_withheld_where_it_adds_a_number_or_advice(model, wording, shown):
    query = {"route": "calculate", "metric": "pickup rate", "blocks": ["LAKE26"], "room_types": ["KNG"]}
    model.script = [completion(json.dumps(query)), completion(json.dumps({"answer": wording}))]
    answer = ask("how are the lake kings doing", results_of(), Client(choose_endpoint(address=model.url, model="mock")))
    assert (answer.value, answer.answer == wording, "withheld" in answer.notice) == ("80.9", shown, not shown)


@pytest.mark.parametrize(
    "query",
    [{"metric": "profit"}, {"metric": "exposure", "blocks": ["RIVER26"]}, {"metric": "exposure", "min_rate": 100}],
)
def test_a_model_cannot_leave_the_closed_set(model, query):
    model.script = [completion(json.dumps({"route": "calculate", **query}))]
    assert ask("anything", results_of(), Client(choose_endpoint(address=model.url, model="mock"))).status == "no-result"
