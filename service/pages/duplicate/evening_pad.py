"""The pad of a table in a movement, and a player's own rounds."""

from collections.abc import Mapping

from flask import jsonify, render_template
from flask.typing import ResponseReturnValue

from events.duplicate.evening import table_key
from service.pages import forms
from service.pages.nights.clock import pad_news
from service.pages.routing import Pages, done
from service.pages.tables.table import TablePages, kept_for_the_evening
from service.pages.templating import _
from service.pages.visitor import PLAYER_PASS, STAFF_PASS, TABLE_PASS, current_context, visitor
from service.usecases.duplicate import calls, evening_views, table_results
from service.usecases.duplicate.table_results import Played, TableResult


class _PadPages(TablePages):
    def table_of(self, arguments: Mapping[str, object]) -> str:
        return table_key(str(arguments["night_id"]), int(str(arguments["table"])))


blueprint = _PadPages("evening_pad", (STAFF_PASS, TABLE_PASS))
own_blueprint = Pages("own_rounds", (PLAYER_PASS,))
PAD = "/tables/<night_id>-table-<int:table>"  # the id is a `table_key`, so a card leads here as to any pad


@blueprint.get(PAD)
def pad(night_id: str, table: int) -> ResponseReturnValue:
    seen = evening_views.poll_evening(current_context(), night_id)
    shown = evening_views.show_table_rounds(current_context(), night_id, table)
    return kept_for_the_evening(render_template("duplicate/pad.html", m=shown, table=table, seen=seen))


@blueprint.get(f"{PAD}/news")
def poll(night_id: str, table: int) -> ResponseReturnValue:
    context = current_context()
    context.caller.must_reach_table(table_key(night_id, table))
    return pad_news(evening_views.poll_evening_pad(context, night_id))


@blueprint.post(f"{PAD}/results")
def enter(night_id: str, table: int) -> ResponseReturnValue:
    replaces = _played("was_") if forms.given("was_contract") else None
    taken = table_results.enter_result(current_context(), night_id, table, replaces, **_result())
    return jsonify(score=visitor().language.signed(taken["score_ns"] or 0))


@blueprint.post(f"{PAD}/confirmations")
def confirm(night_id: str, table: int) -> ResponseReturnValue:
    result = _result()
    lines = evening_views.confirm_and_compare(current_context(), night_id, table, **result).get("traveller")
    return jsonify(traveller=lines and render_template("duplicate/earlier_scores.html", lines=lines, **result))


@blueprint.post(f"{PAD}/take-backs")
def take_back(night_id: str, table: int) -> ResponseReturnValue:
    board, pairs = forms.whole("board"), forms.text("pairs").split("|")
    return jsonify(table_results.take_back_result(current_context(), night_id, table, board, pairs))


@blueprint.post(f"{PAD}/calls")
def call_director(night_id: str, table: int) -> ResponseReturnValue:
    return jsonify(calls.call_director(current_context(), night_id, table, forms.given("waiting")))


@own_blueprint.app_template_global()
def own_evening() -> str | None:
    return evening_views.own_evening(current_context())


@own_blueprint.get("/me/rounds/<night_id>")
def rounds(night_id: str) -> ResponseReturnValue:
    seen = evening_views.poll_evening(current_context(), night_id)
    shown = evening_views.show_own_rounds(current_context(), night_id)
    return render_template("duplicate/own_rounds.html", m=shown, seen=seen, player=current_context().caller.player)


@own_blueprint.get("/me/rounds/<night_id>/news", endpoint="poll")
def poll_rounds(night_id: str) -> ResponseReturnValue:
    return str(evening_views.poll_evening(current_context(), night_id))


@own_blueprint.post("/me/rounds/<night_id>/<int:table>")
def confirm_own(night_id: str, table: int) -> ResponseReturnValue:
    taken = table_results.confirm_result(current_context(), night_id, table, **_result())
    return done(_("It is confirmed.") if taken["state"] == "done" else _("The result has changed. Call the director."))


def _result() -> TableResult:
    return {"board": forms.whole("board"), "pairs": forms.text("pairs").split("|"), **_played()}


def _played(prefix: str = "") -> Played:
    played = Played(contract=forms.text(f"{prefix}contract"))
    if forms.given(f"{prefix}declarer"):
        played["declarer"], played["tricks"] = forms.text(f"{prefix}declarer"), forms.whole(f"{prefix}tricks")
    if forms.given(f"{prefix}lead"):
        played["lead"] = forms.text(f"{prefix}lead")
    return played
