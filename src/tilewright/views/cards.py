"""What a challenge card shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tilewright.draw import Figure
from tilewright.draw.book import Face
from tilewright.draw.survey import gathered
from tilewright.puzzle.model import Model, Placed
from tilewright.views.figures import board_figure, piece_figure

_MOST_SHOWN = 16  # different pieces left to place


def card_figure(model: Model, givens: Sequence[Placed], caption: str = "") -> Figure:
    """With the puzzle's own givens too. All are plain, since all are given."""
    figure = board_figure(model, [*model.givens, *givens], caption)
    return replace(figure, patches=tuple(replace(patch, given=False) for patch in figure.patches))


def face(model: Model, givens: Sequence[Placed], pieces: Sequence[Placed], level: int) -> Face:
    given = {piece.cells for piece in (*model.givens, *givens)}
    answer = board_figure(model, pieces)
    pairs = zip(answer.patches, pieces, strict=True)
    patches = (replace(patch, given=piece.cells in given) for patch, piece in pairs)
    answer, rest = replace(answer, patches=tuple(patches)), [*_rest(model, givens)]
    card = gathered(card_figure(model, givens))
    return Face(level, card, gathered(answer), rest if len(rest) <= _MOST_SHOWN else ())


def _rest(model: Model, givens: Sequence[Placed]) -> Iterator[Figure]:
    """What is still in the box. The answer need not use it all."""
    used = Counter(piece.name for piece in (*model.givens, *givens))
    for entry in model.entries:
        least, most = (n and max(0, n - used[entry.name]) for n in (entry.least, entry.most))
        if most != 0:
            yield gathered(
                piece_figure(model, replace(entry, least=least or 0, most=most, value=1))
            )
