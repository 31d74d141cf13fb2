"""Source as people save it, NASM's failures, and names for bare binaries."""

import os
import resource
import signal
import subprocess
import time

import pytest

MAIN = 'start:\n%include "part.inc"\n mov bx,[value] ; note\n ret\nvalue: incbin "data.raw"\n'
PART = "%macro LOAD 1 ; note\n mov ax,%1\n%endmacro\n LOAD 7\n"

SAVED = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "eof": lambda text: text + b"\x1aleft-over bytes\0\0",
    "eof in the last line": lambda text: text.rstrip() + b"\x1a\x1a",
    "cp437": lambda text: text.replace(b"note", b"\xc9\xcd\xbb \x1a caf\x82"),
    "cp1250": lambda text: text.replace(b"note", "zażółć".encode("cp1250")),
    "pasted": lambda text: text.replace(b" ", "\N{NO-BREAK SPACE}".encode()),
    "utf-8": lambda text: text.replace(b"note", "zażółć".encode()),
}


def timed(emu13, *arguments, **how):
    return emu13.json("time", *arguments, **how)["results"][0]


def places(result):
    return [(os.path.basename(line["file"]), line["line"]) for line in result["lines"]]


def check_program(result):
    assert (result["registers"]["ax"], result["registers"]["bx"]) == (7, 0x0D1A)
    assert [line for _, line in places(result)] == [4, 3, 4]


@pytest.mark.parametrize("form", SAVED)
def test_every_saved_form_gives_the_same_result(emu13, write, form):
    write("part.inc", SAVED[form](PART.encode()))
    write("data.raw", b"\x1a\r\n")
    check_program(timed(emu13, write("main.asm", SAVED[form](MAIN.encode()))))


@pytest.mark.parametrize("folder", ["my demos", "żółć", "a'b\"c`d", "-x", "$(id);%1\\", "a:b",
                                    os.fsdecode(b"caf\xe9")])
def test_odd_read_only_folders_and_other_letter_case(emu13, write, folder):
    write(f"{folder}/PART.INC", PART)
    write(f"{folder}/Data.Raw", b"\x1a\r")
    parent = write(f"{folder}/MAIN.ASM", MAIN).parent
    parent.chmod(0o555)
    check_program(timed(emu13, "--", f"{folder}/main.asm"))
    assert len(list(parent.iterdir())) == 3


def test_names_that_macros_build_and_dos_paths(emu13, write):
    write("LIB/One.inc", b"\xef\xbb\xbf inc ax\n%include 'two.inc'\n")
    write("LIB/TWO.INC", "inc ax\n")
    write("extra/three.inc", "add ax,STEP\n")
    write("src/BLOB", b"\x40")
    write("src/a.asm", "%macro PULL 1\n%include %1\n%endmacro\nPULL '../lib/one.inc'\n"
                       "%include '..\\lib\\two.inc'\nPULL 'three.inc'\n"
                       "%define B 'blob'\nincbin B\n")
    result = timed(emu13, "src/a.asm", "-I", "extra", "-DSTEP=10")
    assert result["registers"]["ax"] == 14
    assert places(result) == [("One.inc", 1), ("TWO.INC", 1), ("three.inc", 1), ("a.asm", 8)]


def test_built_names_reach_anywhere_and_keep_the_lines_after_them(emu13, write, tmp_path):
    write("Top.inc", "\ufeffinc ax\r\n%define NEXT 'żółć.inc'\r\n%include NEXT\r\n")
    write("ŻÓŁĆ.INC", "inc ax\n")
    write("1/2/3/4/5/RAW", b"\xcc\x40\xcc")
    write("1/2/3/4/5/a.asm",
          f"%define UP '../../../../../top.inc'\n%define WHOLE '{tmp_path}/TOP.INC'\n"
          "%macro BYTES 1+\n%%here: incbin %1\n%endmacro\n%include UP\n%include WHOLE ; note\n"
          "BYTES 'raw', 1, 1\ntimes 2 incbin 'raw', 1, 1\n; skipped \\\n%include NOTHING\ninc ax\n")
    result = timed(emu13, "1/2/3/4/5/a.asm")
    assert result["registers"]["ax"] == 8
    assert places(result)[-3:] == [("a.asm", 8), ("a.asm", 9), ("a.asm", 12)]


