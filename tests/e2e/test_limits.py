"""Inputs and programs that pass a limit, with little memory and time to do it in."""

import os
import resource

import pytest
from PIL import Image

pytestmark = pytest.mark.release  # ASan reserves more address space than the cap

WRITE_FOR_EVER = """
        mov ah, 3Ch
        xor cx, cx
        mov dx, name
        int 21h
        xchg ax, bx
again:  mov ax, 4201h
        mov cx, 100
        xor dx, dx
        int 21h
        mov ah, 40h
        int 21h
        cmp ax, cx
        je again
        ret
name:   db "big", 0
"""

MAKE_FOR_EVER = """
again:  mov ah, 39h
        mov dx, name
        int 21h
        jc done
        mov bx, name
carry:  inc byte [bx]
        cmp byte [bx], 'Z'
        jbe again
        mov byte [bx], 'A'
        inc bx
        jmp carry
done:   ret
name:   db "AAAA", 0
"""

OPEN_FOR_EVER = """
        mov ah, 4Ah
        mov bx, 1000h
        int 21h
        mov ah, 67h
        mov bx, 0FFFFh
        int 21h
        mov bl, 0
again:  mov ax, 3D00h
        mov dx, name
        int 21h
        inc bx
        jnc again
        mov ax, 4C00h - 1
        mov bh, 0
        add ax, bx
        int 21h
name:   db "a.asm", 0
"""

RENAME = """
        mov ah, 56h
        mov dx, old
        mov di, new
        int 21h
        ret
old:    db "sub", 0
new:    db "moved", 0
"""


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))


@pytest.fixture
def run(emu13, write):
    return lambda source, **how: emu13("run", write("c/a.asm", source), "--headless", "--overlay",
                                       "saved", preexec_fn=cap, **how)


@pytest.mark.parametrize("name, size, limit", [
    ("a.com", 65281, "65280"), ("a.exe", (2880 << 10) + 1, "2,949,120"),
    ("a.asm", (16 << 20) + 1, "16,777,216"), ("a.asm", 3 << 30, "16,777,216")])
def test_a_large_file_is_refused(emu13, write, name, size, limit):
    os.truncate(write(name, "nop"), size)
    line = emu13.refuses("run", name, "--headless", preexec_fn=cap)
    assert "too large" in line and limit in line


def test_a_macro_that_runs_away_is_refused(emu13, write):
    write("a.asm", "%rep 1000000\n%rep 1000000\nnop\n%endrep\n%endrep\n")
    assert "2,000,000 lines" in emu13.refuses("time", "a.asm", preexec_fn=cap)


def test_a_large_picture_is_refused(emu13, write, tmp_path):
    Image.new("1", (4097, 1)).save(tmp_path / "wide.png")
    write("a.asm", '%include "emu13.inc"\nTEST "wide"\nASSERT_FRAME "wide.png"\n')
    done = emu13("test", "a.asm", status=None, preexec_fn=cap)
    assert done.returncode in (1, 2) and "4096 pixels a side" in done.stdout + done.stderr


def test_a_file_stops_growing(run, tmp_path):
    assert "64 MiB to a file" in run(WRITE_FOR_EVER).stderr
    assert 60 << 20 < (tmp_path / "saved/BIG").stat().st_size <= 64 << 20


def test_new_names_run_out(run, tmp_path):
    assert "10000 files" in run(MAKE_FOR_EVER).stderr
    assert len(list((tmp_path / "saved").iterdir())) == 10000


def test_open_files_run_out_and_take_no_descriptors(run):
    standard = 5
    run(OPEN_FOR_EVER, status=64 - standard)


def test_renaming_a_folder_with_links_in_a_circle_ends(run, write, tmp_path):
    kept = write("c/sub/kept", "mine")
    for name in "ab":
        (kept.parent / name).symlink_to(".")
    run(RENAME)
    assert kept.read_text() == "mine"
    assert [path.name for path in (tmp_path / "saved/MOVED").iterdir()] == ["kept"]
