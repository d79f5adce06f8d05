"""Model-labelled table records with their verdicts, kept outside the repository."""

import json

import pytest

from events.games.registry import PACKAGES
from events.games.verdict import check_record
from tests.support.needs import shared


def comparable(verdict):
    return verdict | {
        "refused_at": verdict.get("refused_at", (verdict.get("refused") or {}).get("at")),
        "findings": sorted((found["at"], found["rule"], found["by"] or "") for found in verdict.get("findings", [])),
        "hands": [
            [hand[name] for name in ("contract", "declarer", "tricks", "ns", "ew")] for hand in verdict.get("hands", [])
        ],
    }


@pytest.mark.parametrize("game", PACKAGES)
def test_every_case_gets_its_verdict(game):
    files = shared("rules/cases/examples.jsonl"), shared(f"rules/cases/{game}.jsonl")
    records = (json.loads(line) for file in files for line in file.read_bytes().splitlines())
    cases = [record for record in records if record["game"] == game]

    assert cases
    for case in cases:
        expected, found, stated = comparable(case["expect"]), comparable(check_record(case)), case["expect"].keys()
        assert {key: found[key] for key in stated} == {key: expected[key] for key in stated}, case["name"]