def test_each_folder_has_its_own_file_of_a_name(emu13, write):
    for folder, step in (("a", 1), ("b", 10)):
        write(f"{folder}/own.inc", f"add ax,{step}\n")
        write(f"{folder}/top.inc", "%include 'own.inc'\n%define N 'OWN.INC'\n%include N\n")
    write("main.asm", "%include 'a/top.inc'\n%include 'b/top.inc'\n")
    assert timed(emu13, "main.asm")["registers"]["ax"] == 22


def test_an_incbin_that_a_macro_spells_finds_its_file(emu13, write):
    write("src/raw", b"\x40")
    write("src/a.asm", "%define BYTES incbin\nBYTES 'RAW'\n")
    assert timed(emu13, "src/a.asm")["registers"]["ax"] == 1


def test_built_names_may_extend_each_other_and_include_each_other(emu13, write):
    for name, other in (("a", "a.inc"), ("a.inc", "a")):
        write(name, f"%assign DEPTH DEPTH+1\n%if DEPTH < 6\n%define N '{other}'\n%include N\n"
                    "%endif\ninc ax\n")
    write("main.asm", "%assign DEPTH 0\n%define N 'a'\n%include N\ninc bx\n")
    registers = timed(emu13, "main.asm")["registers"]
    assert (registers["ax"], registers["bx"]) == (6, 1)


def test_require_includes_once(emu13, write):
    write("ONCE.INC", "inc ax\n")
    write("a.asm", "%if __NASM_VERSION_ID__ >> 16 > 020Fh\n%require 'once.inc'\n"
                   "%define N 'once.inc'\n%require N\n%else\n%include 'once.inc'\n%endif\n")
    assert places(timed(emu13, "a.asm")) == [("ONCE.INC", 1)]


def test_lines_that_begin_with_parameters_or_continue(emu13, write):
    write("a.asm", "struc pair\n.x resb 2\n.y resw 1\nendstruc\n"
                   "%macro DO 2\n%%top: %1 %2\n%1 \\\n %2\n%endmacro\n"
                   "DO inc, \\\nax\nmov bx,[p+pair.y]\nmov cx,[q+pair.y]\nret\n"
                   "p: istruc pair\nat pair.y, dw 7\niend\nq: istruc pair\nat .y\ndw 8\niend\n")
    result = timed(emu13, "a.asm")
    assert [result["registers"][name] for name in ("ax", "bx", "cx")] == [2, 7, 8]
    assert [line for _, line in places(result)][-3:] == [12, 13, 14]


def test_an_error_in_a_file_that_a_macro_includes_names_that_file(emu13, write):
    write("part.inc", "nop\nmov ax,bl\n")
    write("a.asm", "%macro PULL 1\n%include %1\n%endmacro\nPULL 'part.inc'\n")
    assert "part.inc:2: " in emu13.refuses("time", "a.asm")


def test_nasm_may_word_its_messages_in_any_way(emu13, write, tool, tmp_path):
    """This NASM's messages keep only their place, severity and quoted name."""
    write("bin/nasm", f"""#!/bin/sh
{tool("nasm")} "$@"; status=$?
sed -i -E -e "s/(error|info): [^\\`]*$/\\1: nein/" \\
    -e "s/(error|info): .*(\\`[^']*').*/\\1: \\2 nein/" *messages
exit $status
""").chmod(0o755)
    env = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    write("PART.INC", "twin: mov ax,[speed]\n")
    write("a.asm", "org 200h\n%define N 'part.inc'\n%include N\nmov bx,twin\n")
    write("setup.asm", "twin: mov cx,3\n")
    line = emu13.refuses("time", "a.asm", env=env)
    assert "PART.INC:1: `speed' nein" in line and "add --set speed=0" in line
    registers = timed(emu13, "a.asm", "--set", "speed=7", "--setup", "setup.asm",
                      env=env)["registers"]
    assert (registers["ax"], registers["bx"], registers["cx"]) == (7, 0x200, 3)


@pytest.mark.parametrize("text", ["%unknown", "%error no `speed' here", "a: nop\na: nop"])
def test_only_a_missing_symbol_is_taken_for_a_variable(emu13, write, text):
    assert "--set" not in emu13.refuses("time", write("a.asm", text))


def test_lines_of_the_library_and_of_unlisted_code(emu13, write):
    write("a.asm", '%include "LIB13.INC"\nUSE putpixel\n[list -]\ncall putpixel\n[list +]\n'
                   "%pragma list options -e\n%pragma limit passes 99\n")
    lines = places(timed(emu13, "a.asm", "--set", "es=0xA000"))
    assert lines[0] == ("a.asm", 4) and {name for name, _ in lines[1:]} == {"pixel.inc"}


