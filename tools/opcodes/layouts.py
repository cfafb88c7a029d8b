"""Reads the instruction sets and bit layouts that the decoder uses."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

RESOURCES = (Path(__file__).resolve().parents[2]
             / "decoder/src/main/resources/org/wavemu/decoder/instruction")


def _rows(name):
    text = re.sub(r"\n +", " ", (RESOURCES / name).read_text())
    return [line.split() for line in text.splitlines() if line and line[0] != "#"]


PARENT = {row[0]: None if row[1] == "-" else row[1] for row in _rows("instruction-sets.txt")}
PROCESSORS = {row[0]: row[2:] for row in _rows("instruction-sets.txt")}


def lineage(isa):
    """The instruction set and its ancestors, oldest first."""
    return lineage(PARENT[isa]) + [isa] if isa else []


class Field:
    """Bits of an instruction, lowest first: (position, inverted), or (None, constant)."""

    def __init__(self, text):
        self.bits = []
        for piece in reversed(text.replace("v", "'1,").split(",")):
            if piece[0] == "'":
                self.bits += [(None, int(digit)) for digit in reversed(piece[1:])]
            else:
                high, _, low = piece.lstrip("~").partition(":")
                self.bits += [(at, piece[0] == "~") for at in range(int(low or high), int(high) + 1)]
        self.width = len(self.bits)
        self.mask = sum(1 << at for at, _ in self.bits if at is not None)

    def put(self, word, value):
        for n, (at, inverted) in enumerate(self.bits):
            if at is not None:
                word = word & ~(1 << at) | (value >> n & 1 ^ inverted) << at
        return word

    def get(self, word):
        return sum((flip if at is None else word >> at & 1 ^ flip) << n
                   for n, (at, flip) in enumerate(self.bits))

    def holds(self, value):
        return self.get(self.put(0, value)) == value


@dataclass
class Layout:
    name: str
    format: str = ""
    dwords: int = 0
    mask: int = 0
    fixed: int = 0
    unused: int = 0
    long: int | None = None
    fields: dict = field(default_factory=dict)
    optional: tuple = ()

    def overlaid(self, items, name=None):
        new = replace(self, name=name or self.name, fields=dict(self.fields))
        for item in items:
            key, _, value = item.partition("=")
            if "/" in item:
                family, dwords = item.split("/")
                new.format, new.dwords = family or new.format, int(dwords or new.dwords)
            elif key == "long":
                new.long = int(value, 0)
            elif key[0].isdigit() and key[-1] == "?":
                new.unused = Field(key[:-1]).put(new.unused, int(value, 0))
            elif key[0].isdigit():
                new.mask |= Field(key).mask
                new.fixed = Field(key).put(new.fixed, int(value, 0))
            elif value == "-":
                new.fields.pop(key, None)
            else:
                new.fields[key.rstrip("?")] = Field(value)
                new.optional += (key[:-1],) if key[-1] == "?" else ()
        return new

    def put(self, word, **values):
        for name, value in values.items():
            for key in {name, "." + name} & self.fields.keys():
                word = self.fields[key].put(word, value)
        return word


@cache
def layouts_of(isa):
    """The layouts of an instruction set, and the items of its overlays, each by name."""
    items = {}
    for ancestor in lineage(isa):
        items |= {row[0]: row[2:] for row in _rows("layouts.txt") if row[1] == ancestor}
    items = {name: row for name, row in items.items() if row != ["-"]}
    overlays = {name[1:]: row for name, row in items.items() if name[0] == "+"}
    layouts = {name: Layout(name).overlaid(row) for name, row in items.items() if name[0] != "+"}
    for segment in {"GLOBAL", "SCRATCH"} & overlays.keys():
        layouts[segment] = layouts["FLAT"].overlaid(overlays[segment], segment)
    return layouts, overlays
