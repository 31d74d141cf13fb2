"""debug, trace and profile on one test of a test file."""

import pytest
from test_debug import clock_of, debug, line_of
from test_guest_tests import PASSING, source

FILE = """%include "emu13.inc"
TEST "adds: 1/2"
        mov ax, 2
        ASSERT_EQ ax, 2
        ASSERT_NE ax, 3
        call bump
        ASSERT_EQ ax, 4
        nop
TEST "adds"
        ret
TEST "Input"
        STUB_PORT 201h, 1, 2, 3
        mov ax, 2509h
        mov dx, key
        int 21h
        mov dx, 201h
        in al, dx
        CHECKPOINT
        out 80h, al
        sti
        PRESS_KEY 1Eh
        hlt
        in al, dx
        times 40 nop
        ASSERT_EQ al, 2
        ASSERT_EQ byte [keys], 1
        ASSERT_PORTS 80h, 1, 20h, 20h
END_TEST
bump:   inc ax
        ret
key:    in al, 60h
        inc byte [cs:keys]
        mov al, 20h
        out 20h, al
        iret
keys:   db 0
"""
FAILURE = "t.asm:7: ax: expected 4 (0004h), got 3 (0003h)"
PASSED = "its assertions held"


@pytest.fixture(autouse=True)
def tests(write):
    write("t.asm", FILE)


@pytest.mark.parametrize("words, line", [
    (["t.asm:adds"], 10), (["t.asm", "--test", "ADDS"], 10), (["t.asm", "-k", "inp"], 13),
    (["t.asm:11"], 13), (["t.asm:adds: 1/2"], 3)])
def test_a_name_chooses_the_test(emu13, words, line):
    assert emu13.json("trace", *words, "--count", 1, status=None)["events"][0]["line"] == line


@pytest.mark.parametrize("command", ["debug", "trace", "profile"])
def test_any_other_lists_them(emu13, write, command):
    assert '"adds" (line 9), "Input" (line 11)' in emu13.refuses(command, "t.asm")
    assert "no test like 'x'" in emu13.refuses(command, "t.asm:x")
    assert emu13.refuses(command, "t.asm:dd").endswith('(line 2), "adds" (line 9)\n')
    assert "has no tests" in emu13.refuses(command, write("a.asm", "ret"), "-k", "x")
    emu13(command, write("one.asm", source(["ret"])))


def test_all_tools_agree_with_test(emu13, write, debug):
    write("all.asm", source([body for body in PASSING if "CHECKPOINT" not in body
                             and "PRESERVES" not in body]))
    for test in emu13.json("test", "all.asm")["files"][0]["tests"]:
        name = f"all.asm:{test['name']}"
        assert sum(e["clocks"] for e in emu13.json("trace", name)["events"]) == test["clocks"]
        profile = emu13.json("profile", name)
        assert (profile["clocks"], profile["ended_by"]) == (test["clocks"], "exit")
        for end in debug(name, "continue; rsi; continue; start; stepi 100000")[::2]:
            assert PASSED in end and clock_of(end) == test["clocks"]


@pytest.mark.parametrize("command", ["trace", "profile"])
def test_a_failure_is_reported(emu13, write, command):
    assert FAILURE in emu13(command, "t.asm:1/2", status=1).stderr
    write("bad.asm", source(["call f; END_TEST; f: push ax; ret"]))
    assert "[bad_return]" in emu13(command, "bad.asm", status=1).stderr


def test_the_whole_file_chooses_the_machine(emu13, write):
    write("later.asm", source(["nop", "mov eax, 1"]))
    machine = emu13.json("test", "later.asm")["files"][0]["machine"]
    assert emu13.json("trace", "later.asm:0")["machine"] == machine and machine["name"] == "386"


def test_a_failed_assertion_holds_the_debugger(debug):
    stop, again, back, _, _, end, replayed = debug(
        "t.asm:1/2", "continue; continue; rn; next; set ax = 4; continue; run")
    assert FAILURE in stop and FAILURE in again
    assert (line_of(stop), line_of(again), line_of(back)) == (7, 7, 6)
    assert PASSED in end and PASSED in replayed


def test_breakpoints_on_assertions(debug):
    said = debug("t.asm:1/2", "break 4; break 5; continue; backtrace; continue; step")
    assert [line_of(said[n]) for n in (2, 4, 5)] == [4, 5, 6] and "t.asm:4 " in said[3]


@pytest.mark.parametrize("back", ["start", "rs 3", "rs 41", "rs 42", "rs 44", "rs 45"])
def test_stubs_keys_and_checkpoints_go_back_too(debug, back):
    first, _, replayed, _, _, edited = debug(
        "t.asm:input", f"continue; {back}; continue; {back}; set si = 1; continue")
    for end in (first, replayed, edited):
        assert PASSED in end and clock_of(end) == clock_of(first)
