"""A calendar puzzle's count on every date, as a table and as a heat map."""

from collections import defaultdict
from dataclasses import dataclass, field

from tilewright import draw, storage
from tilewright.draw.heat import heat_map
from tilewright.puzzle.dates import MONTHS


@dataclass(frozen=True)
class DateCounts:
    """The numbers of a calendar puzzle's solutions, from `Puzzle.count_dates`."""

    dates: dict[str, int] = field(repr=False)
    """Each date's total, by a key such as "12-25", or "12-25 Fri" if the board has weekdays."""
    total: int
    """Their sum."""
    complete: bool
    """Whether the count ran to its end. If not, the figures are lower bounds."""
    _title: str = field(default="", repr=False, compare=False)

    def summary(self) -> str:
        """The total, and the dates with the fewest and the most solutions."""
        whole = f"{self.total:,} solution{'s' * (self.total != 1)} on {len(self.dates):,} dates"
        if not self.complete:
            return f"At least {whole}."
        fewest, most = (end(self.dates, key=self.dates.__getitem__) for end in (min, max))
        low, high = (f"{self.dates[key]:,} on {_in_words(key)}" for key in (fewest, most))
        none = sum(not count for count in self.dates.values())
        unsolved = f" There is none on {none:,} of them." * bool(none)
        return f"{whole}, from {low} to {high}.{unsolved}" if self.total else f"{whole}."

    def text(self) -> str:
        """A table with a row for each day and a column for each month; one for each weekday."""
        wide, tables = max(3, len(str(max(self.dates.values())))) + 2, []
        for weekday, months in self._tables().items():
            rows = [[weekday, *months]]
            for day in range(31):
                counts = (str(own[day]) if day < len(own) else "" for own in months.values())
                rows.append([str(day + 1), *counts])
            lines = (f"{head:>3}" + "".join(x.rjust(wide) for x in rest) for head, *rest in rows)
            tables.append("\n".join(lines))
        return "\n\n".join(tables)

    def to_svg(self) -> str:
        """The year as a heat map, as SVG text."""
        return draw.to_svg(self._scene())

    def save(self, path: storage.FilePath) -> None:
        """Write the heat map as .svg, .png, .pdf, .tex or .tikz, by the name's ending."""
        draw.save(self._scene(), path)

    def _tables(self) -> dict[str, dict[str, list[int]]]:
        tables: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for key, count in self.dates.items():
            tables[key[6:]][MONTHS[int(key[:2]) - 1]].append(count)
        return tables

    def _scene(self) -> draw.Scene:
        title = self._title + " (incomplete: these are lower bounds)" * (not self.complete)
        return heat_map(self._tables(), title.strip(), self.summary(), self.complete)

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _in_words(key: str) -> str:
    return f"{key[6:]} {int(key[3:5])} {MONTHS[int(key[:2]) - 1]}".strip()
