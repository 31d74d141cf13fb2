"""What a benchmark suite measures and reports with.

A suite is a module in suites/ with `def run(bench: Bench) -> None`. Hosts differ and are shared,
so judge by CPU time, and by ratios between figures of one run.
"""

import json
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = ROOT / "tools/bench/workloads"
KIB_PER_MIB = 1024

# Instructions a millisecond. "cycles=max" sleeps; a fixed rate that no host reaches does not.
DOSBOX_FLAT_OUT = 2_000_000
# The program goes by its path, or a name such as copy.com would be a command.
DOSBOX_CONFIG = """
[render]
scaler=none
frameskip=10
[cpu]
core={core}
cycles=fixed {cycles}
[mixer]
nosound=true
[autoexec]
mount c .
c:
c:\\{program}
exit
"""

Word = str | int | float | Path


class BenchError(Exception):
    """A measured command did not do its job, so its time means nothing."""


@dataclass(frozen=True)
class Cost:
    """What a command took, with the processes that it waited for."""

    cpu: float  # seconds, user and system
    user: float
    wall: float
    peak_mib: float
    stdout: str

    def json(self) -> Any:
        return json.loads(self.stdout)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: str
    met: bool


@dataclass
class Bench:
    program: Path  # emu13
    work: Path  # an empty folder for this suite
    data: Path  # the reference material; may be absent
    outside: Path | None  # a folder of other people's programs, if one was given
    runs: int  # of each command; the fastest counts
    figures: list[Figure] = field(default_factory=list)

    def measure(self, *command: Word, runs: int | None = None, stdin: str = "",
                env: Mapping[str, str] | None = None, exits: Sequence[int] = (0,)) -> Cost:
        """Runs a command in `work`, and returns its run with the least CPU time."""
        words = [str(word) for word in command]
        costs = [self._run_once(words, stdin, env or {}, exits) for _ in range(runs or self.runs)]
        return min(costs, key=lambda cost: cost.cpu)

    def emu13(self, *arguments: Word, **how: Any) -> Cost:
        """measure() for emu13."""
        return self.measure(self.program, *arguments, **how)

    def dosbox(self, program: Path, core: str, *, cycles: int = DOSBOX_FLAT_OUT,
               seconds: float = 600) -> Cost:
        """Runs a program of `work` on DOSBox's "normal" or "dynamic" core, for at most `seconds`.

        DOSBox spins while it starts, so take the difference of two user times.
        """
        config = self.work / "dosbox.conf"
        config.write_text(DOSBOX_CONFIG.format(core=core, cycles=cycles, program=program.name))
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(self.work)}
        return self.measure("timeout", "--foreground", "-s", "KILL", seconds,
                            "dosbox", "-conf", config, env=quiet, exits=(0, 128 + signal.SIGKILL))

    def assemble(self, source: Path, **defines: Word) -> Path:
        """Assembles into `work`, under a name that DOS accepts."""
        program = self.work / f"{source.stem[:8]}.com"
        options = [f"-D{name}={value}" for name, value in defines.items()]
        self.measure("nasm", "-fbin", "-I", source.parent, "-I", WORKLOADS,
                     "-I", ROOT / "roms/lib", *options, "-o", program, source, runs=1)
        return program

    def report(self, name: str, value: float, unit: str = "", *, at_least: float | None = None,
               at_most: float | None = None) -> None:
        """Prints a figure, with its target if it has one."""
        target, met = "", True
        if at_least is not None:
            target, met = f"at least {at_least:g}", value >= at_least
        if at_most is not None:
            target, met = f"at most {at_most:g}", value <= at_most
        self.figures.append(Figure(name, value, unit, target, met))
        number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
        verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
        print(f"  {name:<52} {number:>10} {unit:<10} {verdict}".rstrip(), flush=True)

    def report_cost(self, name: str, cost: Cost, *, most_ms: float | None = None,
                    most_mib: float | None = None) -> None:
        """Prints a command's CPU time, wall time and peak memory."""
        self.report(f"{name}: CPU", cost.cpu * 1000, "ms", at_most=most_ms)
        self.report(f"{name}: wall", cost.wall * 1000, "ms")
        self.report(f"{name}: peak memory", cost.peak_mib, "MiB", at_most=most_mib)

    def skip(self, reason: str) -> None:
        """Says what was left unmeasured, and why."""
        print(f"  skipped: {reason}", flush=True)

    def _run_once(self, words: list[str], stdin: str, env: Mapping[str, str],
                  exits: Sequence[int]) -> Cost:
        # A child's peak memory starts at that of the process it was forked from, so a small
        # program, GNU time, stands between Python and the command.
        peak, source, out, err = (self.work / f".{name}" for name in ("peak", "in", "out", "err"))
        source.write_text(stdin)
        with source.open() as reads, out.open("w") as prints, err.open("w") as complains:
            start = time.perf_counter()
            child = subprocess.Popen(["time", "-q", "-f", "%M", "-o", str(peak), *words],
                                     stdin=reads, stdout=prints, stderr=complains,
                                     cwd=self.work, env={**os.environ, **env})
            _, status, usage = os.wait4(child.pid, 0)
            wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in exits:
            said = err.read_text(errors="replace")[-2000:]
            raise BenchError(f"{' '.join(words)} exited with {child.returncode}\n{said}")
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_utime, wall,
                    int(peak.read_text()) / KIB_PER_MIB, out.read_text(errors="replace"))


def slope(seconds: Callable[[int], float], few: int, many: int) -> float:
    """The seconds that one more repeat takes, which leaves start-up out."""
    extra = seconds(many) - seconds(few)
    if extra <= 0:
        raise BenchError(f"{many} repeats took no longer than {few}; the host is too busy")
    return extra / (many - few)