def test_strings_keep_their_bytes(emu13, write):
    write("a.asm", "mov ax,'\N{NO-BREAK SPACE}'\n")
    assert timed(emu13, "a.asm")["registers"]["ax"] == 0xA0C2


def test_counts_of_times_keep_their_meaning(emu13, write):
    write("a.asm", "%define SHL <<\ntimes 1 SHL 2 nop\ntimes 2 es nop\n"
                   "a times c - b db 0x40 ; times 9 db\nb: inc ax\nc:\n")
    result = timed(emu13, "a.asm")
    assert (result["bytes"], result["registers"]["ax"]) == (10, 2)
    assert [line for _, line in places(result)] == [2, 3, 4, 5]


def test_twin_lines_in_two_files(emu13, write):
    for name in ("a", "b"):
        write(f"{name}.inc", "%rep 2\nnop\n%endrep\n")
    write("main.asm", '%include "a.inc"\n%include "b.inc"\n')
    assert places(timed(emu13, "main.asm")) == [("a.inc", 2), ("b.inc", 2)]


@pytest.mark.parametrize("content, words", [
    ("", "a.asm is empty"),
    ("; nothing\n", "a.asm assembles to no bytes"),
    ("nop\nmov ax,bl\nmov al,bx\n", "a.asm:2: invalid combination of opcode and operands (and 1"),
    ("nop\n%include 'gone.inc'\n", "a.asm:2: cannot find 'gone.inc'"),
    ("nop\nincbin 'gone.raw'\n", "a.asm:2: cannot find 'gone.raw'"),
    ("nop\n".encode("utf-16"), "UTF-16"),
    ("%include 'a.asm'\n", "runs away"),
    ("%rep 1000000\n%rep 1000000\nnop\n%endrep\n%endrep\n", "limit of 2,000,000 lines"),
    ("times 20000 dq " + "0," * 127 + "0\n", "limit of 16,777,216 bytes"),
    ("%define N 'gone'\nnop\nincbin N\n", "a.asm:3: cannot find 'gone'"),
    ("nop\n%include NOTHING\n", "a.asm:2: expected a file name"),
    ("times 0 - 5 db 0\n", "a.asm:1: TIMES value -5 is negative"),
    ("%macro PUT 2\n%endmacro\nPUT ax\n", "a.asm:3: multi-line macro `PUT' exists, but not taking"),
    ("nop\n  mvo  ax,1 ; note\n", " in 'mvo ax,1'"),
    ("resb 2000000000\n", "512 MiB of memory"),
    ("%rmacro a 0\na\n%endmacro\na\n", "a.asm"),  # NASM 3.02 has no recursion, and makes no bytes
])
def test_bad_source_gets_one_line(emu13, write, tmp_path, content, words):
    (tmp_path / "temporary").mkdir()
    write("a.asm", content)
    line = emu13.refuses("run", "--headless", "a.asm", env={"TMPDIR": str(tmp_path / "temporary")})
    assert words in line
    assert not list((tmp_path / "temporary").iterdir())


ENDLESS = "%rep 1000000\n%rep 1000000\n%assign i 1\n%endrep\n%endrep\n"


@pytest.mark.parametrize("content", [ENDLESS, "times 2000000000 db 0\n"])
def test_a_runaway_is_refused_under_a_lower_cap_too(emu13, write, content):
    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (1, 10))
    assert "runs away" in emu13.refuses("time", write("a.asm", content), preexec_fn=cap)


@pytest.mark.parametrize("send, number", [
    (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.kill, signal.SIGHUP)])
