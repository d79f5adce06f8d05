"""The three languages: their catalogues, and how each writes cards, dates and figures."""

import datetime
import re
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO
from zoneinfo import ZoneInfo

from babel import Locale, dates, numbers
from babel.messages import mofile, pofile

from events.games.cards import RANKS
from events.wording import Sentence

LANGUAGES = {"en": "English", "ru": "Русский", "fr": "Français"}
SUIT_SIGNS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_LOCALES = {"en": "en_GB", "ru": "ru", "fr": "fr"}
_HONOURS = {"en": "AKQJ", "ru": "ТКДВ", "fr": "ARDV"}
_NO_TRUMP = {"en": "NT", "ru": "БК", "fr": "SA"}
_DATE, _FRACTION = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"-?\d{1,15}\.\d\d?")


class Language:
    """One language's sentences and formats. Calling it translates a sentence, a card or a contract."""

    def __init__(self, code: str) -> None:
        self.code, self.locale = code, Locale.parse(_LOCALES[code])
        self.ranks = dict(zip(RANKS, [*_HONOURS[code], "10", *RANKS[5:]], strict=True))
        self.strains = SUIT_SIGNS | {"NT": _NO_TRUMP[code]}
        self._catalogue, self._decimal_sign = _catalogue(code), numbers.get_decimal_symbol(self.locale)
        # `2S` is both a card and a bid, and reads the same as either.
        self._notation = {
            f"{level}{strain}{doubles}": f"{level}{sign}{'×' * len(doubles)}"
            for level in range(1, 8)
            for strain, sign in self.strains.items()
            for doubles in ("", "X", "XX")
        } | {rank + suit: face + sign for rank, face in self.ranks.items() for suit, sign in SUIT_SIGNS.items()}

    def __call__(self, template: str) -> str:
        return self._notation.get(template) or (template and self._catalogue.gettext(template))

    def fact(self, words: str) -> str:
        """Translate part of a sentence, which may also be a date or a score as the record writes them."""
        if _DATE.fullmatch(words):
            with suppress(ValueError):
                return self.date(words)
        if _FRACTION.fullmatch(words):
            return words.replace(".", self._decimal_sign)
        return self(words)

    def text(self, template: str, /, **facts: object) -> str:
        return self(template).format_map(facts)

    def plural(self, one: str, many: str, count: int, /, **facts: object) -> str:
        return self._catalogue.ngettext(one, many, abs(count)).format_map({"count": self.number(count), **facts})

    def sentence(self, sentence: Sentence) -> str:
        return sentence.render(translate=self.fact)

    def notation(self, stored: str) -> str:
        return self._notation.get(stored, stored)

    def number(self, value: int | float | str, padded: bool = False) -> str:
        """Write a number. With `padded` it always has two decimals, so that a column lines up."""
        return _figure(value, "#,##0.00" if padded else "#,##0.##", self.code)

    def signed(self, value: int | float) -> str:
        return "+" * (value > 0) + self.number(value)

    def money(self, minor_units: int, currency: str | None, digits: int) -> str:
        amount = Decimal(minor_units).scaleb(-digits)
        figure = "#,##0" + ("." + "0" * digits) * bool(digits)
        if not currency:
            return _figure(amount, figure, self.code)
        pattern = self.locale.currency_formats["standard"].pattern.replace("#,##0.00", figure)
        return numbers.format_currency(amount, currency, pattern, self.locale, currency_digits=False).replace("-", "−")

    def date(self, iso: str, style: str = "long") -> str:
        return _date(iso[:10], style, self.code)

    def weekday(self, number: int) -> str:
        """Name a day of the week, from 1 for Monday."""
        return str(self.locale.days["stand-alone"]["wide"][number - 1]).capitalize()

    def moment(self, iso: str, zone: str | None, *, with_date: bool = False) -> str:
        local = datetime.datetime.fromisoformat(iso).astimezone(ZoneInfo(zone) if zone else None)
        clock = f"{local:%H:%M}"
        return f"{self.date(local.isoformat(), 'medium')}, {clock}" if with_date else clock


@cache
def language(code: str) -> Language:
    return Language(code)


@lru_cache(maxsize=2048)
def _figure(value: Decimal | int | float | str, pattern: str, code: str) -> str:
    return numbers.format_decimal(value, pattern, language(code).locale).replace("-", "−")


@lru_cache(maxsize=2048)
def _date(iso: str, style: str, code: str) -> str:
    # Russian ends a date with an abbreviation, whose point would double a sentence's own.
    written = dates.format_date(datetime.date.fromisoformat(iso), style, language(code).locale).removesuffix("\u202fг.")
    if code == "fr":
        written = re.sub(r"\b1(?= [^\W\d])", "1er", written)
    return written[0].upper() + written[1:]  # one that starts with its weekday is a heading


def _catalogue(code: str) -> NullTranslations:
    """Compile a language's catalogue in memory, so that there is no build step and no stale copy."""
    source = files(__package__) / "translations" / f"{code}.po"
    if not source.is_file():
        return NullTranslations()
    compiled = BytesIO()
    with source.open("rb") as opened:
        mofile.write_mo(compiled, pofile.read_po(opened))
    compiled.seek(0)
    return GNUTranslations(compiled)
