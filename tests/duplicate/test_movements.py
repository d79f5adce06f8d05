"""Generated movements. Legality and fairness are worked out here afresh, from the rounds alone."""

import json
import os
from collections import Counter
from itertools import combinations

import pytest
from click.testing import CliRunner

from events.duplicate.movements import offers as offering
from events.duplicate.movements.layouts import fairest, layouts, possible_rounds, possible_sets
from events.duplicate.movements.mitchell import mitchells
from events.duplicate.movements.movement import stationary_pairs, with_switches
from events.duplicate.movements.offers import offers
from events.refusal import Refusal
from service.cli.main import cardnight
from tests.support.databases import on_sqlite


def must_be_legal(movement):
    for rounds, pairs in ((movement.rounds, movement.pairs), (movement.with_absent, 2 * movement.tables)):
        games = [game for meetings in rounds for game in meetings]
        for meetings in rounds:
            seated = {pair for game in meetings for pair in (game.ns, game.ew)}
            assert len(seated) == 2 * len({game.table for game in meetings}) == 2 * len(meetings) == pairs // 2 * 2
            assert pairs <= 6 or max(Counter(game.set for game in meetings).values()) <= 2
        played = Counter(pair for game in games for pair in (game.ns, game.ew))
        assert sorted(played) == list(range(1, pairs + 1))
        assert min(played.values()) >= len(rounds) - pairs % 2
        assert len({(pair, game.set) for game in games for pair in (game.ns, game.ew)}) == 2 * len(games)
        assert len({frozenset((game.ns, game.ew)) for game in games}) == len(games)
    assert 10 * len(movement.rounds) >= 7 * movement.sets
    if movement.winners == 2:
        assert not {game.ns for game in games} & {game.ew for game in games}
    assert all(set(some) <= set(more) for some, more in zip(movement.rounds, movement.with_absent, strict=True))


def quality(movement):
    """Qf, pair by pair from its definition."""
    games = [game for meetings in movement.rounds for game in meetings]
    plays = Counter(game.set for game in games)
    seats = {(pair, game.set): (game, way) for game in games for pair, way in ((game.ns, 1), (game.ew, -1))}

    def rivalry(one, other):
        both = [(seats[one, n], seats[other, n]) for n in plays if (one, n) in seats and (other, n) in seats]
        return sum(plays[a.set] - 1 if a == b else way * other_way for (a, way), (b, other_way) in both)

    sums = [rivalry(*two) for two in combinations(range(1, movement.pairs + 1), 2)]
    q, m = divmod(sum(sums), len(sums))
    return 100 * (len(sums) * q * q + (2 * q + 1) * m) / sum(each * each for each in sums)


@pytest.fixture
def hasty(monkeypatch):
    """A short search, which gives less fair movements by the same steps."""
    monkeypatch.setattr(offering, "_TRIALS", 300)
    monkeypatch.setattr(offering, "_LAYOUTS", 1)
    offering._versions.cache_clear()
    yield
    offering._versions.cache_clear()


