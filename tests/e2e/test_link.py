"""The linker, modules, `emu13 build` and the choice of an assembler."""

import os
import struct
import subprocess
from types import SimpleNamespace

import pytest

import omf
from omf import CODE, DATA, FIXUPP, LIDATA, data, module, name, public, record, words

EXIT = "mov ah,4Ch\nint 21h\n"
MAIN = f"extern get\nsegment code\n..start:\ncall get\n{EXIT}segment stack stack\nresb 64\n"


def giving(number):
    return f"global get\nsegment code\nget: mov al,{number}\nret\n"


@pytest.fixture
def build(emu13, tmp_path):
    """Returns the parts of the .EXE."""
    def make(main, *modules):
        emu13("build", main, *(f"--with={path}" for path in modules), "-o", "out.exe")
        file = (tmp_path / "out.exe").read_bytes()
        mark, _, _, count, header, extra, _, ss, sp, _, ip, cs, table = struct.unpack_from(
            "<2s12H", file)
        assert mark == b"MZ"
        places = struct.iter_unpack("<2H", file[table:table + 4 * count])
        return SimpleNamespace(image=file[header * 16:], extra=extra, stack=(ss, sp),
                               start=(cs, ip), relocations=[s * 16 + o for o, s in places])
    return make


@pytest.fixture
def assemble(tool, write):
    def make(path, text):
        source = write(path, text)
        subprocess.run([tool("nasm"), "-fobj", "-g", source.name], cwd=source.parent, check=True)
        return source
    return make


# ---- Layout ----

def test_segments_are_combined_and_ordered_by_class(build, write):
    write("a.asm", "segment t class=CODE\n..start: db 1\nsegment d class=DATA\ndb 2\n"
                   "segment p private class=CODE\ndb 3\nsegment c common class=X\ndb 4,5,6\n"
                   "segment s stack\nresb 10\n")
    write("b.asm", "segment D class=data align=2\ndb 7\nsegment p private class=CODE\ndb 8\n"
                   "segment t class=CODE\ndb 9\nsegment c common class=X\ndb 10\n"
                   "segment s stack\nresb 20\nsegment t2 class=DATA\ndb 11\n")
    exe = build("a.asm", "b.asm")
    assert list(exe.image) == [1, 9, 3, 8, 2, 0, 7, 11, 10, 5, 6]
    assert (exe.stack, exe.extra, exe.start) == ((1, 30), 3, (0, 0))


def test_a_segment_starts_where_its_strictest_part_may(build, write):
    write("a.asm", "segment a\n..start: db 1\nsegment b\ndb 2\n")
    write("b.asm", "segment b align=4\ndb 3\n")
    assert list(build("a.asm", "b.asm").image) == [1, 0, 0, 0, 2, 0, 0, 0, 3]


def test_addresses_count_from_a_group_or_a_segment(build, write):
    write("a.asm", "extern v, away, K\ngroup G one two\nsegment code\n"
                   "..start: dw v, seg v, own, own wrt two, K, two\ncall far away\n"
                   "segment one align=16\ntimes 20 db 0\nsegment two\nown: db 0\n")
    write("b.asm", "global v, away, K\nK equ 77\ngroup G two\nsegment two\nv: db 0\n"
                   "segment other\naway: retf\n")
    exe = build("a.asm", "b.asm")
    assert exe.image[:17] == words(21, 2, 20, 4, 77, 3) + b"\x9A" + words(6, 3)
    assert exe.relocations == [2, 10, 15]


def test_dosseg_puts_code_first_and_the_stack_last(build, write):
    write("a.asm", "group DGROUP s b d\nsegment s class=STACK\ndb 5\nsegment b class=BSS\ndb 4\n"
                   "segment d class=DATA\ndb 3\nsegment f class=FAR\ndb 2\n"
                   "segment t class=MYCODE\n..start: db 1\n")
    write("order.obj", record(0x80, name("o")) + record(0x88, b"\x80\x9E") + record(0x8A, b"\0"))
    assert list(build("a.asm").image) == [5, 4, 3, 2, 1]
    assert list(build("a.asm", "order.obj").image) == [1, 2, 3, 4, 5]