def test_a_signal_ends_nasm_and_leaves_nothing(emu13, write, tmp_path, send, number):
    write("bin/nasm", "#!/bin/sh\n: > started\nexec sleep 50\n").chmod(0o755)
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    env = {"TMPDIR": str(temporary), "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    process = emu13.start("time", "-e", "nop", env=env, start_new_session=True)
    while process.poll() is None and not list(temporary.glob("*/started")):
        time.sleep(0.01)
    send(process.pid, number)
    assert process.wait(timeout=30) == -number
    assert not list(temporary.iterdir())


def test_no_room_for_temporary_files(emu13):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    assert "set TMPDIR" in emu13.refuses("time", "-e", "nop", preexec_fn=cap)


def test_without_nasm_only_binaries_run(emu13, write):
    assert "install it" in emu13.refuses("time", "-e", "nop", env={"PATH": "/nowhere"})
    assert timed(emu13, write("a.com", b"\x40"), env={"PATH": "/nowhere"})["registers"]["ax"] == 1


SECTOR = """start: xor ax,ax
        mov es,ax
        mov ax,0201h
        mov cx,2
        xor dh,dh
        mov bx,7E00h
        int 13h
        mov al,[es:7E00h]
        mov ah,4Ch
        int 21h
        times 510-($-$$) db 0
        dw 0AA55h
"""


@pytest.mark.parametrize("origin", ["org 7C00h", "org 0", ""])
@pytest.mark.parametrize("rest", ["db 7", "times 512 db 7"])
def test_a_boot_sector_with_more_after_it_boots(emu13, write, tool, tmp_path, origin, rest):
    write("a.asm", f"{origin}\n{SECTOR}{rest}\n")
    emu13("run", "--headless", "a.asm", status=7)
    for name in ("a.bin", "a.img"):
        subprocess.run([tool("nasm"), "-o", name, "a.asm"], cwd=tmp_path, check=True)
        emu13("run", "--headless", name, status=7)


@pytest.mark.parametrize("origin, rest", [("org 100h", "times 510-($-$$) db 0\ndw 0AA55h, 0"),
                                          ("", "align 2\ntimes 400 dw 0AA55h")])
def test_a_com_program_may_hold_a_signature(emu13, write, origin, rest):
    write("a.asm", f"{origin}\nmov al,[code]\nmov ah,4Ch\nint 21h\ncode: db 7\n{rest}\n")
    emu13("run", "--headless", "a.asm", status=7)


@pytest.mark.parametrize("rest, words", [("", "pad it to 510"),
                                         ("times 512-($-$$) db 0\ndw 0AA55h", "do not end in 55h")])
def test_source_for_7c00h_needs_its_signature(emu13, write, rest, words):
    assert words in emu13.refuses("run", "--headless", write("a.asm", f"org 7C00h\nret\n{rest}\n"))


BUILT = """org 100h
%include "part.inc"
%if 0
draw: nop
%endif
        ret
section .data
count   db 5, "and some text that takes two rows"
section .text
draw:   LOAD 1
.row:   add al,[count]
        ret
"""


@pytest.fixture
def built(write, tool, tmp_path):
    write("part.inc", PART)
    write("p.asm", BUILT)
    subprocess.run([tool("nasm"), "--before", "[map all P.MAP]", "-l", "P.LST", "-o", "P.COM",
                    "p.asm"], cwd=tmp_path, check=True)
    return tmp_path


@pytest.mark.parametrize("removed", [[], ["P.MAP"]])
def test_a_listing_gives_a_binary_names_and_lines(emu13, built, removed):
    for name in ["part.inc", *removed]:
        (built / name).unlink()
    result = timed(emu13, "p.com:draw", "--set", "count=9")
    assert result["registers"]["ax"] == 10
    assert places(result) == [("p.asm", 10), ("p.asm", 11), ("p.asm", 12)]
    assert places(timed(emu13, "p.com"))[0] == ("part.inc", 4)


def test_a_listing_of_nasm_2_15_numbers_included_lines_on(emu13, write):
    rows = [(1, "", 0, "org 100h"), (2, "", 0, '%include "part.inc"'), (3, "", 1, "%rep 1"),
            (4, "", 1, "inc ax"), (5, "", 1, "%endrep"), (4, "00000000 40", 2, "inc ax"),
            (6, "00000001 90", 1, "nop"), (3, "00000002 C3", 0, "ret")]
    write("p.lst", "".join(f"{line:6} {data:28} {f'<{depth}>' if depth else '':3} {text}\n"
                           for line, data, depth, text in rows))
    write("p.com", b"\x40\x90\xc3")
    assert places(timed(emu13, "p.com")) == [("part.inc", 2), ("part.inc", 4), ("p.asm", 3)]


def test_a_map_gives_names_to_disassembly(emu13, built):
    (built / "P.LST").unlink()
    lines = timed(emu13, "p.com:.row")["lines"]
    assert [(line["address"], line["text"]) for line in lines] == [
        (0x107, "add al, [count]"), (0x10B, "ret")]


def test_a_stale_listing_and_map_are_ignored(emu13, built, write):
    write("P.COM", b"\x40\xc3")
    report = emu13.json("time", "p.com")
    assert [line["text"] for line in report["results"][0]["lines"]] == ["inc ax", "ret"]
    assert ["is ignored" in warning for warning in report["warnings"]] == [True, True]
