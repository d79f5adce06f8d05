"""Which rules and plans a director may choose, with every default spelt out so that none can change later."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from events.competitions.events import (
    FINAL,
    KNOCKOUT,
    ROUNDS,
    STAGE_KINDS,
    CompetitionRules,
    Plan,
    Stage,
    StatedScore,
    StatedScores,
)
from events.competitions.tie_breaks import ROUND_TIE_BREAKS
from events.games.registry import find_game
from events.nights.clock import MOST_MINUTES
from events.nights.drawing import DRAW, METHODS, MIX, STANDING
from events.nights.nights import rules_among
from events.nights.table_sizes import illegal_size, legal_sizes, usual_size, with_fixed_partners
from events.refusal import Refusal
from events.standings.events import PinnedFormula, SeasonRules
from events.standings.projections import Result
from events.standings.season_table import TIE_BREAKS
from events.standings.seasons import (
    DEFAULT_RULES,
    MOST_POINTS,
    SUM,
    ChosenFormula,
    must_be_among,
    must_be_between,
    pinned_rules,
)
from events.standings.standings import measure_of
from events.wording import Sentence, say

# The version of how rounds are scored, cuts made and knockouts drawn, which a competition pins.
METHOD = 1
MOST_ENTRANTS, MOST_STAGES, MOST_ROUNDS = 300, 8, 30

HIGHEST, AVERAGE, LOWEST, OWN_AVERAGE = WORKED_OUT = ("highest", "average", "lowest", "own_average")
AS_PLAYED = "played"  # only for a substitute
USUAL_SCORES = StatedScores(bye=AVERAGE, late=LOWEST, absent=LOWEST, substitute=AS_PLAYED)
USUAL_TIE_BREAKS = ["wins", "head_to_head", "opponents", "earlier_stage"]


class ChosenRules(TypedDict, total=False):
    formula: ChosenFormula | None
    games: list[str] | None
    best: int | None
    tie_breaks: list[str]


class ChosenStage(TypedDict):
    kind: str
    top: NotRequired[int | None]
    rounds: NotRequired[int]
    seating: NotRequired[str]
    rematches: NotRequired[bool]
    table_size: NotRequired[int]
    go_on: NotRequired[int]
    carry: NotRequired[int]


class ChosenScores(TypedDict, total=False):
    bye: StatedScore
    late: StatedScore
    absent: StatedScore
    substitute: StatedScore


class ChosenPlan(TypedDict):
    """Either `stages`, or the name of a `preset`."""

    game: str
    preset: NotRequired[str]
    stages: NotRequired[list[ChosenStage]]
    partners: NotRequired[bool]
    minutes: NotRequired[int | None]
    scores: NotRequired[ChosenScores]


class Preset(NamedTuple):
    title: Sentence
    about: Sentence
    stages: list[ChosenStage]


PRESETS = {
    "mixed": Preset(
        say("Mixed rounds"),
        say("Four rounds, each against new opponents. The best total wins."),
        [{"kind": ROUNDS, "rounds": 4, "seating": MIX}],
    ),
    "swiss": Preset(
        say("Rounds by standing"),
        say("Five rounds. Those with like scores meet, but not twice. The best total wins."),
        [{"kind": ROUNDS, "rounds": 5, "seating": STANDING, "rematches": False}],
    ),
    "cup": Preset(
        say("Rounds and a final"),
        say("Three mixed rounds, then a cut. One final table decides the top places."),
        [{"kind": ROUNDS, "rounds": 3, "seating": MIX}, {"kind": FINAL}],
    ),
    "knockout": Preset(
        say("Knockout"),
        say("The best of each table go on, until one final table is left."),
        [{"kind": KNOCKOUT, "seating": DRAW}, {"kind": FINAL}],
    ),
}


def entrant_size(plan: Plan) -> int:
    return 2 if plan["partners"] else 1


def people_at_a_table(game: str, *, partners: bool) -> list[int]:
    """List how many people a table can seat, with whoever runs the game. Partners take two seats."""
    rules = rules_among((), game)
    if not partners:
        return legal_sizes(rules)
    return [size for size in legal_sizes(with_fixed_partners(rules)) if size % 2 == 0 and size > 2]


def pinned_competition_rules(
    before: CompetitionRules | None, chosen: ChosenRules, plan: Plan | None
) -> CompetitionRules:
    """Lay the chosen rules over those so far, and check them as a season's are checked."""
    known = list(ROUND_TIE_BREAKS if plan else TIE_BREAKS)
    usual = CompetitionRules(
        method=METHOD, formula=None, games=None, best=None, tie_breaks=USUAL_TIE_BREAKS if plan else []
    )
    rules = before or usual
    if not set(rules["tie_breaks"]) <= set(known):  # a plan has been added or dropped
        rules = rules | {"tie_breaks": usual["tie_breaks"]}
    games, best = chosen.get("games", rules["games"]), chosen.get("best", rules["best"])
    if plan and (chosen.get("games") or chosen.get("best")):
        raise Refusal("not_with_plan", "A plan has one game, and counts every round.").adding(field="plan")
    checked = pinned_rules(
        DEFAULT_RULES | {"formula": rules["formula"] or DEFAULT_RULES["formula"]},
        {"games": games, "best": best, "tie_breaks": chosen.get("tie_breaks", rules["tie_breaks"])},
    )
    must_be_among("tie_breaks", checked["tie_breaks"], known)
    formula = rules["formula"]
    if "formula" in chosen:
        formula = pinned_rules(checked, {"formula": chosen["formula"]})["formula"] if chosen["formula"] else None
    return CompetitionRules(
        method=rules["method"],
        formula=formula,
        games=None if plan else checked["games"],
        best=None if plan else best,
        tie_breaks=checked["tie_breaks"],
    )


