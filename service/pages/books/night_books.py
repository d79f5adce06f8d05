"""One night at the till: the float, buy-ins and cash-outs, prizes, and the closing."""

from functools import partial

from flask import render_template
from flask.typing import ResponseReturnValue

from events.books.projections import CASH, CHIPS
from service.pages import forms
from service.pages.books.amounts import amount, optional_amount
from service.pages.books.books import roster
from service.pages.books.prize_forms import awarding, typed_places
from service.pages.books.resent import noting_resent
from service.pages.charts import MOST_LINES
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _, _n, money
from service.pages.visitor import current_context
from service.usecases.books import entering, floats, night_books, prizes, screens
from service.usecases.books.replies import TillReceipt
from service.usecases.decisions.reviewing import list_due
from service.usecases.nights import closing
from service.usecases.nights.nights import change_night, list_night_tables, show_night
from service.usecases.nights.polling import poll_club
from service.usecases.paging import LARGEST_PAGE

blueprint = Pages("night_books")

CHART_POINTS = 250


def books_page(template: str, night: str, **shown: object) -> str:
    """Render a template of one night's books."""
    return render_template(f"books/{template}.html", night=show_night(current_context(), night), **shown)


@blueprint.get("/books/<night>")
def players(night: str) -> ResponseReturnValue:
    # Any event may matter here: the door, the tables and the books all change the list.
    seen = poll_club(current_context())
    return books_page(
        "players", night, till=screens.night_at_till(current_context(), night), roster=roster(), seen=seen
    )


@blueprint.post("/books/<night>/float")
def record_float(night: str) -> ResponseReturnValue:
    floats.record_float(current_context(), night, optional_amount("cash", CASH), optional_amount("chips", CHIPS))
    return done(_("The float is entered."))


@blueprint.post("/books/<night>/prices")
def set_prices(night: str) -> ResponseReturnValue:
    prices = {"buy_in_chips": amount("chips", CHIPS, 0), "buy_in_price": amount("price", CASH, 0)}
    change_night(current_context(), night, settings=prices)
    return done(_("The usual buy-in is changed."))


@blueprint.get("/books/<night>/player")
def player(night: str) -> ResponseReturnValue:
    context = current_context()
    found = screens.player_at_till(context, night, forms.text("player"))
    return books_page(
        "player",
        night,
        player=found,
        numbers=screens.table_numbers(context, [found["top_up"]]),
        entries=screens.till_entries(context, night, found["id"]),
    )


@blueprint.post("/books/<night>/buy-ins")
def buy_in(night: str) -> ResponseReturnValue:
    player, table = forms.text("player"), forms.text("table") if forms.given("top_up") else None
    chips, price = amount("chips", CHIPS), optional_amount("price", CASH)
    seen = poll_club(current_context())
    account = forms.optional_text("account")
    made = entering.buy_in(
        current_context(), night, player, chips, price, forms.given("paid") or bool(account), table, account
    )
    facts = _facts(player, made) | {"price": money(made["price"])}
    if not made["price"]:
        notice = _("{player} gets {chips}.", **facts)
    elif made["cash"]:
        notice = _("{player} gets {chips}, and has paid {price}.", **facts)
    else:
        notice = _("{player} gets {chips}, with {price} on credit.", **facts)
    return done(noting_resent(notice, made, seen), url_for(".players", night=night))


@blueprint.post("/books/<night>/cash-outs")
def cash_out(night: str) -> ResponseReturnValue:
    player, chips, price = forms.text("player"), amount("chips", CHIPS), optional_amount("price", CASH)
    seen = poll_club(current_context())
    made = entering.cash_out(
        current_context(), night, player, chips, price, not forms.given("later"), forms.optional_text("account")
    )
    facts = _facts(player, made) | {"cash": money(made["cash"]), "debt": money(made["price"] - made["cash"])}
    if forms.given("later") or not made["price"]:
        notice = _("{player} returns {chips}. No cash changes hands.", **facts)
    elif forms.given("account"):
        notice = _("{player} returns {chips}. Send them {cash} from the bank.", **facts)
    elif made["cash"] < made["price"]:
        notice = _("{player} returns {chips}. A debt takes {debt}, so hand over {cash}.", **facts)
    else:
        notice = _("{player} returns {chips}. Hand over {cash}.", **facts)
    return done(noting_resent(notice, made, seen), url_for("books_page.entry", position=made["position"]))


@blueprint.get("/books/<night>/entries")
def entries(night: str) -> ResponseReturnValue:
    found = screens.till_entries(current_context(), night, after=forms.optional_text("after"))
    return books_page("entries", night, entries=found)


@blueprint.get("/books/<night>/chips")
def chips(night: str) -> ResponseReturnValue:
    found, chosen = screens.stacks_over_night(current_context(), night, CHART_POINTS), forms.several("player")
    drawn = [player for player in found["players"] if not chosen or player["id"] in chosen][:MOST_LINES]
    series = [(player["name"], player["stacks"]) for player in drawn]
    return books_page("chips", night, chips=found, series=series, drawn=[player["id"] for player in drawn])


@blueprint.get("/books/<night>/prizes")
def show_prizes(night: str) -> ResponseReturnValue:
    context = current_context()
    found = prizes.show_prizes(context, night)
    games = sorted({table["game"] for table in list_night_tables(context, night, limit=LARGEST_PAGE)["items"]})
    names = screens.names_of(context, (row["player"] for row in found["prizes"]))
    return books_page("prizes", night, prizes=found, games=games, names=names)


@blueprint.post("/books/<night>/prizes")
def award_prizes(night: str) -> ResponseReturnValue:
    amounts, game = [amount(field, CASH, 0) for field in typed_places()], forms.optional_text("game")
    award = partial(prizes.award_prizes, current_context(), night, amounts, game, forms.given("paid"))
    return awarding(award, _("The prizes are awarded.") if amounts else _("The prizes are withdrawn."))


@blueprint.get("/books/<night>/report")
def report(night: str) -> ResponseReturnValue:
    context = current_context()
    found = night_books.closing_report(context, night)
    names = screens.names_of(context, (row["player"] for row in found["players"]))
    rows = [row | {"name": names[row["player"]]} for row in found["players"]]
    review, times = closing.review_night(context, night), screens.times_of(context, found["unsettled_counts"])
    chips_in, case = found["cash_outs"]["chips"] + found["fines"], found["chip_case"]
    return books_page(
        "report",
        night,
        report=found,
        players=rows,
        review=review,
        is_out_of_date=bool(list_due(context, night)["items"]),
        times=times,
        chips_in=chips_in,
        case_difference=case["closing"] - (case["opening"] + chips_in - found["buy_ins"]["chips"]),
    )


@blueprint.post("/books/<night>/close")
def close(night: str) -> ResponseReturnValue:
    closing.close_night(current_context(), night)
    return done(_("The night is closed."))


def _facts(player: str, made: TillReceipt) -> dict[str, str]:
    name = screens.names_of(current_context(), [player])[player]
    return {"player": name, "chips": _n("{count} chip", "{count} chips", made["chips"])}
