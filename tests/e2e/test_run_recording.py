"""emu13 run --record."""

import array
import json
import subprocess
import wave

import pytest
from PIL import Image, ImageChops, ImageSequence

# Draws a pixel a frame, and sounds 440 Hz while a key is down.
GAME = """
        org 100h
        mov ax,13h
        int 10h
        mov ax,0A000h
        mov es,ax
        xor di,di
        mov al,0B6h
        out 43h,al
        mov ax,1193182/440
        out 42h,al
        mov al,ah
        out 42h,al
frame:  mov dx,3DAh
.leave: in al,dx
        test al,8
        jnz .leave
.enter: in al,dx
        test al,8
        jz .enter
        in al,60h
        stosb
        cmp al,39h
        mov al,3
        je .sound
        xor al,al
.sound: out 61h,al
        jmp frame
"""

# Changes the background's colour on every scan line.
RASTER_BARS = """
        org 100h
        mov ax,13h
        int 10h
again:  mov dx,3C8h
        xor al,al
        out dx,al
        inc dx
        add bx,1237
        mov al,bl
        out dx,al
        mov al,bh
        out dx,al
        xor al,bl
        out dx,al
        jmp again
"""


@pytest.fixture
def play(emu13, write):
    write("game.asm", GAME)
    return lambda *options: emu13.json("run", "--headless", "game.asm", "--seconds", 2, "--keys",
                                       "0.5:+space 1.5:-space", *options)


def frames_of(path):
    return [(frame.convert("RGB"), frame.info["duration"])
            for frame in ImageSequence.Iterator(Image.open(path))]


def test_two_runs_give_the_same_clocks_frames_and_sound(play, tmp_path):
    reports = [play("--record", f"{run}.gif", "--record", f"{run}.wav", *options)
               for run, options in enumerate([[], [], ["--exact"]])]
    assert reports[0] == reports[1] == reports[2] == play()
    for kind in ("gif", "wav"):
        assert len({path.read_bytes() for path in tmp_path.glob(f"[012].{kind}")}) == 1


def test_a_gif_has_the_size_the_length_and_the_last_picture_of_the_run(play, tmp_path):
    play("--record", "a.GIF", "--screenshot", "a.png")
    frames = frames_of(tmp_path / "a.GIF")
    durations = [duration for _, duration in frames]
    assert sum(durations) == pytest.approx(2000, abs=20) and min(durations) >= 20
    assert len(frames) > 50 and frames[0][0].size == (320, 200)
    last = Image.open(tmp_path / "a.png").convert("RGB")
    assert last.getbbox() and not ImageChops.difference(frames[-1][0], last).getbbox()


def test_a_gif_of_more_than_256_colours_comes_close(emu13, write, tmp_path):
    emu13("run", "--headless", write("a.asm", RASTER_BARS), "--frames", 20, "--record", "a.gif",
          "--screenshot", "a.png")
    last = Image.open(tmp_path / "a.png").convert("RGB")
    assert len(last.getcolors(64000)) > 256
    errors = ImageChops.difference(frames_of(tmp_path / "a.gif")[-1][0], last).tobytes()
    assert sum(errors) / len(errors) < 16


def test_a_wav_has_the_tone_while_the_key_is_down(play, tmp_path):
    play("--record", "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as sound:
        rate = sound.getframerate()
        samples = array.array("h", sound.readframes(sound.getnframes()))
    assert len(samples) == pytest.approx(2 * rate, abs=2)
    assert not any(samples[:rate * 4 // 10])
    tone = samples[rate * 3 // 4:rate * 5 // 4]
    middle = (max(tone) + min(tone)) / 2
    assert sum(a < middle <= b for a, b in zip(tone, tone[1:])) == pytest.approx(220, abs=1)


def streams_of(tool, path):
    command = [tool("ffprobe"), "-v", "error", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.check_output(command))["streams"]


def test_an_mp4_has_picture_and_sound(play, tool, tmp_path):
    tool("ffmpeg")
    play("--record", "-odd name:1.mp4")
    video, audio = streams_of(tool, tmp_path / "-odd name:1.mp4")
    assert (video["width"], video["height"], video["display_aspect_ratio"]) == (640, 400, "4:3")
    assert int(video["nb_frames"]) == 140
    assert float(audio["duration"]) == pytest.approx(2, abs=0.05)


def test_a_program_that_exits_at_once_gives_valid_files(emu13, write, tool, tmp_path):
    tool("ffmpeg")
    emu13("run", "--headless", write("a.com", b"\xC3"), "--record", "a.gif", "--record", "a.mp4")
    assert len(frames_of(tmp_path / "a.gif")) == 1
    assert streams_of(tool, tmp_path / "a.mp4")[0]["nb_frames"] == "1"


def test_ffmpeg_missing_or_failing(emu13, write, tmp_path):
    command = ("run", "--headless", write("a.com", b"\x40\xEB\xFD"), "--seconds", 2, "--record",
               "a.mp4")
    assert "needs ffmpeg" in emu13.refuses(*command, env={"PATH": str(tmp_path)})
    write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n").chmod(0o755)
    assert "Unknown encoder" in emu13.refuses(*command, env={"PATH": str(tmp_path)})
    assert not (tmp_path / "a.mp4").exists()
