"""The commands give one answer to each question about a program."""

import pytest


@pytest.mark.parametrize("flag, bit", [("cf", 0), ("PF", 2), ("af", 4), ("zf", 6), ("sf", 7),
                                       ("df", 10), ("of", 11)])
def test_a_flag_is_set_by_its_name(emu13, write, flag, bit):
    timed = emu13.json("time", "-e", "nop", "--set", f"{flag}=1")
    assert timed["results"][0]["registers"]["flags"] == 0xF002 | 1 << bit
    assert timed["warnings"] == []
    said = emu13("debug", write("a.asm", "nop\n"), "-x", f"set {flag}=1",
                 "-x", f"print/d flags >> {bit} & 1").stdout
    assert said.split()[-1] == "1"


def test_a_flag_is_swept_and_holds_one_bit(emu13):
    sweep = emu13.json("time", "-e", "jc $+2", "--set", "cf=0..1")["results"][0]["sweep"]
    assert sweep["least"]["inputs"] == {"cf": 0} and sweep["most"]["inputs"] == {"cf": 1}
    assert "use 0 to 1" in emu13.refuses("time", "-e", "nop", "--set", "cf=2")


@pytest.mark.parametrize("name", ["cf", "of", "pc"])
@pytest.mark.parametrize("defined", [False, True])
def test_a_variable_may_have_a_name_that_nasm_does_not_reserve(emu13, write, name, defined):
    write("a.asm", f"mov ax, [{name}]\n" + defined * f"{name}: dw 0\n")
    registers = emu13.json("time", "a.asm", "--set", f"{name}=300")["results"][0]["registers"]
    assert (registers["ax"], registers["flags"]) == (300, 0xF002)


@pytest.mark.parametrize("name", ["clock", "clocks", "CLOCK"])
def test_the_clock_has_both_names(emu13, write, name):
    clocks = emu13.json("time", "-e", "mul bx")["results"][0]["clocks"]
    write("t.asm", f'%include "emu13.inc"\nTEST "t"\nmul bx\nASSERT_EQ {name}, {clocks}\n')
    emu13("test", "t.asm")
    said = emu13("debug", write("a.asm", "mul bx\nnop\n"), "-x", "step", "-x", f"print/d {name}",
                 "-x", f"print/d ${name}").stdout
    assert [line.split()[-1] for line in said.splitlines()[-2:]] == [str(clocks)] * 2


def test_a_test_keeps_its_own_clock(emu13, write):
    emu13("test", write("t.asm", '%include "emu13.inc"\nclock equ 77\nTEST "t"\nmov ax, 77\n'
                        "ASSERT_EQ ax, clock\n"))


def test_the_debugger_reads_the_387_as_tests_do(emu13, write):
    said = emu13("debug", write("a.asm", "fld1\nfldpi\nnop\n"), "-m", "386", "-x", "step 2",
                 "-x", "print/d fpu_depth").stdout
    assert said.split()[-1] == "2"


@pytest.mark.parametrize("command", ["time", "profile"])
@pytest.mark.parametrize("code, line", [
    ("push ax\nret\n", 3), ("call f\nret\nf: push si\nxor si, si\npush si\npop si\n"
                            "pop si\npush si\nmov si, sp\nand word [si], 0\nret\n", 12)])
def test_a_wrong_return_to_the_psp_is_no_exit(emu13, write, command, code, line):
    said = emu13(command, write("a.asm", "org 100h\n" + code), status=2).stderr
    assert f"a.asm:{line}: " in said and "0192:0000, where there is no code" in said


@pytest.mark.parametrize("command", ["time", "profile"])
def test_so_is_one_from_a_routine_of_a_binary(emu13, write, command):
    call_ret_push_ret = b"\xE8\x01\x00\xC3\x50\xC3"
    assert "no code" in emu13(command, write("a.com", call_ret_push_ret), status=2).stderr


@pytest.mark.parametrize("code", [
    "call f\nret\nf: ret\n", "push ds\nsub ax, ax\npush ax\nnop\nret\n", "push bx\njmp 0\n",
    "call f\nf: pop ax\nret\n"])
def test_a_meant_return_to_the_psp_is_an_exit(emu13, write, code):
    assert emu13.json("profile", write("a.asm", "org 100h\n" + code))["ended_by"] == "exit"


@pytest.mark.parametrize("command", ["run", "time", "profile", "trace", "debug"])
@pytest.mark.parametrize("content", [b"MZ\xC3", b"ZM" + b"\x90" * 20 + b"\xC3"])
def test_a_short_file_that_begins_mz_is_a_cut_exe(emu13, write, command, content):
    more = ["--headless"] if command == "run" else []
    assert "within its .EXE header" in emu13.refuses(command, write("a.com", content), *more)


@pytest.mark.parametrize("length", [0, 40])
def test_instructions_that_spell_mz_are_a_fragment(emu13, length):
    timed = emu13.json("time", "-e", "pop dx", "-e", "dec bp", "-e", f"times {length} nop")
    assert timed["results"][0]["instructions"] == 2 + length
