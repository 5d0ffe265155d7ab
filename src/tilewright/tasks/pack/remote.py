"""What other threads and machines do: whole narrow rounds, or the parts of a wide one."""

from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from tilewright.puzzle.model import Model, Placed
from tilewright.runtime.control import Control
from tilewright.runtime.executor import Runner
from tilewright.tasks.pack.beam import Beam
from tilewright.tasks.pack.instance import HoleBudget, PackingInstance
from tilewright.tasks.pack.lattice import Lattice
from tilewright.tasks.pack.legs import Found, Part, dive
from tilewright.tasks.pack.plan import Ending
from tilewright.tasks.pack.rounds import Round, RoundPlan
from tilewright.tasks.pack.scores import Scores
from tilewright.tasks.pack.stages import Stages


class Setting(NamedTuple):
    """All that a machine needs to make the same stages."""

    model: Model
    holes: HoleBudget
    scores: Scores | None
    memory: int

    def stages(self) -> Stages:
        return Stages(Lattice(PackingInstance(self.model), self.holes), self.scores, self.memory)


class Job(NamedTuple):
    plan: RoundPlan
    covered: int
    seconds: float


class Played(NamedTuple):
    packings: list[tuple[Placed, ...]]
    nodes: int
    outcome: Ending | None
    """If the round ended."""


@dataclass
class Player(Runner[Job, Played]):
    """It plays one round at a time, on all its machine's threads."""

    setting: Setting
    _stopped = False

    def start(self, threads: int) -> None:
        self._threads = threads

    def run(self, job: Job) -> Played:
        control = Control(self._threads, job.seconds, self.setting.memory)
        stages, found = self.setting.stages(), []
        game = Round(Beam(stages, control), job.plan, control, job.covered)
        with closing(control.executor.pool(Diver(self.setting, stages))) as divers:
            for pieces in game.play(divers):
                found += [pieces] if pieces else []
                if self._stopped:
                    control.time_limit = 0
        return Played(found, game.nodes, Ending(game.lossless, game.rate) if game.ended else None)

    def stop(self) -> None:
        self._stopped = True


@dataclass
class Diver(Runner[Part, Found]):
    """A part is over so soon that it is never stopped."""

    setting: Setting
    stages: Stages | None = None
    """On this machine, which has them already."""

    def run(self, job: Part) -> Found:
        self.stages = self.stages or self.setting.stages()
        return dive(self.stages, job)