def as_season_rules(rules: CompetitionRules, results: Sequence[Result]) -> SeasonRules:
    """Give the rules by which a season's code scores a competition with no plan: every table is added up.

    With no formula chosen, one game goes by what it is played for, and several by the share of opponents beaten.
    """
    measure = measure_of(results)
    own = (
        PinnedFormula(name="share", version=1, top=100)
        if measure == "margin"
        else PinnedFormula(name=measure, version=1)
    )
    return SeasonRules(
        method=1,
        formula=rules["formula"] or own,
        games=rules["games"],
        per_night=SUM,
        best=rules["best"],
        of=None,
        total=SUM,
        minimum_nights=0,
        guests=True,
        tie_breaks=rules["tie_breaks"],
    )


def pinned_plan(chosen: ChosenPlan) -> Plan:
    """Check a plan, and fill in whatever it leaves out."""
    game, partners = find_game(chosen["game"]).name, chosen.get("partners", False)
    if ("preset" in chosen) == ("stages" in chosen):
        raise Refusal("preset_or_stages", "Give either a `preset` or `stages`.").adding(field="stages")
    if "preset" in chosen:
        must_be_among("preset", [chosen["preset"]], list(PRESETS))
    given = chosen["stages"] if "stages" in chosen else PRESETS[chosen["preset"]].stages
    must_be_between("stages", 1, MOST_STAGES, len(given))
    must_be_between("minutes", 1, MOST_MINUTES, chosen.get("minutes"))
    scores = _stated_scores(chosen.get("scores", {}))
    plan = Plan(game=game, partners=partners, minutes=chosen.get("minutes"), stages=[], scores=scores)
    for number, stage in enumerate(given, start=1):
        try:
            plan["stages"].append(_pinned_stage(plan, stage))
        except Refusal as refusal:
            raise refusal.within("Stage {number}: {cause}", number=number).adding(stage=number) from None
    last, fewest = plan["stages"][-1], min(people_at_a_table(game, partners=partners)) // entrant_size(plan)
    if last["kind"] == KNOCKOUT and last["go_on"] > 1 and fewest > 2:
        raise Refusal(
            "bad_stage", "The knockout would leave too few for a table. Add a final, or let one go on from each table."
        ).adding(field="stages")
    return plan


