"""emu13 time, and assembling source with its names and lines."""

from pathlib import Path

from harness import ROOT, Bench

PLOTS = [ROOT / "docs/examples/plot_mul.asm", ROOT / "docs/examples/plot_shift.asm"]
SCREEN = ["--set", "es=0xA000", "--set", "Color=4"]


def write_source(bench: Bench, routines: int) -> Path:
    """Each routine has a label, a local label, a macro call and a comment."""
    path = bench.work / f"routines{routines}.asm"
    body = "".join(f"step{n}: STEP ax ; routine {n}\n.out: ret\n" for n in range(routines))
    path.write_text("%macro STEP 1\ninc %1\njz .out\n%endmacro\n" + body)
    return path


def run(bench: Bench) -> None:
    one = [*SCREEN, "--set", "X=160", "--set", "Y=100"]
    every = [*SCREEN, "--set", "X=0..319", "--set", "Y=0..199"]
    bench.report_cost("one instruction", bench.emu13("time", "-e", "mul bx"), most_ms=50)
    bench.report_cost("a small routine", bench.emu13("time", PLOTS[0], *one), most_ms=50)
    library = ["-e", '%include "lib13.inc"', "-e", "USE putpixel", "-e", "call putpixel"]
    bench.report_cost("a routine of the library", bench.emu13("time", *library), most_ms=50)
    sweep = bench.emu13("time", PLOTS[0], *every)
    bench.report_cost("putpixel at 64,000 positions", sweep, most_ms=1000)
    bench.report_cost("two of them, compared", bench.emu13("time", *PLOTS, *every))
    longer = bench.emu13("time", PLOTS[0], *every, "--set", "Color=1..10")
    bench.report("ten times the inputs: CPU", longer.cpu / sweep.cpu, "times", at_most=12)
    bench.report("ten times the inputs: memory", longer.peak_mib / sweep.peak_mib, "times",
                 at_most=1.1)

    small, large = (bench.emu13("time", f"{write_source(bench, routines)}:step0")
                    for routines in (1500, 15000))
    bench.report_cost("3,000 lines of source", small)
    bench.report_cost("30,000 lines of source", large)
    bench.report("ten times the source: CPU", large.cpu / small.cpu, "times", at_most=12)
