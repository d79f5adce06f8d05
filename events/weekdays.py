"""Days of the week, which run from 1 for Monday to 7 for Sunday."""

import datetime

from events.refusal import Refusal

WEEKDAYS = range(1, 8)


def weekday_of(date: str) -> int:
    return datetime.date.fromisoformat(date).isoweekday()


def checked_weekday(weekday: int | None) -> int | None:
    if weekday is not None and weekday not in WEEKDAYS:
        raise Refusal("out_of_range", "Give a number from {least} to {most}.", least=1, most=7).adding(field="weekday")
    return weekday
