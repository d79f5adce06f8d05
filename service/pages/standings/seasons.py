"""Seasons: the table, the race and the rules. A visitor without a pass sees only what has been published."""

import datetime
import re
from typing import TypedDict, cast

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from events.competitions.tie_breaks import ROUND_TIE_BREAKS
from events.games.registry import PACKAGES
from events.refusal import Refusal
from events.standings.season_formulas import find_formula
from events.standings.season_table import TIE_BREAKS
from events.standings.seasons import ChosenFormula, ChosenRules
from service.hosting.downloads import export_file
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.callers import ADMIN, DIRECTOR, STAFF
from service.usecases.competitions.publishing import show_publication_state
from service.usecases.files.export import Selection
from service.usecases.paging import EVERYTHING
from service.usecases.roster import roster
from service.usecases.standings import publishing, seasons

blueprint = Pages("seasons")


class _TypedSeason(TypedDict):
    name: str
    starts: datetime.date
    ends: datetime.date
    weekday: int | None
    rules: ChosenRules


@blueprint.get("/seasons")
def listing() -> ResponseReturnValue:
    if not current_context().caller.has(*STAFF):
        return redirect(url_for("results_page.nights"))
    found = seasons.list_seasons(current_context(), limit=EVERYTHING)["items"]
    return render_template("standings/seasons.html", seasons=found)


@blueprint.get("/seasons/<season_id>")
def season(season_id: str) -> ResponseReturnValue:
    context, game = current_context(), forms.optional_text("game")
    if not context.caller.has(*STAFF):
        where = publishing.last_published(context, season_id)
        if where == season_id:
            return redirect(url_for("competition_results_page.published", competition_id=season_id))
        shown = publishing.show_publication(context, where)
        if not shown["season"]:
            raise publishing.not_published()
        return render_template("standings/published_season.html", shown=shown)
    found = seasons.show_season(context, season_id)
    rows, race = seasons.follow_season(context, season_id, game)
    return render_template(
        "standings/season.html",
        season=found,
        game=game,
        games=found["rules"]["games"] or list(PACKAGES),
        rows=rows,
        race=race,
        names={player["id"]: player["name"] for player in roster.list_players(context, limit=EVERYTHING)["items"]},
        offered=seasons.season_choices(context),
        published=show_publication_state(context, season_id),
    )


@blueprint.get("/seasons/<season_id>/standings.<any(csv, xlsx):suffix>")
def download(season_id: str, suffix: str) -> ResponseReturnValue:
    subject = f"season-{seasons.show_season(current_context(), season_id)['starts']}"
    return export_file(current_context(), f"standings-{suffix}", Selection(season=season_id), subject)


@blueprint.get("/seasons/new")
@blueprint.get("/seasons/<season_id>/rules")
def rules(season_id: str | None = None) -> ResponseReturnValue:
    """Show the form for a season's rules. For a new season it starts from the latest season's."""
    context = current_context()
    context.caller.must_have(ADMIN, DIRECTOR)
    offered = seasons.season_choices(context)
    found = seasons.show_season(context, season_id) if season_id else None
    model = found or next(iter(seasons.list_seasons(context, limit=1)["items"]), {"rules": offered["defaults"]})
    return render_template(
        "standings/season_rules.html", season=found, rules=model["rules"], offered=offered, games=list(PACKAGES)
    )


@blueprint.post("/seasons")
def open_season() -> ResponseReturnValue:
    opened = seasons.open_season(current_context(), **_typed_season())
    return done(_("The season is open."), url_for(".season", season_id=opened["id"]))


@blueprint.post("/seasons/<season_id>/rules")
def change_season(season_id: str) -> ResponseReturnValue:
    seasons.change_season(current_context(), season_id, **_typed_season(), reason=forms.text("reason"))
    return done(_("The season has been changed."), url_for(".season", season_id=season_id))


def _typed_season() -> _TypedSeason:
    chosen: ChosenRules = {
        "formula": typed_formula(),
        "games": typed_games(),
        "per_night": forms.text("per_night"),
        "best": forms.optional_whole("best"),
        "of": forms.optional_whole("of"),
        "total": forms.text("total"),
        "minimum_nights": forms.optional_whole("minimum_nights") or 0,
        "guests": forms.given("guests"),
        "tie_breaks": typed_tie_breaks(),
    }
    return {
        "name": forms.text("name"),
        "starts": forms.date("starts"),
        "ends": forms.date("ends"),
        "weekday": forms.optional_whole("weekday"),
        "rules": chosen,
    }


def typed_games() -> list[str] | None:
    """Read the games that count. None stands for all, including any that a later release adds."""
    games = forms.several("games")
    return None if set(games) == set(PACKAGES) else games


def typed_tie_breaks() -> list[str]:
    ranks = range(1, max(len(TIE_BREAKS), len(ROUND_TIE_BREAKS)) + 1)
    return list(filter(None, (forms.optional_text(f"tie_break_{rank}") for rank in ranks)))


def typed_formula() -> ChosenFormula:
    """Read the chosen formula's settings, among the fields of every formula's. A blank one has its default."""
    name = forms.text("formula")
    settings = dict(find_formula(name).defaults)
    for setting in filter(forms.given, settings):
        settings[setting] = _wholes(setting) if isinstance(settings[setting], list) else forms.whole(setting)
    return cast("ChosenFormula", {"name": name, **settings})  # the keys and their types are those of the defaults


def _wholes(name: str) -> list[int]:
    typed = re.split(r"[\s,;]+", forms.text(name).strip(",;"))
    if not all(re.fullmatch("[0-9]{1,15}", figure) for figure in typed):
        raise Refusal("malformed", "Give whole numbers, such as 10, 6, 3.").adding(field=name)
    return list(map(int, typed))
