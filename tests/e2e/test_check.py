"""emu13 check, and the first cause under run: mistakes are named, and tricks are left alone."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

CASES = Path(__file__).with_name("mistakes")
KINDS = {"bss_zero": "unwritten_memory", "direction": "direction_flag",
         "ds_not_set": "wrong_segment", "es_not_set": "code_overwritten",
         "file_missing": "failed_call", "handler_clobbers": "handler_register",
         "into_data": "data_executed", "linux_source": "linux_call", "loop_cx": "loop_count",
         "no_eoi": "no_eoi", "no_exit": "ran_off_end", "org_and_ds": "wrong_segment",
         "overrun_variable": "overrun", "palette_8bit": "palette_range",
         "push_no_pop": "bad_return", "segment_as_offset": "nothing_drawn",
         "vector_left": "left_changed"}
CRASHING = ("es_not_set", "into_data", "linux_source", "no_exit", "push_no_pop")

EXIT = "mov ax, 4C00h; int 21h; "
SCREEN = "mov ax, 13h; int 10h; mov ax, 0A000h; mov es, ax; "
HOOK = "mov ax, 25{0}h; mov dx, handler; int 21h; "
EOI = "push ax; mov al, 20h; out 20h, al; pop ax; "


def program(text):
    """Statements are separated by "; ", and "!" marks the line to name."""
    lines = [line.rstrip("!") + " ; BUG" * line.endswith("!") for line in text.split("; ")]
    return "org 100h\n" + "\n".join(lines) + "\n"


def bug_line(text):
    return next(n for n, line in enumerate(text.splitlines(), 1) if "; BUG" in line)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.asm")), ids=lambda path: path.stem)
def test_a_public_mistake_is_named_first(emu13, path):
    text = path.read_text()
    options = shlex.split(text.splitlines()[0])[4:]
    done = emu13("check", path, *options, status=1)
    assert done.stdout.startswith(f"{path}:{bug_line(text)}: ")
    assert "needs a" not in done.stderr or path.stem == "linux_source"
    findings = emu13.json("check", path, *options, status=1)["findings"]
    also = ["left_changed"] * (path.stem == "handler_clobbers")
    assert [found["kind"] for found in findings] == [KINDS[path.stem], *also]
    assert (findings[0]["file"], findings[0]["line"]) == (str(path), bug_line(text))


MISTAKES = [
    ("bad_return", "2 bytes more were popped", "call f; " + EXIT + "f: push 7; call g; pop ax; "
     "ret; "
     "g: pop bx; ret!"),
    ("bad_return", "more were popped", "call f; " + EXIT + "f: call g; inc ax; ret; g: pop bx; "
     "ret!"),
    ("bad_return", "return to DOS", "push ax; ret!"),
    ("bad_return", "near CALL needs RET", "mov ax, 5000h; push ax; call f; " + EXIT + "f: retf!"),
    ("bad_return", "written over", "call f; " + EXIT + "f: mov bp, sp; mov word [bp], 9000h; ret!"),
    ("bad_return", "must end with IRET", HOOK.format("08") + "jmp $; handler: " + EOI + "ret!"),
    ("bad_return", "IRET does not return", HOOK.format("1C") + "jmp $; handler: push ax; iret!"),
    ("stack_overflow", "again and again", "f: call f!"),
    ("stack_overflow", "pushes more", "l: push ax; push bx!; pop ax; jmp l; v: dw 1"),
    ("stack_overflow", "into `text`", "mov sp, top; mov ax, 13h; int 10h; " + EXIT
     + "text: times 90 db 1; stack: times 8 db 0!; top:"),
    ("stack_underflow", "pops more", "cli; l: pop bx!; jmp l"),
    ("overrun", "`a`, which has 8 bytes, into `b`", "mov di, a; mov cx, 9; mov al, 1; rep stosb!; "
     "mov ax, [b]; " + EXIT + "a: times 8 db 0; b: dw 0"),
    ("overrun", "into `b`", "xor bx, bx; l: mov [a+bx], bl!; inc bx; cmp bx, 5; jne l; "
     "mov al, [b]; "
     + EXIT + "a: times 4 db 0; b: db 9"),
    ("overrun", "which has 1 byte,", "mov ax, 5; mov [a], ax!; mov al, [b]; " + EXIT
     + "a: db 0; b: db 4"),
    ("overrun", "dollar sign", "mov ah, 9; mov dx, a; int 21h; " + EXIT + "a: db 'Hi'!"),
    ("code_overwritten", "then runs", "mov di, a; mov cx, 6; mov al, 0F4h; rep stosb!; call f; "
     + EXIT + "a: times 4 db 0; f: inc ax; inc ax; ret"),
    ("system_overwritten", "INT 05h", "xor ax, ax; mov es, ax; mov di, 20; mov al, 4; stosb!; "
     + EXIT),
    ("system_overwritten", "PSP at offset 0Ah", "mov di, 10; mov al, 4; stosb!; " + EXIT),
    ("wrong_segment", "DS = A000h: line 5", "mov ax, 0A000h; nop; nop; mov ds, ax; mov al, [v]!; "
     + EXIT + "v: db 1"),
    ("wrong_segment", "`v`", "mov ax, 9000h; mov ds, ax; mov si, v; push si; pop bx; add bx, 1; "
     "mov al, [bx]!; " + EXIT + "v: db 1, 2"),
    ("direction_flag", "start of `v`", "std; mov si, v; mov cx, 3; l: lodsb!; loop l; " + EXIT
     + "v: db 1, 2, 3"),
    ("direction_flag", "wraps", SCREEN + "std; xor di, di; mov cx, 320; rep stosb!; " + EXIT),
    ("string_wrap", "128,000 bytes", SCREEN + "xor di, di; mov cx, 64000; rep stosw!; " + EXIT),
    ("unwritten_memory", "a jump", "mov ax, [v]!; inc ax; mov [w], ax; mov bx, ax; cmp bx, 3; "
     "je e; "
     "e: " + EXIT + "w: dw 0; section .bss; v: resw 1"),
    ("unwritten_memory", "local on the stack", "call f; " + EXIT + "f: push bp; mov bp, sp; "
     "sub sp, 4; mov word [bp-2], 1; cmp word [bp-4], 0!; je e; e: mov sp, bp; pop bp; ret"),
    ("unwritten_memory", "the picture", SCREEN + "mov si, 8000h; xor di, di; mov cx, 99; "
     "rep movsw!; "
     + EXIT),
    ("unwritten_memory", "an address", SCREEN + "mov di, [v]!; stosb; " + EXIT + "section .bss; "
     "v: resw 1"),
    ("data_executed", "starts here", "text: db 'Hello, world$'!; mov dx, text; " + EXIT),
    ("ran_off_end", "with RET", "call f; " + EXIT + "f: inc ax!"),
    ("wild_jump", "5000:0000", "jmp 5000h:0!"),
    ("loop_count", "JCXZ", "mov cx, [n]; l: inc ax; loop l!; " + EXIT + "n: dw 0"),
    ("loop_count", "left CX at 0", "mov cx, 5; l: call f; loop l!; " + EXIT
     + "f: mov cx, 2; mov di, 8000h; rep stosb; ret"),
    ("divide_overflow", "DX:AX = 655,460 is divided by 10", "mov dx, 10; mov ax, 100; mov bx, 10; "
     "div bx!; " + EXIT),
    ("divide_overflow", "AX = -5 is divided by 0", "mov ax, -5; idiv byte [v]!; " + EXIT
     + "v: db 0"),
    ("handler_register", "changes ES", HOOK.format("08") + "jmp $; handler: " + EOI + "push cs; "
     "pop bx; mov bx, 0; mov es, [cs:v]!; iret; v: dw 5"),
    ("handler_segment", "INT 1Ch", HOOK.format("1C") + "jmp $; handler: inc word [v]!; iret; "
     "v: dw 0"),
    ("dos_reentered", "busy", HOOK.format("1C") + "mov ah, 8; int 21h; " + EXIT
     + "handler: push cx; push ax; mov ah, 19h; int 21h!; pop ax; pop cx; iret"),
    ("palette_range", "being 255", SCREEN + "mov ax, 1010h; mov bx, 1; mov dh, 255; xor cx, cx; "
     "int 10h!; " + EXIT),
    ("failed_call", "owns all", "mov ah, 48h; mov bx, 1000h; int 21h!; mov es, ax; " + EXIT),
    ("handle_leak", "15 of the files", "l: mov ax, 3D00h; mov dx, n; int 21h!; jnc l; " + EXIT
     + "n: db 'a.asm', 0"),

    # The stack goes wrong in one routine, and it shows in another or not at all.
    ("bad_return", "more were popped", "call f; " + EXIT + "f: push ax; pop ax; pop ax; ret!"),
    ("bad_return", "more were popped", "call f; " + EXIT + "f: jc r; push ax; nop; pop bx; "
     "pop ax; ret!; r: ret"),
    ("bad_return", "the RET at line 9", "mov ax, 9000h; call f; call g; " + EXIT + "f: push ax!; "
     "mov al, 1; g: ret"),
    ("bad_return", "does not take it", "call f; " + EXIT + "f: mov ax, 9000h; push ax; call g; "
     "ret; g: push bp; mov bp, sp; mov bx, [bp+4]; pop bp; ret!"),
    ("bad_return", "does not take it", "push ax; push ax; call f; ret; f: ret 2!"),
    ("bad_return", "does not take it", "call f; " + EXIT + "f: mov ax, 3; push ax; push ax; "
     "call g; ret; g: push bp; mov bp, sp; mov bx, [bp+6]; pop bp; ret 2!"),
    ("bad_return", "with no POP", "call f; " + EXIT + "f: mov ax, 3; push ax; push ax; "
     "call g; ret!; g: push bp; mov bp, sp; mov bx, [bp+4]; pop bp; ret 2"),
    ("left_changed", "INT 1Ch was put back wrongly", "mov ax, 351Ch; int 21h; " + HOOK.format("1C")
     + "mov dx, bx; int 21h; ret!; handler: iret"),
    ("stack_underflow", "4 bytes of arguments", "push ax; call f!; " + EXIT + "f: ret 4"),
    ("stack_underflow", "stack is empty", "pop dx!; " + EXIT),
    ("stack_overflow", "pushes more", "l: push ax!; hlt; jmp l"),
    ("ran_off_end", "routine `g`", "call f; call g; " + EXIT + "f: push ax; inc ax; pop ax!; "
     "g: ret"),
    ("ran_off_end", "routine `g`", "call f; call g; " + EXIT + "f: mov cx, 5; l: loop l!; g: ret"),
    ("ran_off_end", "routine `start`", "jmp start; f: inc ax!; start: call f; " + EXIT),
    ("ran_off_end", "must follow", "call f; mov ax, 4C00h!; f: ret"),
    ("data_executed", "into `text`", "call f; " + EXIT + "f: inc ax!; text: db 'Hello$'"),
    ("direction_flag", "after this STD", "call f; mov di, 9000h; stosb; " + EXIT + "f: std!; ret"),

    ("wrong_segment", "mov es, ax", "mov ax, 0B800h!; mov ax, 741h; mov di, 9000h; stosw; " + EXIT),
    ("wrong_segment", "ES with 0720h", "mov ax, 720h; call f; " + EXIT + "f: push ax; mov es, ax!; "
     "xor di, di; stosw; pop ax; ret"),
    ("wrong_segment", "`es:`", SCREEN + "mov di, 9000; stosb; mov [di+320], al!; " + EXIT),
    ("wrong_segment", "`es:`", SCREEN + "mov di, 9000; mov [di], al!; inc di; stosb; " + EXIT),
    ("wrong_segment", "`es:`", "call f; " + EXIT + "f: " + SCREEN + "mov di, 9000; mov [di], al!; "
     "ret"),
    ("system_overwritten", "both its offset", "xor ax, ax; mov es, ax; mov [es:8*4+2], cs!; "
     "jmp $"),
    ("overrun", "not made from its label", "mov di, 300; mov byte [di], 1!; " + EXIT
     + "v: times 99 db 0"),
    ("overrun", "copies 16 bytes", "mov si, a; mov di, 9000h; mov cx, 8; rep movsw!; " + EXIT
     + "a: times 8 db 1; b: times 20 db 2"),
    ("overrun", "too few bytes", "mov word [a], 300; mov ax, [a]; mov al, [b]; " + EXIT
     + "a: db 0!; b: db 4"),
    ("overrun", "too few bytes", "mov word [a], 300; mov word [b], 0; mov ax, [a]; " + EXIT
     + "a: db 0!; b: dw 4"),
    ("loop_count", "does nothing", "mov di, 9000h; mov cx, 8; rep stosb; rep stosw!; " + EXIT),
    ("loop_count", "has not set", "mov di, 9000h; l: stosb; loop l!; " + EXIT),
    ("divide_overflow", "a remainder", "mov ax, 1234; xor dx, dx; mov bx, 10; l: div bx!; "
     "dec cl; jnz l; " + EXIT),
    ("divide_overflow", "same value", "hlt; xor ax, ax; int 1Ah; mov ax, dx; mov bx, 80; div bx!; "
     + EXIT),
]


@pytest.mark.parametrize("kind, words, text", MISTAKES)
def test_each_kind(emu13, write, kind, words, text):
    source = program(text)
    found = emu13.json("check", write("a.asm", source), "--seconds", 2, status=1)["findings"][0]
    assert (found["kind"], found["line"]) == (kind, bug_line(source)), found
    assert words in found["message"]


TRICKS = [
    "ret",
    "push ds; sub ax, ax; push ax; ret",
    "push bx; jmp 0",
    "call f; " + EXIT + "f: mov ax, g; push ax; nop; ret; g: ret",
    "call f; db 'text', 0; ret; f: pop si; l: lodsb; test al, al; jnz l; push si; ret",
    "call f; ret; f: call g; ret; g: jc r; pop ax; ret; r: ret",
    "call h; h: pop bx; ret",
    "mov byte [p+1], 5; p: mov al, 1; mov bx, q; mov byte [bx], 90h; jmp q; q: inc ax; ret",
    "mov di, code; mov ax, 0C390h; stosw; call code; ret; code: dw 0",
    "db 0B0h, 1; l: db 90h; ret",
    "xor cx, cx; l: loop l; m: loop m; ret",
    "mov di, a; mov cx, 14; mov al, 1; rep stosb; mov al, [b]; mov al, [c]; ret; a: times 8 db 0; "
    "b: times 4 db 0; c: dw 0",
    "mov dx, 101h; mov [x], dx; mov dx, [x]; inc byte [y]; inc byte [x]; ret; x: db 0; y: db 0",
    "std; mov si, v+2; mov di, 8002h; mov cx, 3; rep movsb; cld; ret; v: db 1, 2, 3",
    "mov ax, [v]; push ax; pop ax; mov si, v; mov di, 9000h; movsw; xor ax, ax; jz e; e: ret; "
    "section .bss; v: resw 1",
    "mov byte [v], 1; mov ax, [v]; cmp al, 1; je e; e: ret; section .bss; v: resb 1; w: resb 1",
    "mov ax, 9000h; mov es, ax; mov si, v; mov di, si; movsb; mov ds, ax; mov al, [v]; int 20h; "
    "v: db 1",
    SCREEN + "mov di, 1234; mov cx, 8000h; rep stosw; ret",
    "mov ax, 3D00h; mov dx, n; int 21h; jc e; e: mov ah, 41h; int 21h; ret; n: db 'absent', 0",
    "mov sp, top; mov ax, 13h; int 10h; " + EXIT + "v: dw 1; stack: times 256 db 0; top:",
    HOOK.format("08") + "l: hlt; jmp l; handler: inc word [cs:v]; " + EOI + "iret; v: dw 0",
    "mov al, [v]; mov ah, 4Ch; mov al, 0; int 21h; section .bss; v: resb 1",
    "call f; " + EXIT + "f: push bx; call g; pop bx; ret; g: jnc r; pop ax; pop bx; "
    "r: ret",
    "call f; " + EXIT + "f: push ax; call g; pop ax; g: ret",
    "call f; call g; " + EXIT + "f: mov al, 10; g: ret",
    "call f; call g; " + EXIT + "f: push ax; pop ax\t;falls through; g: ret",
    "call f; e: " + EXIT + "f: mov sp, 9000h; pushf; push cs; mov ax, e; push ax; nop; iret",
    "push ax; call f; pop ax; " + EXIT + "f: push bp; mov bp, sp; pop bp; ret",
    "mov bp, sp; l: push ax; hlt; jmp l",
    "std; call f; cld; " + EXIT + "f: mov di, 9000h; stosb; ret",
    "mov ax, 0B800h; cmp ax, ax; mov ax, 0B800h; jz s; mov es, ax; s: " + EXIT,
    "mov ax, 7000h; call f; " + EXIT + "f: push ax; mov es, ax; xor di, di; stosb; pop ax; ret",
    SCREEN + "mov si, 9000h; mov byte [si], 1; xor di, di; movsb; " + EXIT,
    "mov bx, a; mov byte [bx+8], 1; mov al, [b]; ret; a: times 4 db 0; times 4 db 1; b: db 7, 7",
    "mov cx, 0; l: loop l; mov cx, 0; dec dl; jz l; " + EXIT,
    "mov di, 9000h; mov cx, 4; l: stosb; jc p; loop l; p: rep stosb; " + EXIT,
    "mov bx, 10; mov ax, 99; xor dx, dx; div bx; mov ax, 5; div bx; xor ax, ax; div bx; " + EXIT,
    "mov al, 13h; int 10h; mov dx, 3C9h; l: out dx, al; inc al; jnz l; ret",
    "mov ax, 13h; int 10h; l: in al, 40h; mov [9000h], al; jmp l",
    "mov cx, 3; call g; " + EXIT + "r: ret; f: dec cx; jz r; g: call f; ret",
    "mov si, t; call f; ret; f: inc ax; t: db 0C3h, 1, 2",
    "mov word [9000h], 04C2h; mov byte [9002h], 0; jmp 9000h",
    "v: db 0B0h, 1; mov ax, [v]; ret",

    # The return address is off the stack for a while, or on another.
    "push ax; call f; ret; f: pop bx; pop dx; push bx; call g; ret; g: ret",
    "call m; " + EXIT + "m: push ax; call f; ret; f: pop word [v]; pop dx; mov ah, 19h; int 21h; "
    "push word [v]; nop; ret; v: dw 0",
    "call f; db 'ab', 0; " + EXIT + "f: pop si; l: lodsb; test al, al; jnz l; push si; call g; "
    "ret; g: ret",
    "mov cx, 4; l: call yield; loop l; ret; task: call yield; jmp task; yield: xchg sp, [v]; ret; "
    "v: dw top; times 256 db 0; top: dw task",
    "mov bp, sp; mov sp, 9000h; mov ax, task; push ax; push ax; mov [v], sp; mov sp, bp; "
    "call yield; call yield; " + EXIT + "task: call yield; jmp task; yield: push bx; "
    "xchg sp, [v]; pop bx; ret; v: dw 0",
]


@pytest.mark.parametrize("text", TRICKS)
def test_a_trick_is_no_mistake(emu13, write, text):
    path = write("a.asm", program(text))
    assert emu13.json("check", path, "--seconds", 1)["findings"] == []
    assert emu13("run", "--headless", path, "--seconds", 1).stderr == ""


@pytest.mark.parametrize("data, status", [
    ("b: db 20, 0; m: db 'Thanks a lot$'", 1),
    ("b: db 20, 0; times 4 db 0; m: db 'Thanks$'", 1),
    ("b: db 20; n: db 0; t: times 4 db 0; m: db 1", 1),
    ("b: db 20, 0; f: ret", 1),
    ("b: db 20; n: db 0; t: times 20 db '$'; m: db 'Thanks$'", 0),
    ("b: db 20, 0; first: db 0; rest: times 19 db '$'", 0),
    ("b: db 20, 7; t: db 'default', 13; times 12 db 0", 0),
    ("b: db 20, 0", 0)])
def test_a_typed_line_must_fit_its_buffer(emu13, write, data, status):
    text = program("mov dx, b; mov ah, 0Ah; int 21h!; " + EXIT + data)
    report = emu13.json("check", write("a.asm", text), "--keys", r'0.1:"Alexander\n"',
                        status=status)
    assert [(one["kind"], one["line"]) for one in report["findings"]] == [("overrun", 4)] * status


@pytest.mark.parametrize("back", ["push bx; call g; ret", "call g; jmp bx"])
def test_a_routine_that_pops_its_argument_passes_its_test(emu13, write, back):
    emu13("test", write("a.asm", '%include "emu13.inc"\nTEST "a"\nmov ax, 5\npush ax\ncall f\n'
                        "ASSERT_EQ dx, 5\nEND_TEST\nf: pop bx\npop dx\n"
                        + back.replace("; ", "\n") + "\ng: ret\n"))


@pytest.mark.parametrize("text, calls", [
    ("call f; ret; f: xor bx, bx; div bx; ret", [2]),
    (HOOK.format("1C") + "call f; f: jmp f; handler: call g; iret; g: inc word [v]; ret; v: dw 0",
     [7])])
def test_an_interrupt_is_no_call(emu13, write, text, calls):
    found = emu13.json("check", write("a.asm", program(text)), status=1)["findings"][0]
    assert [call["line"] for call in found["calls"]] == calls


@pytest.mark.parametrize("text", [
    "call f; " + EXIT + "f: mov ax, 3; push ax; ret!",
    "mov ax, 5; call f; " + EXIT + "f: cmp ax, 1; jbe r; push ax; call f!; pop bx; mul bx; r: ret",
    "mov cx, 1; push cx; nop; ret!",
    "mov bx, 6060h; call f; " + EXIT + "f: mov ax, 101h; push ax; nop; ret!",
    "mov di, a; mov cx, 6; mov al, 60h; rep stosb!; call f; " + EXIT
    + "a: times 4 db 0; f: inc ax; inc ax; ret"])
def test_run_blames_no_processor_for_garbage(emu13, write, text):
    said = emu13("run", "--headless", write("a.asm", program(text)), status=125).stderr
    assert f"a.asm:{bug_line(program(text))}: " in said and said.count("\n") == 1


def test_a_binary_keeps_its_segment_when_the_run_ends_in_dos(emu13, write, tool, tmp_path):
    text = program("mov cx, 3; r: mov cx, 4; c: mov ah, 2; mov dl, 35; int 21h; loop c; loop r")
    subprocess.run([tool("nasm"), write("a.asm", text), "-o", tmp_path / "a.com"], check=True)
    assert "loop 0x103\n" in emu13("check", "a.com", "--seconds", 2, status=1).stdout


def test_a_handler_that_lacks_its_segment_is_one_mistake(emu13, write):
    text = program(HOOK.format("1C") + "jmp $; handler: inc word [v]; inc word [v]; iret; v: dw 0")
    assert len(emu13.json("check", write("a.asm", text), "--seconds", 1, status=1)["findings"]) == 1


def test_the_demos_have_no_mistake(emu13, root):
    for demo in (root / "roms/demos").glob("*.asm"):
        assert "No mistake" in emu13("check", demo, "--seconds", 1, "--keys", "0.8:esc").stdout


def test_a_comment_silences_one_kind_on_its_line(emu13, write):
    text = (CASES / "palette_8bit.asm").read_text().replace("out dx, al\n        out dx, al\n",
                                                            "nop\n")
    done = emu13("check", write("a.asm", text.replace("; BUG", "; emu13: allow palete")), status=1)
    assert "comment does not name `palette_range`" in done.stdout
    emu13("check", write("a.asm", text.replace("; BUG", "; Emu13: allow overrun, palette_range")))


def test_the_clock_leads_the_debugger_to_the_line(emu13):
    path = CASES / "push_no_pop.asm"
    found = emu13.json("check", path, status=1)["findings"][0]
    assert [call["line"] for call in found["calls"]] == [9]
    shown = emu13("debug", path, "-x", f"goto {found['clock']}", "-x", "quit").stdout
    assert re.search(r"push_no_pop.asm:15\b", shown)


@pytest.mark.parametrize("name", CRASHING)
def test_run_gives_the_first_cause_of_a_crash(emu13, name):
    path = CASES / f"{name}.asm"
    said = emu13("run", "--headless", path, "--seconds", 5, status=125).stderr.splitlines()
    assert said[-1].startswith(f"emu13: {path}:{bug_line(path.read_text())}: ")
    assert len(said) == 1 or name == "linux_source"


def test_run_finds_a_crash_late_in_a_run(emu13, write):
    text = program("mov si, 900; l: xor cx, cx; m: loop m; dec si; jnz l; call f; " + EXIT
                   + "f: push si; ret!")
    said = emu13.refuses("run", "--headless", write("a.asm", text))
    assert f"a.asm:{bug_line(text)}: RET does not return" in said


def test_run_says_where_a_program_hangs_and_why(emu13):
    said = emu13("run", "--headless", CASES / "loop_cx.asm", "--timeout", 1, status=124).stderr
    assert re.search(r"timed out.*loop_cx.asm:1\d", said) and "loop_cx.asm:15: LOOP starts" in said


def test_a_binary_is_blamed_only_when_it_is_sure(emu13, write, tool, tmp_path):
    never_exits = (CASES / "no_exit.asm").read_text()
    for text, status, kind in ((program("call f; ret; f: mov cx, 3000; push cx; ret"), 125,
                                "bad_return"),
                               (program("jmp 5000h:0"), 125, "wild_jump"),
                               (program("mov si, 100h; inc bx"), 0, "ran_off_end"),
                               (never_exits, 125, "ran_off_end")):
        subprocess.run([tool("nasm"), write("a.asm", text), "-o", tmp_path / "a.com"], check=True)
        emu13("run", "--headless", "a.com", "--timeout", 9, status=status)
        found = emu13.json("check", "a.com", status=1)["findings"][0]
        assert (found["kind"], found["file"], found["line"]) == (kind, "a.com", None)


def test_the_manual_has_every_kind(root):
    names = re.findall(r'\] = "(\w+)"', (root / "emu/target/mistakes/report.c").read_text())
    manual = (root / "docs/checking.md").read_text()
    assert len(names) > 20 and [name for name in names if f"| `{name}` |" not in manual] == []


def test_run_lets_a_program_get_through_its_data(emu13, write):
    path = write("a.asm", program("size: dw 0160h, 9000h; mov bx, [size]; mov ax, 4C07h; int 21h"))
    emu13("run", "--headless", path, status=7)
    assert emu13.json("check", path, status=1)["findings"][0]["kind"] == "data_executed"