@pytest.mark.parametrize("pairs", range(4, 41))
def test_every_size_has_a_legal_layout_for_every_number_of_rounds(pairs):
    # A half table only leaves out one pair of the next size, so those are sampled, as are evenings of over 18 rounds.
    # CARDNIGHT_SOAK tries them all.
    for rounds in possible_rounds(pairs):
        if (
            (pairs % 2 == 0 and rounds <= 18)
            or (pairs + rounds) % 16 == 0
            or pairs < 8
            or os.environ.get("CARDNIGHT_SOAK")
        ):
            for sets in possible_sets(pairs, rounds):
                found = layouts(pairs, rounds, sets, 0, 1)
                assert found
                for movement in found:
                    must_be_legal(movement)
                    assert (len(movement.rounds), movement.sets) == (rounds, sets)


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("pairs", range(4, 41))
def test_every_size_is_offered_legal_movements_that_keep_pairs_still(pairs):
    boards, stationary = 18 + pairs * 5 % 13, pairs * 7 % 11 % ((pairs + 3) // 2)
    found = offers(pairs, boards, stationary)
    assert 0 < len(found) == len({offer.key for offer in found}) <= 5
    for offer in found:
        must_be_legal(offer.movement)
        games = [game for meetings in offer.movement.with_absent for game in meetings]
        assert len(offer.stationary_pairs) >= stationary
        for pair in offer.stationary_pairs:
            assert len({game.table for game in games if pair in (game.ns, game.ew)}) == 1
        assert offer.movement.winners == 2 or offer.fairness == pytest.approx(quality(offer.movement))
        assert abs(len(offer.movement.rounds) * offer.boards_per_round - boards) <= 6


def test_seven_tables_have_the_published_fairness():
    [plain] = mitchells(14, 7)
    assert round(quality(plain), 2) == 46.94
    assert round(quality(with_switches(plain, plain.rounds[-1])), 2) == 92


def test_a_regular_switch_is_chosen_when_no_other_is_fairer():
    [offer] = [offer for offer in offers(14, 21) if offer.key.startswith("mitchell-7x3-1")]
    assert round(offer.fairness, 2) == 92
    assert offer.notes[-1].render() == "Every table switches arrows in the last round."
    assert [game.ns for game in offer.movement.rounds[5]] == [1, 2, 3, 4, 5, 6, 7]
    assert [game.ew for game in offer.movement.rounds[6]] == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("pairs", [8, 12, 16])
def test_a_full_howell_of_an_even_number_of_tables_is_perfectly_fair(pairs):
    assert quality(fairest(pairs, pairs - 1).movement) == 100


def test_a_search_finds_the_best_of_unlike_howells(monkeypatch):
    """Of the two Howells for five tables and six rounds, the other reaches only 74.66."""
    monkeypatch.setattr("events.duplicate.movements.layouts._TRIALS", 60_000)
    found = fairest(10, 6)
    must_be_legal(found.movement)
    assert round(quality(found.movement), 2) == round(found.fairness, 2) == 77.46


def test_in_a_howell_pairs_follow_the_pair_below_and_boards_go_down_the_room():
    [movement] = layouts(14, 12, 12, 0, 1)
    for before, after in zip(movement.rounds, movement.rounds[1:], strict=False):
        for was, now in zip(before, after, strict=True):
            assert (now.ns, now.ew) == tuple(pair if pair > 12 else pair % 12 + 1 for pair in (was.ns, was.ew))
            assert now.set == was.set % 12 + 1
    first_sets = [game.set for game in movement.rounds[0]]
    assert first_sets == sorted(set(first_sets))


def test_a_half_table_ends_the_sharing_unless_every_north_south_must_stay():
    def shares(movement):
        return any(len({game.set for game in meetings}) < len(meetings) for meetings in movement.rounds)

    [free], [tied] = mitchells(11, 6), mitchells(11, 6, stationary=6)
    assert (shares(free), len(stationary_pairs(free))) == (False, 5)
    assert (shares(tied), len(stationary_pairs(tied))) == (True, 6)


def test_three_tables_share_only_in_the_last_round():
    [movement] = layouts(6, 5, 5, 0, 1)
    assert [len({game.set for game in meetings}) for meetings in movement.rounds] == [3, 3, 3, 3, 1]


@pytest.mark.usefixtures("hasty")
def test_the_same_question_gets_the_same_offers():
    first = offers(9, 24, 1)
    offering._versions.cache_clear()
    assert offers(9, 24, 1) == first


@pytest.mark.parametrize(("pairs", "boards"), [(3, 24), (41, 24), (8, 0), (8, 65)])
def test_sizes_past_the_limits_are_refused(pairs, boards):
    with pytest.raises(Refusal, match=r"4 to 40 pairs|3 to 64 boards"):
        offers(pairs, boards)


@on_sqlite
def test_the_api_says_what_an_offer_means(api):
    found = {offer["key"]: offer for offer in api.get("/movements", pairs=13, boards=21, stationary=7)["offers"]}
    # Each two East-West pairs share 7 sets, and each two North-South pairs 5, so Qf is 1230 / 1260.
    assert found["mitchell-7x3-2"]["notes"] == [
        "Fairness is 97 out of 100: rivals are compared evenly.",
        "Boards 1 to 21 are in play.",
        "A different pair sits out each round, and so plays 18 boards instead of 21.",
        "North-South and East-West are ranked apart.",
        "No tables share boards.",
        "Moving pairs go up a table each round.",
        "These pairs stay at one table: 1, 2, 3, 4, 5, 6, 7.",
        "Boards go down a table each round.",
    ]
    assert found["mitchell-7x3-2"]["rounds"][1][0] == {"table": 2, "ns": 2, "ew": 8, "set": 3}
    assert api.get("/movements", pairs=13, boards=21, stationary=8) == {"offers": []}
    api.get("/movements", 422, pairs=1, boards=21)


def test_the_command_prints_a_movement_or_says_which_rounds_can_be_played():
    def run(*words):
        return CliRunner().invoke(cardnight, ["movement", "--pairs", "7", *words])

    assert [len(meetings) for meetings in json.loads(run("--rounds", "7", "--json").output)["rounds"]] == [3] * 7
    assert run("--rounds", "7").output.startswith("Howell, 7 pairs, 7 rounds\nFairness is 100 out of 100")
    assert str(run("--rounds", "8").exception) == "These pairs can play from 3 to 7 rounds."
