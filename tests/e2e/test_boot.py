"""Boot images: their geometry, what is written to them, and the lines of their later stages."""

import struct
import subprocess

import pytest

SIGNED = "times 510-($-$$) db 0\ndw 0AA55h\n"
EXIT = "mov ah, 4Ch\nint 21h\n"

# Exits with the first byte of the last sector that call 08h reports.
LAST_SECTOR = f"""org 7C00h
        jmp start
        times 62-($-$$) db 0
start:  mov ah, 8
        int 13h
        xor dl, dl
        push cs
        pop es
        mov bx, 9000h
        mov ax, 0201h
        int 13h
        mov al, [es:bx]
{EXIT}{SIGNED}"""

# Counts its runs in the first byte of sector SECTOR, past the code if that is the first.
COUNTER = f"""org 7C00h
        xor ax, ax
        mov es, ax
        mov bx, 9000h
        mov cx, SECTOR
        mov ax, 0201h
        int 13h
        inc byte [es:bx + 400]
        mov ax, 0301h
        int 13h
        mov al, [es:bx + 400]
%if SECTOR == 1
        mov al, [es:7C00h + 400]
        inc al
%endif
%ifdef LATER
        shl ax, 8
        shr ax, 8
%endif
{EXIT}{SIGNED}"""


@pytest.fixture
def image(write, tool, tmp_path):
    def make(text, size, *defines):
        write("disk/a.asm", text)
        subprocess.run([tool("nasm"), *defines, "-o", "a.bin", "disk/a.asm"], cwd=tmp_path,
                       check=True)
        return bytearray((tmp_path / "a.bin").read_bytes().ljust(size, b"\0"))
    return make


@pytest.mark.parametrize("kib", [160, 180, 320, 360, 720, 1200, 1440, 1680, 2880])
def test_the_size_gives_the_geometry(emu13, write, image, kib):
    disk = image(LAST_SECTOR, kib << 10)
    disk[-512] = 7
    emu13("run", "--headless", write("a.flp", disk), status=7)


def test_a_short_image_has_the_geometry_of_its_parameter_block(emu13, write, image):
    disk = image(LAST_SECTOR.replace("mov ah, 8", "mov ah, 8\nint 13h\nmov al, cl\n" + EXIT), 1024)
    emu13("run", "--headless", write("a.img", disk), status=18)
    struct.pack_into("<H3xHH", disk, 0x13, 720, 9, 2)
    emu13("run", "--headless", write("a.img", disk), status=9)


def test_an_image_larger_than_any_floppy_is_refused(emu13, write, image):
    assert "too large" in emu13.refuses("run", write("a.img", image(LAST_SECTOR, 2881 << 10)))


@pytest.mark.parametrize("sector", [1, 2, 18])
@pytest.mark.parametrize("name", ["a.asm", "a long name.img"])
def test_writes_stay_in_the_overlay(emu13, write, image, tmp_path, name, sector):
    disk = image(COUNTER, 1024, f"-DSECTOR={sector}")
    write("disk/a long name.img", disk)
    for run in (1, 2, 3):
        done = emu13("run", "--headless", f"disk/{name}", "--overlay=saved", f"-DSECTOR={sector}",
                     status=run)
        assert "saved" in done.stderr
    assert (tmp_path / "disk/a long name.img").read_bytes() == disk
    assert len(list((tmp_path / "disk").iterdir())) == 2


def test_write_through_changes_the_image(emu13, write, image):
    path = write("disk/a.img", image(COUNTER, 360 << 10, "-DSECTOR=2"))
    emu13("run", "--headless", path, "--write-through", status=1)
    assert path.read_bytes()[512 + 400] == 1


def test_a_changed_build_starts_with_a_fresh_disk(emu13, write):
    for text, run in [(COUNTER, 1), (COUNTER, 2), (COUNTER + "db 1", 1)]:
        emu13("run", "--headless", write("disk/a.asm", text), "--overlay=saved", "-DSECTOR=3",
              status=run)


def test_rehearsals_and_replays_write_nothing(emu13, write):
    common = [write("disk/a.asm", COUNTER), "--overlay=saved", "-DSECTOR=2", "-DLATER"]
    emu13("profile", *common)
    emu13("debug", *common, input="break 11\n" + "continue\nreverse-continue\n" * 3)
    emu13("run", "--headless", *common, "--screenshot=a.png", status=3)


STAGES = """org 7C00h
        xor ax, ax
        mov ds, ax
        mov ax, {segment}
        mov es, ax
        mov bx, {offset}
{read}
        int 13h
        jmp {segment}:second
packet: dw 16, 1, {offset}, {segment}, 1, 0, 0, 0
""" + SIGNED + """section later vstart={offset}
second: mov cx, 1000
spin:   loop spin
        mov al, 7
""" + EXIT
FLOPPY = "mov ax, 0201h\nmov cx, 2"


@pytest.mark.parametrize("read", [FLOPPY, FLOPPY + "\nmov dl, 80h", "mov ah, 42h\nmov si, packet"])
@pytest.mark.parametrize("segment, offset", [(0, 0x7E00), (0, 0x8000), (0x2000, 0)])
def test_lines_follow_a_second_stage(emu13, write, read, segment, offset):
    text = STAGES.format(segment=segment, offset=offset, read=read)
    emu13("run", "--headless", write("a.asm", text), status=7)
    routines = {each["name"]: each for each in emu13.json("profile", "a.asm")["routines"]}
    assert any(name in routines for name in ("second", "spin"))
    assert not emu13.json("check", "a.asm")["findings"]
    if segment == 0:
        stop = emu13("debug", "a.asm", input="break spin\ncontinue\n").stdout
        assert f"spin at a.asm:{text.splitlines().index('spin:   loop spin') + 1} (0000:" in stop
