"""A player's own page, reached by their personal link."""

from flask import render_template
from flask.typing import ResponseReturnValue

from events.refusal import Unauthenticated
from service.hosting.downloads import export_file
from service.hosting.requests import installation
from service.pages import forms
from service.pages.proofs.receipts import receipt_file
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.visitor import PLAYER_PASS, current_context, remember
from service.usecases.access.authentication import authenticate
from service.usecases.books.ledger import latest_statement
from service.usecases.callers import PLAYER
from service.usecases.files.export import Selection
from service.usecases.members.contested import contested_tables
from service.usecases.members.results import player_results
from service.usecases.standings.seasons import list_seasons, player_season

blueprint = Pages("personal", (PLAYER_PASS,))

RESULTS_LISTED = 15


@blueprint.get("/me/<token>")
def enter(token: str) -> ResponseReturnValue:
    """Sign in with a personal link. The token moves into a cookie, so that it leaves the address bar."""
    name = current_context().club_name
    try:
        is_personal = authenticate(installation(), name, token).caller.has(PLAYER)
    except Unauthenticated:
        is_personal = False
    if not is_personal:
        raise Unauthenticated("bad_link", "This personal link no longer works. Ask the treasurer for a new one.")
    remember(PLAYER_PASS, token, name)
    return done(to=url_for(".results"))


@blueprint.get("/me")
def results() -> ResponseReturnValue:
    context, player = current_context(), link_owner()
    return render_template(
        "standings/personal_results.html",
        statement=latest_statement(context, player, limit=1),
        own=player_season(context, player, forms.optional_text("season")),
        contested=contested_tables(context),
        seasons=list_seasons(context)["items"],
        results=player_results(context, player, forms.optional_text("after"), RESULTS_LISTED),
    )


@blueprint.get("/me/statement")
def statement() -> ResponseReturnValue:
    found = latest_statement(current_context(), link_owner(), forms.optional_text("before"))
    return render_template("standings/personal_statement.html", statement=found)


@blueprint.get("/me/statement.xlsx")
def statement_file() -> ResponseReturnValue:
    return export_file(current_context(), "statements-xlsx", Selection(player=link_owner()))


@blueprint.post("/me/receipt")
def receipt() -> ResponseReturnValue:
    return receipt_file(link_owner())


def link_owner() -> str:
    """Give the id of the player whose personal link the visitor holds, or refuse."""
    caller = current_context().caller
    if not (caller.has(PLAYER) and caller.player):
        raise Unauthenticated(
            "link_needed", "Open your personal link to see this page. The treasurer can give you one."
        )
    return caller.player
