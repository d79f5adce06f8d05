"""The Game interface: pure functions over immutable state."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypedDict, TypeVar

from events.games.fields import FLAG, Choice, Field, Integer, Money, Shape
from events.wording import NOTHING, Json, Sentence, say

State = TypeVar("State")
Action = Json
Sees = Container[str]  # the players whose hands a viewer may see

STAKE = Shape({"chips": Integer(1, 10_000), "per_points": Integer(1, 10_000)})
MONEY_STAKE = Shape({"cash": Money(1, 1_000_000), "per_points": Integer(1, 10_000)})


class TableRecord(TypedDict):
    """A whole table, as a file of records gives it."""

    game: str
    players: list[str]
    options: Json
    actions: list[Action]


class Stake(TypedDict):
    """The `stake` option of a game played for points: so many chips for so many points."""

    chips: int
    per_points: int


class MoneyStake(TypedDict):
    """The `money_stake` option of a game played for points. It moves no chips, and the players settle it up."""

    cash: int
    per_points: int


class HandView(TypedDict):
    count: int
    cards: list[str] | None  # None if nobody wrote them down, or the viewer may not see them


class GameView(TypedDict):
    """What shared code may read in any game's view. Each game extends it with fields of its own."""

    players: list[str]  # those who have not left the table
    hands: Mapping[str, HandView]  # by player; empty between rounds


class VerdictExtras(TypedDict):
    """A game extends this with the fields that it adds to a verdict. Shared code only passes them on."""


class Boards(NamedTuple):
    """The numbered deals that a table plays, where other tables play the same cards."""

    finished: Sequence[int]  # the board of each finished round, in order
    current: int | None  # the board of the round in play
    seats: Mapping[str, str]  # each player's seat, under which a board lists its hands
    has_own_cards: bool  # the table wrote down hands for the round in play, or else for the last one


class Finding(NamedTuple):
    """An irregularity on the record."""

    rule: str
    by: str | None
    sentence: Sentence
    at: int | None = None  # the offending step; None for the action being applied
    secret: bool = False  # rests on a hidden card, so it waits until the round is over


class Finish(NamedTuple):
    """The end of a table. Left out, places follow chips or points, and first place wins."""

    places: Mapping[str, int] | None = None
    winners: Sequence[str] | None = None


class Outcome(NamedTuple):
    """What one action changed. The pot takes whatever the players' chips do not balance."""

    chips: Mapping[str, int] = NOTHING
    points: Mapping[str, int] = NOTHING
    findings: Sequence[Finding] = ()
    finish: Finish | None = None
    ends_round: bool = False  # the round's known hands may now be shown
    concealed: Sequence[str] = ()  # except these players', which stay hidden for good
    joined: Sequence[str] = ()  # newcomers to the table


QUIET = Outcome()


class Remedy(NamedTuple):
    """What a game's laws would do about a finding. Only a director's ruling applies it."""

    sentence: Sentence
    points: Mapping[str, int] = NOTHING


class Taken(NamedTuple, Generic[State]):
    """One step of a table as the game's own rules took it, before any stake."""

    action: Action
    before: State
    after: State
    outcome: Outcome
    is_void: bool


class Remainder(NamedTuple):
    """A table's totals without its void rounds."""

    chips: Mapping[str, int]
    points: Mapping[str, int]
    what_stays: Sentence
    sheet: Mapping[str, object] = NOTHING  # the game's own score sheet, drawn up again; empty if it keeps none


def other_rounds(steps: Sequence[Taken[Any]]) -> Remainder:
    """Add up the rounds that are not void, for a game in which no round's score depends on another's."""
    chips, points = Counter[str](), Counter[str]()
    for step in steps:
        if not step.is_void:
            chips.update(step.outcome.chips)
            points.update(step.outcome.points)
    return Remainder(chips, points, say("What was won and lost in it goes back. The other rounds stay as they were."))


class Statistic(NamedTuple):
    """Something that a game counts for each player."""

    name: str
    title: Sentence
    out_of: str | None = None  # the statistic of which this one is a share


PlayedRounds = Sequence[Sequence[Taken[State]]]  # those that were played out and are not void, each as its steps
Counted = tuple[str, str]  # a player, and the name of a statistic to which they add one


