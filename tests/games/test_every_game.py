"""What every registered game must do, on seeded random play."""

import json
import re
import tomllib
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

import pytest

from events.games import fields
from events.games.offers import next_actions, offers
from events.games.play import advance, read_action, record, start
from events.games.registry import PACKAGES, find_game
from events.games.sight import Sight, Viewer
from events.games.verdict import check_record, verdict
from events.refusal import Refusal
from service.simulation import simulator

SEEDS = range(6)
pytestmark = pytest.mark.parametrize("game", PACKAGES)


@cache
def simulated(game, seed, results_only=False):
    random, players = Random(seed), simulator(game)
    people = [f"player-{number}" for number in range(min(8, random.choice(players.PARTICIPANTS)))]
    return players.simulate(random, people, 2, results_only=results_only)


def positions(table):
    """The table before each action, with that action."""
    play = start(find_game(table["game"]), table["players"], table["options"])
    for given in table["actions"]:
        action = read_action(play.game, given)
        yield play, action
        play, _ = record(play, action)


def everyone(play):
    return list(play.tally.chips)


def any_value(kind, random):
    """Well formed, and most likely impossible. A field's first value is often a special one."""
    match kind:
        case fields.Shape():
            names = [name for name in kind.fields if name in kind.required or random.random() < 0.5]
            return {name: any_value(kind.fields[name], random) for name in names}
        case fields.ListOf():
            return [any_value(kind.item, random) for _ in range(kind.least)]
        case fields.MapOf():
            return {any_value(kind.key, random): any_value(kind.value, random) for _ in range(random.randint(0, 2))}
        case fields.Notation() | fields.Choice():
            values = kind.values if isinstance(kind, fields.Choice) else kind.values({})
            return random.choice([values[0], random.choice(values)])
        case fields.Integer():
            return random.choice([kind.least, kind.most])
    return True if isinstance(kind, fields.Flag) else f"player-{random.randrange(5)}"


def spelled_out(offer):
    """Every action that an offer stands for, with each range at both ends."""
    ends = [{name: bounds[end] for name, bounds in offer.ranges.items()} for end in (0, 1)] if offer.ranges else [{}]
    choices = [{name: value} for name, values in offer.choices.items() for value in values] or [{}]
    return [{**offer.action, **offer.needs, **end, **choice} for end in ends for choice in choices]


def words_in(value):
    return re.findall(r"[\w-]+", json.dumps(value, default=list))


def hidden_cards(play):
    """The cards in known hands, as someone who sees them all is shown them, by holder."""
    hands = play.game.view(play.state, everyone(play))["hands"]
    return {player: hand["cards"] for player, hand in hands.items() if hand["cards"]}


@pytest.mark.parametrize("results_only", [False, True])
def test_a_finished_table_has_places_and_its_chips_are_conserved(game, results_only):
    for seed in SEEDS:
        table = simulated(game, seed, results_only)
        assert all(sum(play.tally.chips.values()) <= 0 for play, _ in positions(table)), "a pot went negative"
        found = check_record(table)
        assert (found["status"], found["findings"], sum(found["chips"].values())) == ("finished", [], 0), seed
        places = sorted(found["places"].values())
        assert places
        assert all(place == places.index(place) + 1 for place in places), "ties run 1, 1, 3"


def test_cards_are_conserved(game):
    """A known hand has as many cards as it counts, and a card that is laid leaves it, unless all are shown."""
    laid = 0
    for seed in SEEDS:
        for play, action in positions(simulated(game, seed)):
            hands = play.game.view(play.state, everyone(play))["hands"]
            assert all(len(hand["cards"]) == hand["count"] for hand in hands.values() if hand["cards"] is not None)
            before, after = hidden_cards(play), hidden_cards(record(play, action)[0])
            move = play.game.moves[action["type"]]
            if move.lays in action and action["by"] in before and action["by"] in after and not move.changes_hand:
                cards = action[move.lays] if isinstance(action[move.lays], list) else [action[move.lays]]
                shown = sorted(after[action["by"]]) == sorted(before[action["by"]]) == sorted(cards)
                assert shown or sorted(before[action["by"]]) == sorted(after[action["by"]] + cards), (seed, action)
                laid += 1
    assert laid or not any(move.lays for move in find_game(game).moves.values())


def test_everything_offered_is_accepted(game):
    for seed in SEEDS[:3]:
        table = simulator(game).hide_hands(simulated(game, seed), keep=["player-0"])
        for play, _ in list(positions(table))[::3]:
            offered = [action for offer in offers(play, everyone(play)) for action in spelled_out(offer)]
            assert {"type": "end"} in offered
            for action in offered:
                record(play, read_action(play.game, action))


def test_what_was_played_was_offered(game):
    for seed in SEEDS[:2]:
        for play, action in positions(simulated(game, seed)):
            assert action["type"] in {offer["type"] for offer in next_actions(play, everyone(play))}, (seed, action)


def test_following_offers_at_random_never_breaks_a_table(game):
    for seed in SEEDS:
        random = Random(seed)
        play, _ = next(positions(simulated(game, seed)))
        for _ in range(120):
            offered = [offer for offer in offers(play, everyone(play)) if offer.action["type"] != "end"]
            if not offered:
                break
            offer = random.choice(offered)
            newcomer = {"player": f"guest-{play.steps}"} if "player" in offer.needs else {}
            play, _ = record(play, read_action(play.game, random.choice(spelled_out(offer)) | newcomer))
            json.dumps([play.game.view(play.state, ()), verdict(play)])
        if not play.finished:
            play, _ = record(play, {"type": "end"})
        assert (play.finished, sum(play.tally.chips.values())) == (True, 0), seed


