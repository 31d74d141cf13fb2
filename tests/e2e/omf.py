"""Writes the OMF records that NASM never does."""

import struct

CODE, DATA = 1, 2  # the segments of module()
LEDATA, LIDATA, FIXUPP = 0xA0, 0xA2, 0x9C


def record(kind: int, contents: bytes) -> bytes:
    return struct.pack("<BH", kind, len(contents) + 1) + contents + b"\0"


def name(text: str) -> bytes:
    return bytes([len(text)]) + text.encode()


def words(*values: int) -> bytes:
    return struct.pack(f"<{len(values)}H", *values)


def public(text: str, segment: int, offset: int, kind: int = 0x90) -> bytes:
    return record(kind, bytes([0, segment]) + name(text) + words(offset) + b"\0")


def data(segment: int, contents: bytes, offset: int = 0, kind: int = LEDATA) -> bytes:
    return record(kind, bytes([segment]) + words(offset) + contents)


def module(title: str, *records: bytes, code: int = 0, size: int = 0, start: bool = False) -> bytes:
    """Has `code` bytes in a segment "code", and `size` in "data", aligned to a byte and to 16."""
    return b"".join([
        record(0x80, name(title)), record(0x96, name("") + name("code") + name("data")),
        record(0x98, b"\x28" + words(code) + b"\2\1\1"),
        record(0x98, b"\x68" + words(size) + b"\3\1\1"),
        *records, record(0x8A, b"\xC1\0\1\1\0\0" if start else b"\0")])


def library(*modules: bytes) -> bytes:
    pages = [record(0xF0, bytes(12)), *modules, record(0xF1, bytes(12))]
    return b"".join(page + bytes(-len(page) % 16) for page in pages)
