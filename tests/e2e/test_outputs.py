"""What an output may replace, and what may reach the terminal."""

import os
import pty
import re
import struct
import zlib

import pytest

PROGRAM = "mov ax,13h\nint 10h\njmp $\n"
TESTS = '%include "emu13.inc"\nTEST "t"\nASSERT_FRAME "{}"\nEND_TEST\n'
RUN = ["run", "--headless", "--frames", "2", "a.asm"]
PROFILE = ["profile", "--frames", "2", "a.asm"]


def png(color_type, *chunks):
    def chunk(name, data):
        return (struct.pack(">I", len(data)) + name + data
                + struct.pack(">I", zlib.crc32(name + data)))
    pixel = b"\0" + b"\xff" * {2: 3, 6: 4}[color_type]
    header = struct.pack(">2I5B", 1, 1, 8, color_type, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + b"".join(chunk(*more) for more in chunks) + chunk(b"IDAT", zlib.compress(pixel))
            + chunk(b"IEND", b""))


# The command, its output, and somebody's file in the same format.
OUTPUTS = {
    "screenshot": ([*RUN, "--screenshot"], "o.png", png(2)),
    "report": ([*RUN, "--report"], "o.json", '{"machine": "mine"}'),
    "gif": ([*RUN, "--record"], "o.gif", b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff;"),
    "wav": ([*RUN, "--record"], "o.wav", b"RIFF$\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0" + bytes(20)),
    "mp4": ([*RUN, "--record"], "o.mp4", b"\0\0\0\x14ftypisom\0\0\2\0isom"),
    "html": ([*PROFILE, "--html"], "o.html", "<!DOCTYPE html>\n<title>On emu13</title>"),
    "csv": ([*PROFILE, "--csv"], "o.csv", "file,line\n"),
    "callgrind": ([*PROFILE, "--callgrind"], "o", "# notes\n"),
    "vcd": (["trace", "a.asm", "--count", "2", "--vcd"], "o.vcd", "$version sigrok $end\n"),
    "junit": (["test", "t.asm", "--junit"], "o.xml", '<?xml version="1.0"?>\n<project/>'),
    "coverage": (["test", "t.asm", "--coverage"], "o.info", "This is o.info, made by makeinfo\n"),
    "sprite": (["sprite", "art.png", "-o"], "o.asm", "; my sprite\nret\n"),
}


@pytest.fixture(autouse=True)
def inputs(write):
    write("a.asm", PROGRAM)
    write("t.asm", '%include "emu13.inc"\nTEST "t"\nASSERT_EQ 1, 1\nEND_TEST\n')
    write("art.png", png(6, (b"sRGB", b"\0")))


@pytest.mark.parametrize("kind", OUTPUTS)
def test_an_output_replaces_only_its_own_kind(emu13, write, tool, kind):
    command, name, theirs = OUTPUTS[kind]
    if kind == "mp4":
        tool("ffmpeg")
    for contents in (theirs, PROGRAM):
        before = write(name, contents).read_bytes()
        assert "or remove that file first" in emu13.refuses(*command, name)
        assert (emu13.folder / name).read_bytes() == before
    path = write(name, "")
    emu13(*command, name)
    write(name, path.read_bytes() + b"stale")
    emu13(*command, name)
    assert path.stat().st_size and not path.read_bytes().endswith(b"stale")


def test_a_wildcard_after_junit_costs_no_test(emu13, write):
    first = write("first.asm", "; a test\n")
    assert "first.asm" in emu13.refuses("test", "--junit", "first.asm", "t.asm")
    assert first.read_text() == "; a test\n"


@pytest.mark.parametrize("line", ["incbin 'o.png'", "%define B incbin\nB 'O.PNG'", "incbin 'soft'",
                                  "incbin 'hard'"])
def test_an_output_spares_what_the_source_includes(emu13, write, tmp_path, line):
    emu13(*RUN, "--screenshot", "o.png")
    (tmp_path / "soft").symlink_to("o.png")
    os.link(tmp_path / "o.png", tmp_path / "hard")
    before = (tmp_path / "o.png").read_bytes()
    write("a.asm", f"ret\n{line}\n")
    assert "would overwrite the input" in emu13.refuses(*RUN, "--screenshot", "o.png")
    assert (tmp_path / "o.png").read_bytes() == before


def test_the_debugger_spares_art(emu13, tmp_path):
    done = emu13("debug", "--headless", "a.asm", input="screenshot art.png\n", status=None)
    assert "will not overwrite art.png" in done.stdout + done.stderr
    assert (tmp_path / "art.png").read_bytes() == png(6, (b"sRGB", b"\0"))


@pytest.mark.parametrize("name", ["art.png", "a.asm", "t.asm"])
def test_updating_frames_spares_other_files(emu13, write, tmp_path, name):
    write("t.asm", TESTS.format(name))
    before = (tmp_path / name).read_bytes()
    assert "overwrite" in emu13("test", "t.asm", "--update-frames", status=1).stdout
    assert (tmp_path / name).read_bytes() == before


def test_updating_frames_renews_one_that_the_first_release_wrote(emu13, write, root):
    write("old.png", (root / "docs/examples/tutorial/bounce.png").read_bytes())
    write("t.asm", TESTS.format("old.png"))
    emu13("test", "t.asm", status=1)
    emu13("test", "t.asm", "--update-frames")
    emu13("test", "t.asm")


def test_the_pictures_of_a_failure_spare_other_files(emu13, write, tmp_path):
    write("t.asm", TESTS.format("art.png"))
    emu13("test", "t.asm", "--pictures", "out", status=1)
    [left] = (tmp_path / "out").iterdir()
    left.write_bytes(png(2))
    assert "will not overwrite" in emu13("test", "t.asm", "--pictures", "out", status=1).stdout
    assert left.read_bytes() == png(2)


# ---- Control characters ----

STEERING = "\x1b]0;x\x07\x1b[2J\x9b1m\x7f\x08"
NAME = f"a{STEERING}.asm"
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
ESCAPED = "".join(f"\\u{ord(character):04x}" for character in STEERING)
LOUD = (f"%warning {STEERING}\nl\x9bx: mov cx,9 ; {STEERING}\n.a: mov ax, '\x1b\x7f'\n"
        f"loop .a\nret\n")


@pytest.mark.parametrize("command", [
    ["run", "--headless"], ["run", "--headless", "--json"], ["time"], ["time", "--json"],
    ["profile", "--annotate"], ["profile", "--json"], ["trace"], ["trace", "--json"],
    ["debug", "--headless"], ["test"], ["test", "--json"], ["conform"], ["sprite", "-o", "-"]])
def test_no_command_prints_control_characters(emu13, write, command):
    tests = f'%include "emu13.inc"\nTEST `{ESCAPED}`\nASSERT_FRAME `{ESCAPED}`\nEND_TEST\n'
    write(NAME, tests if command[0] == "test" else LOUD)
    done = emu13(*command, NAME, text=False, status=None, input=b"list\nstep\nbt\ndisassemble\n")
    printed = (done.stdout + done.stderr).decode()
    assert "[2J" in printed and not CONTROLS.search(printed)


def test_json_keeps_them_escaped(emu13, write):
    write(NAME, "nop\n")
    assert emu13.json("time", NAME)["results"][0]["lines"][0]["file"] == NAME


@pytest.mark.parametrize("option", ["--csv", "--callgrind"])
def test_a_file_sent_to_the_terminal_has_none(emu13, write, option):
    write(NAME, LOUD)
    ours, theirs = pty.openpty()
    emu13("profile", NAME, option, "-", stdout=theirs)
    printed = os.read(ours, 1 << 16).decode().replace("\r\n", "\n")
    os.close(ours)
    os.close(theirs)
    assert "[2J" in printed and not CONTROLS.search(printed)
