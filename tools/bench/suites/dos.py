"""DOS's files: the cost of one file, and of one block, on a small and a large drive."""

from harness import Bench

# Opens, reads and closes every file of the drive.
VISIT = """
        org 100h
        mov ah, 4Eh
        xor cx, cx
        mov dx, every
next:   int 21h
        jc done
        mov ax, 3D00h
        mov dx, 80h + 1Eh
        int 21h
        jc fail
        xchg ax, bx
read:   mov ah, 3Fh
        mov cx, 8000h
        mov dx, buffer
        int 21h
        jc fail
        cmp ax, cx
        je read
        mov ah, 3Eh
        int 21h
        mov ah, 4Fh
        jmp next
done:   ret
fail:   mov ax, 4C01h
        int 21h
every:  db "*.*", 0
buffer:
"""
SMALL, LARGE = 1000, 10000
MIB = 1 << 20


def visit(bench: Bench, name: str, files: int, size: int) -> float:
    drive = bench.work / name
    drive.mkdir()
    for number in range(files):
        (drive / f"picture number {number}.raw").write_bytes(bytes(size))
    source = bench.work / "visit.asm"
    source.write_text(VISIT)
    return bench.emu13("run", bench.assemble(source), "--headless", "--machine", "8086",
                       "--drive", drive).cpu


def run(bench: Bench) -> None:
    few, many = (visit(bench, f"files{count}", count, 100) / count for count in (SMALL, LARGE))
    bench.report(f"find, open, read and close one of {SMALL} files", few * 1e6, "us")
    bench.report(f"the same of {LARGE}, against {SMALL}", many / few, "times", at_most=1.5)
    short, long = (visit(bench, f"size{mib}", 1, mib * MIB) / mib for mib in (6, 60))
    bench.report("read 1 MiB of a file of 60", long * 1000, "ms")
    bench.report("the same against a file of 6", long / short, "times", at_most=1.5)