@pytest.mark.parametrize("keep", [(), ("player-0", "player-2")])
def test_hiding_hands_changes_no_result(game, keep):
    for seed in SEEDS:
        table = simulated(game, seed)
        whole, hidden = check_record(table), check_record(simulator(game).hide_hands(table, keep))
        for name in ("status", "chips", "points", "places", "findings"):
            assert hidden[name] == whole[name], (seed, name)


def test_replay_equals_live_play(game):
    for seed in SEEDS:
        replayed = None
        for play, action in positions(simulated(game, seed)):
            assert replayed is None or replayed[2:] == play[2:], (seed, action)
            replayed, _ = advance(replayed or play, json.loads(json.dumps(action)))


def test_every_action_reads_as_a_sentence(game):
    for results_only in (False, True):
        for play, action in positions(simulated(game, 0, results_only)):
            assert play.game.narrate(action).render().endswith((".", "!"))


def test_an_action_that_the_rules_have_not_judged_still_reads_as_a_sentence(game):
    """Drafts and accounts are read back before the rules see them."""
    random = Random(1)
    for shape in find_game(game).shapes.values():
        for _ in range(200):
            action = shape.read(any_value(shape, random))
            assert find_game(game).narrate(action).render().endswith((".", "!")), action


def test_any_well_formed_action_is_refused_or_leaves_a_table_that_can_be_shown(game):
    random, accepted = Random(1), 0
    for seed in SEEDS[:2]:
        for play, _ in positions(simulated(game, seed)):
            for shape in play.game.shapes.values():
                with suppress(Refusal):
                    after, _ = record(play, shape.read(any_value(shape, random)))
                    assert sum(verdict(after)["chips"].values()) <= 0
                    json.dumps(play.game.view(after.state, everyone(after)))
                    accepted += 1
    assert accepted


def test_view_next_and_refusals_name_no_secret_card(game):
    """A card is secret until a public action names it. Listing the whole pack, as before the deal, tells nothing."""
    tried = 0
    for seed in SEEDS[:3]:
        table = simulated(game, seed)
        opening, _ = next(positions(table))
        in_pack, public = Counter(words_in(opening.game.view(opening.state, ()))), set()
        for play, action in positions(table):
            held = [set(cards) for player, cards in hidden_cards(play).items() if player not in _face_up(play)]
            secret = set().union(*held) - public
            if secret and play.steps % 3 == 0:
                tried += 1
                assert not secret & set(Counter(words_in(play.game.view(play.state, ()))) - in_pack), (seed, action)
                assert not secret & set(_refusals(play, action)), (seed, action)
                for offer in next_actions(play, ()):
                    named = set(offer.get("choices", {}).get("card", [offer.get("card")]))
                    assert not secret & named or secret <= named, (seed, offer)
            public |= set(words_in(Sight(Viewer(), play).action(action, play.steps)))
            if record(play, action)[1].ends_round:
                public = set()
    assert tried


def test_an_onlooker_is_shown_only_what_a_scorer_without_the_hands_could_show(game):
    """It holds for as long as the two records have the same actions, apart from their hands."""
    for seed in SEEDS[:3]:
        table = simulated(game, seed)
        twins = zip(positions(table), positions(simulator(game).hide_hands(table)), strict=False)
        for (play, action), (unknowing, twin) in twins:
            view, face_up = play.game.view(play.state, ()), _face_up(play)
            assert _without(view, face_up) == _without(play.game.view(unknowing.state, ()), face_up), (seed, action)
            if play.steps % 3 == 0:
                possible = next_actions(unknowing, ())
                for offer in next_actions(play, ()):
                    assert offer in possible or offer.get("needs") or offer.get("by") in face_up, (seed, offer)
            if twin["type"] != action["type"] or not twin.keys() <= action.keys():
                break


def test_hands_stay_hidden_when_they_are_dealt(game):
    deals = [(play, action) for play, action in positions(simulated(game, 0)) if action["type"] == "deal"]
    assert deals
    for play, action in deals:
        dealt, _ = record(play, action)
        assert action["hands"]
        assert _face_up(dealt) == set()
        assert Sight(Viewer(), dealt).action(action, play.steps)["hands"] == {}


def _face_up(play):
    """The players whose cards lie on the table, as dummy's do."""
    return {player for player, hand in play.game.view(play.state, ())["hands"].items() if hand["cards"] is not None}


def _without(view, players):
    """Also without `blind`, which says only whether the hands were written down."""
    return view | {
        "blind": None,
        "hands": {player: hand for player, hand in view["hands"].items() if player not in players},
    }


def _refusals(play, action):
    """The wording of this action made by everyone in turn, less the words that the sender chose."""
    wordings = []
    for player in everyone(play) if "by" in action else ():
        try:
            record(play, action | {"by": player})
        except Refusal as refusal:
            wordings += set(words_in(str(refusal))) - set(words_in(action))
    return wordings


def test_the_moves_declare_which_one_deals_and_which_field_counts_secret_cards(game):
    moves = find_game(game).moves.values()

    assert any(move.deals for move in moves)
    assert all(move.secret and move.count_field in move.optional for move in moves if move.count_field)


def test_the_import_contracts_keep_the_game_apart_from_other_games_and_shared_code(game, pytestconfig):
    contracts = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["tool"]["importlinter"][
        "contracts"
    ]

    for listing in ("modules", "protected_modules"):
        assert any(PACKAGES[game] in contract.get(listing, ()) for contract in contracts)