def must_fit_the_field(plan: Plan, entrants: int, before: Plan | None = None) -> None:
    """Refuse a cut that is larger than the field, unless the plan `before` had it while entries were still to come."""
    had = {stage["top"] for stage in before["stages"]} if before else set()
    for stage in plan["stages"]:
        if stage["top"] and stage["top"] > entrants and stage["top"] not in had:
            raise cut_too_large(stage["top"], entrants)


def cut_too_large(top: int, entrants: int) -> Refusal:
    return Refusal(
        "cut_too_large", "A cut to the top {top} is larger than the field, which is {field}.", top=top, field=entrants
    ).adding(field="top")


def _stated_scores(chosen: ChosenScores) -> StatedScores:
    scores: StatedScores = {**USUAL_SCORES, **chosen}
    for name, score in scores.items():
        if isinstance(score, int):
            must_be_between(name, -MOST_POINTS, MOST_POINTS, score)
        else:
            must_be_among(name, [str(score)], (*WORKED_OUT, AS_PLAYED) if name == "substitute" else WORKED_OUT)
    return scores


def _pinned_stage(plan: Plan, chosen: ChosenStage) -> Stage:
    kind, earlier, seats = chosen["kind"], plan["stages"], entrant_size(plan)
    must_be_among("kind", [kind], STAGE_KINDS)
    legal = people_at_a_table(plan["game"], partners=plan["partners"])
    top = chosen.get("top")
    usual = top * seats if kind == FINAL and top else min(legal, key=lambda size: abs(size - usual_size(legal)))
    size = chosen.get("table_size", usual)
    stage = Stage(
        kind=kind,
        top=size // seats if kind == FINAL and earlier and top is None else top,
        rounds=1 if kind == KNOCKOUT else chosen.get("rounds", 1),
        seating=chosen.get("seating", MIX if kind == ROUNDS else STANDING),
        rematches=chosen.get("rematches", True),
        table_size=size,
        go_on=chosen.get("go_on", max(1, size // seats // 2)),
        carry=chosen.get("carry", 0),
    )
    must_be_among("seating", [stage["seating"]], METHODS)
    must_be_between("rounds", 1, MOST_ROUNDS, stage["rounds"])
    must_be_between("top", 2, MOST_ENTRANTS, stage["top"])
    must_be_between("carry", 0, 100, stage["carry"])
    if size not in legal:
        raise illegal_size(plan["game"], size, legal).adding(field="table_size")
    if top and top * seats < min(legal):
        raise illegal_size(plan["game"], top * seats, legal).adding(field="top")
    if kind == KNOCKOUT:
        must_be_between("go_on", 1, size // seats - 1, stage["go_on"])
    _must_follow(earlier, stage, seats)
    return stage


def _must_follow(earlier: Sequence[Stage], stage: Stage, seats: int) -> None:
    top = stage["top"]
    if not earlier:
        if top or stage["kind"] == FINAL:
            raise Refusal("bad_stage", "Everyone plays in the first stage, so it is no final and has no cut.")
        return
    if earlier[-1]["kind"] == FINAL:
        raise Refusal("bad_stage", "Nothing follows a final.").adding(field="kind")
    if earlier[-1]["kind"] == KNOCKOUT and not top:
        raise Refusal("bad_stage", "Say how many the knockout leaves for this stage.").adding(field="top")
    if stage["kind"] == FINAL and (top or 0) * seats != stage["table_size"]:
        raise Refusal("bad_stage", "A final is one table, so its cut must fill that table.").adding(field="top")
    for before in earlier:
        if top and before["top"] and top > before["top"]:
            raise cut_too_large(top, before["top"])
