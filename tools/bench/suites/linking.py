"""Linking 20 modules of 1,000 instructions, and what a change to one costs under --watch."""

import subprocess
import time

from harness import Bench

MODULES = 20
ROUTINES = 100  # in each, of 10 instructions


def module(number: int) -> str:
    following = (number + 1) % MODULES
    lines = ["group DGROUP _DATA", "segment _DATA class=DATA", f"table: times {ROUTINES} dw 0",
             "segment _TEXT class=CODE"]
    if number == 0:
        lines += ["..start: mov ax, 4C00h", "int 21h"]
    for i in range(ROUTINES):
        lines += [f"global r{number}_{i}", f"extern r{following}_{i}", f"r{number}_{i}:",
                  f"mov ax, [table + {2 * i}]", *["inc ax"] * 7, f"call r{following}_{i}", "ret"]
    return "\n".join(lines) + "\n"


def files(extension: str) -> list[str]:
    return [f"m0.{extension}", *(f"--with=m{i}.{extension}" for i in range(1, MODULES))]


def seconds_to_restart(bench: Bench) -> float:
    """From saving one module to the end of the next run, with the wait for the file to settle."""
    command = [str(bench.program), "run", "--headless", "--watch", *files("asm")]
    with subprocess.Popen(command, cwd=bench.work, stdin=subprocess.DEVNULL,
                          stderr=subprocess.PIPE) as process:
        assert process.stderr
        process.stderr.readline()
        start = time.perf_counter()
        (bench.work / "m7.asm").write_text(module(7) + "nop\n")
        process.stderr.readline()
        taken = time.perf_counter() - start
        process.terminate()
    return taken


def run(bench: Bench) -> None:
    for i in range(MODULES):
        (bench.work / f"m{i}.asm").write_text(module(i))
        bench.measure("nasm", "-fobj", "-g", f"m{i}.asm", runs=1)
    linked = bench.emu13("build", *files("obj"))
    built = bench.emu13("build", *files("asm"))
    bench.report_cost(f"linking {MODULES} objects with their lines", linked, most_ms=50)
    bench.report_cost(f"assembling and linking {MODULES} modules", built)
    bench.report("a change to one under --watch, to a whole build",
                 seconds_to_restart(bench) / built.wall, "times")
