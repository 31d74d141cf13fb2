"""emu13 debug --gdb, with gdb itself and with a client that misbehaves."""

import re
import socket
import subprocess
from pathlib import Path

import pytest

BOX, FRAMES = 0x1A45, 0x1A71


@pytest.fixture
def serve(emu13, root):
    """Starts a stub on a free port, and returns its process and that port."""
    def start(program=root / "docs/examples/stray_pixel.asm", *options):
        process = emu13.start("debug", program, "--gdb", 0, *options)
        return process, int(re.search(r"127.0.0.1:(\d+)", process.stderr.readline())[1])
    return start


@pytest.fixture
def gdb(tool):
    def run(port, *commands):
        words = [word for line in (f"target remote 127.0.0.1:{port}", *commands)
                 for word in ("-ex", line)]
        return subprocess.run([tool("gdb"), "-nx", "-batch", "-iex", "set debuginfod enabled off",
                               *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              text=True, timeout=60).stdout
    return run


class Client(socket.socket):
    def __init__(self, port):
        super().__init__()
        self.settimeout(30)
        self.connect(("127.0.0.1", port))

    def put(self, text):
        self.sendall(f"${text}#{sum(text.encode()) % 256:02x}".encode())

    def reply(self):
        said = b""
        while not (match := re.search(rb"\$(.*)#..", said)):
            more = self.recv(1)
            assert more, said
            said += more
        return match[1].decode()

    def ask(self, text):
        self.put(text)
        return self.reply()


def test_gdb_breaks_watches_and_goes_backwards(serve, gdb):
    process, port = serve()
    said = gdb(port, "x/2i $pc", f"break *{BOX}", "continue", "p/x $ip", "x/xh $sp", "delete",
               "reverse-stepi", "x/i $pc", f"watch *(short *){FRAMES}", "continue", "continue",
               "reverse-continue", "delete", "monitor backtrace", "reverse-continue", "kill")
    assert re.search(r"=> 0x1a20:\s+mov +\$0x13,%ax\n.*int +\$0x10", said)
    assert "Breakpoint 1, 0x00001a45" in said and "$1 = 0x125" in said and "0x0117" in said
    assert re.search(r"call +0x1a45", said)
    assert re.findall(r"New value = (\d+)", said) == ["9", "8", "9"]
    assert "stray_pixel.asm:12" in said and "No more reverse-execution history" in said
    assert process.wait(30) == 0


def test_gdb_changes_registers_and_memory_and_sees_the_exit(serve, gdb, write):
    write("a.asm", "org 100h\nfld1\nfistp word [bx]\nadd al,[bx]\nadd al,[2]\nmov ah,4Ch\nint 21h")
    process, port = serve("a.asm", "--machine", "386")
    said = gdb(port, "stepi", "p $st0", "set $st0 = 20", "set $ebx = 0x200", "set $al = 1",
               "set {char}0x1922 = 2", "continue")
    assert "$1 = 1\n" in said and "exited with code 027" in said
    assert process.wait(30) == 0


def test_gdb_stores_a_nan_as_it_is(serve, gdb, write):
    write("a.asm", "org 100h\nfld1\nfld1\nret")
    _, port = serve("a.asm", "--machine", "386")
    said = gdb(port, "stepi", "maintenance packet P10=34120000000000c0ff7f", "stepi", "p $st1")
    assert "$1 = nan(0xc000000000001234)" in said


def test_it_listens_on_loopback_only(serve, emu13, root):
    process, port = serve()
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()[1:]
                 if line.split()[1].endswith(f":{port:04X}") and line.split()[3] == "0A"]
    assert listening == [f"0100007F:{port:04X}"]
    second = emu13("debug", root / "docs/examples/stray_pixel.asm", "--gdb", port, status=2)
    assert "cannot listen" in second.stderr


def test_bad_packets_and_dropped_connections_end_nothing(serve, write):
    process, port = serve(write("a.asm", "org 100h\nagain: in al,40h\njmp again\n"))
    with Client(port) as client:
        client.sendall(b"\xff\x00junk$g#00")
        assert client.recv(1) == b"-"
        client.sendall(b"$" + b"m" * 10000 + b"$half")
        for text in ["m", "m1,zz", "mffffffffff,1", "M0,2:00", "Mf0000,1:00", "p99", "P0=1", "Z0,"]:
            assert client.ask(text) == "E01"
        assert client.ask("nonsense") == ""
        assert "not available" in bytes.fromhex(
            client.ask("qRcmd," + b"screenshot a.png".hex())[1:]).decode()
        assert client.reply() == "OK" and client.ask("Z0,1a22,1") == "OK"
    with Client(port) as client:
        client.put("c")
        client.sendall(b"\x03")
        assert client.reply() == "T02"
        client.put("c")
    with Client(port) as client:
        assert client.ask("m1a20,2") == "e440"
        client.put("k")
    assert process.wait(30) == 0
