"""Holding the amounts of a sheet to the club's currency."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from babel import UnknownLocaleError
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol

from events.refusal import Refusal
from events.wording import quoted
from service.formats.sheets.grid import LANGUAGES

USUAL_CURRENCIES = ("EUR", "GBP", "USD", "CAD", "CHF", "RUB", "JPY")
_ABBREVIATIONS = {
    "RUB": ("руб", "р", "рубли", "рублях", "rouble", "roubles"),
    "CHF": ("Fr",),
    "KWD": ("KD",),
}  # usual ones that Babel lacks

# In a heading, these say that the figures may be in another currency, or in hundredths.
_UNIT_WORDS = re.compile(r"(?:euro|dollar|pound|franc|ro?uble|cent|centime|kopeck)s?|pence|евро|руб(?:л\w+)?|коп\w*")


class OneCurrency:
    """Refuses the sign of another currency. If the club has set none, a sheet may keep to any usual one."""

    def __init__(self, currency: str | None) -> None:
        self._currency = currency
        self._possible = [currency] if currency else list(USUAL_CURRENCIES)

    def must_fit(self, sign: str) -> None:
        self._possible = [code for code in self._possible if not sign or _folded(sign) in _signs_of(code)]
        if not self._possible and self._currency:
            raise Refusal(
                "other_currency",
                "{sign} is not a sign of the club's currency, {currency}. Write every amount in that currency.",
                sign=quoted(sign),
                currency=self._currency,
            )
        if not self._possible:
            raise Refusal(
                "other_currency",
                "{sign} may not be the club's currency. Set that in the club's settings, and write every amount in it.",
                sign=quoted(sign),
            )

    def must_fit_heading(self, heading: str) -> None:
        """Check any currency that a heading names, as in "Balance (EUR)" or "Solde €"."""
        for word in re.findall(r"\w+|\S", heading):
            is_sign = word.upper() in get_global("all_currencies") or unicodedata.category(word[0]) == "Sc"
            if is_sign or _UNIT_WORDS.fullmatch(word.lower()):
                self.must_fit(word)


@lru_cache(maxsize=16)
def _signs_of(currency: str) -> set[str]:
    """List the ways of writing a currency, in our languages and in those of the countries that use it."""
    names = [get_currency_name(currency, count, language) for language in LANGUAGES for count in (1, 2, 5)]
    signs = {currency, *" ".join(names).split(), *_ABBREVIATIONS.get(currency, ())}
    countries = get_global("all_currencies").get(currency, ())[:3]  # each takes a while to load
    for locale in (*LANGUAGES, *(f"und_{country}" for country in countries)):
        with suppress(UnknownLocaleError):
            signs.add(get_currency_symbol(currency, locale))
    return set(map(_folded, signs))


def _folded(sign: str) -> str:
    return unicodedata.normalize("NFKC", sign).casefold().strip(". \u200f")
