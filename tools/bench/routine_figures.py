#!/usr/bin/python3
"""Measures the figures in the tables of docs/routines.md again, and writes them into the page.

A column of figures is headed by a machine, as in "xt" or "8086, buffer". A row's first cell names a
case of docs/examples/routine_clocks.asm.
"""

import functools
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "docs/routines.md"
EMU13 = os.environ.get("EMU13_BIN", str(ROOT / "build/emu13"))
COLUMN = re.compile(r"(8086|xt|386)(, buffer)?")

# In roms/demos/flicker.asm, once it has started.
FLICKER_FRAMES = range(50, 90)
BOX_COLOR = (255, 255, 85)
BOX_SIDE = 40
HALVES = {"drawn on the screen": (0, 0, 160, 200), "double buffered": (160, 0, 320, 200)}


def emu13(*arguments: str | Path) -> str:
    return subprocess.run([EMU13, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


@functools.cache
def clocks(machine: str, buffer: bool) -> dict[str, int]:
    defines = ["-DBUFFER"] * buffer + ["-DWITH_386"] * (machine == "386")
    report = json.loads(emu13("test", ROOT / "docs/examples/routine_clocks.asm", "--json",
                              "--machine", machine, *defines))
    return {test["name"]: test["clocks"] for test in report["files"][0]["tests"]}


@functools.cache
def broken_frames(machine: str) -> dict[str, int]:
    """How many frames lack a row's worth of the box, in each half of the flicker demo."""
    counts = dict.fromkeys(HALVES, 0)
    with tempfile.TemporaryDirectory() as folder:
        program, shot = Path(folder, "flicker.com"), Path(folder, "frame.png")
        subprocess.run(["nasm", "-I", ROOT / "roms/lib", "-I", ROOT / "roms/demos", "-o", program,
                        ROOT / "roms/demos/flicker.asm"], check=True)
        for frame in FLICKER_FRAMES:
            emu13("run", program, "--headless", "--machine", machine, "--frames", str(frame),
                  "--screenshot", shot)
            picture = Image.open(shot).convert("RGB")
            for name, half in HALVES.items():
                shown = list(picture.crop(half).getdata()).count(BOX_COLOR)
                counts[name] += shown <= BOX_SIDE * (BOX_SIDE - 1)
    return counts


def figure(case: str, heading: str, old: str) -> str:
    column = COLUMN.fullmatch(heading)
    if not column or old == "-":
        return old
    figures = broken_frames(column[1]) if case in HALVES else clocks(column[1], bool(column[2]))
    return f"{figures[case]:,}"


def renewed(page: str) -> str:
    lines = []
    headings: list[str] = []
    for line in page.splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        if not line.startswith("|"):
            headings = []
        elif not headings:
            headings = cells
        elif not line.startswith("|-"):
            case = cells[0].strip("`")
            line = "| " + " | ".join(map(figure, [case] * len(cells), headings, cells)) + " |"
        lines.append(line)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(renewed(PAGE.read_text()))
