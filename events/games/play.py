"""A game in progress: judging an action, applying it, and keeping the tally."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from events.games.fields import PLAYER, ListOf
from events.games.game import QUIET, Action, Boards, Finding, Finish, Game, Move, Outcome, Stake, State
from events.ranking import places_by, whole_shares
from events.refusal import CardMisplaced, Refusal, TooLarge
from events.wording import NOTHING, Json, quoted

MOST_ACTIONS = 20_000
_PLAYERS = ListOf(PLAYER)


class Round(NamedTuple):
    """A round that is over."""

    end: int  # how many actions had been applied by then
    concealed: Sequence[str]


class Tally(NamedTuple):
    """The outcomes so far, added up. `chips` and `points` list every participant."""

    chips: Mapping[str, int]
    points: Mapping[str, int]
    findings: tuple[Finding, ...] = ()
    rounds: tuple[Round, ...] = ()
    places: Mapping[str, int] | None = None  # None until the table is finished
    winners: Sequence[str] = ()

    def round_at(self, step: int) -> int:
        """How many rounds were over before this step."""
        return bisect_right(self.rounds, step, key=lambda round_: round_.end)


class Play(NamedTuple):
    """A game after some number of actions."""

    game: Game[Any]
    options: Json
    state: object  # shared code only hands it back to `game`; a game's own code reads it with `state_as`
    steps: int
    tally: Tally

    @property
    def finished(self) -> bool:
        return self.tally.places is not None

    @property
    def boards(self) -> Boards | None:
        return self.game.boards(self.state)

    def state_as(self, kind: type[State]) -> State:
        """Return the state with its real type, for code that knows which game is being played."""
        if not isinstance(self.state, kind):
            raise TypeError(f"The state of {self.game.name} is not a {kind.__name__}.")
        return self.state


def start(game: Game[Any], players: object, options: object = None) -> Play:
    """Open a table, with the defaults of its options filled in."""
    try:
        seated = tuple(_PLAYERS.read(players))
    except Refusal as refusal:
        raise refusal.in_field("players") from None
    if len(seated) not in game.table_sizes:
        least, most = game.table_sizes[0], game.table_sizes[-1]
        raise Refusal(
            "table_size",
            "This game takes {least} to {most} players, not {given}.",
            least=least,
            most=most,
            given=len(seated),
        )
    try:
        pinned = game.options.read({} if options is None else options)
    except Refusal as refusal:
        raise refusal.in_field("options") from None
    if "stake" in pinned and "money_stake" in pinned:
        raise Refusal("two_stakes", "A table is played for money or for chips, and not for both.")
    participants = [*seated, *game.options.seated(pinned)]
    for player in participants:
        if participants.count(player) > 1:
            raise Refusal("repeated_player", "{player} is at the table twice.", player=player)
    nothing = dict.fromkeys(participants, 0)
    return Play(game, pinned, game.start(seated, pinned), 0, Tally(nothing, nothing))


def read_action(game: Game[Any], given: object) -> Action:
    """Check an action's fields and return its stored form. Whether the rules allow it is not asked here."""
    if type(given) is not dict:
        raise Refusal("malformed", "An action is an object with a `type`, not {value}.", value=quoted(given))
    kind = given.get("type")
    shape = game.shapes.get(kind) if type(kind) is str else None
    if shape is None:
        raise Refusal(
            "unknown_action",
            "{kind} is not one of this game's actions: {kinds}.",
            kind=quoted(kind),
            kinds=list(game.moves),
        )
    return shape.read(given)


def record(play: Play, action: Action) -> tuple[Play, Outcome]:
    """Judge an action in its stored form, and apply it unless it is refused."""
    _must_be_open_to(play, action)
    move = play.game.moves[action["type"]]
    try:
        move.check(play.state, action)
    except CardMisplaced:
        # The turn comes first, or a play out of turn would test any card and store nothing either way.
        _must_be_regular(play, move, action)
        raise
    if move.irregularities:
        _must_be_regular(play, move, action)
    return advance(play, action)


