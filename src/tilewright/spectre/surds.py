"""Numbers p + q√15, in which every frequency of the tiling lies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt


@dataclass(frozen=True)
class Surd:
    p: Fraction
    q: Fraction

    def __mul__(self, other: "Surd") -> "Surd":
        return Surd(self.p * other.p + 15 * self.q * other.q, self.p * other.q + self.q * other.p)

    def __truediv__(self, other: "Surd") -> "Surd":
        return self * Surd(other.p / other.norm, -other.q / other.norm)

    @property
    def norm(self) -> Fraction:
        return self.p**2 - 15 * self.q**2

    def __float__(self) -> float:
        if self.p * self.q >= 0:
            return float(self.p) + float(self.q) * sqrt(15)
        return float(self.norm) / (float(self.p) - float(self.q) * sqrt(15))  # no cancellation


SHRINK = Surd(Fraction(4), Fraction(-1))
"""Supertiles of a level, for each one of the level below."""


def total(numbers: Iterable[Surd]) -> Surd:
    listed = list(numbers)
    return Surd(sum((x.p for x in listed), Fraction()), sum((x.q for x in listed), Fraction()))


def perron(parents: Sequence[Sequence[int]], sizes: Sequence[int]) -> list[Surd]:
    """The frequencies that a substitution keeps, scaled to make the sum of the sizes 1.

    Its matrix A has the eigenvalues 4 ± √15, 0 and ±1. Applying A(A² - 1) often enough leaves a
    vector v of the first two alone, and then Av - (4 - √15)v is of the first.
    """

    def applied(vector: list[int]) -> list[int]:
        return [sum(vector[parent] for parent in each) for each in parents]

    vector = [1] + [0] * (len(parents) - 1)
    for _ in parents:
        once = applied(vector)
        twice = applied(once)
        if not any(a - 8 * b + c for a, b, c in zip(twice, once, vector, strict=True)):
            found = [
                Surd(Fraction(a - 4 * v), Fraction(v)) for a, v in zip(once, vector, strict=True)
            ]
            whole = total(x for x, size in zip(found, sizes, strict=True) for _ in range(size))
            return [x / whole for x in found]
        vector = [a - b for a, b in zip(applied(twice), once, strict=True)]
    raise ArithmeticError("the substitution has other eigenvalues")
