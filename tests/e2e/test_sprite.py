"""emu13 sprite, from outside."""

import random
import struct

import pytest
from PIL import Image

COLORS = [(255, 0, 255), (0, 0, 0), (250, 20, 20), (30, 200, 90), (255, 255, 255)]
INDICES = [random.Random(i).randrange(5) for i in range(11 * 4)]


def picture(mode="P"):
    image = Image.new("P", (11, 4))
    image.putpalette(sum(COLORS, ()))
    image.putdata(INDICES)
    return image.convert(mode)


def noise(size):
    image = Image.frombytes("P", size, random.Random(1).randbytes(size[0] * size[1]))
    image.putpalette(bytes(range(256)) * 3)
    return image


def read_back(emu13, *arguments):
    """The indices that it read, with None for holes, and their colours."""
    report = emu13.json("sprite", *arguments, "-o", "s.asm", "--no-code", "--data=masked")
    data = [int(word) for line in (emu13.folder / "s.asm").read_text().splitlines()
            if line.startswith("        db ") for word in line[11:].split(",")][4:]
    indices = [None if hole else index for index, hole in zip(data, data[len(data) // 2:])]
    return indices, [None if i is None else tuple(report["palette"][i]) for i in indices]


@pytest.mark.parametrize("name", ["a.png", "a.gif", "a.bmp", "-ż '$(a).PCX"])
@pytest.mark.parametrize("mode", ["P", "RGB"])
def test_every_format_gives_the_same_picture(emu13, tmp_path, name, mode):
    picture(mode).save(tmp_path / name)
    indices, colors = read_back(emu13, tmp_path / name, "--key=ff00ff")
    assert colors == [COLORS[i] if i else None for i in INDICES]
    assert mode != "P" or indices == [i or None for i in INDICES]


def test_what_sdl_image_alone_would_misread(emu13, tmp_path):
    picture().save(tmp_path / "two.png", transparency=bytes([255, 0, 0]))
    assert read_back(emu13, "two.png")[0] == [None if i in (1, 2) else i for i in INDICES]
    picture("L").save(tmp_path / "grey.png", transparency=0)
    greys = [(v,) * 3 if v else None for v in picture("L").getdata()]
    assert read_back(emu13, "grey.png")[1] == greys
    picture("1").save(tmp_path / "bits.pcx")
    assert read_back(emu13, "bits.pcx")[0] == [v // 255 for v in picture("1").getdata()]


def test_colours_that_it_numbers_come_with_their_palette(emu13, tmp_path):
    picture("RGB").save(tmp_path / "a.png")
    assert "Load a_palette" in emu13("sprite", "a.png", "-o", "s.asm").stdout
    assert "a_palette:" in (tmp_path / "s.asm").read_text()


def test_a_mask_lets_colour_0_be_drawn(emu13, tmp_path):
    picture().save(tmp_path / "a.png", transparency=0)
    Image.frombytes("L", (11, 4), bytes(255 * (i != 2) for i in INDICES)).save(tmp_path / "m.png")
    assert read_back(emu13, "a.png", "--mask=m.png")[0] == [None if i == 2 else i for i in INDICES]


@pytest.mark.parametrize("arguments, fix", [
    (["many.png"], "--palette"), (["soft.png"], "--alpha-threshold"), (["huge.bmp"], "crop"),
    (["a.png", "--frame=4x4"], "--frame"), (["big.png", "--target=modex"], "past a segment"),
    (["a.png", "--max-bytes=9"], "--max-bytes"), (["a.png", "--name=ax"], "--name"),
    (["s.txt"], "no PNG"), (["cut.png"], "cannot decode"), (["a.png", "--shared"], "planar")])
def test_bad_input_names_the_fix_and_keeps_the_file(emu13, tmp_path, write, arguments, fix):
    picture().save(tmp_path / "a.png")
    noise((320, 200)).save(tmp_path / "big.png")
    Image.frombytes("RGB", (20, 20), random.Random(1).randbytes(1200)).save(tmp_path / "many.png")
    Image.new("RGBA", (2, 2), (1, 2, 3, 99)).save(tmp_path / "soft.png")
    write("huge.bmp", b"BM" + bytes(12) + struct.pack("<3i", 40, 60000, -60000) + bytes(40))
    write("cut.png", (tmp_path / "big.png").read_bytes()[:2000])
    write("s.txt", "text " * 9)
    old = write("s.asm", "old")
    assert fix in emu13.refuses("sprite", *arguments, "-o", "s.asm")
    assert old.read_text() == "old"


def test_empty_and_equal_frames_are_merged(emu13, tmp_path):
    Image.new("RGBA", (16, 8)).save(tmp_path / "none.png")
    report = emu13.json("sprite", "none.png", "--frame=8x8", "-o", "s.asm")
    assert [(s["name"], s["bytes"]) for s in report["sprites"]] == [("none_0", 1), ("none_1", 1)]
    assert "none_1 equ none_0" in (tmp_path / "s.asm").read_text()


def test_a_full_screen_of_noise_fits_and_a_cap_holds(emu13, tmp_path):
    noise((320, 200)).save(tmp_path / "big.png")
    assert emu13.json("sprite", "big.png", "-o", "s.asm")["bytes"] < 64100
    noise((32, 32)).save(tmp_path / "a.png")
    assert emu13.json("sprite", "a.png", "-o", "s.asm", "--max-bytes=1500")["bytes"] <= 1500


@pytest.mark.parametrize("name, options", [
    ("compiled", ["--data=masked", "--data=spans", "--data=palette"]), ("pushed", ["--stack"])])
def test_the_demo_has_what_the_compiler_makes(emu13, root, tmp_path, name, options):
    folder = root / "roms/demos/sprites"
    emu13("sprite", folder / "saucer.png", "--name", name, *options, "-o", "s.inc")
    assert (tmp_path / "s.inc").read_text() == (folder / f"{name}.inc").read_text()


def test_the_library_draws_the_data_as_the_code_does(emu13, root, write):
    def screen(call):
        write("p.asm", 'cpu 8086\norg 100h\n%include "lib13.inc"\n'
              "USE mode_enter, blit_spans, blit_masked\ncall mode_enter\nmov di, 5\nxor bx, bx\n"
              f'{call}\njmp $\n%include "compiled.inc"\n')
        emu13("run", "p.asm", "-I", root / "roms/demos/sprites", "--headless", "--frames=20",
              "--screenshot=p.png")
        return Image.open(emu13.folder / "p.png").convert("RGB").tobytes()
    drawn = screen("call compiled")
    assert any(drawn)
    for kind in ("spans", "masked"):
        assert screen(f"mov si, compiled_{kind}\ncall blit_{kind}") == drawn
