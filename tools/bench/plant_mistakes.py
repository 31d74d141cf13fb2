#!/usr/bin/python3
"""Plants single-line mistakes in working programs, and scores how many `emu13 check` names.

A mistake counts if it changes a frame, the output or the exit. It is named if a finding that the
program did not have before is at the planted line, or in the routine that holds it.
"""

import argparse
import json
import random
import re
import shlex
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
# On this machine each instruction takes one clock, so a NOP in the place of another moves no frame.
RUN = ["--machine", "686", "--mhz", "4", "--seconds", "4"]
TRIES = 4  # for each mistake that is wanted, since many change nothing

LINE = re.compile(r"""(\s*(?:[\w.@$?]+\s*:|[\w.@$?]+(?=\s+(?:d[bwd]|res[bwd]|times)\s))?\s*)"""
                  r"""((?:[^;"'`]|"[^"]*"|'[^']*'|`[^`]*`)*)""", re.I)
DATA = r"(?:d[bwd]|res[bwd]|times|incbin)\b"
ENDS_FLOW = rf"(?:ret[nf]?|iret|jmp)\b|{DATA}|int (?:0x20|20h)"


@dataclass(frozen=True)
class Kind:
    """Replaces `pattern` in a statement, if the statements around it match too."""

    name: str
    pattern: str
    replacement: str = ""
    after: str = ""  # one of the three statements before it
    before: str = ""  # one of the five that follow


KINDS = (
    Kind("no PUSH", r"^push.*"),
    Kind("no POP", r"^pop.*"),
    Kind("extra POP", r"^pop .*", r"\g<0>\n\g<0>"),
    Kind("no RET", r"^(ret[nf]?|iret)\b.*"),
    Kind("wrong return", r"^iret$", "ret"),
    Kind("wrong return", r"^retn?$", "retf"),
    Kind("wrong return", r"^ret \d+$", "ret"),
    Kind("no exit or JMP over data", r"^int (0x21|21h)$", after=r"mov a[hx], ?(0x)?0?4c"),
    Kind("no exit or JMP over data", r"^int (0x20|20h)$"),
    Kind("no exit or JMP over data", r"^jmp .*", before=rf"\A{DATA}"),
    Kind("no CLD", r"^cld$"),
    Kind("no CLD", r"^cld$", "std"),
    Kind("no EOI", r"^out (0x20|0?20h), ?al$"),
    Kind("no segment load", r"^mov [de]s,.*"),
    Kind("no segment load", r"^mov [a-d]x,.*", before=r"\Amov [de]s,"),
    Kind("no override", r"\b[ce]s ?:"),
    Kind("dividend not extended", r"^(xor (dx|ah), ?\2|mov (dx|ah), ?0|cwd|cbw)$",
         before=r"^i?div "),
    Kind("no store", r"^mov (byte |word )?\[(cs:)?[a-z_.][\w.]{2,}\] ?,.*"),
    Kind("no store", r"^rep stos[bwd]$"),
    Kind("no count", r"^mov cx,.*", before=r"^(rep|loop)"),
    Kind("vector not set or restored", r"^int (0x21|21h)$", after=r"mov a[hx], ?(0x)?25"),
    Kind("vector not set or restored", r"^mov (word )?\[es: ?\w+ ?\* ?4.*"),
    Kind("count too large", r"^mov cx, ?([^\[]*\d[^\[]*)$", r"mov cx, (\1) * 2",
         before=r"^(rep )?(stos|movs|lods)|^mov (byte |word )?\[.*\b(di|si|bx)\b"),
    Kind("buffer too small", r"^resw 1$", "resb 1"),
    Kind("buffer too small", r"^(res[bwd]) (?!1$)(.*)", r"\1 (\2) / 2"),
    Kind("buffer too small", r"^times ([^$]*) (d[bwd] .*)", r"times (\1) / 2 \2"),
    Kind("word for byte", r"\b(stos|movs)b$", r"\1w"),
    Kind("word for byte", r"^(mov|inc|add) byte ?(\[[^\]]*\](, ?\d\w*)?)$", r"\1 word \2"),
    Kind("8-bit palette", r"^shr al, ?[12]$", before=r"^out dx"),
    Kind("8-bit palette", r"^(mov al, ?)(63|0x3f|3fh)$", r"\g<1>255", before=r"^out dx"),
    Kind("no terminator", r"""^(db .*)(, ?["']\$["']$|\$(?=["']$))""", r"\1"),
    Kind("wrong file name", r"""^(db ["'])(\w+\.\w{1,3}["'], ?0)$""", r"\1x\2"),
    Kind("no carry test", r"^jc .*", after=r"int (0x21|21h)"),
    Kind("no carry test", r"^jnc ", "jmp ", after=r"int (0x21|21h)"),
)


