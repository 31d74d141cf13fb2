"""emu13 conform on one file and on the whole suites."""

from harness import Bench


def run(bench: Bench) -> None:
    suites = bench.data / "cpu-tests"
    if not suites.exists():
        bench.skip(f"{suites} is absent")
        return
    bench.report_cost("conform, one file", bench.emu13("conform", suites / "8086/00.MOO.gz"))
    bench.report_cost("conform, the 8086 suite", bench.emu13("conform", suites / "8086"))
    bench.report_cost("conform --fast, the 8086 suite",
                      bench.emu13("conform", "--fast", suites / "8086"))
    bench.report_cost("conform, the 80286 suite", bench.emu13("conform", suites / "80286"))