def test_a_communal_has_its_largest_size_unless_it_is_defined(build, write):
    write("a.asm", "common x 2:near\ncommon y 2:near\ncommon z 2:near\ncommon big 40:far\n"
                   "segment code\n..start: dw x, y, z, seg big\n")
    write("b.asm", "common x 6:near\nglobal z\nsegment code\nz: dw x\n")
    exe = build("a.asm", "b.asm")
    assert exe.image == words(10, 16, 8, 2, 10) and exe.extra == 4


def test_a_com_file_is_made_if_it_can_be(emu13, write, tmp_path):
    write("get.asm", giving(7))
    write("a.asm", "extern get\nsegment code\nresb 100h\n..start: jmp get\n")
    write("flat.asm", "org 100h\nextern get\njmp get\n")
    for program in ("a", "flat"):
        emu13("build", f"{program}.asm")
        assert (tmp_path / f"{program}.com").read_bytes() == b"\xE9\0\0\xB0\7\xC3"
    write("b.asm", "segment code\nresb 100h\n..start: nop\nmov ax,code\n")
    assert "an .EXE, since b.asm:4 needs" in emu13("build", "b.asm").stderr
    write("flat.asm", "org 100h\nextern get\ncall far get\n")
    assert "flat.asm:3: a .COM program cannot" in emu13.refuses("build", "flat.asm")


def test_nasm_source_for_a_linker_runs(emu13, write):
    body = f"mov ax,data\nmov ds,ax\nmov al,[v]\n{EXIT}segment data\nv: db 9\n"
    write("a.asm", f"segment code\nhlt\n..start: {body}")
    write("b.asm", f"segment code\n{body}")
    assert emu13("run", "--headless", "a.asm", status=9).stderr == ""
    assert "no module has a start" in emu13("run", "--headless", "b.asm", status=9).stderr


# ---- Records ----

def test_iterated_data_repeats_its_fixups(build, write):
    inner = words(2, 0) + b"\2" + words(1)
    blocks = words(2, 2) + words(1, 0) + b"\1\x77" + inner
    write("a.obj", module("a", data(CODE, blocks, kind=LIDATA), record(FIXUPP, b"\xC8\x0F\x54\2"),
                          code=10, start=True))
    exe = build("a.obj")
    assert exe.image == (b"\x77" + words(2, 2)) * 2 and sorted(exe.relocations) == [1, 3, 6, 8]


def test_threads_wide_records_and_bytes(build, write):
    threads = record(FIXUPP, b"\x01\2" + b"\x42\1")  # target 1 is data, and frame 2 is code
    fixups = (b"\xE4\0\xA9" + struct.pack("<I", 0x10000) + b"\xC0\4\xAD"
              + b"\xD0\5\xA9" + struct.pack("<I", 0x300))
    write("a.obj", module("a", threads, record(0xA1, b"\1" + bytes(4) + bytes(6)),
                          record(FIXUPP + 1, fixups), code=6, start=True))
    assert build("a.obj").image == struct.pack("<IBB", 0x10010, 0x10, 3)


def test_local_names_stay_in_their_module(build, write):
    def own(title, start):
        return module(title, record(0xB4, name("s") + b"\0"), public("s", CODE, 1, kind=0xB6),
                      data(CODE, bytes(2)), record(FIXUPP, b"\xC4\0\x56\1"), code=2, start=start)
    exe = build(write("a.obj", own("a", True)), write("b.obj", own("b", False)))
    assert exe.image == words(1, 3)