@dataclass
class Program:
    path: Path
    options: list[str]
    behaviour: object = None
    findings: set[tuple[str, str, str]] = field(default_factory=set)


@dataclass
class Mutant:
    program: Program
    kind: str
    file: Path
    line: int
    statement: str


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="latin-1").split("\n")


def split(line: str) -> tuple[str, str]:
    """The label with its spaces, and the statement without its comment."""
    match = LINE.match(line)
    assert match
    return match[1], " ".join(match[2].split())


def routine_of(lines: list[str], line: int) -> range:
    """A routine starts at a label that is called. It also starts at one that nothing runs into and
    no conditional jump names, since many programs have no local labels."""
    parts = [split(text) for text in lines]
    named = {(statement.lower().split()[0], statement.split()[-1]) for _, statement in parts
             if statement}
    branched = {name for verb, name in named if re.match(r"j(?!mp)|loop", verb)}
    starts, last = [1], ""
    for number, (label, statement) in enumerate(parts, 1):
        name = label.strip(" \t:") or statement
        if ("call", name) in named or (label.strip() and name[0] != "." and name not in branched
                                       and re.match(ENDS_FLOW, last, re.I)):
            starts.append(number)
        last = statement or ("" if label.strip() else last)
    return range(max(start for start in starts if start <= line),
                 min((start for start in starts if start > line), default=len(lines) + 1))


class Planter:
    def __init__(self, emu13: Path, scratch: Path) -> None:
        self.emu13, self.scratch = emu13, scratch
        self.copies: dict[Path, Path] = {}

    def copy(self, path: Path) -> Path:
        """The same file in a copy of its folder, which may be changed."""
        if path.parent not in self.copies:
            self.copies[path.parent] = self.scratch / str(len(self.copies))
            shutil.copytree(path.parent, self.copies[path.parent])
        return self.copies[path.parent] / path.name

    def ask(self, program: Program, *command: str) -> Any:
        done = subprocess.run([str(self.emu13), *command, "--json", *RUN, str(program.path),
                               *program.options], stdin=subprocess.DEVNULL, capture_output=True,
                              check=False)
        return json.loads(done.stdout or "{}")

    def behaviour(self, program: Program) -> object:
        film = self.scratch / "frames.gif"
        film.write_bytes(b"")
        report = self.ask(program, "run", "--headless", "--record", str(film))
        return "clocks" in report and (report["output"], report["exit_code"], report["stop"],
                                       film.exists() and hash(film.read_bytes()))

    def findings(self, program: Program) -> list[dict[str, Any]]:
        return [found for found in self.ask(program, "check").get("findings", [])
                if identity(found) not in program.findings]

    def sites(self, program: Program) -> Iterator[Mutant]:
        """Each mistake that can be planted in a line that runs, or in data."""
        ran = {(Path(line["file"]), line["line"])
               for line in self.ask(program, "profile").get("lines", []) if line["line"]}
        for file in sorted({file for file, _ in ran if self.scratch in file.parents}):
            code = [(number, statement) for number, text in enumerate(read_lines(file), 1)
                    if (statement := split(text)[1])]
            for at, (number, statement) in enumerate(code):
                if (file, number) not in ran and not re.match(DATA, statement, re.I):
                    continue
                earlier = "\n".join(text for _, text in code[max(0, at - 3):at])
                later = "\n".join(text for _, text in code[at + 1:at + 6])
                for kind in KINDS:
                    changed = re.sub(kind.pattern, kind.replacement, statement, 1, re.I)
                    if (changed != statement and re.search(kind.after, earlier, re.I)
                            and re.search(kind.before, later, re.I | re.M)):
                        yield Mutant(program, kind.name, file, number, changed)

    def judge(self, mutant: Mutant) -> tuple[bool, list[dict[str, Any]]] | None:
        """Whether it is named, and the new findings; None if it changes nothing."""
        lines = read_lines(mutant.file)

        def plant(statement: str) -> None:
            planted = split(lines[mutant.line - 1])[0] + " " + statement
            mutant.file.write_text("\n".join([*lines[:mutant.line - 1], planted,
                                              *lines[mutant.line:]]), encoding="latin-1")

        plant(mutant.statement or "nop")
        changes = self.behaviour(mutant.program) not in (False, mutant.program.behaviour)
        plant(mutant.statement)
        found = self.findings(mutant.program) if changes else []
        routine = routine_of(lines, mutant.line)
        places = set(range(routine.start, routine.stop + mutant.statement.count("\n")))
        if not mutant.statement:  # the next statement takes the place of a dropped one
            places.add(next((number for number, text in enumerate(lines, 1)
                             if number > mutant.line and split(text)[1]), mutant.line))
        mutant.file.write_text("\n".join(lines), encoding="latin-1")
        named = any(Path(one["file"]) == mutant.file and one["line"] in places for one in found)
        return (named, found) if changes else None


