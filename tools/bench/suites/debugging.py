"""emu13 debug and emu13 trace."""

import os
import re
import subprocess
import time
from pathlib import Path

from harness import WORKLOADS, Bench, BenchError

MINUTES = 10
# None of them stops the run.
TRAPS = ["break *0xFF00", "break *0xFF10 if ax == 1", "watch [0xFF20]", "break int 60h",
         "break port 388h", "break dac 255 if $frame < 0"]


class Sitting:
    """A debugger on a pipe, whose commands are timed by the CPU time of its process."""

    def __init__(self, bench: Bench, *arguments: str | Path) -> None:
        self.process = subprocess.Popen([bench.program, "debug", "--headless", *arguments],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.said = ""

    def _read(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def _cpu(self) -> float:
        return int(self._read("schedstat").split()[0]) / 1e9

    def peak_mib(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", self._read("status"))[0]) / 1024

    def ms(self, command: str) -> float:
        assert self.process.stdin and self.process.stdout
        before = self._cpu()
        self.process.stdin.write(f"{command}\ninfo history\n")
        self.process.stdin.flush()
        self.said = ""
        while not (line := self.process.stdout.readline()).startswith("At clock"):
            if not line:
                raise BenchError(f"the debugger ended at '{command}'")
            self.said += line
        time.sleep(0.002)  # the kernel adds up a process's time when it sleeps
        return (self._cpu() - before) * 1000

    def close(self) -> None:
        self.process.communicate("quit\n")


def go_backwards(bench: Bench, name: str, machine: str, seconds: int) -> None:
    sitting = Sitting(bench, WORKLOADS / f"{name}.asm", "-DREPEAT=0", "--machine", machine,
                      "--seconds", str(seconds), "-x", "check off")
    sitting.ms("continue")
    if "at the limit" not in sitting.said:
        raise BenchError(f"{name} stopped early: {sitting.said}")
    title = f"{name}, {machine}, {seconds} s"
    motions = ["reverse-stepi", "reverse-step"] * 10
    bench.report(f"{title}: slowest step back", max(map(sitting.ms, motions)), "ms", at_most=50)
    # This one replays all of the call or macro that it passes over.
    bench.report(f"{title}: slowest reverse-next", max(map(sitting.ms, ["reverse-next"] * 10)),
                 "ms")
    bench.report(f"{title}: who wrote a pixel", sitting.ms("who 160,100"), "ms")
    bench.report(f"{title}: backtrace", sitting.ms("backtrace"), "ms")
    bench.report(f"{title}: going to half way", sitting.ms("goto $clock / 2"), "ms")
    bench.report(f"{title}: a step back from there", sitting.ms("reverse-step"), "ms", at_most=50)
    bench.report(f"{title}: peak memory", sitting.peak_mib(), "MiB", at_most=256)
    sitting.close()


def share_of_full_speed(bench: Bench, name: str, seconds: int, traps: list[str]) -> float:
    program: list[str | Path] = [WORKLOADS / f"{name}.asm", "-DREPEAT=0", "--headless",
                                 "--seconds", str(seconds)]
    debugged = bench.emu13("debug", *program, stdin="\n".join([*traps, "continue"]))
    if "at the limit" not in debugged.stdout:
        raise BenchError(f"{name} stopped early: {debugged.stdout}")
    return bench.emu13("run", *program).cpu / debugged.cpu


def run(bench: Bench) -> None:
    go_backwards(bench, "putpixel", "8086", 60 * MINUTES)
    go_backwards(bench, "fire", "xt", 60 * MINUTES)
    go_backwards(bench, "retrace_poll", "686", 60 * MINUTES)
    go_backwards(bench, "intro_fpu", "686", 3)

    for name, seconds in [("putpixel", 200), ("fire", 200), ("sprite", 200), ("retrace_poll", 600)]:
        bench.report(f"{name} with breakpoints: share of full speed",
                     share_of_full_speed(bench, name, seconds, ["check off", *TRAPS]), at_least=0.5)
    bench.report("putpixel with the checks on: share of full speed",
                 share_of_full_speed(bench, "putpixel", 50, []))
    bench.report("a false condition on every pixel: share of full speed",
                 share_of_full_speed(bench, "putpixel", 50,
                                     ["check off", "break putpixel if cx == 999"]))

    short, long = (bench.measure("sh", "-c", f'exec "$@" >{os.devnull}', "sh", bench.program,
                                 "trace", WORKLOADS / "putpixel.asm", "--count", count)
                   for count in (50_000, 500_000))
    bench.report("trace: instructions a second", 500_000 / long.cpu)
    bench.report("ten times the trace: CPU", long.cpu / short.cpu, "times", at_most=12)
    bench.report("ten times the trace: memory", long.peak_mib / short.peak_mib, "times",
                 at_most=1.1)
