"""A duplicate night's movement: choosing it, the grid of rounds and tables, and mending what went otherwise."""

from flask import request
from flask.typing import ResponseReturnValue

from events.duplicate.movements.offers import Offer, offers
from events.refusal import Refusal
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.access.table_passes import movement_passes
from service.usecases.callers import DIRECTOR
from service.usecases.duplicate import calls, evenings, mending
from service.usecases.duplicate.evening_views import has_movement, show_meeting, show_movement, usual_choices
from service.usecases.duplicate.slips import list_slips
from service.usecases.nights.overview import people_here

blueprint = Pages("evening")
MOVEMENT = "/nights/<night_id>/duplicate/movement"
MEETING = f"{MOVEMENT}/<int:number>/<int:table>"


@blueprint.get(MOVEMENT)
def movement(night_id: str) -> ResponseReturnValue:
    context = current_context()
    if not has_movement(context, night_id):
        return choices(night_id)
    frame, shown = night_frame(night_id), show_movement(context, night_id)
    slips = list_slips(context, night_id)["items"] if context.caller.has(DIRECTOR) else []
    people = people_here(context, night_id)
    return night_page("duplicate", frame, "duplicate/movement.html", m=shown, slips=slips, people=people)


@blueprint.get(f"{MOVEMENT}/choices")
def choices(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id)
    usual, found, fault = usual_choices(context, night_id), None, None
    if forms.given("pairs"):
        try:
            found = _offers()
        except Refusal as refusal:
            fault = refusal.sentence
    return night_page("duplicate", frame, "duplicate/movement_choices.html", usual=usual, offers=found, fault=fault)


@blueprint.post(MOVEMENT)
def choose(night_id: str) -> ResponseReturnValue:
    pairs, boards, stationary = forms.whole("pairs"), forms.whole("boards"), forms.optional_whole("stationary") or 0
    offer, shows_scores = forms.text("offer"), forms.given("shows_scores")
    evenings.choose_movement(current_context(), night_id, pairs, boards, offer, stationary, shows_scores)
    return done(_("The movement is set."), url_for(".movement", night_id=night_id))


@blueprint.post(f"{MOVEMENT}/pairs")
def name_pairs(night_id: str) -> ResponseReturnValue:
    pairs = {pair: forms.several(f"first-{pair}") + forms.several(f"second-{pair}") for pair in forms.several("pair")}
    evenings.name_pairs(current_context(), night_id, pairs)
    return done(_("The pairs are saved."))


@blueprint.post(f"{MOVEMENT}/late-pair")
def add_late_pair(night_id: str) -> ResponseReturnValue:
    added = evenings.add_late_pair(current_context(), night_id, forms.whole("from_round"))
    notice = _("The new pair has the number {pair}. Say who they are.", pair=added["pair"])
    if displaced := added.get("displaced"):
        notice += " " + _("Each of these pairs now sits out one round: {pairs}.", pairs=", ".join(displaced))
    return done(notice, url_for(".movement", night_id=night_id, pairs="yes"))


@blueprint.post(f"{MOVEMENT}/absence")
def set_absence(night_id: str) -> ResponseReturnValue:
    pair, rounds = forms.text("pair"), request.form.getlist("rounds", type=int)
    evenings.set_absence(current_context(), night_id, pair, rounds)
    return done(_("The rounds of pair {pair} are saved.", pair=pair))


@blueprint.post(f"{MOVEMENT}/changes")
def change(night_id: str) -> ResponseReturnValue:
    evenings.change_movement(current_context(), night_id, forms.whole("last_round"), forms.given("shows_scores"))
    return done(_("The movement is saved."))


@blueprint.get(f"{MOVEMENT}/cards")
def cards(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id)
    shown = show_movement(context, night_id)
    passes = None if forms.given("pairs") else movement_passes(context, night_id, shown["tables"])
    return night_page("duplicate", frame, "duplicate/movement_cards.html", m=shown, passes=passes)


@blueprint.post(f"{MOVEMENT}/cards/<int:table>")
def replace_card(night_id: str, table: int) -> ResponseReturnValue:
    movement_passes(current_context(), night_id, show_movement(current_context(), night_id)["tables"], table)
    return done(_("The old card no longer works. Print this one, and let the table's phones scan it."))


@blueprint.post(f"{MOVEMENT}/calls/<int:table>")
def answer_call(night_id: str, table: int) -> ResponseReturnValue:
    calls.call_director(current_context(), night_id, table, waiting=False)
    return done()


@blueprint.get(MEETING)
def meeting(night_id: str, number: int, table: int) -> ResponseReturnValue:
    frame = night_frame(night_id)
    shown = show_meeting(current_context(), night_id, number, table)
    return night_page("duplicate", frame, "duplicate/meeting.html", **shown)


@blueprint.post(f"{MEETING}/mend")
def mend_meeting(night_id: str, number: int, table: int) -> ResponseReturnValue:
    first_board, turned = forms.optional_whole("first_board"), forms.given("turned")
    mending.mend_meeting(current_context(), night_id, number, table, forms.text("reason"), first_board, turned)
    return done(_("The round is mended, and its scores have moved with it."))


@blueprint.post(f"{MEETING}/averages")
def award_averages(night_id: str, number: int, table: int) -> ResponseReturnValue:
    mending.award_averages(current_context(), night_id, number, table, forms.text("reason"))
    return done(_("Average-plus is given."))


def _offers() -> list[Offer]:
    return offers(forms.whole("pairs"), forms.whole("boards"), forms.optional_whole("stationary") or 0)
