"""A small program as a C compiler would make it, with each linker's record of it."""

import struct
import subprocess

MAIN = """\
#include "half.c"
int frames = -3;
char shade = 7;
/* Doubles; that's all. */
static int twice(int x)
{
    return x * 2;
}

int main(void)
{
    int i;
    for (i = 0; i < 50; i++)
        frames += twice(half(i));
    if (shade == 0)
        shade = 1;
    fill(); /* of the library */
    return 0;
}
"""
HALF = "int half(int x)\n{\n    return x >> 1;\n}\n"

# The file and line, the name that begins there, and the code.
CODE = [
    (None, 0, None, "db 0xB8; dw (data - $$) / 16; mov ds, ax; call _main; mov ah, 4Ch; int 21h"),
    ("HALF.C", 1, "_half", "push bp; mov bp, sp"),
    ("HALF.C", 3, None, "mov ax, [bp+4]; sar ax, 1"),
    ("HALF.C", 4, None, "pop bp; ret"),
    ("MAIN.C", 5, "twice", "push bp; mov bp, sp"),
    ("MAIN.C", 7, None, "mov ax, [bp+4]; shl ax, 1"),
    ("MAIN.C", 8, None, "pop bp; ret"),
    ("MAIN.C", 10, "_main", "push si"),
    ("MAIN.C", 13, None, "xor si, si"),
    ("MAIN.C", 14, None, "again: push si; call _half; pop cx; push ax; call twice; pop cx;"
                         "add [2], ax"),
    ("MAIN.C", 13, None, "inc si; cmp si, 50; jl again"),
    ("MAIN.C", 15, None, "cmp byte [4], 0; jne lit"),
    ("MAIN.C", 16, None, "mov byte [4], 1"),
    ("MAIN.C", 17, None, "lit: call _fill"),
    ("MAIN.C", 18, None, "xor ax, ax"),
    ("MAIN.C", 19, None, "pop si; ret"),
    (None, 0, "_fill", "call inner; call inner; ret; inner: mov cx, 9; loop $; ret"),
]
HEADER_SIZE = 32
STAMP = 0x14210000


class Program:
    def __init__(self, folder, code=CODE):
        text = "cpu 8086\n"
        for index, (_, _, name, statements) in enumerate(code):
            text += f"at{index}:\n{name + ':' if name else ''}\n" + statements.replace(";", "\n")
            text += "\n"
        text += "end: align 16, db 0\ndata: dw 0, -3, 7\n"
        text += "".join(f"dw at{index}\n" for index in range(len(code))) + "dw end, data\n"
        (folder / "made.nas").write_text(text)
        subprocess.run(["nasm", "made.nas", "-o", "made"], cwd=folder, check=True)
        made = (folder / "made").read_bytes()
        count = len(code) + 2
        *starts, self.code_size, self.data = struct.unpack(f"<{count}H", made[-2 * count:])
        self.image = made[:-2 * count]
        self.lines = [(file, line, at) for (file, line, _, _), at in zip(code, starts) if file]
        self.functions = [(name, at) for (_, _, name, _), at in zip(code, starts) if name]
        self.module_end = starts[-1]
        self.stack = self.data + 16

    def exe(self):
        size = HEADER_SIZE + len(self.image)
        return struct.pack("<2s13H2H", b"MZ", size % 512, -(-size // 512), 1, 2, 32, 32,
                           self.stack // 16, 256, 0, 0, 0, 28, 0, 1, 0) + self.image

    def publics(self):
        """Segment, offset and name."""
        return ([(0, at, name) for name, at in self.functions if name[0] == "_"] +
                [(self.data // 16, 2, "_frames"), (self.data // 16, 4, "_shade")])

    def debug(self, version, language=1, files=("HALF.C", "C:\\GAME\\MAIN.C")):
        index = "I" if version == 4 else "H"
        symbols = [(name, 1, at, 0) for name, at in self.functions]
        symbols += [("_frames", 2, 2, self.data // 16), ("_shade", 3, 4, self.data // 16)]
        names = [name for name, *_ in symbols] + ["MAIN", *files]
        tables = b"".join(struct.pack(f"<2{index}2H{'H' if version == 4 else 'B'}", n + 1, *rest, 0)
                          for n, (_, *rest) in enumerate(symbols))
        tables += struct.pack(f"<{index}B", len(symbols) + 1, language).ljust(
            20 if version == 4 else 16, b"\0")
        tables += b"".join(struct.pack(f"<{index}I", len(symbols) + n, STAMP) for n in (2, 3))
        tables += b"".join(struct.pack("<2H", line, at) for _, line, at in self.lines)
        start = self.lines[0][2]
        tables += struct.pack("<8H", 1, 0, start, self.module_end - start, 0, 0, 1, 2)
        tables += struct.pack(f"<2H{index}H2H{index}H", 1, 1, 1, 3, 1, 2, 4, len(self.lines) - 3)
        tables += b"".join(struct.pack(f"<B{index}HB{index}", kind, 0, size, 0, 0)
                           for kind, size in ((0x23, 0), (5, 2), (4, 1)))
        pool = "".join(name + "\0" for name in names).encode()
        extension = bytes({2: 0, 3: 32, 4: 56}[version])
        header = struct.pack(f"<HBBI12{index}14xH", 0x52FB, 8, version, len(pool), len(names), 3, 0,
                             len(symbols), 0, 1, 0, 0, len(self.lines), 2, 1, 2, len(extension))
        return header + extension + tables + pool

    def segments(self):
        return [(0, self.code_size, "_TEXT", "CODE"), (self.data, 6, "_DATA", "DATA"),
                (self.stack, 256, "_STACK", "STACK")]

    def map(self, linker="tlink"):
        """As real ones do, it lists the lines of HALF.C as those of MAIN.C."""
        if linker == "wlink":
            rows = ["Open Watcom Linker Version 2.0", "Segment  Class  Group  Address  Size"]
            rows += [f"{name:22} {kind:14} AUTO    {at // 16:04x}:0000       {size:08x}"
                     for at, size, name, kind in self.segments()]
            rows += [f"{segment:04x}:{at:04x}+     {name if segment else name[1:] + '_'}"
                     for segment, at, name in self.publics()]
            rows += ["Line numbers for /home/me/game/main.c", ""]
            rows += [f"{line:5} 0000h:{at:04X}h " for _, line, at in self.lines]
            return "\n".join(rows + ["Entry point address: 0000:0000", ""])
        rows = ["", " Start  Stop   Length Name               Class", ""]
        rows += [f" {at:05X}H {at + size - 1:05X}H {size:05X}H {name:18} {kind}"
                 for at, size, name, kind in self.segments()]
        for order in "Name", "Value":
            rows += ["", f"  Address         Publics by {order}", " 0000:0003  Abs  LIMIT",
                     f" 0000:{self.lines[0][2] + 1:04X} idle  FJARQQ"]
            rows += [f" {segment:04X}:{at:04X} {'idle' if linker == 'tlink' else '    '}  {name}"
                     for segment, at, name in self.publics()]
        pairs = [f"{line:6} 0000:{at:04X}" for _, line, at in self.lines]
        lines = ["Line numbers for main.obj(main.c) segment _TEXT", ""]
        lines += ["".join(pairs[n:n + 4]) for n in range(0, len(pairs), 4)]
        entry = ["Program entry point at 0000:0000", ""]
        return "\r\n".join(rows + (lines + entry if linker == "tlink" else entry + lines))
