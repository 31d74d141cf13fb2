"""Routines of an .EXE with several segments, under `time` and the debugger."""

import pytest

EXE = """format MZ
entry main:start
segment other
decoy   dw 9, 9
segment main
start:  push cs
        pop ds
        mov ax, vars
        mov ds, ax
        mov ax, 0A000h
        mov es, ax
        call tools:scale
        call near_one
        mov ax, 4C00h
        int 21h
near_one:
        call tools:scale
        ret
init:   mov [row], 3
        ret
leaver: jmp tools:scale
segment tools
scale:  mov ax, [row]
        mul [width]
.store: mov [result], ax
        retf
unused: mov ax, [width]
        mov [result], ax
        jmp .done
.done:  retf
segment vars
row     dw 100
width   dw 320
result  rw 1
"""
FLAT = "scale: mov ax, [row]\nmul word [width]\nmov [result], ax\nretf\nalign 2\n" \
       "row dw 100\nwidth dw 320\nresult dw 0\n"
OTHER, VARS = 0x1A2, 0x1A8


@pytest.fixture(autouse=True)
def exe(write, tool):
    tool("fasm")
    write("a.asm", EXE)


def timed(emu13, *arguments):
    return emu13.json("time", *arguments)["results"][0]


@pytest.mark.parametrize("settings", [[], ["--set", "row=7"], ["--repeat", "3"]])
def test_a_far_routine_costs_what_its_flat_twin_does(emu13, write, settings):
    write("flat.asm", FLAT)
    far, flat = (timed(emu13, f"{name}:scale", *settings) for name in ("a.asm", "flat.asm"))
    assert [far[key] for key in ("clocks", "bytes")] == [flat[key] for key in ("clocks", "bytes")]
    assert far["registers"]["ax"] == flat["registers"]["ax"]
    assert [line["address"] for line in far["lines"]] == [0, 3, 7, 10]


@pytest.mark.parametrize("label, es, ax", [("scale", 0xA000, 32000), ("near_one", 0xA000, 32000),
                                           ("unused", VARS, 320), ("leaver", VARS, 32000)])
def test_a_routine_gets_the_segments_that_the_program_gives_it(emu13, label, es, ax):
    registers = timed(emu13, f"a.asm:{label}")["registers"]
    assert (registers["ds"], registers["es"], registers["ax"]) == (VARS, es, ax)


@pytest.mark.parametrize("name", ["other", "decoy"])
def test_a_segment_register_takes_a_segment_or_a_label(emu13, name):
    registers = timed(emu13, "a.asm:scale", f"--set=ds={name}", "--set=bx=vars",
                      "--set=si=width")["registers"]
    assert [registers[each] for each in ("ds", "ax", "bx", "si")] == [OTHER, 81, VARS, 2]


def test_a_setup_runs_in_its_own_segment(emu13):
    assert timed(emu13, "a.asm:scale", "--setup", "a.asm:init")["registers"]["ax"] == 960


def test_sweeps_are_compared_by_the_names_of_variables(emu13):
    results = emu13.json("time", "a.asm:scale", "a.asm:near_one", "a.asm:unused",
                         "--set", "row=1..2")["results"]
    assert [each["memory"] for each in results[1:]] == ["same", "differs"]
    assert "result" in results[2]["memory_difference"]


@pytest.mark.parametrize("arguments, words", [
    (["a.asm:row"], "row is data"), (["a.asm:result"], "result is data"),
    (["a.asm:scale", "--set", "rwo=1"], "did you mean row"),
    (["a.asm:scale", "--set", "al=vars"], "8 bits"),
    (["a.asm", "--setup", "a.asm:init"], "need a label"),
    (["a.asm:scale", "--setup", "b.asm"], "only be added to flat NASM"),
])
def test_what_cannot_be_timed_is_named(emu13, write, arguments, words):
    write("b.asm", "nop")
    assert words in emu13.refuses("time", *arguments)


def test_disassembly_and_expressions_know_the_segments(emu13):
    commands = ["disassemble near_one", "disassemble unused", "print vars", "break scale",
                "continue", "disassemble scale", "finish", "print result"]
    text = emu13("debug", "a.asm", input="\n".join(commands)).stdout
    for words in ("call far scale", "jmp unused.done", "mov [result], ax", "mov ax, [row]", "32000",
                  f"{VARS:X}"):
        assert words in text
    assert "decoy" not in text
