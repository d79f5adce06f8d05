"""The time zones and currencies that a club can choose from."""

from functools import cache

from babel import Locale, numbers

from service.pages.visitor import visitor
from service.usecases.club.settings import time_zones


def locality_options() -> dict[str, list[tuple[str, str]]]:
    """Pairs of a value and its label, for `club/locality.html`."""
    zones = [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
    return {"time_zones": zones, "currencies": _currencies(visitor().language.locale)}


@cache
def _currencies(locale: Locale) -> list[tuple[str, str]]:
    """The currencies that are legal tender somewhere."""
    codes = {code for area in map(str, locale.territories) for code in numbers.get_territory_currencies(area)}
    named = [(code, f"{numbers.get_currency_name(code, locale=locale)} ({code})") for code in codes]
    return sorted(named, key=lambda option: option[1].casefold())
