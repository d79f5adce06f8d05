"""The club's title, time zone and currency."""

import datetime
import re
from functools import cache
from typing import TypedDict
from zoneinfo import ZoneInfo, available_timezones

from events.books.projections import CASH, Balance
from events.club.events import CLUB_STREAM, SETTINGS_CHANGED, SettingsChanged
from events.club.projections import ClubSettings
from events.log.envelope import AnyEvent
from events.refusal import Refusal
from events.texts import clean_name
from events.wording import quoted, say
from service.storage.append import Write
from service.storage.read import Read
from service.usecases.callers import ADMIN, PUBLIC
from service.usecases.context import Context, command, query
from service.usecases.doubts import Doubt, WarnedAppended, heed
from service.usecases.replies import Appended

MOST_MINOR_DIGITS = 4
SMALL_HOURS = datetime.timedelta(hours=6)


class ShownSettings(TypedDict):
    title: str
    time_zone: str | None
    currency: str | None
    minor_digits: int
    today: str
    tonight: str


def club_settings(log: Read) -> ClubSettings:
    return log.get(ClubSettings, CLUB_STREAM) or ClubSettings()


def club_time(log: Read, moment: datetime.datetime) -> datetime.datetime:
    """Convert a moment to the club's time zone."""
    zone = club_settings(log).time_zone
    return moment.astimezone(ZoneInfo(zone) if zone else None)


def club_today(context: Context, log: Read) -> datetime.date:
    return club_time(log, context.installation.clock()).date()


def club_tonight(context: Context, log: Read) -> datetime.date:
    """Return the date of the evening in progress. Until six in the morning that is still yesterday."""
    return (club_time(log, context.installation.clock()) - SMALL_HOURS).date()


def time_of(log: Read, position: int | None) -> str | None:
    """Tell when the event at a position happened, in the club's time zone, or None if there is no such event."""
    event = None if position is None else log.event(position)
    return None if event is None else event_time(log, event)


def event_time(log: Read, event: AnyEvent) -> str:
    """Tell when an event happened, in the club's time zone."""
    moment = datetime.datetime.fromisoformat(event.happened or event.recorded)
    try:
        return club_time(log, moment).isoformat(timespec="seconds")
    except (OverflowError, OSError, ValueError):  # a stated time at the very edge of the calendar
        return moment.isoformat(timespec="seconds")


@query(PUBLIC)
def show_settings(context: Context, log: Read) -> ShownSettings:
    settings = club_settings(log)
    return {
        "title": log.text(settings.title) or context.club_name,
        "time_zone": settings.time_zone,
        "currency": settings.currency,
        "minor_digits": settings.minor_digits,
        "today": club_today(context, log).isoformat(),
        "tonight": club_tonight(context, log).isoformat(),
    }


@command(ADMIN)
def change_settings(
    context: Context,
    log: Write,
    time_zone: str | None = None,
    currency: str | None = None,
    minor_digits: int | None = None,
    title: str | None = None,
) -> WarnedAppended:
    """Change the settings that are given. Amounts in the books are never converted to a new currency."""
    old, doubts = club_settings(log).currency, []
    stored = store_settings(log, time_zone, currency, minor_digits, title)
    if old and currency not in (None, old) and log.find(Balance, unit=CASH):
        sentence = say(
            "The books hold cash in {old}. Every amount, past ones too, will read as {new}, and none is converted.",
            old=old,
            new=currency,
        )
        doubts.append(Doubt("currency_changed", sentence))
    return {**stored, **heed(context, doubts)}


def store_settings(
    log: Write,
    time_zone: str | None = None,
    currency: str | None = None,
    minor_digits: int | None = None,
    title: str | None = None,
) -> Appended:
    """Check and store the settings that are given.

    A new currency brings its usual number of minor digits, unless they are given too.
    """
    if time_zone is not None and time_zone not in time_zones():
        raise Refusal(
            "unknown_time_zone", "{zone} is not a time zone. Use a name such as Europe/Paris.", zone=quoted(time_zone)
        ).adding(field="time_zone")
    if minor_digits is not None and not 0 <= minor_digits <= MOST_MINOR_DIGITS:
        raise Refusal("out_of_range", "An amount has from 0 to {most} decimal places.", most=MOST_MINOR_DIGITS).adding(
            field="minor_digits"
        )
    if currency is not None:
        usual_digits = _usual_digits(currency)
        if minor_digits is None and currency != club_settings(log).currency:
            minor_digits = usual_digits
    if minor_digits not in (None, club_settings(log).minor_digits) and log.find(Balance, unit=CASH):
        raise Refusal(
            "cash_booked",
            "Other decimal places would change every amount in the books. Keep the minor digits at {digits}.",
            digits=club_settings(log).minor_digits,
        ).adding(field="minor_digits")
    changes = SettingsChanged()
    if time_zone is not None:
        changes["time_zone"] = time_zone
    if currency is not None:
        changes["currency"] = currency
    if minor_digits is not None:
        changes["minor_digits"] = minor_digits
    if not changes and title is None:
        raise Refusal("no_change", "Say what should change.")
    texts = {"title": None if title is None else clean_name(title, "title")}
    return {"position": log.append(CLUB_STREAM, SETTINGS_CHANGED, changes, texts).position}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime"})


def _usual_digits(currency: str) -> int:
    from babel.numbers import get_currency_precision  # slow to load, and seldom needed

    if not re.fullmatch("[A-Z]{3}", currency):
        raise Refusal(
            "bad_currency", "{code} is not a currency code of three capitals, such as EUR.", code=quoted(currency)
        ).adding(field="currency")
    return get_currency_precision(currency)
