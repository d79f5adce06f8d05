"""What templates may use besides their own variables."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import groupby

import segno
from babel.numbers import get_decimal_symbol
from flask import request
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from events.wording import Sentence
from service.hosting.hosts import public_url
from service.pages.charts import line_chart
from service.pages.games import packs
from service.pages.language import LANGUAGES, SUIT_SIGNS
from service.pages.routing import back, take_notice
from service.pages.shown_page import form_error, page_endpoint, query, url_for
from service.pages.titles import game_title
from service.pages.visitor import visitor
from service.usecases.duplicate.analysis import analyse
from service.usecases.memo import Memo

_drawn = Memo[Markup](1000)


def _(template: str, /, **facts: object) -> str:
    """Translate, in a view as in a template. The result is text, and is escaped like any other."""
    return visitor().language.text(template, **facts)


def _n(one: str, many: str, count: int, /, **facts: object) -> str:
    return visitor().language.plural(one, many, count, **facts)


def money(minor_units: int) -> str:
    return visitor().money(minor_units)


def drawn_once(*key: object, caller: Callable[[], Markup]) -> Markup:
    """Draw the body of a `call` block once for each language and key.

    The key is a name for the block, and then every variable that it uses. Nothing about a person belongs in one.
    """
    return _drawn.get((visitor().language.code, repr(key)), caller)


def prepare(templates: Environment) -> None:
    templates.undefined, templates.trim_blocks, templates.lstrip_blocks = StrictUndefined, True, True
    templates.globals |= {
        "request": request,
        "_": _,
        "_n": _n,
        "visitor": visitor,
        "drawn_once": drawn_once,
        "form_error": form_error,
        "page_endpoint": page_endpoint,
        "query": query,
        "url_for": url_for,
        "back": back,
        "public_url": public_url,
        "take_notice": take_notice,
        "analyse": lambda *board: analyse(visitor().context, *board),
        "line_chart": line_chart,
        "LANGUAGES": LANGUAGES,
        "SUIT_SIGNS": SUIT_SIGNS,
        **packs.GLOBALS,
    }
    templates.filters |= {
        "number": lambda value, padded=False: visitor().language.number(value, padded),
        "has_fractions": lambda figures: any(float(figure or 0) % 1 for figure in figures),
        "signed": lambda value: visitor().language.signed(value),
        "date": lambda iso, style="long": visitor().language.date(iso, style),
        "weekday": lambda number: visitor().language.weekday(number),
        "time": lambda iso: visitor().language.moment(iso, visitor().settings["time_zone"]),
        "moment": lambda iso: visitor().language.moment(iso, visitor().settings["time_zone"], with_date=True),
        "notation": lambda stored: visitor().language.notation(stored),
        "runs": _runs,
        "words": _words,
        "money": money,
        "typed_money": _typed_money,
        "game_title": game_title,
        "qr": _qr,
        **packs.FILTERS,
    }


def _runs(numbers: Iterable[int]) -> str:
    """Write rising numbers briefly, as in 1–24, 27."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0]))
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _words(sentence: Sentence) -> str:
    return visitor().language.sentence(sentence)


def _typed_money(minor_units: int | None) -> str:
    """Write an amount for a form's field, in the way that `forms.money` reads it back."""
    if minor_units is None:
        return ""
    amount = Decimal(minor_units).scaleb(-visitor().settings["minor_digits"])
    return f"{amount:f}".replace(".", get_decimal_symbol(visitor().language.locale))


@lru_cache(maxsize=256)  # a table's card stays the same all night
def _qr(content: str, label: str) -> Markup:
    drawing = segno.make(content, error="m", micro=False).svg_inline(omitsize=True, light="#fff", svgclass=None)
    return Markup('<span class="qr" role="img" aria-label="{}">{}</span>').format(label, Markup(drawing))
