"""Finding a date among a calendar board's labels."""

import datetime
from collections.abc import Iterable
from functools import partial

from tilewright.errors import InputError

# Not from strftime, whose names change with the locale.
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
MONTHS, WEEKDAYS = ([name[:3].title() for name in x.split()] for x in (_MONTHS, _WEEKDAYS))


def date_labels(date: datetime.date, labels: Iterable[str]) -> list[str]:
    """The labels of the month, the day and, if the board has it, the weekday."""
    labels = list(labels)

    def short_for(word: str) -> list[str]:
        return [x for x in labels if len(x) >= 3 and word.startswith(x.lower().rstrip("."))][:1]

    month = short_for(_MONTHS.split()[date.month - 1])
    day = [label for label in labels if label.lstrip("0") == str(date.day)][:1]
    if not month or not day:
        raise InputError(
            "a date needs a board with labels for the months and days, like 'Dec' and '25'"
        )
    return month + day + short_for(_WEEKDAYS.split()[date.weekday()])


def every_date(labels: Iterable[str]) -> dict[str, list[str]]:
    """The labels of each of the 366 dates, as "12-25"; or on each weekday, as "12-25 Fri"."""
    labels = list(labels)
    own = partial(date_labels, labels=labels)
    week = [own(datetime.date(2024, 1, day)) for day in range(1, 8)]  # from a Monday
    weekdays = {f" {name}": each[2:] for name, each in zip(WEEKDAYS, week, strict=True)}
    year = (datetime.date(2024, 1, 1) + datetime.timedelta(days) for days in range(366))
    return {
        f"{date:%m-%d}{name}": own_labels + weekday
        for date in year
        for own_labels in [own(date)[:2]]
        for name, weekday in (weekdays if any(weekdays.values()) else {"": []}).items()
    }
