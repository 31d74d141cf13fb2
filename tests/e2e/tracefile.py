"""Reads lcov's tracefile format."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Record:
    lines: dict = field(default_factory=dict)
    branches: dict = field(default_factory=dict)  # by line, in order; None if it never ran
    routines: dict = field(default_factory=dict)


def read(path):
    """From each file's path to its Record."""
    records = {}
    for line in path.read_text().splitlines():
        key, _, value = line.partition(":")
        parts = value.split(",")
        if key == "SF":
            assert Path(value) not in records
            record = records[Path(value)] = Record()
        elif key == "DA":
            record.lines[int(parts[0])] = int(parts[1])
        elif key == "BRDA":
            count = None if parts[3] == "-" else int(parts[3])
            record.branches.setdefault(int(parts[0]), []).append(count)
        elif key == "FNDA":
            record.routines[parts[1]] = int(parts[0])
    return records