class Offer(NamedTuple):
    """Something that could be recorded now.

    `choices` lists one field's candidates, and `ranges` gives bounds. `needs` holds the fields that the scorer fills
    in freely, each with one acceptable value, which only probes the rules and is never shown. `hidden` names fields
    whose candidates depend on cards that the viewer may not see. Such an offer is always listed, as its absence would
    give those cards away.
    """

    action: Action
    choices: Mapping[str, Sequence[Any]] = NOTHING
    ranges: Mapping[str, tuple[int, int]] = NOTHING
    needs: Mapping[str, Any] = NOTHING
    hidden: tuple[str, ...] = ()
    usual: Mapping[str, Any] = NOTHING  # what a form starts with, from nothing that is hidden


@dataclass(frozen=True)
class Move(Generic[State]):
    """One type of action, and its rules."""

    check: Callable[[State, Action], object]  # raises a Refusal if the action is impossible
    apply: Callable[[State, Action, int], tuple[State, Outcome]]  # also gets the step; never refuses
    required: Mapping[str, Field] = field(default_factory=dict)
    optional: Mapping[str, Field] = field(default_factory=dict)
    irregularities: Callable[[State, Action], Iterable[Finding]] | None = None  # the open ones
    # Fields with hidden cards. A map is hidden player by player, a list belongs to `by`.
    secret: tuple[str, ...] = ()
    secret_from_all: tuple[str, ...] = ()  # such as the order of the pack
    lays: str | None = None  # the field with cards that leave `by`'s hand, from which a replay deduces it
    changes_hand: bool = False  # `by` takes new cards, so later play says nothing about the hand before
    deals: bool = False  # gives the players their hands for a round
    count_field: str | None = None  # an optional field that gives the number of secret cards in place of the cards
    scraps: bool = False  # ends a round or the table without playing it out
    adds_to_round: bool = False  # belongs to the round that has just ended
    points_at_card: bool = False  # names a card that stays in `by`'s hand

    @property
    def is_checked_against_hands(self) -> bool:
        """Tell whether the move's check can refuse it with `CardMisplaced`."""
        return bool(self.lays or self.points_at_card or (self.secret and not self.deals))


@dataclass
class Game(Generic[State]):
    """One version of one game's rules."""

    name: str
    version: int
    plays_for: Literal["chips", "points"]
    table_sizes: range
    options: Shape
    moves: Mapping[str, Move[State]]
    start: Callable[[tuple[str, ...], Json], State]  # may refuse the players or options
    propose: Callable[[State, Sees], Iterable[Offer]]  # candidates for `next`; the rules filter them
    view: Callable[[State, Sees], GameView]
    narrate: Callable[[Action], Sentence]  # any well-formed action in words; reads no secret field
    extras: Callable[[State], VerdictExtras] | None = None  # the game's own fields of the verdict
    remedy: Callable[[State, int], Remedy | None] = lambda _state, _step: None  # for the finding at a step
    boards: Callable[[State], Boards | None] = lambda _state: None  # None if no other table plays this one's cards
    without_void: Callable[[Sequence[Taken[State]]], Remainder] = other_rounds  # what void rounds take with them
    with_fixed_partners: Json = field(default_factory=dict)  # options under which those listed opposite stay partners
    statistics: Sequence[Statistic] = ()
    count: Callable[[PlayedRounds[State], State], Iterable[Counted]] = lambda _rounds, _last_state: ()
    partners: Callable[[PlayedRounds[State]], Iterable[Sequence[str]]] | None = None  # each round's partnerships

    def __post_init__(self) -> None:
        if self.plays_for == "points":
            optional = {**self.options.optional, "stake": STAKE, "money_stake": MONEY_STAKE}
            self.options = Shape(self.options.required, optional, self.options.defaults)
        self.shapes = {
            name: Shape({"type": Choice(name), **move.required}, {**move.optional, "irregular": FLAG})
            for name, move in self.moves.items()
        }


def always(_state: object, _action: Action) -> None:
    """Accept any action: the check of a move that is possible at any moment."""


def unchanged(state: State, _action: Action, _step: int) -> tuple[State, Outcome]:
    return state, QUIET
