"""Seating: a whole round by a draw, one table by hand, or one late arrival."""

from flask import request
from flask.typing import ResponseReturnValue

from events.games.registry import PACKAGES, find_game
from events.nights.nights import rules_among
from events.nights.table_sizes import officials
from events.refusal import Refusal
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.nights.house_rules import typed_rules
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context
from service.usecases.callers import DIRECTOR
from service.usecases.competitions import desk
from service.usecases.nights import overview
from service.usecases.nights import seating as seats
from service.usecases.roster.roster import show_player
from service.usecases.tables import recording

blueprint = Pages("seating")


@blueprint.get("/nights/<night_id>/seating")
def seating(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id)
    context.caller.must_have(DIRECTOR)
    games = forms.several("games") or [rules["game"] for rules in frame.night["settings"]["games"]]
    here = overview.people_here(context, night_id)
    free = [person for person in here if person["table"] is None]
    waiting = overview.waiting_seating(context, night_id)
    can_draw = games and 0 < len(free) <= seats.MOST_PEOPLE
    return night_page(
        "seating",
        frame,
        all_games=list(PACKAGES),
        games=games,
        free=free,
        most_people=seats.MOST_PEOPLE,
        proposals=seats.propose_tables(context, night_id, games)["proposals"] if can_draw else [],
        here={person["id"] for person in here},
        competitions=[one for one in desk.night_desks(context, night_id) if one["next"]],
        rankings=desk.rankings_of_night(context, night_id),
        why_outdated=waiting and desk.why_draw_is_outdated(context, waiting),
        drawn=waiting and seats.show_seating(context, waiting),
        with_room=[table for table in overview.watch_tables(context, night_id) if table["has_room"]],
    )


@blueprint.post("/nights/<night_id>/seating")
def draw(night_id: str) -> ResponseReturnValue:
    """Draw the tables that were chosen, or with a competition alone the next round of its plan."""
    competition = forms.optional_text("competition")
    words = forms.text("tables").split() if forms.given("tables") or not competition else []
    seats.draw_seating(
        current_context(),
        night_id,
        forms.optional_text("method"),
        tables=list(map(_size, words)),
        competition=competition,
        rematches=not forms.given("no_rematches"),
    )
    return done(to=url_for(".seating", night_id=night_id))


@blueprint.post("/seatings/<seating_id>/swap")
def swap(seating_id: str) -> ResponseReturnValue:
    seats.swap_seats(current_context(), seating_id, forms.several("players"))
    return done(_("They have changed places."))


@blueprint.post("/seatings/<seating_id>/move")
def move(seating_id: str) -> ResponseReturnValue:
    if len(players := forms.several("players")) != 1:
        raise Refusal("bad_move", "Choose the one person who moves.").adding(field="players")
    seats.move_player(current_context(), seating_id, players[0], forms.optional_whole("to"))
    return done(_("The seating is changed."))


@blueprint.post("/nights/<night_id>/seating/<seating_id>/open")
def open_round(night_id: str, seating_id: str) -> ResponseReturnValue:
    number = seats.open_seating(current_context(), seating_id)["round"]
    return done(_("Round {number} is open.", number=number), url_for("nights_page.night", night_id=night_id))


@blueprint.post("/nights/<night_id>/seating/late")
def seat_late_arrival(night_id: str) -> ResponseReturnValue:
    context, player = current_context(), forms.text("player")
    recording.record_action(context, forms.text("table"), {"type": "join", "player": player})
    notice = _("{name} has joined the table.", name=show_player(context, player)["name"])
    return done(notice, url_for("nights_page.night", night_id=night_id))


@blueprint.get("/nights/<night_id>/seating/by-hand/<game>")
def by_hand(night_id: str, game: str) -> ResponseReturnValue:
    context, frame, rules = current_context(), night_frame(night_id), find_game(game)
    context.caller.must_have(DIRECTOR)
    return night_page(
        "seating",
        frame,
        "nights/by_hand.html",
        rules=rules_among(frame.night["settings"]["games"], game),
        sizes=rules.table_sizes,
        offices=officials(rules),
        people=overview.people_here(context, night_id),
    )


@blueprint.post("/nights/<night_id>/seating/by-hand/<game>")
def open_table(night_id: str, game: str) -> ResponseReturnValue:
    rules, offices = typed_rules(game), {office: forms.text(office) for office in officials(find_game(game))}
    ticked = [player for player in forms.several("players") if player not in offices.values()]
    tapped = [player for player in request.form.get("order", "").split() if player in ticked]
    players = list(dict.fromkeys(tapped + ticked))
    recording.open_table(current_context(), night_id, game, players, rules["options"] | offices, rules["chip_value"])
    return done(_("The table is open."), url_for("nights_page.night", night_id=night_id))


def _size(word: str) -> seats.TableSize:
    """Read one table of a proposal, which is sent as a word such as `bridge:4`."""
    game, _colon, people = word.partition(":")
    if not (people.isascii() and people.isdigit() and len(people) < 4):
        raise Refusal("malformed", "Choose one of the proposed seatings.").adding(field="tables")
    return {"game": game, "people": int(people)}
