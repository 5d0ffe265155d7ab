"""Lines that neighbours share, joined into the fewest strokes that cut each once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from math import pi

from tilewright.grids.arcs import Segment, Stroke

_Node = tuple[int, int]


def _node(point: complex) -> _Node:
    # The odd shift keeps a grid's points away from where rounding could go either way.
    return round(point.real * 1e4 + 0.31830988), round(point.imag * 1e4 + 0.31830988)


def _key(segment: Segment) -> Hashable:
    a, b, turn = _node(segment.start), _node(segment.end), round(segment.turn, 6)
    return (a, b, turn) if a < b else (b, a, -turn)


def trails(segments: Iterable[Segment], without: Iterable[Segment] = ()) -> list[Stroke]:
    """After Euler: link the odd junctions, walk a circuit, and cut it at the links."""
    unique = {_key(segment): segment for segment in segments}
    for segment in without:
        unique.pop(_key(segment), None)
    ways: defaultdict[_Node | None, list[tuple[int, _Node | None, Segment | None]]] = defaultdict(
        list
    )
    for number, segment in enumerate(unique.values()):
        a, b = _node(segment.start), _node(segment.end)
        ways[a].append((number, b, segment))
        ways[b].append((number, a, segment.backwards()))
    for number, odd in enumerate([node for node in ways if len(ways[node]) % 2], len(unique)):
        ways[None].append((number, odd, None))
        ways[odd].append((number, None, None))
    used: set[int] = set()
    runs: list[list[Segment]] = []
    for start in [None, *ways]:
        runs.append([])
        stack: list[tuple[_Node | None, Segment | None]] = [(start, None)]
        while stack:
            node, arrival = stack[-1]
            if not ways[node]:
                stack.pop()
                runs[-1] += [arrival.backwards()] if arrival else []
                runs += [] if arrival else [[]]
            elif (way := ways[node].pop())[0] not in used:
                used.add(way[0])
                stack.append(way[1:])
    return [_stroke(list(_merged(run))) for run in runs if run]


def _merged(run: list[Segment]) -> Iterator[Segment]:
    """With straight lines that go on straight, and arcs of one circle, made one."""
    last = run[0]
    for segment in run[1:]:
        if segment.turn * last.turn > 0:
            goes_on = abs(segment.centre - last.centre) < 1e-6 and abs(last.turn) < 0.9 * pi
        else:
            bend = (segment.end - segment.start) / (last.end - last.start)
            goes_on = not segment.turn and not last.turn and abs(bend.imag) < 1e-9
        if goes_on:
            last = Segment(last.start, segment.end, last.turn + segment.turn)
        else:
            yield last
            last = segment
    yield last


def _stroke(run: list[Segment]) -> Stroke:
    end = [] if _node(run[0].start) == _node(run[-1].end) else [run[-1].end]
    return Stroke((*(segment.start for segment in run), *end), tuple(s.turn for s in run))
