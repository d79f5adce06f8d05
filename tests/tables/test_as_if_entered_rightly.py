"""After any accepted correction, a table is what it would have been if entered that way at first."""

from collections import Counter
from random import Random

import pytest

from events.books.projections import Posting
from events.games.offers import offers
from events.games.play import read_action, record, start
from events.games.registry import PACKAGES, find_game
from events.games.verdict import run_record
from events.refusal import Refusal
from events.standings.projections import Result
from service.simulation import simulator
from service.usecases.context import command, operator_of
from service.usecases.tables.recording import append_action, seat_table
from tests.decisions.records import renamed
from tests.support.api import Api
from tests.support.corrections import audit_errors
from tests.support.databases import reading

KINDS = ("strike", "replace", "insert", "swap")
TABLES, DRAWS = 5, 4
VERDICT = ("status", "chips", "pot", "points", "places", "winners", "findings", "hands", "view", "next")


@command("director")
def enter(_club, log, night, table):
    play = start(find_game(table["game"]), table["players"], table["options"])
    stored = seat_table(log, night, play, table["players"], chip_value=2)
    for action in table["actions"]:
        stored = append_action(log, stored, read_action(play.game, action))
    return {"id": stored.id}


class Club:
    def __init__(self, api, names):
        self.api, self.club, self.night = api, operator_of(api.installation, api.club), api.night()
        self.ids = dict(zip(names, api.players(*names), strict=True))
        self.names = {player: name for name, player in self.ids.items()}

    def enter(self, table):
        return enter(self.club, self.night, renamed(table, self.ids))["id"]

    def records(self):
        with reading(self.api) as log:
            return [stored.record for batch in log.batches() for stored in batch]

    def figures(self, table):
        """The verdict, the results that standings count, and the net transfers in the books."""
        shown, transfers = self.api.get(f"/tables/{table}"), Counter()
        with reading(self.api) as log:
            results = {row.player: list(row[4:]) for row in log.find(Result, table_id=table)}
            for posting in log.find(Posting, night=self.night, table_id=table):
                transfers[posting.account.removeprefix("player:").removesuffix(f":{table}")] += posting.amount
        figures = {name: shown.get(name) for name in VERDICT} | {"results": results}
        return renamed(figures | {"transfers": {key: net for key, net in transfers.items() if net}}, self.names)


def some_action(random, play, unlike=None):
    """One that the rules offer, other than a newcomer's."""
    for offer in sorted(offers(play, play.tally.chips), key=lambda _: random.random()):
        action = {**offer.action, **offer.needs}
        action |= {name: random.choice(choices) for name, choices in offer.choices.items()}
        action |= {name: random.randint(low, min(high, low + 13)) for name, (low, high) in offer.ranges.items()}
        if action != unlike and action["type"] not in ("join", "substitute") and not offer.hidden:
            return read_action(play.game, action)
    return {"type": "end"}


def random_correction(random, table, kind):
    """Changes, and the table that they should give. Later actions that no longer fit are struck as well."""
    play = start(find_game(table["game"]), table["players"], table["options"])
    if kind == "swap":
        one, other = random.sample(list(play.tally.chips), 2)
        return [{"swap": [one, other]}], renamed(table, {one: other, other: one})
    chosen, changes, actions = random.randrange(len(table["actions"])), [], []
    for step, action in enumerate(table["actions"]):
        if step == chosen:
            new = None if kind == "strike" else some_action(random, play, action)
            changes.append({"before": step, "insert": [new]} if kind == "insert" else {"step": step, "with": new})
            if new:
                play, _ = record(play, new)
                actions.append(new)
            if kind != "insert":
                continue
        try:
            play, _ = record(play, action)
            actions.append(action)
        except Refusal:
            changes.append({"step": step, "with": None})
    if not play.finished and (not actions or random.random() < 0.7):
        changes.append({"before": len(table["actions"]), "insert": [{"type": "end"}]})
        actions.append({"type": "end"})
    return changes, table | {"actions": actions}


def telling_correction(random, table, kind):
    """Most actions move nothing, so draw a few times for a correction that does."""
    tally = run_record(table).play.tally
    for _ in range(DRAWS):
        changes, corrected = random_correction(random, table, kind)
        if run_record(corrected).play.tally[:2] != tally[:2]:
            break
    return changes, corrected


def simulated(random, game, names, number):
    players = simulator(game)
    people = names[: random.choice(players.PARTICIPANTS[:2])]
    table = players.simulate(random, people, 4 if number % 2 else 2, results_only=bool(number % 2))
    if find_game(game).plays_for == "points":
        table["options"] = table["options"] | {"stake": {"chips": 3, "per_points": 10}}
    return players.hide_hands(table) if number == 2 else table


@pytest.mark.parametrize("game", PACKAGES)
def test_a_corrected_table_equals_one_entered_rightly_and_no_earlier_byte_changes(api, game):
    names = [f"Player {letter}" for letter in "ABCDEFGHIJKLMNOP"[: simulator(game).PARTICIPANTS[1]]]
    mended, rightly = Club(api, names), Club(Api.for_new_club(api.installation, "other"), names)
    changed = 0
    for number in range(TABLES):
        random = Random(seed := f"{game} {number}")
        table = simulated(random, game, names, number)
        table_id = mended.enter(table)
        # Each correction after the first corrects a corrected table.
        for kind in random.sample(KINDS, len(KINDS)):
            before, records = mended.figures(table_id), mended.records()
            changes, table = telling_correction(random, table, kind)

            api.post(f"/tables/{table_id}/corrections", {"reason": kind, "changes": renamed(changes, mended.ids)})

            after = mended.figures(table_id)
            assert after == rightly.figures(rightly.enter(table)), (seed, kind)
            assert mended.records()[: len(records)] == records, (seed, kind)
            changed += any(before[name] != after[name] for name in ("chips", "points", "places"))
    assert changed >= TABLES * len(KINDS) / 2
    assert audit_errors(api) == []
