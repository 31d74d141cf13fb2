"""DOS's files and standard handles, as the command line sets them up."""

import random
import subprocess
import time

import pytest

COPY = """
        org 100h
again:  mov ah, 3Fh
        xor bx, bx
        mov cx, 1000
        mov dx, buffer
        int 21h
        xchg ax, cx
        jcxz done
        mov ah, 40h
        inc bx
        int 21h
        jmp again
done:   ret
buffer:
"""


@pytest.fixture
def score(write, root):
    return write("my game/score.asm", (root / "docs/examples/score.asm").read_text())


def test_writes_go_to_a_named_overlay_and_last(emu13, score, tmp_path):
    score.parent.chmod(0o555)
    env = {"XDG_DATA_HOME": str(tmp_path / "data")}
    runs = [emu13("run", score, "--headless", env=env) for _ in range(2)]
    assert [done.stdout for done in runs] == ["Run 1\n", "Run 2\n"]
    assert list(score.parent.iterdir()) == [score]
    [saved] = (tmp_path / "data").rglob("SCORE.DAT")
    [line] = runs[1].stderr.splitlines()
    assert str(saved.parent) in line


def test_two_folders_of_one_name_have_their_own_overlays(emu13, score, write, tmp_path):
    twin = write("other/my game/score.asm", score.read_text())
    for program in (score, twin):
        done = emu13("run", program, "--headless", env={"XDG_DATA_HOME": str(tmp_path / "data")})
        assert done.stdout == "Run 1\n"


def test_write_through_keeps_the_file_s_own_spelling(emu13, score, write):
    saved = write("my game/Score.dat", "12")
    assert not emu13("run", score, "--headless", "--write-through").stderr
    assert saved.read_text() == "123"


@pytest.mark.parametrize("overlay", ["taken", "taken/below"])
def test_an_overlay_that_cannot_be_written_is_refused_first(emu13, score, write, overlay):
    write("taken", "a file")
    assert "taken is no folder" in emu13.refuses("run", score, "--headless", "--overlay", overlay)


def test_a_filter_passes_every_byte(emu13, write):
    data = random.Random(1).randbytes(3000).replace(b"\a", b"")
    done = emu13("run", write("copy.asm", COPY), "--headless", input=data, text=False)
    assert done.stdout == data


def test_a_slow_pipe_changes_no_clock(emu13, write, tmp_path):
    program = write("copy.asm", COPY)
    emu13("run", program, "--headless", "--report", "quick.json", input="one two")
    process = emu13.start("run", program, "--headless", "--report", "slow.json",
                          stdin=subprocess.PIPE)
    process.stdin.write("one ")
    process.stdin.flush()
    time.sleep(0.3)
    assert process.communicate("two")[0] == "one two"
    assert (tmp_path / "slow.json").read_text() == (tmp_path / "quick.json").read_text()
