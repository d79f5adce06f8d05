"""Whole tables, scored from two phones whose links are cut, slow and repeat things. The record is what was played.

With CARDNIGHT_SOAK set, there are more tables and longer ones.
"""

import os
from contextlib import ExitStack
from random import Random

import pytest

from events.games.play import read_action, record, start
from events.games.registry import PACKAGES, find_game
from events.refusal import Refusal
from service.simulation import simulator
from tests.browser.steps import pads
from tests.browser.steps.keys import AS_ON_IOS_14, keys_for
from tests.support.bad_link import bad_link

IS_LONG = bool(os.environ.get("CARDNIGHT_SOAK"))
TABLES = [(game, False) for game in PACKAGES] + [("bridge", True)]
MOST_TAPPED = 1000 if IS_LONG else 12  # the desk enters the rest of a longer table
LINES = """() => [...document.querySelectorAll("#ordering [data-line]")].map((line) => ({
    isRecorded: Boolean(line.querySelector(".theirs")),
    isDropped: Boolean(line.querySelector("del")),
    key: line.querySelector(".mine") && line.querySelector("[data-name]").dataset.name.split(" ")[1],
}))"""
WAITING = (
    """() => JSON.parse(localStorage[`queue ${location.pathname}`] ?? '{"entries": []}').entries.map(({key}) => key)"""
)


class Evening:
    """A simulated table, and its two scorers. Actions are known by their places in `played`."""

    def __init__(self, club, game, results_only, random):
        playing = simulator(game)
        people = club.players(*(f"Player {number}" for number in range(max(playing.PARTICIPANTS[0], 3))))
        rounds = 6 if results_only else 2 if IS_LONG else 1
        table = playing.hide_hands(playing.simulate(random, people, rounds, results_only=results_only))
        self.club, self.game, self.random = club, game, random
        self.id = club.table(club.night(), game, table["players"], **table["options"])
        self.played = [read_action(find_game(game), action) for action in table["actions"]]
        self.plays = [start(find_game(game), table["players"], table["options"])]
        for action in self.played:
            self.plays.append(record(self.plays[-1], action)[0])
        phases = [play.game.view(play.state, ())["phase"] for play in self.plays]
        self.keys = [keys_for(game, action, phase) for action, phase in zip(self.played, phases, strict=False)]
        self.numbers = {}  # by the key under which a phone queued it
        self.orders = 0

    def play(self, scorers):
        done, tapped = 0, 0
        while done < len(self.played):
            run = self._run_from(done) if tapped < MOST_TAPPED else []
            if not run:
                self.club.act(self.id, self.played[done])
            else:
                self.random.shuffle(scorers)
                (self._together if self.random.random() < 0.5 or not tapped else self._alone)(run, *scorers)
                for _, link in scorers:
                    link.repeat_held()
                assert self.recorded() == self.expected(run[-1] + 1)
            done, tapped = done + max(len(run), 1), tapped + len(run)

    def recorded(self):
        return [_plain(action) for action in self.club.get(f"/tables/{self.id}/replay")["actions"]]

    def expected(self, count=None):
        return [_plain(action) for action in self.played[:count]]

    def _run_from(self, first):
        run = []
        for number in range(first, min(first + self.random.randint(4, 12), len(self.played))):
            if not self.keys[number]:
                break
            run.append(number)
        return run

    def _alone(self, run, scorer, _other):
        """One phone enters everything, with slips, while its link comes and goes."""
        phone, link = scorer
        self._catch_up(phone)
        for number in run:
            luck = self.random.random()
            if luck < 0.2:
                link.is_cut = not link.is_cut
            elif luck < 0.3:
                self.keys[number].tap(phone)
                pads.undo(phone)
            elif luck < 0.35 and not link.is_cut:
                phone.page.goto(phone.page.url)
            self._tap(phone, number)
        link.is_cut = False
        pads.saved(phone)

    def _together(self, run, cut_off, linked):
        """One phone loses its link, and each enters a part of what is played. Some of it both do."""
        (phone, link), (other, _) = cut_off, linked
        self._catch_up(phone)
        self._catch_up(other)
        link.is_cut = True
        stored = self._part_that_fits(run)
        for number in run:
            if number in stored:
                self._tap(other, number)
            if number not in stored or self.random.random() < 0.5 or number == run[-1]:
                self._tap(phone, number)
        pads.saved(other)
        link.is_cut = False
        self._put_in_order(phone, [*range(run[0]), *stored])

    def _part_that_fits(self, run):
        """Choose part of a run that fits alone: any bridge results or lotto calls, but only the first turns."""
        chosen, play = [], self.plays[run[0]]
        for number in run:
            if self.random.random() < 0.3:
                if (self.game, self.played[number]["type"]) in (("bridge", "result"), ("card-lotto", "call")):
                    continue
                break
            try:
                play, _ = record(play, self.played[number])
            except Refusal:
                break
            chosen.append(number)
        return chosen or run[:1]

    def _tap(self, phone, number):
        self.keys[number].tap(phone, twice=self.random.random() < 0.2)
        self.numbers |= {key: number for key in phone.page.evaluate(WAITING)[-1:] if key not in self.numbers}

    def _catch_up(self, phone):
        version = self.club.get(f"/tables/{self.id}")["version"]
        phone.page.locator(f'#version[value="{version}"]').wait_for(state="attached")

    def _put_in_order(self, phone, stored):
        """Use the screen as a scorer does who remembers what was played."""
        page = phone.page
        while True:
            page.locator("#ordering fieldset:enabled").wait_for()
            move = self._next_move(page.evaluate(LINES), stored)
            page.click(f'#ordering [data-move="{move}"]' if move else "#ordering .save")
            if not move:
                self.orders += 1
                return pads.saved(phone)

    def _next_move(self, lines, stored):
        recorded = iter(stored[len(stored) - sum(line["isRecorded"] for line in lines) :])
        above = None
        for place, line in enumerate(lines):
            mine = self.numbers.get(line["key"])
            number = next(recorded) if line["isRecorded"] else mine
            if line["isDropped"]:
                continue
            if line["isRecorded"] and mine not in (None, number):
                return f"part {place}"
            if not line["isRecorded"] and mine in stored:
                return f"drop {place}"
            if above and above[1] > number:
                return f"later {above[0]}" if line["isRecorded"] else f"earlier {place}"
            above = place, number
        return None


def _plain(action):
    """A pad leaves out the number of a board that follows the last, and a claim that is recorded already."""
    return {
        name: value for name, value in action.items() if name not in ("board", "claimed") and (value or name != "fined")
    }


@pytest.mark.parametrize("seed", range(6 if IS_LONG else 1))
@pytest.mark.parametrize(("game", "results_only"), TABLES)
def test_the_record_is_what_was_played_in_order(club, device, hall, game, results_only, seed):
    evening = Evening(club, game, results_only, Random(f"{game} {seed}"))
    with ExitStack() as links:
        scorers = []
        for name in "AB":
            link = links.enter_context(bad_link(hall[1].port, Random(f"{game} {seed} {name}")))
            phone = device({"width": 360, "height": 640}, link.port)
            phone.context.add_init_script(AS_ON_IOS_14)
            scorers.append((pads.at_table(phone, club, evening.id), link))

        evening.play(scorers)

        for phone, _ in scorers:
            phone.page.close()
    assert evening.recorded() == evening.expected()
    assert evening.orders
    assert any(link.faults for _, link in scorers)
    assert club.get("/audit")["ok"]
