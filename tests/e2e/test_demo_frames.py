"""Each demo's picture at a few frames, against checksums of pictures that were looked at.

Comparing the fast path with the exact one cannot find a fault that they share; this can. See
"Reference frames" in docs/development.md for how to renew the checksums.
"""

import json
import os
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
PINNED = HERE / "demo_frames.json"
DEMOS = sorted((HERE.parents[1] / "roms/demos").glob("*.asm"))
FIRST_CHOICE_OF_FRAMES = ("100", "301", "700")


@pytest.mark.parametrize("demo", DEMOS, ids=lambda path: path.stem)
def test_demo_shows_its_reference_frames(emu13, tmp_path, demo):
    renew_into = os.environ.get("EMU13_RENEW")
    folder = Path(renew_into or tmp_path).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    pinned = json.loads(PINNED.read_text())
    shown = {}
    for frame in pinned.get(demo.stem, FIRST_CHOICE_OF_FRAMES):
        report = emu13.json("run", demo, "--headless", "--frames", frame,
                            "--screenshot", folder / f"{demo.stem}-{frame}.png")
        shown[frame] = report["frame_crc32"]
    if renew_into:
        PINNED.write_text(json.dumps({**pinned, demo.stem: shown}, indent=2, sort_keys=True) + "\n")
    assert shown == pinned.get(demo.stem), f"look at {folder}/{demo.stem}-*.png"
