"""Many independent jobs on all threads, whose results come as they would on one."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import islice
from typing import TypeVar

from tilewright.errors import Undecided
from tilewright.limits import Pulse
from tilewright.runtime.control import Control
from tilewright.runtime.executor import POLL, Executor

J = TypeVar("J")
R = TypeVar("R")

_AHEAD = 4  # jobs for each thread, so that one slow job does not hold the others up


def in_order(
    work: Callable[[J, Control], R], jobs: Iterable[J], control: Control, waiting: Pulse
) -> Generator[R, None, None]:
    """Each job has one thread, and a control that expires when no more results are wanted."""
    over, untaken = False, iter(jobs)

    def heed(_: object) -> None:
        if over:
            raise Undecided(control.time_limit)

    def run(job: J) -> R:
        own = control.aside().but(threads=1, executor=Executor(1), progress=heed)
        return work(job, own.but(memory=control.memory // control.threads))

    running: deque[Future[R]] = deque()
    threads = ThreadPoolExecutor(control.threads, "tilewright")
    try:
        while True:
            room = _AHEAD * control.threads - len(running)
            running += (threads.submit(run, job) for job in islice(untaken, room))
            if not running:
                return
            while not wait([running[0]], POLL).done:
                waiting()
            yield running.popleft().result()
            waiting()
    finally:
        over = True
        threads.shutdown(cancel_futures=True)
