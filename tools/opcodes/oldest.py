"""Describes gfx6 and gfx7, which LLVM can assemble but not disassemble.

The operands of an opcode are those of a later one of the same or a similar name.
"""

import re
from dataclasses import replace

from layouts import layouts_of

# A later mnemonic, and how to make of it one that only these generations have.
RELATIVES = [
    (r"v_cmp(x?_(?!class).*_f(32|64))$", r"v_cmps\1"),
    (r"v_(rcp|rsq|log)_(f32|f64)$", r"v_\1_clamp_\2"),
    (r"v_(rcp|rsq|min|max)_f32$", r"v_\1_legacy_f32"),
    (r"v_(lshl|lshr|ashr)rev_(.(32|64))$", r"v_\1_\2"),
    (r"v_(add|sub|subrev)_u32$", r"v_\1_i32"),
    (r"v_mul_lo_u32$", "v_mul_lo_i32"),
    (r"image_atomic_sub$", "image_atomic_rsub"),
    (r"buffer_wbinvl1$", "buffer_wbinvl1_sc"),
]


def _candidates(donors):
    for donor in donors:
        yield donor
        for pattern, replacement in RELATIVES:
            if re.match(pattern, donor.mnemonic):
                relative = replace(donor, mnemonic=re.sub(pattern, replacement, donor.mnemonic))
                if re.match(r"v_...[lr]_.64", relative.mnemonic):
                    kind = donor.signature[:3]
                    relative.signature = f"{kind}<-{kind},b32"
                    relative.sample = "shift v[0:1], v[2:3], v4"
                yield relative


def _probe(donor, layouts):
    operands = re.sub(r" dim:\w+", "", donor.sample).partition(" ")[2]
    if "mask" in donor.signature:
        operands = re.sub(r"\bs\[\d+:\d+\]", "vcc", operands)
    if "cmpswap" in donor.mnemonic:
        operands = operands.replace("dmask:0x1", "dmask:0x3")
    if "writelane" in donor.mnemonic:
        operands = "v0, s0, 1"  # Two different SGPRs would overload the constant bus.
    text = f"{donor.mnemonic} {operands}"
    plain, long, clamped, scaled = yield [text, f"{donor.mnemonic}_e64 {operands}", text + " clamp", text + " mul:2"]
    if not plain.text or not re.match(donor.mnemonic + r"(_e32)?( |$)", plain.text):
        return None
    layout = max((layout for layout in layouts.values() if plain.word & layout.mask == layout.fixed),
                 key=lambda layout: layout.mask.bit_count())
    traits = donor.traits - {"e64", "clamp", "omod", "dpp", "sdwa", "d16", "dlc", "dim", "a16"}
    traits = {trait for trait in traits if not trait.startswith("no_")}
    if layout.name.startswith("VOP"):
        traits |= {trait for trait, present in (("clamp", clamped.text), ("omod", scaled.text),
                                                ("e64", long.size == 8 and layout.dwords == 1)) if present}
    if ",mask<-" in donor.signature:
        traits.discard("clamp")  # LLVM takes the word, but its bit belongs to the second result.
    if "offen" in traits:
        traits.add("addr64")
    if layout.name in ("SMEM", "MIMG"):
        traits = set()
    number = layout.fields["op"].get(plain.word) if "op" in layout.fields else 0
    return replace(donor, layout=layout.name, number=number, traits=traits)


def describe_oldest(isa, llvm, donors):
    layouts, _ = layouts_of(isa)
    opcodes = {}
    for opcode in filter(None, llvm.run([_probe(donor, layouts) for donor in _candidates(donors)])):
        opcodes.setdefault(opcode.mnemonic, opcode)
    return list(opcodes.values())
