"""A member's own tables, nights and statistics, reached by their personal link."""

from io import BytesIO

from flask import Response, render_template, send_file
from flask.typing import ResponseReturnValue

from events.refusal import NotFound
from service.pages import forms
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.standings.personal import link_owner
from service.pages.tables.replay import replay as table_replay
from service.pages.templating import _
from service.pages.visitor import PLAYER_PASS, current_context
from service.usecases.disputes import disputing
from service.usecases.duplicate.publishing import scorecard_of
from service.usecases.duplicate.replies import PublishedPair
from service.usecases.duplicate.sharing import board_as_pbn, board_link
from service.usecases.members import own_tables, sharing
from service.usecases.members.statistics import player_statistics
from service.usecases.paging import LARGEST_PAGE

blueprint = Pages("own_play", (PLAYER_PASS,))

PEOPLE_LISTED = 8


def statistics_page(template: str, player_id: str) -> str:
    """Show the statistics of the `game` that is asked for, or else of the most played."""
    limit = LARGEST_PAGE if forms.given("everyone") else PEOPLE_LISTED
    shown, game = player_statistics(current_context(), player_id, limit), forms.optional_text("game")
    chosen = next((one for one in shown["games"] if one["game"] == game), next(iter(shown["games"]), None))
    return render_template(template, shown=shown, chosen=chosen, limit=limit)


@blueprint.before_request
def _must_hold_a_link() -> None:
    link_owner()


@blueprint.get("/me/statistics")
def statistics() -> ResponseReturnValue:
    return statistics_page("members/own_statistics.html", link_owner())


@blueprint.get("/me/nights/<night_id>")
def night(night_id: str) -> ResponseReturnValue:
    shown = own_tables.show_own_night(current_context(), night_id)
    duplicate = shown["duplicate"]
    own = [pair for pair in duplicate["pairs"] if shown["player"] in pair["players"]] if duplicate else []
    cards = [(pair, scorecard_of(duplicate, pair["pair"])) for pair in own] if duplicate else []
    return render_template("members/night.html", shown=shown, scorecards=cards, pairs=_pairs(shown))


@blueprint.get("/me/nights/<night_id>/boards/<int:number>")
def board(night_id: str, number: int) -> ResponseReturnValue:
    """Show a released board, or with `file` send its deal as PBN."""
    shown = own_tables.show_own_night(current_context(), night_id)
    for found in shown["duplicate"]["boards"] if shown["duplicate"] else ():
        if found["board"] == number:
            if forms.given("file"):
                return _file(board_as_pbn(found, shown["date"]).encode(), f"board-{number}.pbn")
            return render_template(
                "members/board.html", shown=shown, board=found, pairs=_pairs(shown), link=board_link(found)
            )
    raise NotFound("board_hidden", "This board appears once the director shows its cards or closes the night.")


@blueprint.get("/me/tables/<table_id>")
def table(table_id: str) -> ResponseReturnValue:
    """Show a finished table. With `file` send its record instead, or with `hand` one hand as PBN."""
    context = current_context()
    if (hand := forms.optional_whole("hand")) is not None:
        return _file(sharing.own_hand_file(context, table_id, hand), f"hand-{hand}.pbn")
    if forms.given("file"):
        return _file(sharing.own_table_record(context, table_id), "table.json")
    shown, step = own_tables.show_own_table(context, table_id), forms.optional_whole("step")
    return render_template(
        "members/table.html", t=shown, disputed=next((one for one in shown["steps"] if one["step"] == step), None)
    )


@blueprint.get("/me/tables/<table_id>/replay")
def replay(table_id: str) -> ResponseReturnValue:
    return table_replay(table_id)


@blueprint.post("/me/tables/<table_id>/disputes")
def raise_dispute(table_id: str) -> ResponseReturnValue:
    disputing.raise_dispute(current_context(), table_id, forms.whole("step"), forms.text("text"))
    return done(
        _("Your dispute is with the director. The answer will show here."), url_for(".table", table_id=table_id)
    )


@blueprint.post("/me/disputes/<dispute_id>/withdrawal")
def withdraw_dispute(dispute_id: str) -> ResponseReturnValue:
    disputing.withdraw_dispute(current_context(), dispute_id)
    return done(_("Your dispute is withdrawn."))


def _pairs(shown: own_tables.OwnNight) -> dict[str, PublishedPair]:
    return {pair["pair"]: pair for pair in shown["duplicate"]["pairs"]} if shown["duplicate"] else {}


def _file(content: bytes, name: str) -> Response:
    name = f"{current_context().club_name}-{name}"
    return send_file(BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)
