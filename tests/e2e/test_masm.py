"""MASM and TASM source: its lines, names and errors, and the files that its assembler gets.

Debian has none of these assemblers. So masm/ holds the object and listing that TASM 4.1, MASM 5.1,
ML 6.0 and JWasm 2.21 made of masm/game.asm, and stand-ins hand those back. The tests of the real
ones need jwasm on the PATH, or a DOS assembler in EMU13_MASM, and skip otherwise, in CI too.
"""

import base64
import os
import shutil
import subprocess
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "masm"
RECORDED = ["tasm", "masm", "ml", "jwasm"]
EMPTY = ".model small\n.code\nend\n"
EXIT = "mov ah, 4Ch\nint 21h\n"

# An .EXE that starts as a .COM does.
EXE = """
        org     100h - 20h
        dw      "MZ", (last - $$) % 512, (last - $$ + 511) / 512, 0, 2, 1000h, -1
        dw      -10h, -2, 0, 100h, -10h, 1Ch, 0, 0, 0
{}
last:
"""
SAVE = """
%macro save 2
        jmp     %%go
%%name: db      %1, 0
%%data: incbin  %2
%%go:   mov     ah, 3Ch
        xor     cx, cx
        mov     dx, %%name
        int     21h
        xchg    ax, bx
        mov     ah, 40h
        mov     cx, %%go - %%data
        mov     dx, %%data
        int     21h
%endmacro
"""
# Prints the file NAME, or that it cannot be located, and fails.
TYPE = """
        mov     ax, 3D00h
        mov     dx, name
        int     21h
        mov     dx, absent
        mov     cx, buffer - absent
        jc      print
        xchg    ax, bx
        mov     ah, 3Fh
        mov     dx, buffer
        mov     cx, 1000
        int     21h
        xchg    ax, cx
print:  mov     ah, 40h
        mov     bx, 1
        int     21h
        mov     ax, 4C01h
        int     21h
name:   db      NAME, 0
absent: db      "**Fatal** a.ASM(2) Can't locate file: ", NAME, 13, 10
buffer:
"""


