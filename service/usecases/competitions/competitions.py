"""Opening and changing competitions."""

from collections.abc import Iterable, Iterator, Sequence
from types import EllipsisType

from events.competitions.events import COMPETITION_CHANGED, COMPETITION_OPENED, CompetitionSet, Plan
from events.competitions.plans import (
    PRESETS,
    ChosenPlan,
    ChosenRules,
    must_fit_the_field,
    people_at_a_table,
    pinned_competition_rules,
    pinned_plan,
)
from events.competitions.progress import find_competition
from events.competitions.projections import Competition, Entry, Round
from events.competitions.tie_breaks import ROUND_TIE_BREAKS
from events.nights.nights import must_not_be_cancelled
from events.nights.projections import Night
from events.refusal import Refusal
from events.standings.projections import Season
from events.standings.publishing import must_not_be_public
from events.standings.seasons import MOST_NIGHTS
from events.texts import clean_name, clean_note
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import DIRECTOR, PLAYER, RESULTS, STAFF
from service.usecases.competitions.replies import (
    CompetitionChoices,
    CompetitionDetails,
    CompetitionNight,
    PresetChoice,
    RoundTieBreak,
    SeasonDates,
)
from service.usecases.competitions.seasons import competition_or_season, counting_for
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.paging import PAGE_SIZE, Page, slice_of
from service.usecases.replies import Created
from service.usecases.roster.names import NAMELESS


@command(DIRECTOR)
def open_competition(
    _context: Context,
    log: Write,
    name: str,
    nights: Sequence[str] = (),
    rules: ChosenRules | None = None,
    plan: ChosenPlan | None = None,
) -> Created:
    """Open a competition. With no plan, every table of its nights counts and nobody needs entering."""
    pinned = pinned_plan(plan) if plan else None
    data = CompetitionSet(
        nights=_checked_nights(log, nights, ()),
        rules=pinned_competition_rules(None, rules or {}, pinned),
        plan=pinned,
        cancelled=False,
    )
    return {"id": log.append(log.new_id("c"), COMPETITION_OPENED, data, {"name": clean_name(name)}).stream}


@command(DIRECTOR)
def change_competition(
    context: Context,
    log: Write,
    competition_id: str,
    reason: str | None = None,
    name: str | None = None,
    nights: Sequence[str] | None = None,
    rules: ChosenRules | None = None,
    plan: ChosenPlan | EllipsisType | None = ...,
    cancelled: bool | None = None,
) -> WarnedAppended:
    """Change whatever is given. A plan is given whole, and None drops it. What has been played cannot be unplanned."""
    before = find_competition(log, competition_id)
    rounds = log.find(Round, competition=before.id)
    pinned = before.plan if plan is ... else pinned_plan(plan) if plan else None
    data = CompetitionSet(
        nights=before.nights if nights is None else _checked_nights(log, nights, before.nights),
        rules=pinned_competition_rules(before.rules, rules or {}, pinned),
        plan=pinned,
        cancelled=before.cancelled if cancelled is None else cancelled,
    )
    texts = {"name": None if name is None else clean_name(name), "reason": clean_note(reason) if reason else None}
    if tuple(data.values()) == before[2:6] and texts["name"] in (None, log.text(before.name)):
        raise Refusal("no_change", "Say what should change.")
    for round_ in rounds:
        if round_.night not in data["nights"]:
            raise Refusal(
                "night_played", "Round {round} was played on a night that this leaves out.", round=round_.number
            ).adding(field="nights")
    if data["cancelled"] and not before.cancelled:
        must_not_be_public(log, before.id)
    if pinned != before.plan:
        _must_keep_what_is_done(log, before, pinned, rounds)
    warned = heed(context, _rescoring(before, data) if rounds else ())
    return {"position": log.append(before.id, COMPETITION_CHANGED, data, texts).position, **warned}


@query(*STAFF, PLAYER, RESULTS)
def list_competitions(
    _context: Context,
    log: Read,
    night: str | None = None,
    seasons: bool = True,
    after: str | None = None,
    limit: int = PAGE_SIZE,
) -> Page[CompetitionDetails]:
    """List the competitions and seasons, or those of one night, the newest first."""
    ids = [one.id for one in log.find(Competition)] + [one.id for one in log.find(Season) if seasons]
    if night is not None:
        own = counting_for(log, found) if (found := log.get(Night, night)) else []
        ids = [one for one in ids if one in own]
    page = slice_of(newest_first(ids), after, limit)
    items = [describe_competition(log, competition_or_season(log, one)) for one in page["items"]]
    return {"items": items, "next": page["next"]}


@query(*STAFF, PLAYER, RESULTS)
def show_competition(_context: Context, log: Read, competition_id: str) -> CompetitionDetails:
    return describe_competition(log, competition_or_season(log, competition_id))


