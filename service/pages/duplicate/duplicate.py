"""A duplicate night: its method, pairs, travellers and ranking."""

from itertools import count

from flask.typing import ResponseReturnValue

from events.duplicate.formula import ROUNDINGS, TIES, VERSIONS
from events.duplicate.methods import CONVENTIONS
from events.duplicate.travellers import BOARD_NUMBER
from events.games.fields import Integer
from service.pages import forms
from service.pages.nights.desk import night_frame, night_page
from service.pages.nights.house_rules import checked
from service.pages.routing import Pages, done
from service.pages.shown_page import url_for
from service.pages.templating import _
from service.pages.visitor import current_context, visitor
from service.usecases.duplicate import scoring
from service.usecases.duplicate.showing import show_duplicate
from service.usecases.duplicate.usebio_export import lacking_numbers
from service.usecases.nights.overview import people_here
from service.usecases.nights.pairs import list_pairs

blueprint = Pages("duplicate")


@blueprint.get("/nights/<night_id>/duplicate")
def duplicate(night_id: str) -> ResponseReturnValue:
    context, frame = current_context(), night_frame(night_id, with_play=True)
    scored, pairs = show_duplicate(context, night_id), list_pairs(context, night_id)
    names = {one: name for pair in scored["pairs"] for one, name in zip(pair["players"], pair["names"], strict=True)}
    return night_page(
        "duplicate",
        frame,
        "duplicate/duplicate.html",
        scored=scored,
        options=_formula_options(scored["method"]),
        unnumbered=[names[player] for player in lacking_numbers(context, list(names))],
        pairs=pairs,
        free_number=next(number for number in count(1) if all(one["pair"] != str(number) for one in pairs)),
        people=people_here(context, night_id),
    )


def _formula_options(method: str) -> dict[str, list[tuple[object, str]]]:
    """List what a director can choose for each part of the formula, in the page's language."""
    words = visitor().language.sentence
    return {
        "convention": [(name, words(one.words)) for name, one in CONVENTIONS[method].items()],
        "rounding": [(name, words(one.words)) for name, one in ROUNDINGS.items()],
        "ties": [(name, words(one.words)) for name, one in TIES.items()],
        "version": [(number, words(one.words(method))) for number, one in VERSIONS.items()],
    }


@blueprint.post("/nights/<night_id>/duplicate/method")
def set_method(night_id: str) -> ResponseReturnValue:
    scoring.set_method(current_context(), night_id, forms.text("method"), forms.whole("fields"))
    return done(_("The method is saved."))


@blueprint.post("/nights/<night_id>/duplicate/convention")
def set_convention(night_id: str) -> ResponseReturnValue:
    scoring.set_method(
        current_context(),
        night_id,
        forms.text("method"),
        forms.whole("fields"),
        version=forms.whole("version"),
        convention=forms.text("convention"),
        rounding=forms.text("rounding"),
        ties=forms.text("ties"),
    )
    return done(_("The convention is saved."))


@blueprint.post("/nights/<night_id>/duplicate/pairs")
def name_pair(night_id: str) -> ResponseReturnValue:
    pair, players = forms.text("pair"), forms.several("first") + forms.several("second")
    scoring.name_pair(current_context(), night_id, pair, players)
    notice = _("Pair {pair} is saved.", pair=pair) if players else _("The number {pair} is free.", pair=pair)
    return done(notice, url_for(".duplicate", night_id=night_id, pairs="yes"))


@blueprint.post("/nights/<night_id>/duplicate/scores")
def score_board(night_id: str) -> ResponseReturnValue:
    board, ns, ew = checked("board", BOARD_NUMBER) or forms.whole("board"), forms.text("ns"), forms.text("ew")
    result = _result()
    score = scoring.score_board(current_context(), night_id, board, ns, ew, forms.optional_text("reason"), **result)
    if not result:
        notice = _("The score is struck from board {board}.", board=board)
    elif score["score_ns"] is None:
        notice = _("Board {board}: the percentages are saved.", board=board)
    else:
        figure = visitor().language.signed(score["score_ns"])
        notice = _("Board {board}, {ns} against {ew}: {score} to North-South.", board=board, ns=ns, ew=ew, score=figure)
    return done(notice, url_for(".duplicate", night_id=night_id, board=board))


@blueprint.post("/nights/<night_id>/duplicate/posting")
def post_ranking(night_id: str) -> ResponseReturnValue:
    scoring.post_ranking(current_context(), night_id)
    return done(_("The ranking now counts in the standings and the season."))


@blueprint.post("/nights/<night_id>/duplicate/release")
def release(night_id: str) -> ResponseReturnValue:
    boards = [int(board) for board in forms.several("board") if board.isdecimal() and len(board) < 10]
    scoring.release_boards(current_context(), night_id, boards)
    if len(boards) > 1:
        return done(_("The cards of these boards may now be seen."))
    return done(_("The cards of board {board} may now be seen.", board=boards[0]))


def _result() -> scoring.BoardResult:
    """Read whichever parts of a result were filled in. The use case refuses a mixture."""
    result = scoring.BoardResult()
    if forms.given("score_ns"):
        result["score_ns"] = forms.whole("score_ns")
    if forms.given("score_ew"):
        result["score_ew"] = forms.whole("score_ew")
    if forms.optional_text("level") == "Pass":
        result["contract"] = "Pass"
    elif forms.given("level"):
        result["contract"] = forms.text("level") + forms.text("strain") + (forms.optional_text("doubled") or "")
        result["declarer"] = forms.text("declarer")
        if forms.given("tricks"):
            result["tricks"] = checked("tricks", Integer(0, 13))
    if forms.given("percent_ns") or forms.given("percent_ew"):
        result["percentages"] = [
            checked(side, Integer(0, 100)) or forms.whole(side) for side in ("percent_ns", "percent_ew")
        ]
    return result
