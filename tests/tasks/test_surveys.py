"""Every date of a calendar, and every box of some pieces."""

import datetime
import json

import pytest

import tilewright as tw

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
WEEK = "Mon Tue Wed Thu Fri Sat Sun"


def calendar(words, width, pieces, **keys):
    words = words.split()
    rows = [words[at : at + width] for at in range(0, len(words), width)]
    board = {"shape": "/".join("#" * len(row) for row in rows), "labels": rows}
    return tw.Puzzle(board, pieces, **keys)


def days():
    return " ".join(map(str, range(1, 32)))


def assert_as_counted_singly(puzzle, found, step):
    for day in range(0, 28 * 366, step):
        date = datetime.date(2000, 1, 1) + datetime.timedelta(day)
        key = f"{date:%m-%d}" + f" {WEEK.split()[date.weekday()]}" * (len(found.dates) > 366)
        assert found.dates[key] == puzzle.on(date).count().total, date


def test_the_calendar_s_year(run, tmp_path):
    code, out, _ = run("count", "calendar", "--all-dates", "--json", "-o", "year.svg")
    data = json.loads(out)
    assert (code, len(data["dates"]), data["total"]) == (0, 366, 24_405)
    assert [data["dates"][key] for key in ("01-01", "10-06", "01-25")] == [64, 7, 216]
    assert (tmp_path / "year.svg").read_text().count('class="cell"') == 366
    assert "from 7 on 6 Oct to 216 on 25 Jan" in run("count", "calendar", "--all-dates").out
    assert run("count", "calendar", "--all-dates", "--time-limit", 0, "-o", "cut.svg").code == 3
    assert (tmp_path / "cut.svg").read_text().count(">?<") == 366
    for words, cause in [
        (["soma", "--all-dates"], "labels for the months"),
        (["calendar", "--all-dates", "--date", "2026-12-25"], "is taken out"),
        (["calendar", "--all-dates", "--limit", 2], "takes no --limit"),
        (["calendar", "-o", "year.svg"], "--all-dates"),
    ]:
        code, _, err = run("count", *words)
        assert code == 2 and cause in err


def test_weekdays_and_a_piece_that_is_one_cell():
    pieces = [{"shape": "###/###", "count": 6}, {"shape": "#####", "count": 2}, {"shape": "#"}]
    puzzle = calendar(f"{MONTHS} {days()} {WEEK}", 5, pieces)
    found = puzzle.count_dates()
    assert len(found.dates) == 366 * 7 and found.total and "Sun" in found.text()
    assert_as_counted_singly(puzzle, found, 397)
    key = max(found.dates, key=found.dates.get)
    month, day, weekday = MONTHS.split()[int(key[:2]) - 1], key[3:5], key[6:]
    assert puzzle.block(month, day, weekday).count().total == found.dates[key]


@pytest.mark.slow
def test_a_rule_that_sees_the_date_as_the_edge():
    puzzle = tw.load("calendar").replace(rules=[{"type": "inside", "pieces": ["U"]}])
    found = puzzle.count_dates()
    assert 0 < found.total < 24_405
    assert_as_counted_singly(puzzle, found, 797)


def filled(boxes):
    return [each.name for each in boxes if each.verdict == "solvable"]


def test_the_y_pentomino_has_order_10(run):
    code, out, _ = run("boxes", "--pieces", "Y5", "--max-cells", 60, "--json")
    boxes = json.loads(out)["boxes"]
    every = [[a, n // a] for n in range(5, 61, 5) for a in range(1, 8) if n % a == 0 and a * a <= n]
    assert code == 0 and [each["box"] for each in boxes] == every
    assert [each["box"] for each in boxes if each["verdict"] != "impossible"] == [[5, 10]]
    out = run("boxes", "--pieces", "Y5", "--max-cells", 50, "-o", "y.svg").out
    assert "The smallest is 5x10, with 10 pieces." in out
    assert "any number of copies" in run("boxes", "--pieces", "Y5").err
    code, out, _ = run("boxes", "--pieces", "Y5", "--max-cells", 50, "--time-limit", 0)
    assert code == 3 and "undecided" in out
    assert "3x3x3   solvable" in run("boxes", "--pieces", "soma").out


def test_the_boxes_of_the_pentominoes():
    assert filled(tw.load("pentominoes-8x8").boxes()) == ["3x20", "4x15", "5x12", "6x10"]
    solid = tw.load("pentominoes-3x4x5").boxes()
    assert filled(solid)[4:] == ["2x3x10", "2x5x6", "3x4x5"]
    assert len(solid[-1].solution.pieces) == 12


def test_a_box_is_turned_only_if_the_pieces_can_be():
    fixed = tw.Puzzle({"box": [1, 1]}, [{"shape": "##", "count": 3, "rotations": False}])
    assert {x.name: x.verdict[0] for x in fixed.boxes()} == {
        "1x6": "i", "2x3": "s", "3x2": "i", "6x1": "s",
    }  # fmt: skip


def test_loose_pieces_need_only_fit_and_givens_stay_behind():
    assert filled(tw.compose("3x3", "X5:1", gaps=True).boxes(12)) == ["3x3", "3x4"]
    with pytest.warns(tw.TilewrightWarning, match="givens belong to the puzzle's own board"):
        assert filled(tw.load("soma").deck(1)[0].puzzle.boxes()) == ["3x3x3"]