def test_a_library_gives_only_what_is_needed(emu13, build, write):
    write("a.asm", "extern first\nsegment code\n..start: dw first\n")
    write("x.lib", omf.library(
        module("2", public("second", DATA, 0), data(DATA, b"\2"), size=1),
        module("unused", public("third", CODE, 0), data(CODE, b"\3"), code=1),
        module("1", public("FIRST", CODE, 0), record(0x8C, name("second") + b"\0"),
               data(CODE, b"\1"), code=1)))
    assert build("a.asm", "x.lib").image == words(2) + b"\1" + bytes(13) + b"\2"
    assert "linked with x.lib" in emu13("build", "a.asm").stderr
    assert "x.lib is a library" in emu13.refuses("build", "x.lib")


@pytest.mark.parametrize(("file", "cause"), [
    (module("a", data(CODE, b"ab"), code=2)[:-3], "cut short"),
    (module("a", data(CODE, b"ab"), code=1), "past the end of a segment"),
    (module("a", data(3, b"ab")), "does not define"),
    (module("a", data(CODE, b"a"), record(FIXUPP, b"\xC4\0\x54\1"), code=2), "outside its data"),
    (module("a", data(CODE, b"ab"), record(FIXUPP, b"\xC4\0\x5C"), code=2), "thread"),
    (module("a", data(CODE, words(65535, 1) * 3 + words(9, 0) + b"\1a", kind=LIDATA)), "larger"),
    (module("a", record(0xC2, b"")), "C++"),
    (omf.library(module("a"))[:-16], "cut short"),
    (omf.library(*[record(0x80, name("")) + record(0x8A, b"\0")] * 65537), "more modules"),
    (b"\x7FELF" + bytes(20000), "does not begin"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bad_object_gets_one_line(emu13, write, file, cause):
    said = emu13.refuses("run", "--headless", write("a.obj", file).name)
    assert "a.obj cannot be linked" in said and cause in said


# ---- Errors ----

@pytest.mark.parametrize(("other", "expected"), [
    ("x: nop\n", "a.asm:4: no module defines 'get'; add its"),
    ("nop\nget: ret\n", "a.asm:4: no module defines 'get'; b.asm:2 has it, but needs PUBLIC"),
    ("global _get\n_get: ret\n", "did you mean _get?"),
    ("segment code\n" + giving(1) + "resb 65530\n", "segment code is 4 bytes larger than 64 KiB"),
    ("global get\nsegment x\nresb 65536\nsegment y\nget: ret\n", "a.asm:4: 'get' is out of reach"),
    ("mvo ax,1\n", "b.asm:1: "),
])
def test_errors_name_the_line(emu13, write, other, expected):
    write("a.asm", MAIN)
    write("b.asm", other)
    assert expected in emu13.refuses("build", "a.asm", "--with", "b.asm")


def test_a_doubled_name_shows_both_lines(emu13, write):
    write("a.asm", MAIN)
    write("b.asm", giving(1))
    write("c.asm", "\n" + giving(2))
    said = emu13.refuses("build", "a.asm", "--with", "b.asm", "--with", "c.asm")
    assert "c.asm:4: 'get' is defined here and in b.asm:3" in said


def test_a_library_that_is_asked_for_is_named(emu13, write):
    write("a.asm", MAIN)
    write("b.obj", module("b", record(0x88, b"\0\x9Fgfx.lib")))
    assert "the library gfx.lib" in emu13.refuses("build", "a.asm", "--with", "b.obj")


def test_with_takes_no_finished_program(emu13, write):
    write("a.asm", MAIN)
    write("b.com", b"\xC3")
    assert "b.com is no source" in emu13.refuses("build", "a.asm", "--with", "b.com")
    assert "b.com is linked already" in emu13.refuses("run", "b.com", "--with", "a.asm")


@pytest.mark.parametrize("start", ["..start:", ""])
def test_a_program_cannot_start_in_32_bit_code(emu13, write, start):
    write("a.asm", f"segment code use32\n{start}\nmov ax,13h\n")
    write("b.asm", giving(1).replace("code", "more"))
    said = emu13.refuses("build", "a.asm", "--with", "b.asm")
    assert "a.asm:3: the program starts in segment code, which is 32-bit" in said
    assert ".386 after .MODEL" in said


@pytest.mark.parametrize("call", ["call get", "call far get", "jmp far get"])
def test_32_bit_code_cannot_be_called(emu13, write, call):
    write("a.asm", MAIN.replace("call get", call))
    write("b.asm", giving(1).replace("code", "wide use32"))
    assert "b.asm:3: 16-bit code calls" in emu13.refuses("build", "a.asm")


def test_data_may_lie_in_a_32_bit_segment(emu13, write):
    write("a.asm", f"segment code\n..start: mov ax,d\nmov ds,ax\nmov al,[v]\n{EXIT}"
                   "segment d use32\nv: db 7\nsegment s stack\nresb 64\n")
    emu13("run", "--headless", "a.asm", status=7)


@pytest.mark.parametrize("opening, ending, words", [
    ("..start:", "", "put ORG 100h"),
    ("resb 100h\n..start:", "segment s stack\nresb 64", "remove .STACK"),
    ("resb 100h\n..start:", "", None),
    ("..start: mov ax,DGROUP\nmov ds,ax", "", None),
])
def test_the_tiny_model_says_why_it_is_no_com(emu13, write, opening, ending, words):
    write("a.asm", f"group DGROUP t d\nsegment t\n{opening}\nmov al,[v]\n{EXIT}"
                   f"segment d\nv: db 7\n{ending}\n")
    said = emu13("build", "a.asm").stderr
    assert words in said if words else "tiny" not in said


def test_a_far_segment_does_not_split_dgroup(emu13, write):
    write("a.asm", "extern v\ngroup DGROUP d\nsegment t class=CODE\n..start: mov ax,DGROUP\n"
                   f"mov ds,ax\nmov al,[v wrt DGROUP]\n{EXIT}segment d class=DATA\nresb 2000\n"
                   "segment f class=FAR_BSS\nresb 64000\nsegment s stack\nresb 64\n")
    write("b.asm", "global v\ngroup DGROUP b\nsegment b class=BSS\nv: db 7\n")
    assert emu13("run", "--headless", "a.asm", "--with", "b.asm", status=7).stderr == ""


@pytest.mark.parametrize("command", ["run", "build"])
def test_a_second_source_is_pointed_to_with(emu13, command):
    assert "--with b.ASM" in emu13.refuses(command, "a.asm", "b.ASM")


# ---- Finding modules ----

def test_modules_are_found_beside_the_main_one(emu13, write, assemble):
    write("p/a.asm", MAIN)
    assemble("p/get.asm", giving(1))
    write("p/get.asm", "global get\nextern deep\nsegment code\nget: jmp deep\n")
    write("p/DEEP.ASM", giving(2).replace("get", "deep"))
    write("p/program.asm", giving(3) + "..start: nop\n")
    write("p/private.asm", "get: ret\n")
    write("p/notes.asm", "not source at all\n")
    said = emu13("run", "--headless", "p/a.asm", status=2).stderr
    assert said == "emu13: p/a.asm: linked with p/get.asm, p/DEEP.ASM\n"
    write("p/old.asm", giving(4))
    assert "both p/get.asm and p/old.asm" in emu13.refuses("build", "p/a.asm")
    emu13("run", "--headless", "p/a.asm", "--with", "p/old.asm", "--with", "p/a.asm", status=4)


def test_what_was_linked_is_told_among_many_warnings(emu13, write):
    write("a.asm", MAIN + "segment code\n" + "db 999\n" * 30)
    write("b.asm", giving(1))
    assert "linked with b.asm" in emu13("build", "a.asm").stderr


def test_an_old_object_does_not_hide_an_error_in_its_source(emu13, write, assemble):
    write("a.asm", MAIN)
    assemble("get.asm", giving(1))
    write("get.asm", giving("nothing"))
    assert "get.asm:3: " in emu13.refuses("build", "a.asm")


def test_another_program_is_not_linked_unasked(emu13, write):
    write("a.asm", MAIN)
    write("other.asm", giving(3) + "..start: nop\n")
    said = emu13.refuses("build", "a.asm")
    assert "a.asm:4: no module defines" in said and "other.asm defines 'get', but has a" in said
    emu13("run", "--headless", "a.asm", "--with", "other.asm", status=3)


@pytest.mark.parametrize("fault", ["global twice\ntwice: ret\n", "mvo ax,1\n"])
def test_an_error_says_which_modules_were_chosen(emu13, write, fault):
    write("a.asm", "global twice\n" + MAIN + "twice:\n")
    write("b.asm", giving(1) + fault)
    assert "emu13 chose b.asm" in emu13.refuses("build", "a.asm")
    assert "emu13 chose" not in emu13.refuses("build", "a.asm", "--with", "b.asm")


def test_a_module_that_cannot_be_opened_is_named_once(emu13, write):
    write("a.asm", MAIN)
    write("b.asm", ".model small\npublic get\n.code\nget: ret\nend\nIDEAL\n")
    assert emu13.refuses("build", "a.asm", env={"EMU13_MASM": ""}).startswith("emu13: b.asm is ")


def test_a_module_outside_the_project_is_not_found(emu13, write):
    main = write("far/p/src/a.asm", MAIN)
    main.with_name("get.asm").symlink_to(write("elsewhere/get.asm", giving(1)))
    assert "no module defines" in emu13.refuses("build", "a.asm", cwd=main.parent)


def test_watch_assembles_only_what_changed(emu13, write, tool, tmp_path):
    log = tmp_path / "runs"
    write("bin/nasm", f'#!/bin/sh\necho >>{log}\nexec {tool("nasm")} "$@"\n').chmod(0o755)
    write("a.asm", MAIN)
    write("b.asm", '%include "n.inc"\n' + giving("N"))
    write("c.asm", "x: nop\n")
    write("n.inc", "N equ 3\n")
    process = emu13.start("run", "--headless", "--watch", "a.asm", "--with", "b.asm", "--with",
                          "c.asm", "--assembler", "bin/nasm")
    assert "code 3" in process.stderr.readline() and log.read_text() == "\n" * 3
    write("n.inc", "N equ 4\n")
    assert "code 4" in process.stderr.readline() and log.read_text() == "\n" * 4
    write("b.asm", giving(5))
    assert "code 5" in process.stderr.readline() and log.read_text() == "\n" * 5


# ---- Names and lines ----

def places(trace):
    return [line.split()[2] for line in trace.stdout.splitlines()[1:]]


def test_lines_and_private_names_of_each_module(emu13, write):
    write("a.asm", MAIN.replace("call get", "again: call get"))
    write("b.asm", "global get\n%macro TWO 0\nnop\nnop\n%endmacro\nsegment .data\ndb 1\n"
                   'segment code\nget: jmp again\nagain: TWO\n%include "end.inc"\n')
    write("end.inc", "\njmp .out\n.out: ret\n")
    trace = emu13("trace", "a.asm")
    assert places(trace) == ["a.asm:4", "b.asm:9", "b.asm:10", "b.asm:10", "end.inc:2", "end.inc:3",
                             "a.asm:5", "a.asm:6"]
    assert "jmp b@again " in trace.stdout and "jmp again.out" in trace.stdout


def test_an_object_has_lines_until_its_source_changes(emu13, write, assemble):
    assemble("a.asm", MAIN)
    source = assemble("b.asm", giving(0))
    assert places(emu13("trace", "a.obj"))[:3] == ["a.asm:4", "b.asm:3", "b.asm:4"]
    made = source.stat().st_mtime
    for text, time in (giving(1), made + 60), ("\n\n" + giving(0).replace("global get", ""), made):
        os.utime(write("b.asm", text), (time, time))
        trace = emu13("trace", "a.obj")
        assert "b.asm has changed" in trace.stderr and "b.asm:" not in trace.stdout


@pytest.mark.parametrize("switch", [lambda file: record(0x80, name(file)),
                                    lambda file: record(0x88, b"\0\xE8\0" + name(file) + bytes(4))],
                         ids=["header", "borland"])
def test_line_numbers_follow_include_files(emu13, write, switch):
    write("a.asm", "nop\ninclude b.inc\nint 21h\n")
    write("b.inc", "\nmov ax,4C00h\n")
    write("a.obj", module(
        "C:\\SRC\\A.ASM", record(0x94, b"\0\1" + words(1, 0, 3, 4)), switch("B.INC"),
        record(0x94, b"\0\1" + words(2, 1)), data(CODE, b"\x90\xB8\0\x4C\xCD\x21"),
        code=6, start=True))
    assert places(emu13("trace", "a.obj")) == ["a.asm:1", "b.inc:2", "a.asm:3"]


def test_data_between_numbered_lines_belongs_to_neither(emu13, write):
    write("a.asm", "mov ax,4C00h\ndb 90h\nint 21h\n")
    write("a.obj", module("a.asm", record(0x94, b"\0\1" + words(1, 0, 3, 4)),
                          data(CODE, b"\xB8\0\x4C\x90\xCD\x21"), code=6, start=True))
    assert [place for place in places(emu13("trace", "a.obj")) if "asm" in place] == [
        "a.asm:1", "a.asm:3"]


def test_a_line_past_the_last_byte_is_no_code(emu13, write):
    write("a.asm", "ret\nnop\n")
    write("a.obj", module("a.asm", record(0x94, b"\0\1" + words(1, 0, 2, 60000)),
                          data(CODE, b"\xC3"), code=65000, start=True))
    emu13("check", "a.obj", "--coverage", "a.info", status=None)
    assert "LF:1" in (emu13.folder / "a.info").read_text().split()


def test_a_segment_that_is_named_as_the_records_of_tests_loads_no_more(emu13, write):
    records = record(0x96, name(".emu13.records")) + record(0x98, b"\x28" + words(9) + b"\4\1\1")
    write("a.obj", module("a", records, data(CODE, b"\xB8\7\x4C\xCD\x21"), code=60000, start=True))
    assert emu13.json("time", "a.obj")["results"][0]["bytes"] == 5


def test_a_long_jump_in_a_module_stays_an_8086s(emu13, write):
    write("a.asm", MAIN)
    write("b.asm", "global get\nsegment code\nget: jz .on\ntimes 200 nop\n.on: ret\n")
    assert "Machine 8086" in emu13("trace", "a.asm").stdout


# ---- Tests that call modules ----

MODULE = """global near_add, far_read, total, table
group DGROUP _DATA _BSS
segment _TEXT class=CODE
near_add: add [total], ax
        ret
segment MORE_TEXT class=CODE
far_read: mov ax, seg table
        mov es, ax
        mov al, [es:table + 2]
        retf
segment _DATA class=DATA
total:  dw 40
segment _BSS class=BSS
        resb RESERVED
segment tables
table:  db 7, 8, 9
        resb 65000
"""


def test_tests_call_modules(emu13, write):
    write("sums.asm", MODULE)
    write("t.asm", '%include "emu13.inc"\n%include "lib13.inc"\nextern near_add, far_read, total\n'
                   'TEST "near"\nmov ax,[mine]\ncall near_add\nASSERT_EQ word [total], 42\n'
                   "mov bx,total\nASSERT_EQ bx, total\nmov bx,-3\nASSERT_EQ bx, -1-2\n"
                   'TEST "far"\ncall far far_read\nASSERT_EQ al, 9\nASSERT_EQ al, 10\n'
                   'TEST "last"\nmov byte [room],1\nsection .data\nmine: dw 2\n'
                   "section .bss\nroom: resb 9\n")
    said = emu13("test", "t.asm", "-DRESERVED=9", status=1).stdout
    assert "t.asm:15: al: expected 10" in said and "2 passed, 1 failed" in said


def test_a_large_data_group_lies_after_the_tests(emu13, write):
    write("sums.asm", MODULE)
    write("t.asm", '%include "emu13.inc"\nextern near_add, total\nTEST "a"\nmov ax,seg total\n'
                   "mov ds,ax\nmov ax,2\ncall near_add\nASSERT_EQ word [total], 42\n")
    assert "DGROUP does not fit" in emu13("test", "t.asm", "-DRESERVED=65400").stderr


def test_a_routine_of_a_module_is_timed_with_its_data(emu13, write):
    write("b.asm", "segment code\nget: mov ax,[v]\nret\nsegment data\nv: dw 1234h\n")
    write("a.asm", MAIN)
    write("c.asm", giving(9))
    write("d.asm", giving(8))
    assert "ax=1234" in emu13("time", "b.asm:get").stdout
    assert "ax=0009" in emu13("time", "a.asm:get", "--with", "c.asm").stdout


def test_the_routine_library_is_linked_only_where_it_works(emu13, write):
    use = '%include "lib13.inc"\nUSE line\nUSE line\n'
    write("b.asm", giving(1))
    write("flat.asm", f"org 100h\nret\n{use}")
    write("a.asm", MAIN + use)
    assert len(emu13("build", "flat.asm", "--with", "b.asm").stderr.splitlines()) == 1
    assert "LIB13_IN_PLACE" in emu13.refuses("build", "a.asm")


# ---- emu13 build ----

def test_build_has_the_library_and_the_bytes_that_run(emu13, root, tmp_path, tool):
    source = root / "docs/examples/first_program.asm"
    emu13("build", source)
    subprocess.run([tool("nasm"), "-I", root / "roms/lib", source, "-o", tmp_path / "own.com"],
                   check=True)
    assert (tmp_path / "first_program.com").read_bytes() == (tmp_path / "own.com").read_bytes()


@pytest.mark.parametrize("target", ["a.asm", "art.bin", "other.asm", "link.com"])
def test_build_replaces_no_source(emu13, write, tmp_path, target):
    write("a.asm", 'ret\nincbin "art.bin"\n')
    write("art.bin", "art")
    (tmp_path / "link.com").symlink_to(write("other.asm", "MZ equ 1\n"))
    before = (tmp_path / target).read_bytes()
    emu13.refuses("build", "a.asm", "-o", target)
    assert (tmp_path / target).read_bytes() == before


@pytest.mark.parametrize("target", ["a.com", "a.flp"])
def test_build_replaces_a_program(emu13, write, target):
    old = write(target, b"\x90")
    emu13("build", write("a.asm", "ret\n"), "-o", target)
    assert old.read_bytes() == b"\xC3"


def test_a_failed_build_keeps_the_old_program(emu13, write):
    old = write("a.com", b"\xC3")
    emu13.refuses("build", write("a.asm", "mvo\t1\n"))
    assert old.read_bytes() == b"\xC3"


# ---- Dialects ----

def test_nasm_macros_may_imitate_another_dialect(emu13, write):
    write("a.asm", "%macro rb 1\ntimes %1 db 0\n%endmacro\nmov al,5\n" + EXIT + "rb 1\n" * 9)
    assert emu13("run", "--headless", "a.asm", status=5).stderr == ""


def test_a_doubtful_choice_is_told(emu13, write, tool):
    tool("fasm")
    write("a.asm", "org 100h\nmov ax,bl\nx rb 1\n")
    assert "line 3 of a.asm made it FASM source" in emu13.refuses("build", "a.asm")
    assert "made it" not in emu13.refuses("build", "a.asm", "--assembler", "nasm")
    assert "path of nasm" in emu13.refuses("build", "a.asm", "--assembler", "gas")