def _must_be_regular(play: Play, move: Move[Any], action: Action) -> None:
    if move.irregularities and not action.get("irregular"):
        for finding in move.irregularities(play.state, action):
            raise Refusal(
                finding.rule, '{what} It can stand: send it again with "irregular": true.', what=finding.sentence
            ).adding(can_stand=True) from None


def advance(play: Play, action: Action) -> tuple[Play, Outcome]:
    """Apply an action that has been accepted."""
    game, options, before, step, tally = play
    move = game.moves[action["type"]]
    state, outcome = move.apply(before, action, step)
    if move.irregularities and "irregular" in action and (stood := tuple(move.irregularities(before, action))):
        outcome = outcome._replace(findings=(*stood, *outcome.findings))
    if outcome is not QUIET:
        if outcome.findings or outcome.finish:
            outcome = _completed(play, outcome)
        tally = _added(tally, outcome, step)
    return Play(game, options, state, step + 1, tally), outcome


def not_at_table(player: str) -> Refusal:
    return Refusal("unknown_player", "{player} is not at this table.", player=player)


def _must_be_open_to(play: Play, action: Action) -> None:
    participants = play.tally.chips
    if play.tally.places is not None:
        raise Refusal("finished", "This table is finished. Open a new one, or ask the director for a correction.")
    if play.steps >= MOST_ACTIONS and action["type"] != "end":
        raise TooLarge(
            "table_full", "A table holds at most {most} actions. End it and open another.", most=MOST_ACTIONS
        )
    for name, kind in play.game.shapes[action["type"]].with_players.items():
        # Most actions name one player, which needs no walk through the value.
        if name in action and not (kind is PLAYER and action[name] in participants):
            for player in kind.seated(action[name]):
                if player not in participants:
                    raise not_at_table(player).adding(field=name)


def _completed(play: Play, outcome: Outcome) -> Outcome:
    """Fill in what games may leave out: a finding's step, and at the finish the stake and the places."""
    if outcome.findings:
        found = [finding._replace(at=play.steps) if finding.at is None else finding for finding in outcome.findings]
        outcome = outcome._replace(findings=found)
    if outcome.finish is None:
        return outcome
    chips, points = summed(play.tally.chips, outcome.chips), summed(play.tally.points, outcome.points)
    places = outcome.finish.places or places_by(chips if play.game.plays_for == "chips" else points)
    winners = outcome.finish.winners
    if winners is None:
        winners = [player for player in chips if places[player] == 1]
    stake = stake_chips(points, play.options["stake"]) if "stake" in play.options else NOTHING
    return outcome._replace(chips=summed(outcome.chips, stake), finish=Finish(places, winners), ends_round=True)


def stake_chips(points: Mapping[str, int], stake: Stake) -> dict[str, int]:
    """Turn points into chips: each player is paid for points above the table's average, or pays for those below."""
    average = Fraction(sum(points.values()), len(points))
    rate = Fraction(stake["chips"], stake["per_points"])
    return whole_shares({player: (score - average) * rate for player, score in points.items()})


def _added(tally: Tally, outcome: Outcome, step: int) -> Tally:
    chips, points, findings, rounds, places, winners = tally
    if outcome.joined:
        newcomers = dict.fromkeys(outcome.joined, 0)
        chips, points = summed(chips, newcomers), summed(points, newcomers)
    if outcome.findings:
        findings = (*findings, *outcome.findings)
    if outcome.ends_round:
        rounds = (*rounds, Round(step + 1, outcome.concealed))
    if outcome.finish:
        places, winners = outcome.finish.places, outcome.finish.winners or ()
    if outcome.chips:
        chips = summed(chips, outcome.chips)
    if outcome.points:
        points = summed(points, outcome.points)
    return Tally(chips, points, findings, rounds, places, winners)


def summed(totals: Mapping[str, int], changes: Mapping[str, int]) -> Mapping[str, int]:
    if not changes:
        return totals
    added = dict(totals)
    for player, change in changes.items():
        added[player] = added.get(player, 0) + change
    return added
