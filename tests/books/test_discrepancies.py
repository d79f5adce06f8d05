"""Simulated nights, each with one slip. The room is modelled apart from the books, and the counts are of the room."""

from collections import Counter
from random import Random
from typing import NamedTuple

from events.books.counts import Count, LedgerTransaction, count_data, holdings
from events.books.discrepancies import where_to_look
from events.books.entries import Prices, entry_data, transfer_data

PRICES = Prices(100, 1000)
OPENING = {"cash-box": 20_000, "chip-case": 20_000}
OPPOSITE = {"buy_in": "cash_out", "cash_out": "buy_in", "payment": "payout", "payout": "payment", "fine": "issue"}


class Fact(NamedTuple):
    kind: str
    player: str
    amount: int
    other: str | None = None  # who gains what `player` gives or loses

    def in_the_room(self):
        stack, amount = f"player:{self.player}", self.amount
        return {
            "buy_in": {stack: amount, "chip-case": -amount},
            "issue": {stack: amount, "chip-case": -amount},
            "cash_out": {stack: -amount, "chip-case": amount},
            "fine": {stack: -amount, "chip-case": amount},
            "payment": {"cash-box": amount},
            "payout": {"cash-box": -amount},
            "transfer": {stack: -amount, f"player:{self.other}": amount},
            "play": {stack: -amount, f"player:{self.other}": amount},
        }[self.kind]

    def in_the_books(self):
        if self.other:
            return transfer_data("night", self.player, self.other, "chips", self.amount)["postings"]
        price = 10 * self.amount if self.kind in ("buy_in", "cash_out") else 0
        return entry_data(self.kind, "night", self.player, self.amount, price)["postings"]

    def backwards(self):
        if self.other:
            return self._replace(player=self.other, other=self.player)
        return self._replace(kind=OPPOSITE[self.kind])


def happenings(random, players):
    """Each is one or two facts: chips, and the cash for them. Most sums are the usual ones, as in a real club."""
    stacks, made = Counter(), []
    while len(made) < 70:
        player, other = random.sample(players, 2)
        held = stacks[f"player:{player}"]
        kind = random.choices(["buy_in", "play", "cash_out", "payment", "fine", "transfer"], [5, 8, 2, 2, 1, 1])[0]
        if kind == "buy_in" or not held:
            chips = random.choice([100, 100, 100, 100, 50, 200])
            facts = [Fact("buy_in", player, chips), Fact("payment", player, 10 * chips)][: random.choice([1, 2, 2])]
        elif kind == "cash_out":
            facts = [Fact(kind, player, held), Fact("payout", player, 10 * held)]
        elif kind == "payment":
            facts = [Fact(kind, player, random.choice([500, 500, 1000, 2000]))]
        elif kind == "fine":
            facts = [Fact(kind, player, min(held, random.choice([1, 2, 5])))]
        else:
            facts = [Fact(kind, player, min(held, 5 * random.randint(1, 20)), other)]
        for fact in facts:
            stacks.update(fact.in_the_room())
        made.append(facts)
    return made


def plant(random, slip, facts, players):
    """The slip hits a whole happening or one fact of it. Gives what is entered, and which fact was hit first."""
    hit = random.choice([range(len(facts)), *([index] for index in range(len(facts)))])
    before, struck, after = facts[: hit[0]], [facts[index] for index in hit], facts[hit[-1] + 1 :]
    if slip == "omitted":
        return [before + after], hit[0]
    if slip == "doubled":
        return [facts, struck], hit[0]
    if slip == "reversed":
        return [before + [fact.backwards() for fact in struck] + after], hit[0]
    wrong = random.choice([player for player in players if player not in (facts[0].player, facts[0].other)])
    return [before + [fact._replace(player=wrong) for fact in struck] + after], hit[0]


def total(groups):
    room = Counter()
    for fact in (fact for facts in groups for fact in facts):
        room.update(fact.in_the_room())
    return room


def simulate(seed):
    """Whether the counts on either side of the slip were named, and whether the first three suggestions had it."""
    random = Random(seed)
    players = [f"p{number}" for number in range(random.randint(5, 23))]
    made = happenings(random, players)
    slip = random.choice(["omitted", "doubled", "reversed", "wrong_player"])
    while True:
        at = random.randrange(len(made))
        entered, hit = plant(random, slip, made[at], players)
        if total(entered) != total([made[at]]):
            break
    count_after = {*random.sample(range(len(made) - 1), 2), len(made) - 1}
    holders = [*OPENING, *(f"player:{player}" for player in players)]
    room, movements, counts, culprits = Counter(OPENING), [], [], []
    for index, facts in enumerate(made):
        room.update(total([facts]))
        for group in entered if index == at else [facts]:
            head = len(movements) + len(counts) + 1
            for offset, fact in enumerate(group):
                movements.append(
                    LedgerTransaction(head + offset, fact.kind, fact.in_the_books(), head if offset else None)
                )
            if index == at:
                culprits.append(head if culprits else head + hit)
        if index in count_after:
            data = count_data("night", {holder: room[holder] for holder in holders}, holdings(OPENING, movements))
            counts.append(Count(len(movements) + len(counts) + 1, data["counted"], data["expected"]))
    assert (len(movements) >= 60, len(counts)) == (True, 3)

    clean = sum(index < at for index in count_after)
    searches = [where_to_look(counts[: number + 1], movements, PRICES) for number in range(3)]
    around = (counts[clean - 1].position if clean else None, counts[clean].position)
    named = [search and search[:2] for search in searches] == [None] * clean + [around] * (3 - clean)
    fact = made[at][hit]
    account = "cash-box" if fact.kind in ("payment", "payout") else f"player:{fact.player}"
    return named, any(
        (found.kind, found.amount) == (slip, fact.amount)
        and (account in found.accounts if slip == "omitted" else found.entry in culprits)
        for found in searches[-1].suggestions[:3]
    )


def test_a_slip_is_always_bracketed_and_nearly_always_named():
    nights = {seed: simulate(seed) for seed in range(200)}
    assert [seed for seed, (bracketed, _) in nights.items() if not bracketed] == []
    missed = [seed for seed, (_, named) in nights.items() if not named]
    assert len(missed) <= 20, missed
