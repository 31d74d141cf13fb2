"""--coverage. In these programs "; 3" says that a line runs 3 times, and "; 3 2 1" that it also
jumps twice and goes on once. A line with no such comment must be no line of the tracefile."""

import re
import subprocess

import pytest

import tracefile

SIGN = """\
sign:   test ax, ax     ; 3
        js .minus       ; 3 1 2
        jz .zero        ; 2 0 2
        mov ax, 1       ; 2
.zero:  ret             ; 2
.minus: mov ax, -1      ; 1
        ret             ; 1
unused: jcxz unused     ; 0 - -
        ret             ; 0
table:  dw 1, 2
"""
TEST_OF_SIGN = """\
%include "emu13.inc"
TEST "a"
        mov ax, {0}     ; 1
        call sign       ; 1
        ASSERT_EQ ax, {0}
        {2}
END_TEST
%include "{1}"
"""
PROGRAMS = {
    "macros": """\
%macro CLAMP 1
        cmp %1, 9       ; 2
        jbe %%low       ; 2 2 0
        mov %1, 9       ; 0
%%low:
%endmacro
%macro BOTH 0
        CLAMP ax
        inc bx          ; 1
%endmacro
%macro NEVER 0
        hlt
%endmacro
        xor ax, ax      ; 1
        CLAMP ax        ; 1
        BOTH            ; 1
%rep 3
        inc ax          ; 3
        jz $ + 2        ; 3 0 3
%endrep
%if 0
        nop
%endif
        times 5 nop     ; 1
        ret             ; 1
        align 16
        db 90h
section .bss
        resb 5
""",
    "prefixes and far jumps": """\
        cpu 8086
        mov cx, 3       ; 1
        mov di, 8000h   ; 1
        rep             ; 1
        stosb           ; 1
        db 3Eh
        jcxz .on        ; 1 1 0
.on:    db 0B8h
        xor ax, ax      ; 0
        cmp ax, ax      ; 1
        jz .far         ; 1 1 0
        times 200 db 0
.far:   ret             ; 1
""",
    "interrupted and waiting": """\
        sti             ; 1
        mov ax, 8000h   ; 1
        mov es, ax      ; 1
        mov dx, 20      ; 1
.more:  mov cx, 60000   ; 20
        rep stosb       ; 20
        mov cx, 9000    ; 20
        loop $          ; 180000 179980 20
        hlt             ; 20
        dec dx          ; 20
        jnz .more       ; 20 19 1
        ret             ; 1
""",
    "the library": """\
%include "lib13.inc"
USE random
        call random     ; 1
        lib13_address   ; 1
        ret             ; 1
""",
}


def assert_as_commented(record, text):
    said = {number: [None if word == "-" else int(word) for word in match[1].split()]
            for number, line in enumerate(text.splitlines(), 1)
            if (match := re.search(r"; ([-\d ]+)$", line))}
    assert record.lines == {number: counts[0] for number, counts in said.items()}
    assert record.branches == {number: counts[1:] for number, counts in said.items() if counts[1:]}


@pytest.mark.parametrize("how", [[], ["--exact"], ["--machine", "386"]], ids=str)
@pytest.mark.parametrize("name", PROGRAMS)
def test_counts(emu13, write, name, how):
    path = write("a.asm", PROGRAMS[name])
    assert emu13("check", path, "--coverage", "a.info", *how, status=None).returncode in (0, 1)
    records = tracefile.read(emu13.folder / "a.info")
    assert list(records) == [path]
    assert_as_commented(records[path], PROGRAMS[name])


@pytest.fixture
def suite(write):
    write("sign.inc", SIGN)
    write("plus.asm", TEST_OF_SIGN.format(1, "sign.inc", "ASSERT_PRESERVES sign, bx"))
    write("more/minus.asm", TEST_OF_SIGN.format(-1, "../sign.inc", ""))
    return ["test", "plus.asm", "more/minus.asm", "--coverage", "a.info"]


def test_files_add_up(emu13, suite):
    rows = [row.split() for row in emu13(*suite).stdout.splitlines()]
    assert ["sign.inc", "7/9", "77%", "3/6", "50%", "1/2", "50%", "8-9"] in rows
    assert rows[-2] == ["total", "11/13", "84%", "3/6", "50%", "1/2", "50%"]
    records = tracefile.read(emu13.folder / "a.info")
    assert len(records) == 3
    assert_as_commented(records[emu13.folder / "sign.inc"], SIGN)
    assert_as_commented(records[emu13.folder / "plus.asm"], TEST_OF_SIGN)
    assert records[emu13.folder / "sign.inc"].routines == {"sign": 3, "unused": 0}
    assert records[emu13.folder / "plus.asm"].routines == {}
    summary = emu13.json(*suite)["coverage"]
    assert summary["lines"] == {"hit": 11, "found": 13}
    assert summary["files"][2] == {
        "file": "sign.inc", "lines": {"hit": 7, "found": 9}, "branches": {"hit": 3, "found": 6},
        "routines": {"hit": 1, "found": 2}}


def test_genhtml_takes_it_in_another_folder(emu13, suite, tool):
    emu13(*suite)
    done = subprocess.run([tool("genhtml"), "--branch-coverage", "../a.info", "-o", "pages"],
                          cwd=emu13.folder / "more", capture_output=True, text=True, check=True)
    assert not done.stderr
    for figure in ("11 of 13 lines", "1 of 2 functions", "3 of 6 branches"):
        assert figure in done.stdout


def test_a_start_over_and_a_failure_count_once(emu13, write):
    text = """\
%include "emu13.inc"
TEST "fails"
        inc ax          ; 1
        ASSERT_EQ ax, 0
        inc ax          ; 0
TEST "later"
        inc ax          ; 1
        inc eax         ; 1
        ASSERT_EQ eax, 2
"""
    path = write("a.asm", text)
    assert "starting over" in emu13("test", path, "--coverage", "a.info", status=1).stderr
    assert_as_commented(tracefile.read(emu13.folder / "a.info")[path], text)


def test_a_loop_at_a_routines_top_does_not_enter_it(emu13, write):
    path = write("a.asm", "mov cx, 5\ncall spin\nret\nspin: dec cx\njnz spin\nret\n")
    report = emu13.json("check", path, "--coverage", "a.info")
    assert report["coverage"]["routines"] == {"hit": 1, "found": 1}
    assert tracefile.read(emu13.folder / "a.info")[path].routines == {"spin": 1}


def test_a_binary_needs_its_listing(emu13, write):
    text = "org 100h\nret ; 1\nret ; 0\n"
    path = write("a.asm", text)
    subprocess.run(["nasm", path, "-o", "a.com", "-l", "kept"], cwd=emu13.folder, check=True)
    assert "needs the lines of a.com" in emu13.refuses("check", "a.com", "--coverage", "a.info")
    assert not (emu13.folder / "a.info").exists()
    (emu13.folder / "kept").rename(emu13.folder / "a.lst")
    emu13("check", "a.com", "--coverage", "a.info")
    assert_as_commented(tracefile.read(emu13.folder / "a.info")[path], text)


def test_stdout_takes_one_result(emu13, suite):
    assert "both go to stdout" in emu13.refuses(*suite[:-1], "-", "--json")
