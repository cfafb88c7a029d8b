#!/usr/bin/env python3
"""Rewrites the decoder's opcode and symbol tables from what llvm-mc does. See docs/encodings.md."""

import argparse
import re
from pathlib import Path

from describe import describe
from layouts import PARENT, PROCESSORS, RESOURCES, layouts_of, lineage
from llvm import Llvm
from names import canonical
from oldest import describe_oldest
from symbols import symbols

HEADER = "# Written by tools/opcodes/generate.py. docs/encodings.md explains the rows.\n"
NEWER_THAN_LLVM_22 = ("gfx117", "gfx13")  # These need CLANG_PREFIX; see clang_mc.py.
FILES = [("scalar", "SOP"), ("smem", "SMEM"), ("compare", "VOPC"), ("packed", "VOP3P|MFMA|WMMA"),
         ("vector", "VOP|VINTRP"), ("dual", "DUAL"), ("ds", "DS"), ("buffer", "M.BUF"),
         ("flat", "FLAT|GLOBAL|SCRATCH"), ("graphics", "")]


def file_of(layout):
    return next(name for name, pattern in FILES if re.match(pattern, layout))


def _can_matter(trait, isa):
    """Whether an instruction set has anything that a trait speaks of. If not, it may stay listed."""
    overlay = {"dpp": "DPP16", "sdwa": "SDWA"}.get(trait)
    layouts, overlays = layouts_of(isa)
    if overlay or trait not in ("gds", "glc", "slc", "dlc", "addr64"):
        return not overlay or overlay in overlays
    return any(trait in layout.fields for layout in layouts.values())


def _changes(name, before, after, isa):
    """The words that turn one state of a row into another. A state is an opcode, or None."""
    if after is None:
        return ["-"] if before else []
    old = (before.mnemonic, before.layout, before.number, before.signature) if before else (name, None, None, None)
    new = (after.mnemonic, after.layout, after.number, after.signature)
    words = [f"{value:#x}" if isinstance(value, int) else value for was, value in zip(old, new) if was != value]
    had = before.traits if before else set()
    after.traits = after.traits | {trait for trait in had if not _can_matter(trait, isa)}
    words += ["-" + trait for trait in sorted(had - after.traits)]
    return words + ["+" + trait for trait in sorted(after.traits - had)]


def _row(name, steps):
    return name + "".join(f" | {isa} {' '.join(words)}" for isa, words in steps if words) + "\n"


def write_opcodes(described):
    newest = {opcode.mnemonic for opcode in described["gfx942"]}
    rows = {}
    for isa, opcodes in described.items():
        for opcode in opcodes:
            if "_load_lds_" in opcode.mnemonic:
                opcode.traits.add("to_lds")
            variant = opcode.layout if opcode.layout.startswith("DUAL") else "to_lds" in opcode.traits
            states = rows.setdefault((file_of(opcode.layout), canonical(opcode, isa, newest), str(variant)), {})
            assert isa not in states, f"{opcode.mnemonic} has the name of {states[isa].mnemonic} on {isa}"
            states[isa] = opcode
    (RESOURCES / "opcodes").mkdir(exist_ok=True)
    for file, _ in FILES:
        lines = [_row(name, [(isa, _changes(name, states.get(PARENT[isa]), states.get(isa), isa)) for isa in PARENT])
                 for (home, name, _), states in sorted(rows.items()) if home == file]
        (RESOURCES / "opcodes" / f"{file}.txt").write_text(HEADER + "".join(lines))


def write_symbols(found):
    lines = []
    for key in sorted({key for names in found.values() for key in names}):
        steps = []
        for isa in PARENT:
            before, after = found.get(PARENT[isa], {}).get(key), found[isa].get(key)
            words = ["-"] if after is None else [key[0].upper()] * (before is None) + [hex(after)]
            steps.append((isa, words if before != after else []))
        lines.append(_row(key[1], steps))
    (RESOURCES / "opcodes" / "symbols.txt").write_text(HEADER + "".join(lines))


def tool(program, isa, *features):
    true16 = ["+real-true16"] if "gfx11" in lineage(isa) else []
    if isa in NEWER_THAN_LLVM_22:
        program = str(Path(__file__).with_name("clang_mc.py"))
    return Llvm(program, PROCESSORS[isa][0], true16 + list(features))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--llvm-mc", default="llvm-mc-22")
    program = parser.parse_args().llvm_mc
    described = {}
    for isa in PARENT:
        if "gfx8" in lineage(isa):
            both_sizes = "gfx11" in lineage(isa) and "gfx125" not in lineage(isa)
            described[isa] = describe(isa, tool(program, isa), both_sizes and tool(program, isa, "+wavefrontsize64"))
    for isa in ("gfx6", "gfx7"):
        described[isa] = describe_oldest(isa, tool(program, isa), described["gfx8"] + described["gfx10"])
    write_opcodes(described)
    write_symbols({isa: symbols(isa, tool(program, isa)) for isa in PARENT})


if __name__ == "__main__":
    main()
