"""FASM source: its bytes, lines, names and errors, and the files that it may read."""

import subprocess

import pytest

EXIT = "mov ah, 4Ch\nint 21h\n"

GAME = """format MZ
entry main:start
include 'INC\\Macros.inc'
segment main
start:  mov ax, vars
        mov ds, ax
        call extra:bump
        twice
.done:  mov al, [count]
        mov ah, 4Ch
        int 21h
segment extra
bump:   add [count], STEP
        retf
segment vars
count   db 1
table   rw 10
segment spare
buffer  rb 100
STEP = 4
"""
MACROS = """macro once {
        local skip
        jmp skip
skip:   inc [count]
}
macro twice {
        rept 2 \\{ once \\}
}
"""


@pytest.fixture(autouse=True)
def fasm(tool):
    return tool("fasm")


@pytest.fixture
def game(write):
    write("inc/MACROS.INC", b"\xef\xbb\xbf" + MACROS.replace("\n", "\r\n").encode() + b"\x1ajunk")
    return write("game.asm", GAME).name


def debug(emu13, program, *commands):
    return emu13("debug", program, input="".join(f"{each}\n" for each in commands)).stdout


def test_an_exe_runs_with_includes_in_any_case(emu13, game):
    assert not emu13("run", "--headless", game, status=7).stderr
    assert not emu13.json("check", game)["findings"]


def test_lines_and_names_reach_through_segments_and_macros(emu13, game):
    text = debug(emu13, game, "break bump", "break macros.inc:4", "continue", "print count",
                 "backtrace", "continue", "print count", "continue", "print count", "print STEP",
                 "print &buffer", "print &table")
    assert "bump at game.asm:13 (01A4:0000)" in text and "game.asm:7" in text
    counts = [line.split()[2] for line in text.splitlines() if "count = " in line]
    assert counts == ["0x01", "0x05", "0x06"]
    assert "STEP = " in text and "01A5:0001" in text and "01A7:0000" in text


@pytest.mark.parametrize("opening", ["format binary as 'com'\norg 100h", "use16\n@@:\n@@:", ""])
def test_a_flat_program_is_a_com(emu13, write, opening):
    write("a.asm", f"{opening}\nmov al, [code]\n{EXIT}SEVEN = 7\ncode db SEVEN\n")
    emu13("run", "--headless", "a.asm", status=7)


def test_source_without_signs_is_fasms_if_only_fasm_takes_it(emu13, write):
    write("a.asm", f"org 100h\nmov [code], 7\nmov al, [code]\n{EXIT}code db 0\n")
    assert "a.asm:2: NASM refuses this" in emu13("run", "--headless", "a.asm", status=7).stderr
    emu13.refuses("run", "--headless", "a.asm", "--assembler", "nasm")


@pytest.mark.parametrize("text, first, other", [
    ("mov [v], 5\ncall drwa", "a.asm:3: undefined symbol 'drwa'", "NASM says a.asm:2"),
    ("mov ax, 1 << 2\nmov ax, bl", "a.asm:3: ", "FASM says a.asm:2"),
    ("nop\nmov ax, bl", "a.asm:3: invalid combination", None),
])
def test_both_are_heard_if_they_blame_different_lines(emu13, write, text, first, other):
    write("a.asm", f"org 100h\n{text}\nv db 0\n")
    said = emu13.refuses("build", "a.asm")
    assert said.startswith(f"emu13: {first}")
    assert other in said if other else "FASM" not in said


def test_a_comment_that_the_two_read_differently_is_named(emu13, write):
    write("a.asm", f"org 100h\nmov al, 1 ;\\\nmov al, 7 ;/\n{EXIT}")
    assert "a.asm:2: NASM takes" in emu13("run", "--headless", "a.asm", status=1).stderr
    emu13("run", "--headless", "a.asm", "--assembler", "fasm", status=7)


def test_a_name_means_the_file_beside_the_one_that_uses_it(emu13, write):
    for folder, number in (("x", 1), ("y", 2)):
        write(f"{folder}/in/a.inc", "include '../b.inc'")
        write(f"{folder}/b.inc", f"add al, {number}")
    write("a.asm", f"format binary\ninclude 'x/in/a.inc'\ninclude 'y/in/a.inc'\n{EXIT}")
    emu13("run", "--headless", "a.asm", status=3)


def test_a_boot_image_has_lines_in_its_second_stage(emu13, write):
    write("a.asm", "format binary as 'img'\norg 7C00h\nmov ax, 0201h\nmov cx, 2\nmov bx, 8000h\n"
                   "int 13h\njmp second\ndb 510-($-$$) dup 0, 55h, 0AAh\norg 8000h\n"
                   f"second: mov al, 7\n{EXIT}")
    emu13("run", "--headless", "a.asm", status=7)
    assert "second at a.asm:10 (0000:8000)" in debug(emu13, "a.asm", "break second", "continue")


