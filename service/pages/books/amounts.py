"""Amounts of the books, as people type and read them."""

from events.books.entries import LARGEST_AMOUNT
from events.books.projections import CASH
from events.refusal import Refusal
from service.pages import forms
from service.pages.templating import money
from service.pages.visitor import visitor


def amount(name: str, unit: str, least: int = 1) -> int:
    """Read an amount of chips or cash. A refusal states the limits as they would be typed, and not in minor units."""
    value, written = (forms.money(name), money) if unit == CASH else (forms.whole(name), visitor().language.number)
    if not least <= value <= LARGEST_AMOUNT:
        raise Refusal(
            "bad_amount", "Enter from {least} to {most}.", least=written(least), most=written(LARGEST_AMOUNT)
        ).adding(field=name)
    return value


def optional_amount(name: str, unit: str, least: int = 0) -> int | None:
    return amount(name, unit, least) if forms.given(name) else None
