"""emu13 trace."""

import re
import signal

import pytest

PLOT = """org 100h
        mov ax,13h
        int 10h
        mov ax,0A000h
        mov es,ax
plot:   mov byte [es:321],15
        mov dx,3DAh
.wait:  in al,dx
        test al,8
        jz .wait
        mov dl,0C4h
        mov ax,0F02h
        out dx,ax
        ret
"""


@pytest.fixture(autouse=True)
def plot(write):
    write("a.asm", PLOT)


def test_instructions_show_source_clocks_and_changes(emu13):
    lines = emu13("trace", "a.asm", "--count", 5).stdout.splitlines()
    assert "8086" in lines[0] and len(lines) == 6
    assert lines[1].split() == ["0", "0192:0100", "a.asm:2", "mov", "ax,", "0x13", "5", "ax=0013"]
    assert lines[5].endswith("[A000:0141]=0F")


@pytest.mark.parametrize("options", [[], ["--machine", "xt"], ["--machine", "386"], ["--rom"]])
def test_the_clocks_add_up_to_those_of_the_run(emu13, write, options):
    write("b.asm", "org 100h\nhlt\nmov cx,60000\nrep lodsw\nmov ah,30h\nint 21h\nret\n")
    events = emu13.json("trace", "b.asm", *options)["events"]
    run = emu13.json("run", "b.asm", "--headless", *(options if len(options) == 2 else []))
    assert sum(event["clocks"] for event in events) == run["clocks"]
    assert events[0]["text"] == "hlt (interrupt 08h)"
    assert any(event["address"].startswith("F000") for event in events) == (options == ["--rom"])


def test_ports_are_named_and_polls_folded(emu13):
    poll, index, data = emu13("trace", "a.asm", "--ports").stdout.splitlines()[1:]
    assert re.search(r"a.asm:8 +in  3DAh -> 09h.*Input Status 1  \(\d+ times\)", poll)
    assert "out 3C4h <- 02h" in index and data.endswith("Map Mask")
    assert len(emu13.json("trace", "a.asm", "--ports", "--count", 2)["events"]) == 2


def test_the_bus_has_every_clock_and_the_vcd_agrees(emu13, tmp_path):
    start = ["trace", "a.asm", "--from", "plot", "--count", 2, "--bus"]
    events = emu13.json(*start, "--vcd", "a.vcd")["events"]
    steps = [event for event in events if event["kind"] == "instruction"]
    clocks = [event for event in events if event["kind"] == "bus"]
    first = steps[0]["clock"]
    assert [clock["clock"] for clock in clocks] == list(
        range(first, first + sum(step["clocks"] for step in steps)))
    assert bytes(clock["queue_byte"] for clock in clocks if "queue_byte" in clock).hex() == (
        "26c60641010fbada03")
    assert re.search(r"T1 MEMW A0141 ES.*T2.*T3.*Tw data 0F.*T4", emu13(*start).stdout, re.S)

    vcd = (tmp_path / "a.vcd").read_text()
    times = [int(time) for time in re.findall(r"^#(\d+)", vcd, re.M)]
    assert times == sorted(set(times)) and times[::2] == [clock["clock"] * 125 for clock in clocks]
    code = re.search(r"\$var wire 20 (.) address", vcd)[1]
    assert f"b{0xA0141:020b} {code}\n" in vcd


def test_it_streams_and_ends_with_its_reader(emu13, write):
    process = emu13.start("trace", write("b.asm", "again: in al,40h\njmp again\n"))
    assert "in al" in [process.stdout.readline() for _ in range(1000)][-1]
    process.stdout.close()
    assert process.wait(30) == -signal.SIGPIPE and not process.stderr.read()


def test_refusals(emu13, write):
    assert "plot" in emu13.refuses("trace", "a.asm", "--from", "plto")
    assert "no bus" in emu13.refuses("trace", "a.asm", "--bus", "--machine", "386")
    write("b.asm", "ret\nnever: nop\n")
    assert "before it reached" in emu13("trace", "b.asm", "--from", "never", status=2).stderr
