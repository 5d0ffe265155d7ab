"""The exit codes."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    NO = 1
    """There is no solution, or the one given has a fault."""
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