def test_defines_and_folders(emu13, write, tmp_path):
    write("library/deep/seven.bin", b"\x07")
    write("library/deep/b.inc",
          "macro embed name { file name#'.BIN' }\nfile '..\\deep\\seven.bin'")
    write("p/q/a.asm", f"format binary\nmov al, [code]\nadd al, MORE + FLAG\n{EXIT}"
                       "code: include '%LIBRARY%\\deep\\b.inc'\nembed 'deep/seven'\n"
                       "if 0\nfile 'absent'\nend if\n")
    emu13("run", "--headless", "a.asm", "-I", tmp_path / "library", "-DMORE=2", "-DFLAG", status=10,
          cwd=tmp_path / "p/q")


@pytest.mark.parametrize("text, words", [
    ("nop\nmov ax, absent", "a.asm:3: undefined symbol 'absent'"),
    ("include 'b.inc'", "b.inc:2: illegal instruction"),
    ("macro m {\nmov ax, bl\n}\nm", "a.asm:5: operand sizes do not match"),
    ("include 'c.inc'", "a.asm:2: cannot find 'c.inc'"),
    ("nop\nfile 'c.bin'", "a.asm:3: cannot find 'c.bin'"),
    ("display 'error: none', 10\nerr", "a.asm:3: error directive"),
    ("include 'a.asm'", "runs away"),
    ("db 1000000000 dup 1", "MiB of memory"),
    ("", "no bytes"),
])
def test_an_error_has_its_place(emu13, write, text, words):
    write("b.inc", "nop\nnonsense ax\n")
    write("a.asm", f"format binary\n{text}\n")
    assert words in emu13.refuses("run", "--headless", "a.asm")


def test_other_formats_are_refused(emu13, write):
    write("a.asm", "format ELF executable\nnop\n")
    assert "a.asm:1: this format is not for DOS" in emu13.refuses("run", "--headless", "a.asm")


def test_a_missing_fasm_is_named(emu13, game, tmp_path):
    assert "apt install fasm" in emu13.refuses("run", game, env={"PATH": str(tmp_path)})


@pytest.mark.parametrize("way", ["{top}/private.inc", "../../private.inc", "link.inc",
                                 "%NONE%{top}/private.inc", "../" * 40 + "{top}/private.inc"])
@pytest.mark.parametrize("text", [
    "include '{}'", "file '{}'", "file 'a.asm':0,1,'{}'",
    "macro m a,b {{ a#b ''#'{}' }}\nm inc,lude", "macro m a,b {{ a#b ''#'{}' }}\nm fi,le",
    "macro m {{}} include '{}'", "macro m {{}} file '{}'",
    "virtual\nfile '{}'\nload x dword from $$\nend virtual\ndisplay x and 255\ndd x",
    "macro m a {{ file '{}' }}\nfix1 fix include\ninclude fix m\nfix1 'b.inc'",
])
def test_source_reads_only_its_project(emu13, write, tmp_path, way, text):
    write("private.inc", "db 'hush'\nhush\n")
    write("p/q/b.inc", "nop")
    write("p/q/a.asm", f"format binary\n{EXIT}{text.format(way.format(top=tmp_path))}\n")
    (tmp_path / "p/q/link.inc").symlink_to(tmp_path / "private.inc")
    line = emu13.refuses("run", "--headless", "a.asm", cwd=tmp_path / "p/q")
    assert "hush" not in line and ("outside the project" in line or "hides" in line)


def test_source_sees_no_environment(emu13, write, tmp_path):
    write("p/b.inc", "nop")
    write("a.asm", "format binary\ninclude '%FOLDER%/b.inc'\n")
    assert "cannot find" in emu13.refuses("run", "a.asm", env={"FOLDER": "p", "INCLUDE": "p"})


def test_it_builds_what_fasm_builds(emu13, fasm, write, tmp_path):
    write("m.inc", MACROS)
    write("a.asm", GAME.replace("INC\\Macros", "m"))
    subprocess.run([fasm, "a.asm", "b.exe"], cwd=tmp_path, check=True)
    emu13("build", "a.asm", "-o", "a.exe")
    assert (tmp_path / "a.exe").read_bytes() == (tmp_path / "b.exe").read_bytes()


def test_time_takes_a_fragment_and_creates_its_variables(emu13, write):
    write("a.asm", "format binary\nmov al, [size]\nadd ax, [X]\nsize db 0\nroom rb 8\n")
    result = emu13.json("time", "a.asm", "--set", "X=5", "--set", "size=2")["results"][0]
    assert (result["registers"]["ax"], result["instructions"]) == (7, 2)
