"""schemathesis makes requests from the OpenAPI document, valid and not, and judges the replies by it."""

from collections import Counter
from copy import deepcopy

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from events.games.registry import find_game
from tests.faults.busy_club import BusyClub, in_sending_order
from tests.faults.effort import SEED, times
from tests.faults.sound_bodies import sound_body
from tests.support.access import PASSWORD

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
EXAMPLES = {GenerationMode.POSITIVE: times(3, 30), GenerationMode.NEGATIVE: times(1, 10)}
REQUESTS_TO_A_CLUB = 400  # by then too much of it has been closed, merged or erased
PLAYER_FIELDS = {"player", "players", "by", "into", "declarer", "dealer", "caller", "winner", "winners", "swap", "seat"}
PLAYER_FIELDS |= {"to", "for", "order", "holder", "N", "E", "S", "W"}
PLAYER_MAPS = {"points", "chips", "hands", "stacks", "players"}
SMALL_NUMBERS = {"step", "before", "position", "size", "from", "to", "as_of", "amount", "chips", "board", "people"}
WORDS = {"login": "boris", "password": PASSWORD, "currency": "GBP", "time_zone": "Asia/Tokyo", "ns": "1", "ew": "2"}
WORDS |= {"left": "record", "right": "record"}
TEXTS = {"name", "reason", "text", "note", "title"}
SELDOM_RIGHT = {"after", "expected_version", "basis", "Happened-At", "Idempotency-Key"}


@pytest.fixture(scope="module")
def cases(app):
    """Made once for both databases, since making them takes longer than sending them."""
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", app)
    operations = [found.ok() for found in schema.get_all_operations()]
    return [case for operation in operations for mode in EXAMPLES for case in examples(operation, mode)]


def examples(operation, mode):
    found = []

    @hypothesis.seed(SEED)
    @hypothesis.settings(max_examples=EXAMPLES[mode], suppress_health_check=list(hypothesis.HealthCheck))
    @hypothesis.given(operation.as_strategy(mode, path_parameters={"club": "club"}))
    def collect(case):
        found.append(case)

    collect()
    return found


class Realist:
    """Puts the club's own ids into most places that take one, or nearly every reply would be a 404."""

    def __init__(self, club, random, case):
        self.club, self.random = club, random
        kind = case.body.get("type") if isinstance(case.body, dict) else None
        fitting = [table for table, game in club.games.items() if str(kind) in find_game(game).shapes]
        self.table = random.choice(fitting) if fitting else club.pick(random, "table")
        self.strangeness = random.choice([0, 0, 0.1, 0.4])

    def path(self, case):
        real = {"club": self.club.api.club, "table_id": self.table}
        for name in sorted(case.path_parameters.keys() - real.keys()):
            is_real = self._wants()
            real[name] = self.club.pick_for(self.random, name, case.path) if is_real else case.path_parameters[name]
        return real

    def value(self, value, name=None):
        if isinstance(value, list):
            return [self.value(inner, name) for inner in value]
        if isinstance(value, dict):
            return {
                self.value(key, "player") if name in PLAYER_MAPS else key: self.value(inner, key)
                for key, inner in value.items()
                if name or key not in SELDOM_RIGHT or not self._wants()
            }
        return self._real(value, name) if self._wants() else value

    def _real(self, value, name):
        if type(value) is int and name in SMALL_NUMBERS:
            return self.random.randint(0, 4)
        if type(value) is not str:
            return value
        if name in PLAYER_FIELDS:
            return self.random.choice(self.club.seated.get(self.table, self.club.made.players))
        if name in ("night", "season", "table", "dispute", "game", "competition", "template"):
            return self.club.pick(self.random, name)
        return f"Words {self.random.randrange(10**6)}" if name in TEXTS else WORDS.get(name, value)

    def _wants(self):
        return self.random.random() >= self.strangeness


def made_real(case, club, random):
    real = Realist(club, random, case)
    caller = random.choice([club.api] * 10 + [club.scorer, club.player])
    headers = {"Idempotency-Key": str(random.random()), **real.value(dict(case.headers or {})), **caller.headers}
    body = real.value(deepcopy(case.body)) if isinstance(case.body, dict | list) else case.body
    if isinstance(body, dict) and (sound := sound_body(club, case.path, real.table)) and random.random() < 0.5:
        body = sound | {name: value for name, value in body.items() if random.random() < 0.2}
    if case.path.endswith("/actions") and club.rest.get(real.table) and random.random() < 0.3:
        body = club.rest[real.table].pop(0)
    parts = {"path_parameters": real.path(case), "query": real.value(dict(case.query or {})), "headers": headers}
    return case.operation.Case(body=body, media_type=case.media_type, **parts)


def faults_of(case, club):
    """The status, and what is wrong. Besides what schemathesis checks, no refusal or retry may store anything."""
    before, reply, faults = club.size(), case.call(), []
    try:
        case.validate_response(reply, checks=CHECKS)
    except FailureGroup as group:
        faults += [f"{failure.title}: {failure.message[:500]}" for failure in group.exceptions]
    after = club.size()
    if reply.status_code >= 400 and after != before:
        faults.append("A refusal stored something.")
    if after != before and (case.call().status_code not in (reply.status_code, 401) or club.size() != after):
        faults.append("A retry did not get the first reply.")
    return reply.status_code, faults


def test_no_request_gets_a_5xx_or_a_reply_that_breaks_its_schema(cases, installation, app, random, report):
    faults, statuses, succeeded = [], Counter(), set()
    shuffled = random.sample(cases, len(cases))
    for number, first in enumerate(range(0, len(shuffled), REQUESTS_TO_A_CLUB)):
        club = BusyClub(installation, f"club-{first}", app, random.random())
        batch = shuffled[first : first + REQUESTS_TO_A_CLUB]
        for generated in in_sending_order(batch, number, lambda case: case.path):
            case = made_real(generated, club, random)
            status, found = faults_of(case, club)
            faults += [f"{case.operation.label} {case.query!a:.200} {case.body!a:.400}: {fault}" for fault in found]
            statuses[status] += 1
            succeeded |= {case.operation.label} if status < 300 else set()
            if case.path.endswith("/sign-out"):
                club.sign_in_again()
        faults += [str(finding) for finding in club.api.get("/audit")["findings"] if finding["severity"] == "error"]

    operations = {case.operation.label for case in cases}
    report(f"{len(cases)} requests {dict(sorted(statuses.items()))}; {len(succeeded)} of {len(operations)} succeeded")
    print("Never succeeded:", *sorted(operations - succeeded), sep="\n")
    assert not faults, "\n".join(sorted(faults))
    assert len(succeeded) > len(operations) * times(0.5, 0.8), "too few requests get past the first refusal"
