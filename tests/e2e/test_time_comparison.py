"""emu13 time: whether targets leave the same memory, and whether repeats do the same."""

import random

import pytest

# Ways to leave a result. {v} is its value.
PLACES = {
    "variable": "mov byte [t], {v}\nret\nt: db 0",
    "local label": "mov byte [.t], {v}\nret\n.t: db 0",
    "label of a macro": "%macro m 0\nmov byte [%%t], {v}\nret\n%%t: db 0\n%endmacro\nm",
    "no label": "mov byte [$ + 6], {v}\nret\ndb 0",
    "constant": "mov byte [t], {v}\nret\ndb 0\nt equ $ - 1",
    "past a label": "mov byte [t + 2], {v}\nret\nt: db 0\n.u: db 0\ndb 0",
    "word": "mov word [t], {v} * 256\nret\nt: dw 0",
    "bss": "mov byte [t + 900], {v}\nret\nsection .bss\nt: resb 1000",
    "bss, local": "mov byte [t.u], {v}\nret\nsection .bss\nt: resb 3\n.u: resw 1",
    "bss, no label": "mov byte [section..bss.start], {v}\nret\nsection .bss\nresb 4",
    "data section": "mov byte [t], {v}\nret\nsection .data\nt: db 0",
    "as it was": "mov byte [t], {v}\nret\nt: db {v}",
    "half written": "mov byte [t], 0\nret\nt: dw {v} * 256",
    "operand": "mov byte [p + 1], {v}\nret\np: mov al, 0\nret",
    "below the stack": "mov byte [0FB00h], {v}\nret",
    "just below the stack": "mov byte [0FFF0h], {v}\nret",
    "above the stack": "mov byte [0FFFEh], {v}\nret",
    "left on the stack": "pop bx\nmov al, {v}\npush ax\njmp bx",
    "pushed to a buffer": "mov bx, sp\nmov sp, 0FC00h\nmov al, {v}\npush ax\nmov sp, bx\nret",
    "PSP": "mov byte [0F0h], {v}\nret",
    "BIOS data": "mov es, ax\nmov byte [es:4F0h], {v}\nret",
    "tick count": "mov es, ax\nmov byte [es:46Ch], {v}\nret",
    "low memory": "mov es, ax\nmov byte [es:510h], {v}\nret",
    "upper memory": "mov eax, 0D000h\nmov es, ax\nmov byte [es:0], {v}\ncmovz ax, bx\nret",
    "through DOS": "mov byte [s], 'A' + {v}\nmov si, s\nmov di, t\nmov ax, 2900h\nint 21h\n"
                   "mov byte [s], 0\nret\ns: db 0, 0\nt: times 16 db {v}",
}


def compared(emu13, write, first, second, *options):
    write("a.asm", f"org 100h\nf: {first}\n")
    write("b.asm", f"org 100h\nf: {second}\n")
    result = emu13.json("time", "a.asm:f", "b.asm:f", *options)["results"][1]
    assert result["same_memory"] == (result["memory"] == "same") == (
        result["memory_difference"] is None)
    return result


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("lead", ["", "nop\npush ax\npop ax"])
def test_a_result_is_found_wherever_it_is_left(emu13, write, place, lead):
    one, two = ("\n" + PLACES[place].format(v=value) for value in (1, 2))
    assert compared(emu13, write, one, lead + two)["memory"] == "differs"
    assert compared(emu13, write, one, lead + one)["memory"] == "same"


@pytest.mark.parametrize("seed", range(20))
def test_results_in_two_kinds_of_place_are_never_the_same(emu13, write, seed):
    first, second = random.Random(seed).sample(sorted(PLACES), 2)
    result = compared(emu13, write, "\n" + PLACES[first].format(v=1),
                      "\n" + PLACES[second].format(v=2))
    assert not result["same_memory"]


@pytest.mark.parametrize("first, second, verdict, place", [
    ("mov byte [.t], 1\nret\n.t: db 0", "mov byte [.t], 2\nret\n.t: db 0", "differs", "f.t"),
    ("mov byte [x], 1\nret\nx: db 0", "mov byte [y], 2\nret\ny: db 0", "differs", "y"),
    ("mov byte [x], 1\nret\nx: db 0", "mov byte [y], 1\nret\ny: db 0", "unknown", "y"),
    ("mov byte [x], 1\nret\nx: db 0", "ret", "unknown", "x"),
    ("mov byte [x], 1\nret\nx: db 0", "mov word [x], 101h\nret\nx: dw 0", "differs", "x+1"),
    ("mov byte [x], 1\nret\nx: db 0", "mov byte [x], 1\nret\nx: dw 100h", "differs", "x+1"),
    ("mov byte [x], 1\nret\nx: db 0", "mov byte [X], 1\nret\nX: dw 0", "same", None),
    ("mov byte [x], 1\nret\nx: db 0\ny: db 0", "mov byte [y], 1\nret\ny: db 0\nx: db 0",
     "differs", "x"),
    ("mov byte [200h], 1\nret", "ret\ntable: times 1000 db 7", "unknown", "CS:0200"),
    ("mov byte [p + 1], 1\nret\np: mov al, 0", "ret\np: mov al, 1", "unknown", "p+1"),
    ("mov word [0FFF8h], 0\nret", "push ax\npush ax\nadd sp, 4\nret", "differs", "CS:FFF8"),
    ("mov ax, [t]\nret\nt: dw f, t", "nop\nmov ax, [t]\nret\nt: dw f, t", "same", None),
])
def test_what_has_no_counterpart(emu13, write, first, second, verdict, place):
    result = compared(emu13, write, first, second)
    assert (result["memory"], result["memory_difference"]) == (verdict, place)
    assert not compared(emu13, write, second, first)["same_memory"] or verdict == "same"
    text = emu13("time", "b.asm:f", "a.asm:f").stdout
    assert f"same    {verdict}" in text and ("no counterpart" in text) == (verdict == "unknown")


