"""How fast `emu13 check` runs the 8086, and how it grows."""

from harness import ROOT, WORKLOADS, Bench

SECONDS = 20
NAMES = ("alu", "putpixel", "sprite", "fire", "copy", "variables", "patching", "unrolled", "mode_x",
         "retrace_poll")


def run(bench: Bench) -> None:
    programs = [WORKLOADS / f"{name}.asm" for name in NAMES]
    programs += sorted(WORKLOADS.glob("held_out/*.asm")) + sorted(ROOT.glob("roms/demos/*.asm"))
    for program in programs:
        cost = bench.emu13("check", program, "-DREPEAT=65535", "-I", WORKLOADS, "--json",
                           "--seconds", SECONDS)
        bench.report(f"{program.stem}: check", cost.json()["seconds"] / cost.cpu, "x real time",
                     at_least=30)

    short, long = (bench.emu13("check", ROOT / "roms/demos/sprites.asm", "--seconds", seconds,
                               runs=1) for seconds in (30, 300))
    bench.report("ten times the run: time", long.cpu / short.cpu, "x", at_most=11)
    bench.report("ten times the run: memory", long.peak_mib / short.peak_mib, "x", at_most=1.2)
    covered = bench.emu13("check", ROOT / "roms/demos/sprites.asm", "--seconds", 300,
                          "--coverage", "/dev/null", runs=1)
    bench.report("with --coverage: time", covered.cpu / long.cpu, "x", at_most=1.3)
    bench.report_cost("check, a .COM that exits", bench.emu13("check", WORKLOADS / "exit.asm"))
