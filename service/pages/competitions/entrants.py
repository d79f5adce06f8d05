"""A competition's entrants: entering and checking them in, withdrawals and substitutes."""

from flask.typing import ResponseReturnValue

from events.refusal import Refusal
from service.pages import forms
from service.pages.competitions.frame import competition_frame, competition_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.callers import DIRECTOR
from service.usecases.competitions import entering
from service.usecases.nights import door
from service.usecases.nights.nights import show_night
from service.usecases.paging import EVERYTHING
from service.usecases.roster.roster import players_by_name

blueprint = Pages("entrants")


@blueprint.get("/competitions/<competition_id>/entrants")
def entrants(competition_id: str) -> ResponseReturnValue:
    context, frame = current_context(), competition_frame(competition_id)
    listed, night = entering.list_entrants(context, competition_id, limit=EVERYTHING)["items"], frame.desk["night"]
    shown = {one["id"] for people in (frame.desk["not_entered"], *(one["players"] for one in listed)) for one in people}
    return competition_page(
        "entrants",
        frame,
        entrants=sorted(listed, key=lambda one: one["players"][0]["name"].casefold()),
        others=[one for one in players_by_name(context) if one["id"] not in shown],
        entry_fee=show_night(context, night["id"])["settings"]["entry_fee"] if night else 0,
    )


@blueprint.get("/competitions/<competition_id>/entrants/<entrant_id>")
def entrant(competition_id: str, entrant_id: str) -> ResponseReturnValue:
    context, frame = current_context(), competition_frame(competition_id)
    context.caller.must_have(DIRECTOR)
    found = entering.show_entrant(context, competition_id, entrant_id)
    names = {one["id"]: one["name"] for one in (*players_by_name(context), *found["players"])}
    return competition_page("entrants", frame, "competitions/entrant.html", entrant=found, names=names)


@blueprint.post("/competitions/<competition_id>/entrants")
def enter(competition_id: str) -> ResponseReturnValue:
    chosen = [_typed_players()] if forms.given("player") else [[player] for player in _ticked()]
    entering.enter(current_context(), competition_id, chosen)
    return done(_("Entered: {count}.", count=len(chosen)))


@blueprint.post("/competitions/<competition_id>/check-ins/<night_id>")
def check_in(competition_id: str, night_id: str) -> ResponseReturnValue:
    """Let in each ticked entrant as the door does. A refusal stops there, and the form then lists those left."""
    players, fee = _ticked(), forms.optional_text("fee")
    for player in players:
        door.check_in(current_context(player), night_id, player, fee=fee)
    return done(_("Checked in: {count}.", count=len(players)), url_for(".entrants", competition_id=competition_id))


@blueprint.post("/competitions/<competition_id>/entrants/<entrant_id>/withdrawal")
def withdraw(competition_id: str, entrant_id: str) -> ResponseReturnValue:
    withdrawn = forms.given("withdrawn")
    entering.withdraw(current_context(), competition_id, entrant_id, withdrawn)
    notice = _("The entrant has withdrawn.") if withdrawn else _("The entrant is back in the competition.")
    return done(notice, url_for(".entrants", competition_id=competition_id))


@blueprint.post("/competitions/<competition_id>/entrants/<entrant_id>/substitutes")
def name_substitute(competition_id: str, entrant_id: str) -> ResponseReturnValue:
    players = forms.text("player"), forms.optional_text("instead_of")
    entering.name_substitute(
        current_context(), competition_id, entrant_id, *players, forms.whole("first"), forms.optional_whole("last")
    )
    return done(_("The substitute is named."))


@blueprint.post("/competitions/<competition_id>/entrants/<entrant_id>/changes")
def mend(competition_id: str, entrant_id: str) -> ResponseReturnValue:
    players = _typed_players()
    entering.change_entrant(current_context(), competition_id, entrant_id, players)
    notice = _("The entry is changed.") if players else _("The entry is struck.")
    return done(notice, url_for(".entrants", competition_id=competition_id))


def _typed_players() -> list[str]:
    return [forms.text(name) for name in ("player", "partner") if forms.given(name)]


def _ticked() -> list[str]:
    if not (players := forms.several("players")):
        raise Refusal("missing_field", "Tick at least one name.").adding(field="players")
    return players