@pytest.mark.parametrize("machine, other", [
    ("8086", "push bp\nmov bp, sp\nsub sp, 100\nmov [bp - 100], bp\ncall g\nmov sp, bp\npop bp\n"
             "ret\ng: pushf\npopf\nret"),
    ("8086", "mov cx, 300\n.r: dec cx\njz .out\ncall .r\n.out: ret"),
    ("8086", "mov ah, 0Fh\nint 10h\nmov ah, 30h\nint 21h\nret"),
    ("8086", "sti\nhlt\nhlt\nret"),
    ("186", "inc ax\npusha\nenter 8, 3\nleave\npopa\nret"),
    ("386", "dec eax\npushad\npush eax\npop eax\npopad\nret")])
@pytest.mark.parametrize("options", [[], ["--exact"], ["--repeat", 3], ["--set", "sp=8001h"]])
def test_leftovers_are_no_result(emu13, write, machine, other, options):
    result = compared(emu13, write, "ret", other, "-m", machine, *options)
    assert result["memory_difference"] is None


def test_a_created_variable_meets_a_defined_one(emu13, write):
    first = "inc word [n]\nret"
    for step, verdict in ((1, "same"), (256, "differs")):
        result = compared(emu13, write, first, f"add word [n], {step}\nret\nn: dw 9",
                          "--set", "n=0..3")
        assert result["memory"] == verdict


@pytest.mark.parametrize("where, field", [("[es:5]", "screen_difference"),
                                          ("[5000h]", "memory_difference")])
def test_one_input_in_a_large_sweep(emu13, write, where, field):
    result = compared(emu13, write, "ret", f"cmp ax, 12345\njne .out\ninc byte {where}\n.out: ret",
                      "--set", "ax=0..20000", "--set", "es=0xA000")
    assert result[field].endswith("with ax=12345") and result["inputs_compared"] == 20001


@pytest.mark.parametrize("port, value, same", [
    (0x3C6, 15, False), (0x3C4, 0x2101, False), (0x3D4, 0x010C, False), (0x3CE, 0x0104, True)])
def test_registers_that_shape_the_picture(emu13, write, port, value, same):
    out = f"mov dx, {port}\nmov ax, {value}\nout dx, {'ax' if value > 255 else 'al'}\nret"
    assert compared(emu13, write, "ret", out)["same_screen"] == same


def repeated(emu13, lines, *options):
    arguments = ["time", *(word for line in lines for word in ("-e", line)), "--repeat", 10]
    return emu13.json(*arguments, *options), emu13(*arguments, *options).stdout


@pytest.mark.parametrize("lines, setting, kind", [
    (["rep stosw"], "cx=100", "copies"), (["rep stosw", "ret"], "cx=100", "calls"),
    (["shl ax, cl", "inc cx"], "cx=1", "copies"), (["dec cx", "jz $ + 2"], "cx=7", "copies"),
    (["call g", "section lib", "g: rep lodsb", "ret"], "cx=0..50", "copies")])
def test_repeats_that_differ_are_pointed_out(emu13, lines, setting, kind):
    report, text = repeated(emu13, lines, "--set", setting)
    result = report["results"][0]
    repeats = result["repeats"]
    assert repeats["uneven"] and repeats["least"] < result["clocks_each"] < repeats["most"]
    assert f"the 10 {kind} differ" in report["warnings"][0]
    assert "they differ" in text and "each:" not in text


def test_the_first_repeat_is_a_single_run(emu13):
    repeats = repeated(emu13, ["rep stosw"], "--set", "cx=100")[0]["results"][0]["repeats"]
    single = emu13.json("time", "-e", "rep stosw", "--set", "cx=100")["results"][0]["clocks"]
    assert repeats["first"] == repeats["most"] == single and repeats["least"] < 12


@pytest.mark.parametrize("machine", ["8086", "xt", "pc2086", "386", "686"])
@pytest.mark.parametrize("lines", [
    ["shl ax, 1"], ["nop"], ["mov cx, 100", "rep stosw"], ["add word [8000h], 1234h", "ret"],
    ["mov ax, 1234h"], ["jmp $ + 2", "nop"], ["mov ah, 0Fh", "int 10h"]])
def test_the_queue_and_refresh_make_no_repeats_differ(emu13, machine, lines):
    report, text = repeated(emu13, lines, "-m", machine, "--set", "es=0x9000")
    assert not report["results"][0]["repeats"]["uneven"] and not report["warnings"]
    assert "each:" in text
