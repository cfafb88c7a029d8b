"""Finds the names that LLVM gives to numbers, by assembling each number."""

import re

from layouts import lineage


def _forms(isa):
    """For each kind of name: a line with a place for the number, how many there are, a pattern."""
    # Before gfx11 a message is named only with an operation that suits it, which follows its id.
    messages = range(256 if "gfx11" in lineage(isa) else 32)
    forms = {"hwreg": ("s_getreg_b32 s0, hwreg(%d)", range(64), r"hwreg\(([A-Z]\w+)"),
             "message": ("s_sendmsg %d", messages, r"sendmsg\(([A-Z]\w+)")}
    if "gfx10" in lineage(isa):
        forms["format"] = ("tbuffer_load_format_x v0, off, s[0:3], s0 format:%d", range(128), r"format:\[(\w+)")
    return forms


def symbols(isa, llvm):
    """Maps (kind, name) to a number."""
    # This format is the default, which is never printed.
    found = {("format", "BUF_FMT_8_UNORM"): 1} if "gfx10" in lineage(isa) else {}
    for kind, (line, numbers, pattern) in _forms(isa).items():
        for number, answer in zip(numbers, llvm.answers([line % number for number in numbers])):
            name = re.search(pattern, answer.text)
            if name:
                found.setdefault((kind, name[1]), number % 16 if len(numbers) == 32 else number)
    return found
