"""The debugger stops at the mistakes that `check` names."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from test_debug import clock_of, debug, line_of
from test_debug_gdb import gdb, serve
from test_debug_window import window
from test_run_window import eventually

MISTAKES = sorted((Path(__file__).parent / "mistakes").glob("*.asm"))
DIVIDE = "org 100h\nmov dx, 10\nmov bx, 10\ndiv bx\nret\n"
PALETTE = "org 100h\nmov dx, 3C9h\nmov al, 99\nout dx, al\nnop\nout dx, al\nnop\nret\n"
UNWRITTEN = ("org 100h\nnop\nnop\ncmp byte [score], 0\nje .done\n.done: ret\n"
             "section .bss\nscore: resb 1\n")
FILL = "org 100h\nmov cx, 1000h\nmov di, 100h\nrep stosb\nret\n"
HOT = """org 100h
        mov bp, 200
outer:  mov cx, 60000
inner:  call work
        loop inner
        dec bp
        jnz outer
        div cx
work:   add ax, [seed]
        ret
seed:   dw 1
"""


def kinds(said):
    return re.findall(r"\[(\w+)\]$", said, re.M)


@pytest.mark.parametrize("path", MISTAKES, ids=lambda path: path.stem)
def test_it_stops_once_where_check_says(emu13, debug, path):
    keys = re.search(r"--keys '.*'", path.read_text())
    options = ["--seconds", 3, *shlex.split(keys[0] if keys else "")]
    found = emu13.json("check", path, *options, status=1)["findings"]
    said = debug(path, "continue; " * len(found) + "continue; run; check", *options)
    stops = {(kinds(stop)[0], clock_of(stop)) for stop in said[:-3]}
    assert stops == {(finding["kind"], finding["clock"]) for finding in found}
    assert not kinds(said[-3] + said[-2])
    assert kinds(said[-1]) == [finding["kind"] for finding in found]


def test_each_of_two_in_a_row_stops_any_motion(debug, write):
    program = write("a.asm", PALETTE)
    said = debug(program, "step 9; step; rs; step 9; rc; continue")
    assert [(kinds(stop), line_of(stop)) for stop in said[:4]] == [
        (["palette_range"], 4), ([], 5), ([], 4), (["palette_range"], 6)]
    assert "exited" in said[5]


@pytest.mark.parametrize("text, cure", [
    (DIVIDE, "dx = 0"), (UNWRITTEN, "score = 0"), (FILL, "es = 0x5000")])
def test_an_edit_mends_a_mistake_or_does_not(debug, write, text, cure):
    program = write("a.asm", text)
    stop, _, end, _, _, again, listed = debug(
        program, f"continue; set {cure}; continue; rs; set si = 1; run; check")
    assert len(kinds(stop)) == 1 and line_of(stop) == 4
    assert "exited with code 0" in end and not kinds(end + again + listed)
    _, _, on, listed = debug(program, "continue; set si = 1; continue; check", "--seconds", 1)
    assert not kinds(on) and kinds(listed) == kinds(stop)


def test_an_earlier_edit_loses_no_mistake(debug, write):
    program = write("a.asm", UNWRITTEN)
    for script in ["step; set si = 1; continue", "step 2; rs; set si = 1; continue",
                   "continue; start; set si = 1; continue"]:
        assert kinds(debug(program, script)[-1]) == ["unwritten_memory"]
    assert "exited" in debug(program, "step; set score = 0; continue")[-1]


def test_a_picture_of_unwritten_memory_is_only_listed(debug, root):
    end, listed = debug(root / "docs/examples/stray_pixel.asm", "continue; check")
    assert "waiting for a key" in end and not kinds(end) and kinds(listed) == ["unwritten_memory"]


def test_off_on_and_goto(debug, write):
    program = write("a.asm", PALETTE)
    _, end, off, _, listed = debug(program, "check off; continue; check; check on; info mistakes")
    assert "exited" in end and "are off" in off and len(kinds(listed)) == 2
    assert line_of(debug(program, "check off; step 4; check on; continue")[-1]) == 6
    assert line_of(debug(program, "check off; continue; start; check on; continue")[-1]) == 4
    passed, again = debug(program, "goto 100000; run")
    assert passed.count("Passed a mistake") == 2 and not kinds(again)
    assert "on, off" in debug(program, "check maybe")[0]


def test_gdb_is_told_even_over_a_breakpoint(serve, gdb, write):
    _, port = serve(write("a.asm", DIVIDE))
    said = gdb(port, "break *0x1a26", "continue", "continue", "monitor check", "print $pc",
               "set $edx = 0", "delete", "continue")
    assert re.search(r"Mistake: \S*a.asm:4: divide error.*SIGSEGV.*Clock .*0x1a26.*exited normally",
                     said, re.S), said


def test_the_window_names_it(window, write):
    shown = window("debug", write("a.asm", DIVIDE), "-x", "continue", stdin=subprocess.PIPE)
    shown.await_title("divide error")


@pytest.mark.release
def test_they_give_way_to_the_pace_but_explain_the_end(window, write, tmp_path):
    window("debug", write("a.asm", HOT), "--machine", 686, "--speed", 64, "-x", "continue",
           "-x", "quit")
    eventually(lambda: re.search(r"cannot keep up.*a.asm:8: divide error",
                                 (tmp_path / "said").read_text(), re.S))