@pytest.fixture(autouse=True)
def only_nasm_at_hand(emu13, tool, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/nasm").symlink_to(tool("nasm"))
    emu13.env["PATH"] = str(tmp_path / "bin")
    emu13.env.pop("EMU13_MASM", None)


@pytest.fixture
def dos_program(write, tool):
    def make(name, text):
        path = write(name, "")
        subprocess.run([tool("nasm"), write("stand-in.nas", EXE.format(text)), "-o", path],
                       check=True)
        return path
    return make


@pytest.fixture
def script(write):
    def make(text):
        path = write("bin/jwasm", f"#!/bin/sh\nPATH=/usr/bin:/bin\n{text}")
        path.chmod(0o755)
        return path
    return make


@pytest.fixture
def stand_in(dos_program, script):
    def make(name, folder="."):
        results = {f"EMU13$.{kind.upper()}": FILES / f"{name}.{kind}" for kind in ("obj", "lst")}
        if name == "jwasm":
            return script("".join(
                f"echo {base64.b64encode(path.read_bytes()).decode()} | base64 -d >'{result}'\n"
                for result, path in results.items()))
        saves = "".join(f'save "{result}", "{path}"\n' for result, path in results.items())
        return dos_program(f"{folder}/{name.upper()}.EXE", f"{SAVE}{saves}xor al, al\n{EXIT}")
    return make


@pytest.fixture
def failing(dos_program, script):
    """An assembler that says these words."""
    def make(name, words):
        if name == "jwasm":
            return script(f"cat >'EMU13$.ERR' <<'END'\n{words}\nEND\nexit 1\n")
        text = ",".join(map(str, words.encode()))
        return dos_program(f"{name.upper()}.EXE", "mov dx, words\nmov ah, 9\nint 21h\nmov al, 1\n"
                                                  f"{EXIT}words: db {text}, '$'")
    return make


@pytest.fixture
def game(tmp_path):
    shutil.copy(FILES / "game.asm", tmp_path)
    shutil.copytree(FILES / "Inc", tmp_path / "Inc")


def real(which):
    path = shutil.which("jwasm") if which == "real jwasm" else os.environ.get("EMU13_MASM")
    return os.path.abspath(path) if path else pytest.skip(
        "there is no jwasm on the PATH" if which == "real jwasm" else "EMU13_MASM is not set")


REAL = ["real jwasm", "real DOS assembler"]


@pytest.fixture(params=RECORDED + REAL)
def assembler(request, stand_in):
    chosen = real(request.param) if request.param in REAL else stand_in(request.param, "tools")
    return ["--assembler", chosen]


def test_each_instruction_has_its_line(emu13, game, assembler):
    rows = emu13("trace", "game.asm", *assembler, status=None).stdout.splitlines()[1:]
    assert [row.split()[2] for row in rows] == [
        *(f"game.asm:{line}" for line in (17, 18, 19, 19, 21, 21, 29, 31, 33, 35)),
        *(f"Finish.inc:{line}" for line in (2, 3, 4, 5, 4, 5, 4, 5, 6, 7, 8))]
    assert not emu13("run", "game.asm", "--headless", *assembler, status=42).stderr


def test_macros_keep_the_lines_of_their_bodies(emu13, game, assembler):
    lines = emu13.json("profile", "game.asm", *assembler)["macro_lines"]
    assert sorted((line["file"], line["line"]) for line in lines) == [
        ("Inc/macros.inc", 4), ("Inc/macros.inc", 8)]


def test_private_names_are_known_with_their_sizes(emu13, game, assembler):
    commands = "b more\nc\np total\np pairs\np STEP\np py\np buffer\np inline\n"
    said = emu13("debug", "game.asm", "--headless", *assembler, input=commands).stdout
    assert "Breakpoint 1, finish.more at Inc/Finish.inc:4" in said
    values = [line.split(" = ")[1].split()[0] for line in said.splitlines() if " = " in line]
    assert values == ["0x27", "0x0001", "0x7", "0x2", "0x00", "0x01"]


def test_check_finds_nothing_in_a_sound_program(emu13, game, assembler):
    assert emu13.json("check", "game.asm", *assembler)["findings"] == []


def test_assembler_is_found_beside_the_source_and_leaves_nothing(emu13, game, stand_in, tmp_path):
    stand_in("tasm").rename(tmp_path / "Tasm.exe")
    before = sorted(tmp_path.rglob("*"))
    emu13("run", "game.asm", "--headless", status=42)
    assert sorted(tmp_path.rglob("*")) == before


def test_assembler_is_found_by_variable_or_on_the_path(emu13, game, stand_in):
    emu13("run", "game.asm", "--headless", status=42,
          env={"EMU13_MASM": str(stand_in("masm", "tools"))})
    stand_in("jwasm")
    emu13("run", "game.asm", "--headless", status=42)


def test_second_assembler_is_not_taken_silently(emu13, game, stand_in, failing):
    failing("masm", "game.ASM(3): error A2010: Syntax error")
    stand_in("tasm")
    assert emu13("run", "game.asm", "--headless", status=42).stderr == (
        "emu13: game.asm:3: assembled with TASM.EXE, since MASM.EXE says: Syntax error\n")
    assert not emu13("run", "game.asm", "--headless", "--assembler", "tasm", status=42).stderr
    assert "game.asm:3: Syntax error" in emu13.refuses("run", "game.asm", "--assembler", "masm")


def test_without_an_assembler_it_says_how_to_get_one(emu13, write, stand_in):
    said = emu13.refuses("run", write("a.asm", EMPTY).name)
    assert all(word in said for word in ("TASM.EXE", "--assembler", "EMU13_MASM", "jwasm", "http"))
    stand_in("jwasm")
    ideal = write("b.asm", "IDEAL\nMODEL small\n" + 'include "x.inc"\n' * 5 + "CODESEG\nEND\n")
    assert "only TASM" in emu13.refuses("run", ideal.name)


@pytest.mark.parametrize("name, words", [
    ("tasm", "*Warning* game.ASM(2) Odd\r\n**Error** inc\\finish.inc(4) No good: X\r\n"),
    ("masm", "game.ASM(2): warning A4031: Odd\r\ninc\\finish.inc(4): error A2009: No good: X\r\n"),
    ("ml", " Assembling: game.ASM\r\ninc\\finish.inc(4): fatal error A1000: No good: X\r\n"),
    ("jwasm", "at/at/at/at/at/at/at/at/inc\\finish.inc(4) : Error A2209: No good: X\n"
              "  game.asm(36): Main line code")])
def test_errors_come_as_file_and_line(emu13, game, failing, name, words):
    failing(name, words)
    assert emu13.refuses("run", "game.asm") == "emu13: Inc/Finish.inc:4: No good: X\n"


def test_masm_4_is_run_without_the_switches_that_it_lacks(emu13, game, dos_program):
    dos_program("MASM.EXE", f"""
        mov     di, 81h
        mov     cl, [80h]
        xor     ch, ch
        mov     al, "Z"
        mov     dx, switch
        repne   scasb
        je      say
        mov     dx, errors
say:    mov     ah, 9
        int     21h
        mov     al, 2
        {EXIT}
switch: db      "Unable to open input file d.ASM$"
errors: db      "game.ASM(3) : error 9: One", 13, 10, "game.ASM(4) : error 9: Two$"
""")
    assert emu13.refuses("run", "game.asm") == "emu13: game.asm:3: One (and 1 more error)\n"


@pytest.mark.parametrize("what", ["procedures", "segments"])
def test_masm_names_what_is_left_open(emu13, game, failing, what):
    failing("masm", f"Open {what}: MAIN\r\n" * 2 + "\r\n  50050 Bytes symbol space free\r\n")
    assert emu13.refuses("run", "game.asm") == f"emu13: game.asm: Open {what}: MAIN\n"


def test_warning_that_only_our_switches_draw_is_not_shown(emu13, game, dos_program):
    words = "game.ASM(2): warning A4012: line number information for segment without class 'CODE'"
    saves = "".join(f'save "EMU13$.{kind}", "{FILES}/ml.{kind}"\n' for kind in ("obj", "lst"))
    dos_program("ML.EXE", f"{SAVE}{saves}mov dx, words\nmov ah, 9\nint 21h\nxor al, al\n{EXIT}"
                          f'words: db "{words}$"')
    assert not emu13("run", "game.asm", "--headless", status=42).stderr


@pytest.mark.parametrize("name", ["SUB\\LONG_NAME.INC", "sub/long_name.inc", "long_n~1.inc",
                                  "..\\game\\sub\\long_name.inc", "C:\\TASM\\SUB\\long_name.inc"])
@pytest.mark.parametrize("line", ["include {}", 'include "{}" ; why', "% include &name"])
def test_includes_are_found_as_dos_would(emu13, write, dos_program, name, line):
    for folder in ("game", "game/Sub"):
        write(f"{folder}/Long_Name.inc", "\n**Error** a.ASM(1) It was read")
    write("game/a.asm", f".model small\n{line.format(name)}\nend\n")
    dos_program("game/TASM.EXE", f"%define NAME '{name}'\n{TYPE}")
    assert emu13.refuses("run", "game/a.asm").startswith("emu13: game/a.asm:1: It was read")


def test_dos_assembler_gets_only_the_project(emu13, write, dos_program, tmp_path):
    write("private/notes.inc", "**Error** a.ASM(1) It was read\n")
    write("work/game/a.asm", ".model small\ninclude ..\\..\\private\\notes.inc\nend\n")
    dos_program("work/game/TASM.EXE", f"%define NAME '..\\..\\private\\notes.inc'\n{TYPE}")
    how = {"cwd": tmp_path / "work/game"}
    assert "a.asm:2: '..\\..\\private\\notes.inc' leads outside" in emu13.refuses(
        "run", "a.asm", **how)
    assert "It was read" in emu13.refuses("run", "a.asm", "-I", "../../private", **how)


def test_jwasm_can_neither_read_nor_write_outside_its_folder(emu13, write, script, tmp_path):
    notes = write("notes.txt", "private")
    script(f"echo \"Error A1: saw [$(cat {notes})]\" >'EMU13$.ERR'\necho x >{notes}\nexit 1")
    assert "saw []" in emu13.refuses("run", write("a.asm", EMPTY).name)
    assert notes.read_text() == "private"


@pytest.mark.parametrize("text, said", [
    ("again: mov ah, 2Ch\nint 21h\nhlt\njmp again", "limit of 20 emulated seconds"),
    ("mov ah, 0\nint 16h", "does not come to its end"),
    (f"xor al, al\n{EXIT}", "made no object")])
def test_dos_program_that_is_no_assembler_is_named(emu13, write, dos_program, text, said):
    dos_program("TASM.EXE", text)
    line = emu13.refuses("run", write("a.asm", EMPTY).name)
    assert "TASM.EXE" in line and said in line


@pytest.mark.parametrize("which", REAL)
def test_real_assembler_reports_errors_and_takes_defines(emu13, write, which):
    write("a.asm", f".model small\n.stack 64\n.code\ngo: mov al, VALUE\n{EXIT}end go\n")
    chosen = ["--headless", "--assembler", real(which)]
    assert emu13.refuses("run", "a.asm", *chosen).startswith("emu13: a.asm:4: ")
    emu13("run", "a.asm", "-D", "VALUE=9", *chosen, status=9)


@pytest.mark.parametrize("directive", ["include", "incbin"])
def test_real_jwasm_gets_only_the_project(emu13, write, tmp_path, directive):
    notes = write("private/notes.inc", "nop\n")
    write("work/game/a.asm", f".model small\n.code\nfile textequ <{notes}>\n"
                             f"% {directive} <&file>\nend\n")
    said = emu13.refuses("run", "a.asm", "--assembler", real("real jwasm"),
                         cwd=tmp_path / "work/game")
    assert "a.asm:4: " in said and "leads outside the project" in said


def test_the_assembler_may_be_named_by_its_folder(emu13, game, stand_in, write):
    write("kit/README", "")
    assert "has no TASM.EXE" in emu13.refuses("build", "game.asm", "--assembler", "kit")
    stand_in("tasm", "kit")
    emu13("build", "game.asm", "--assembler", "kit")
    assert "is a folder" in emu13.refuses("build", "game.asm", env={"EMU13_MASM": "./kit"})
    stand_in("masm", "kit")
    assert "both" in emu13.refuses("build", "game.asm", "--assembler", "kit/")
