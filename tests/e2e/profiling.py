"""What the tests of `emu13 profile` share."""

VSYNC = "\nvsync: mov dx, 3DAh\n" + "".join(
    f".{name}: in al, dx\ntest al, 8\n{jump} .{name}\n"
    for name, jump in (("old", "jnz"), ("new", "jz"))) + "ret\n"
MODE_13H = """
        mov ax, 13h
        int 10h
        mov ax, 0A000h
        mov es, ax
"""
EXIT = """
        mov ax, 4C00h
        int 21h
"""


def check_sums(report):
    """Every way of dividing the run must add up to it."""
    clocks = report["clocks"]
    assert sum(routine["self_clocks"] for routine in report["routines"]) == clocks
    assert sum(line["clocks"] for line in report["lines"]) == clocks
    assert sum(line["count"] for line in report["lines"]) <= report["instructions"]
    assert sum(report["causes"].values()) == sum(report["activities"].values()) == clocks
    tree = report["call_tree"]
    assert sum(branch["self_clocks"] for branch in tree) == clocks
    assert sum(branch["total_clocks"] for branch in tree if branch["depth"] == 0) == clocks
    for line in report["lines"]:
        assert sum(line["causes"].values()) == line["clocks"]
    for routine in report["routines"]:
        assert routine["self_clocks"] <= routine["total_clocks"] <= clocks


class Profile(dict):
    """The report on a program of the test's own. Lines are found by a part of their text."""

    def __init__(self, emu13, text, *options):
        self.text = "org 100h\n" + text
        (emu13.folder / "a.asm").write_text(self.text)
        super().__init__(emu13.json("profile", "a.asm", *options))
        check_sums(self)
        self.routines = {routine["name"]: routine for routine in self["routines"]}

    def number(self, part):
        (number,) = [n for n, line in enumerate(self.text.splitlines(), 1) if part in line]
        return number

    def line(self, part, table="lines"):
        (line,) = [line for line in self[table]
                   if (line["file"], line["line"]) == ("a.asm", self.number(part))]
        return line

    def calls(self):
        """Of the program's own routines."""
        return {name: routine["calls"] for name, routine in self.routines.items()
                if routine["kind"] in ("program", "handler")}

    def paths(self):
        """Each chain of calls, as "a>b", with its count."""
        chain, paths = [], {}
        for branch in self["call_tree"]:
            chain[branch["depth"]:] = [branch["routine"]]
            if not branch["routine"].startswith(("BIOS", "DOS")):
                paths[">".join(chain).removeprefix("(program)>")] = branch["calls"]
        paths.pop("(program)", None)
        return paths

    def findings(self):
        return [(finding["kind"], finding["line"]) for finding in self["findings"]]
