"""The routine library beside the first article's listings, and the speed of emu13 test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from harness import Bench

SIDE = 32
SCREEN, BUFFER = "es=0xA000", "es=0x9000"
PIXEL = ("X=100", "Y=100", "Color=7", "di=100", "bx=100", "ax=7")
COLOR = ("Color=7", "R=1", "G=2", "B=3")


@dataclass(frozen=True)
class Job:
    """A listing, our routine for the same job, and the most that ours may take of its clocks."""

    listing: str
    routine: str
    settings: Sequence[str] = ()
    most: float = 1


JOBS = [
    Job("init13h", "mode_13h"),
    Job("close13h", "mode_text"),
    *(Job(f"{verb}pixel_{listing}", f"{verb}pixel{form}", (*PIXEL, surface), most)
      for verb in ("put", "get")
      for listing, form, surface, most in (("clipped", "", SCREEN, 0.5),
                                           ("buffer", "", BUFFER, 0.5),
                                           ("clipped", "_table_clipped", SCREEN, 1),
                                           ("mul", "_mul", SCREEN, 1))),
    Job("clear_screen", "clear", ("Color=7", SCREEN)),
    Job("clear_buffer", "clear", ("Color=7", BUFFER)),
    Job("draw_screen", "flip", (BUFFER,)),
    Job("set_color", "color_set", COLOR),
    Job("get_color", "color_get", COLOR),
]

# The listing gets the RET that it was printed without, so that both sides are routines.
LISTING = """
theirs:
%include "{path}"
        ret
        align 2
X:      dw 0
Y:      dw 0
SX:     dw 0
SY:     dw 100
SW:     dw {side}
SH:     dw {side}
Color:  db 0
R:      db 0
G:      db 0
B:      db 0
        align 2
image:  dw {side}, {side}
pixels: db {pixels}
"""

ROUTINE = """
%include "lib13.inc"
USE {routine}, spans_make
convert:
        mov si, image
        mov di, spans
        jmp spans_make
        align 2
image:  dw {side}, {side}
        db {pixels}
spans:  times 3000 db 0
"""


def clocks(bench: Bench, target: str, settings: Sequence[str], *options: str) -> int:
    sets = [f"--set={setting}" for setting in settings]
    report = bench.emu13("time", target, "--machine=186", "--json", f"-I{bench.data}", *sets,
                         *options, runs=1).json()
    return int(report["results"][0]["clocks"])


def write_sources(bench: Bench, listing: str, routine: str, pixels: Sequence[int] = (0,)) -> None:
    fields = {"path": bench.data / f"articles/listings/{listing}.asm", "routine": routine,
              "side": SIDE, "pixels": ", ".join(map(str, pixels))}
    (bench.work / "theirs.asm").write_text(LISTING.format(**fields))
    (bench.work / "ours.asm").write_text(ROUTINE.format(**fields))


def tile_pixels(path: Path) -> list[int]:
    """Colours cost nothing, so only the holes are kept."""
    return [int(alpha > 0) for alpha in Image.open(path).convert("RGBA").getchannel("A").getdata()]


def sprite_share(bench: Bench, listing: str, routine: str, tile: Path) -> float:
    """At an odd x, where our word moves lose the most."""
    write_sources(bench, listing, routine, tile_pixels(tile))
    data = "spans" if routine == "blit_spans" else "image"
    ours = clocks(bench, f"ours.asm:{routine}", (BUFFER, "di=101", "bx=100", f"si={data}"),
                  "--setup=ours.asm:convert")
    return ours / clocks(bench, "theirs.asm:theirs", ("SX=101", "bx=pixels"))


def shares(bench: Bench) -> Iterator[tuple[str, float, float]]:
    """For each job: its name, our share of the listing's clocks, and the most that is allowed."""
    for job in JOBS:
        write_sources(bench, job.listing, job.routine)
        variables = [setting for setting in job.settings if setting[0].isupper()]
        registers = [setting for setting in job.settings if setting[0].islower()]
        share = (clocks(bench, f"ours.asm:{job.routine}", registers)
                 / clocks(bench, "theirs.asm:theirs", variables))
        yield f"{job.routine} / {job.listing}", share, job.most
    tiles = sorted((bench.data / "sprites").glob("*.png"))
    for routine, listing, chosen, most in (("blit_copy", "draw_sprite", tiles[:1], 1),
                                           ("blit_tested", "draw_transparent_sprite", tiles[:3], 1),
                                           ("blit_spans", "draw_transparent_sprite", tiles, 0.25)):
        worst = max(sprite_share(bench, listing, routine, tile) for tile in chosen)
        yield f"{routine} / {listing}, worst", worst, most


def many_tests(bench: Bench, count: int) -> Path:
    path = bench.work / f"tests{count}.asm"
    path.write_text('%include "emu13.inc"\n' + "".join(
        f'TEST "adds {n}"\nmov ax, {n}\nadd ax, 3\nASSERT_EQ ax, {n + 3}\nASSERT_CLEAR cf\n'
        for n in range(count)))
    return path


def run(bench: Bench) -> None:
    bench.report_cost("1 guest test", bench.emu13("test", many_tests(bench, 1)))
    bench.report_cost("1,000 guest tests", bench.emu13("test", many_tests(bench, 1000)),
                      most_ms=1000)
    bench.report_cost("5,000 guest tests", bench.emu13("test", many_tests(bench, 5000)))
    if not (bench.data / "articles/listings").is_dir():
        bench.skip("the listings; set EMU13_DATA to the reference material")
        return
    for name, share, most in shares(bench):
        bench.report(name, share, "of clocks", at_most=most)