@query(*STAFF)
def competition_choices(context: Context, _log: Read, game: str, partners: bool = False) -> CompetitionChoices:
    """List the presets, table sizes and tie-breaks that a plan for one game can start from."""
    translate = context.translate
    presets = [
        PresetChoice(
            name=name,
            title=preset.title.render(translate=translate),
            about=preset.about.render(translate=translate),
            stages=pinned_plan({"game": game, "partners": partners, "preset": name})["stages"],
        )
        for name, preset in PRESETS.items()
    ]
    tie_breaks = [
        RoundTieBreak(name=name, about=about.render(translate=translate)) for name, about in ROUND_TIE_BREAKS.items()
    ]
    return {"presets": presets, "table_sizes": people_at_a_table(game, partners=partners), "tie_breaks": tie_breaks}


def describe_competition(log: Read, competition: Competition) -> CompetitionDetails:
    nights = [
        CompetitionNight(id=night.id, date=night.date, name=log.text(night.name), open=night.is_open)
        for night in held_nights(log, competition)
    ]
    season = log.get(Season, competition.id)
    return CompetitionDetails(
        id=competition.id,
        name=log.text(competition.name) or NAMELESS,
        nights=nights,
        rules=competition.rules,
        plan=competition.plan,
        cancelled=competition.cancelled,
        season=SeasonDates(starts=season.starts, ends=season.ends, weekday=season.weekday) if season else None,
    )


def newest_first(ids: Iterable[str]) -> list[str]:
    # An id's first letter tells its kind, and the rest its age.
    return sorted(ids, key=lambda one: one[1:], reverse=True)


def held_nights(log: Read, competition: Competition) -> list[Night]:
    """List a competition's nights in the order of their dates, without any that was cancelled."""
    nights = log.get_many(Night, competition.nights).values()
    return sorted((night for night in nights if night.cancelled_at is None), key=lambda night: (night.date, night.id))


def running(log: Read, competition_id: str) -> Competition:
    competition = find_competition(log, competition_id)
    if competition.cancelled:
        raise was_cancelled()
    return competition


def was_cancelled() -> Refusal:
    return Refusal("competition_cancelled", "This competition was cancelled. A director can restore it.")


def _checked_nights(log: Read, nights: Sequence[str], so_far: Sequence[str]) -> list[str]:
    if len(nights) > MOST_NIGHTS:
        raise Refusal("too_many_nights", "A competition has at most {most} nights.", most=MOST_NIGHTS)
    found = log.get_many(Night, nights)
    for night in set(nights).difference(so_far):
        if night not in found:
            raise Refusal("unknown_night", "This club has no night {id}.", id=quoted(night)).adding(field="nights")
        must_not_be_cancelled(found[night])
    if len(found) < len(nights):
        raise Refusal("repeated_night", "A night is named twice.").adding(field="nights")
    return sorted(found)


def _must_keep_what_is_done(log: Read, before: Competition, plan: Plan | None, rounds: Sequence[Round]) -> None:
    entries = log.find(Entry, competition=before.id)
    if entries and not (plan and before.plan and plan["partners"] == before.plan["partners"]):
        raise Refusal("has_entrants", "Entrants have been entered under this plan. Strike them first.")
    if not (plan and before.plan):
        return
    if entries:
        must_fit_the_field(plan, len(entries), before.plan)
    if rounds and plan["game"] != before.plan["game"]:
        raise Refusal("stage_begun", "A round has been played, so the game cannot change.").adding(field="game")
    for number in sorted({round_.stage for round_ in rounds}):
        was, played = before.plan["stages"][number], sum(round_.stage == number for round_ in rounds)
        now = plan["stages"][number] if number < len(plan["stages"]) else None
        if now is None or (now["kind"], now["top"]) != (was["kind"], was["top"]):
            raise Refusal("stage_begun", "Stage {number} has begun, so its kind and its cut stay.", number=number + 1)
        is_past = number < rounds[-1].stage
        if now["rounds"] != was["rounds"] and (is_past or now["rounds"] < played):
            raise Refusal("stage_begun", "Rounds played in stage {number}: {played}.", number=number + 1, played=played)


def _rescoring(before: Competition, data: CompetitionSet) -> Iterator[Doubt]:
    def scoring(plan: Plan | None) -> object:
        return plan and plan["scores"]

    if before.rules != data["rules"] or scoring(before.plan) != scoring(data["plan"]):
        yield Doubt("rescored", say("Rounds have been played, and this scores them afresh."))
    if data["cancelled"] and not before.cancelled:
        yield Doubt("rounds_played", say("Rounds have been played. Their tables stay, and count for their nights."))