def identity(finding: dict[str, Any]) -> tuple[str, str, str]:
    """What stays of a finding when lines and addresses move."""
    file, line = finding["file"], finding["line"]
    text = read_lines(Path(file))[line - 1] if line and Path(file).exists() else ""
    return finding["kind"], finding["routine"], text


def read_programs(paths: list[Path]) -> Iterator[tuple[Path, list[str]]]:
    for path in paths:
        if path.is_dir():
            yield from ((source, ["--keys", "3:esc"]) for source in sorted(path.glob("*.asm")))
        else:
            for name, *options in map(shlex.split, path.read_text().splitlines()):
                yield path.parent / name, options


def take_turns(mutants: list[Mutant], seed: int) -> list[Mutant]:
    """Shuffles so that each kind, and within it each program, comes once before any comes again."""
    random.Random(seed).shuffle(mutants)
    for by_program in (True, False):
        seen: Counter[object] = Counter()
        turns = []
        for mutant in mutants:
            group = (mutant.kind, by_program and mutant.program.path)
            turns.append(seen[group])
            seen[group] += 1
        mutants = [mutants[i] for i in sorted(range(len(mutants)), key=turns.__getitem__)]
    return mutants


def score(planter: Planter, mutants: list[Mutant], count: int) -> None:
    tried: Counter[str] = Counter()
    changed: Counter[str] = Counter()
    noticed: Counter[str] = Counter()
    named: Counter[str] = Counter()
    for mutant in mutants[:TRIES * count]:
        tried[mutant.kind] += 1
        if verdict := planter.judge(mutant):
            hit, found = verdict
            changed[mutant.kind] += 1
            noticed[mutant.kind] += bool(found)
            named[mutant.kind] += hit
            said = ", ".join(f"{one['kind']} at {one['line']}" for one in found[:3])
            print(f"{'named ' if hit else 'MISSED'} {mutant.kind}: "
                  f"{mutant.file.relative_to(planter.scratch)}:{mutant.line}: {said}", flush=True)
        if changed.total() == count:
            break
    print(f"\n{'Kind':26} Planted  Matter  Found  Named")
    for kind in sorted(tried):
        print(f"{kind:26} {tried[kind]:7} {changed[kind]:7} {noticed[kind]:6} {named[kind]:6}")
    print(f"{'All':26} {tried.total():7} {changed.total():7} {noticed.total():6} {named.total():6}"
          f"  {named.total() / max(1, changed.total()):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, metavar="PATH",
                        help="a folder of .asm files, or a list that has on each line a program's "
                        "path from the list's folder, and its options")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=60, help="of mistakes that matter")
    parser.add_argument("--emu13", type=Path, default=ROOT / "build/emu13", metavar="FILE")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        planter = Planter(options.emu13, Path(scratch))
        mutants: list[Mutant] = []
        for path, arguments in read_programs(options.programs):
            program = Program(planter.copy(path), arguments)
            program.behaviour = planter.behaviour(program)
            program.findings = set(map(identity, planter.findings(program)))
            mutants += planter.sites(program)
        score(planter, take_turns(mutants, options.seed), options.count)


if __name__ == "__main__":
    main()
