"""Competitions: the list, the standings and the rounds, with settling a tie and mending a round."""

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from events.competitions.tie_breaks import about_tie_break
from events.refusal import Refusal
from service.pages import forms
from service.pages.competitions.frame import competition_frame, competition_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.competitions import competitions, desk, rounds
from service.usecases.competitions.standings import show_progress
from service.usecases.nights.polling import poll_club
from service.usecases.paging import EVERYTHING
from service.usecases.roster.roster import list_players
from service.usecases.standings.seasons import list_seasons, season_choices
from service.usecases.standings.standings import list_standings

blueprint = Pages("competitions")

COMPETITIONS_A_PAGE = 12


@blueprint.get("/competitions")
def listing() -> ResponseReturnValue:
    context, after = current_context(), forms.optional_text("after")
    page = competitions.list_competitions(context, seasons=False, after=after, limit=COMPETITIONS_A_PAGE)
    seasons = [] if after else list_seasons(context, limit=COMPETITIONS_A_PAGE)["items"]
    desks = [desk.competition_desk(context, one["id"]) for one in page["items"]]
    return render_template("competitions/listing.html", competitions=desks, seasons=seasons, older=page["next"])


@blueprint.get("/competitions/news")
def poll() -> ResponseReturnValue:
    return Response(str(poll_club(current_context())), mimetype="text/plain")


@blueprint.get("/competitions/<competition_id>")
def standings(competition_id: str) -> ResponseReturnValue:
    context, frame = current_context(), competition_frame(competition_id)
    facts: dict[str, object] = {
        "formulas": season_choices(context)["formulas"],
        "tie_breaks": list(map(about_tie_break, frame.competition["rules"]["tie_breaks"])),
    }
    if frame.competition["plan"]:
        facts |= {"progress": show_progress(context, competition_id), "ties": desk.list_ties(context, competition_id)}
    else:
        facts["rows"] = list_standings(context, competition=competition_id, limit=EVERYTHING)["items"]
        facts["names"] = {one["id"]: one["name"] for one in list_players(context, limit=EVERYTHING)["items"]}
    return competition_page("standings", frame, None, **facts)


@blueprint.get("/competitions/<competition_id>/rounds")
def stages(competition_id: str) -> ResponseReturnValue:
    context, frame = current_context(), competition_frame(competition_id)
    progress, uncounted = show_progress(context, competition_id), desk.uncounted_tables(context, competition_id)
    return competition_page("stages", frame, progress=progress, uncounted=uncounted)


@blueprint.post("/competitions/<competition_id>/nights")
def add_night(competition_id: str) -> ResponseReturnValue:
    context, night = current_context(), forms.text("night")
    so_far = [one["id"] for one in competitions.show_competition(context, competition_id)["nights"]]
    competitions.change_competition(context, competition_id, nights=list(dict.fromkeys([*so_far, night])))
    return done(_("The night now belongs to the competition."))


@blueprint.post("/competitions/<competition_id>/ties")
def settle_tie(competition_id: str) -> ResponseReturnValue:
    context, ranks = current_context(), [name for name in request.form if name.startswith("order-")]
    order = None if forms.given("by_lot") else [forms.text(rank) for rank in ranks if forms.given(rank)]
    rounds.settle_tie(context, competition_id, order, forms.optional_text("reason"))
    return done(_("The tie is settled."))


@blueprint.post("/competitions/<competition_id>/rounds/<int:round_number>/strike")
def strike_round(competition_id: str, round_number: int) -> ResponseReturnValue:
    rounds.strike_round(current_context(), competition_id, round_number, forms.text("reason"))
    notice = _("Round {round} is taken back.", round=round_number)
    return done(notice, url_for(".standings", competition_id=competition_id))


@blueprint.post("/competitions/<competition_id>/tables")
def count_table(competition_id: str) -> ResponseReturnValue:
    """Count a table in a round. The field `place` holds the round's number, and any table that is replaced."""
    number, _space, instead_of = forms.text("place").partition(" ")
    if not (number.isascii() and number.isdigit() and len(number) < 4):
        raise Refusal("malformed", "Choose the round in which the table counts.").adding(field="place")
    rounds.count_table(current_context(), competition_id, int(number), forms.text("table"), instead_of or None)
    return done(_("The table now counts in round {round}.", round=int(number)))
