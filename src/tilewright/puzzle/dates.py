"""Finding a date among a calendar board's labels."""

import datetime
from collections.abc import Iterable

from tilewright.errors import InputError

# Not from strftime, whose names change with the locale.
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"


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
