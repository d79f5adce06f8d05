"""Opening a competition from a preset, and changing its nights, plan and rules."""

from typing import TypedDict

from flask import render_template
from flask.typing import ResponseReturnValue

from events.competitions.events import FINAL, KNOCKOUT, CompetitionRules, Plan, StatedScore
from events.competitions.plans import (
    MOST_STAGES,
    PRESETS,
    ChosenPlan,
    ChosenRules,
    ChosenScores,
    ChosenStage,
    pinned_competition_rules,
    pinned_plan,
)
from events.games.registry import PACKAGES
from service.pages import forms
from service.pages.competitions.frame import competition_frame, competition_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.standings.seasons import typed_formula, typed_games, typed_tie_breaks
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.callers import DIRECTOR
from service.usecases.competitions import competitions
from service.usecases.competitions.replies import CompetitionDetails
from service.usecases.nights.nights import list_nights
from service.usecases.standings.seasons import season_choices

blueprint = Pages("plans")

LEAGUE = "league"  # offered beside the presets, for a competition with no plan
NIGHTS_OFFERED = 16


class _TypedCompetition(TypedDict):
    name: str
    nights: list[str]
    rules: ChosenRules
    plan: ChosenPlan | None


@blueprint.get("/competitions/new")
@blueprint.get("/competitions/<competition_id>/settings")
def plan(competition_id: str | None = None) -> ResponseReturnValue:
    """Show the form for a competition's plan and rules. For a new one, first ask for a preset and a game."""
    current_context().caller.must_have(DIRECTOR)
    if competition_id:
        frame = competition_frame(competition_id)
        found = frame.competition
        return competition_page("plan", frame, None, **_form_facts(found, found["plan"], found["rules"]))
    if not (preset := forms.optional_text("preset")):
        return render_template("competitions/new.html", rules=None, presets=PRESETS, games=list(PACKAGES))
    usual = None
    if preset != LEAGUE:
        usual = pinned_plan({"game": forms.text("game"), "preset": preset, "partners": forms.given("partners")})
    facts = _form_facts(None, usual, pinned_competition_rules(None, {}, usual))
    return render_template("competitions/new.html", competition=None, **facts)


@blueprint.post("/competitions")
def open_competition() -> ResponseReturnValue:
    opened = competitions.open_competition(current_context(), **_typed_competition())
    return done(_("The competition is open."), url_for("competitions_page.standings", competition_id=opened["id"]))


@blueprint.post("/competitions/<competition_id>/settings")
def change(competition_id: str) -> ResponseReturnValue:
    reason = forms.optional_text("reason")
    competitions.change_competition(current_context(), competition_id, reason, **_typed_competition())
    return done(_("The competition is changed."), url_for("competitions_page.standings", competition_id=competition_id))


@blueprint.post("/competitions/<competition_id>/cancellation")
def cancel(competition_id: str) -> ResponseReturnValue:
    cancelled = forms.given("cancelled")
    competitions.change_competition(
        current_context(), competition_id, forms.optional_text("reason"), cancelled=cancelled
    )
    return done(_("The competition is cancelled.") if cancelled else _("The competition is restored."))


def _form_facts(found: CompetitionDetails | None, plan: Plan | None, rules: CompetitionRules) -> dict[str, object]:
    """Gather what the form shows. A new competition starts with the open nights from tonight on."""
    context = current_context()
    latest, offered = list_nights(context, limit=NIGHTS_OFFERED)["items"], season_choices(context)
    to_come = [night["id"] for night in latest if night["open"] and night["date"] >= visitor().settings["tonight"]]
    nights = {night["id"]: night for night in (*latest, *(found["nights"] if found else ()))}
    choices = competitions.competition_choices(context, plan["game"], plan["partners"]) if plan else None
    return {
        "plan": plan,
        "rules": rules,
        "nights": sorted(nights.values(), key=lambda night: (night["date"], night["id"]), reverse=True),
        "own_nights": [night["id"] for night in found["nights"]] if found else to_come,
        "games": list(PACKAGES),
        "offered": offered,
        "tie_breaks": choices["tie_breaks"] if choices else offered["tie_breaks"],
        "table_sizes": choices["table_sizes"] if choices else [],
        "most_stages": MOST_STAGES,
    }


def _typed_competition() -> _TypedCompetition:
    rules = ChosenRules(formula=typed_formula() if forms.given("formula") else None, tie_breaks=typed_tie_breaks())
    plan = _typed_plan() if forms.given("game") else None
    if plan is None:
        rules |= {"games": typed_games(), "best": forms.optional_whole("best")}
    return {"name": forms.text("name"), "nights": forms.several("nights"), "rules": rules, "plan": plan}


def _typed_plan() -> ChosenPlan:
    prefixes = (f"stage-{number}-" for number in range(1, MOST_STAGES + 1))
    return ChosenPlan(
        game=forms.text("game"),
        partners=forms.given("partners"),
        minutes=forms.optional_whole("minutes"),
        stages=[_typed_stage(prefix) for prefix in prefixes if forms.given(f"{prefix}kind")],
        scores=ChosenScores(
            bye=_typed_score("bye"),
            late=_typed_score("late"),
            absent=_typed_score("absent"),
            substitute=_typed_score("substitute"),
        ),
    )


def _typed_stage(prefix: str) -> ChosenStage:
    """Read the fields that a stage of its kind shows. The form sends the hidden ones too."""
    kind = forms.text(f"{prefix}kind")
    stage = ChosenStage(kind=kind, table_size=forms.whole(f"{prefix}table_size"))
    if kind != FINAL:
        stage |= {"top": forms.optional_whole(f"{prefix}top"), "seating": forms.text(f"{prefix}seating")}
    if kind != KNOCKOUT:
        stage |= {"rounds": forms.whole(f"{prefix}rounds"), "carry": forms.optional_whole(f"{prefix}carry") or 0}
        stage["rematches"] = kind == FINAL or not forms.given(f"{prefix}no_rematches")
    elif forms.given(f"{prefix}go_on"):
        stage["go_on"] = forms.whole(f"{prefix}go_on")
    return stage


def _typed_score(name: str) -> StatedScore:
    return forms.whole(f"{name}-figure") if forms.given(f"{name}-figure") else forms.text(name)
