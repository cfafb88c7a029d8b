"""Finds which opcode numbers of each layout LLVM can disassemble."""

import re
from collections import namedtuple

from llvm import sized

Found = namedtuple("Found", "layout number mnemonic words text")

VGPR = 256
EXEC = 0x7E
DUAL_MOV = 8
# Layouts that share their identifying bits with another are told apart by mnemonic.
OWNS = {
    "MFMA": r"v_s?mfmac?_(?!ld_scale|scale)", "MFMA_SCALE": "v_mfma_scale", "WMMA_SCALE": "v_wmma_scale",
    "VOP3P": r"(?!v_s?mfmac?_(?!ld_scale))", "TENSOR": "tensor_", "MIMG": "image_",
}


def _settings(layout):
    """Field values to try, since some opcodes are valid only with particular ones."""
    sources = [{}, {"SRC0": VGPR}, {"SRC0": VGPR, "SRC1": VGPR},
               {"SRC0": VGPR, "SRC1": VGPR, "SRC2": VGPR}]
    returning = {"glc": 1, "sc0": 1, "th": 1}
    return {
        "VOP1": sources[:2], "VOP3": sources[::3] + [{"DST": EXEC}], "VINTERP": sources[3:],
        "VOP3P": [sources[3], {}, {"op_sel_hi": 3}, {"op_sel_hi": 0}, {"op_sel_hi": 4},
                  {"op_sel_hi": 0, "SRC2": VGPR}],
        "SMEM": [{"has_offset": 1}, {}],
        "DS": [{}, {"gds": 1}],
        "MUBUF": [{}, {"lds": 1}, returning, {"offen": 1}, {"offen": 1, "lds": 1}, {"offen": 1, **returning}],
        "MTBUF": [{}, {"offen": 1}],
        "FLAT": [{}, returning],
        "GLOBAL": [{}, returning, {"SBASE": 0x7F}, {"SBASE": 0x7D}],
        "SCRATCH": [{}, {"SBASE": 0x7F, "has_address": 1}],
        "MIMG": [{"dmask": 1}, {"dmask": 3}, {"dmask": 15, "unorm": 1, "r128": 1}],
    }.get(layout.format, [{}])


def other_half(layout, layouts):
    """Bits that make the other half of a pair a harmless move."""
    if not layout.name.startswith("DUAL"):
        return 0
    other = layouts[layout.name[:-1] + "XY"[layout.name[-1] == "X"]]
    return other.put(0, op=DUAL_MOV, SRC0=128, DST=VGPR + 1)


def own_text(layout, text):
    """The text of an instruction without the other half of its pair."""
    halves = text.split(" :: ")
    return halves[-1] if layout.name.endswith("_Y") else halves[0]


def bare(text):
    return re.sub(r"(_e32|_e64)?(_dpp|_sdwa)?$", "", text.split(" ")[0])


def _numbers(layout):
    if layout.name == "WMMA_SCALE":
        return [prefix << 8 | number for prefix in (0x35, 0x3A) for number in range(256)]
    return range(1 << layout.fields["op"].width) if "op" in layout.fields else [0]


def _probe(layout, number, layouts):
    base = layout.put(layout.fixed | layout.unused | other_half(layout, layouts), op=number)
    for other in layouts.values():
        narrower = other.mask != layout.mask and other.mask & layout.mask == layout.mask
        if narrower and other.dwords <= layout.dwords and base & other.mask == other.fixed:
            return None
    words = list(dict.fromkeys(layout.put(base, **values) for values in _settings(layout)))
    answers = yield [sized(word, layout.dwords) for word in words]
    valid = [(word, own_text(layout, answer.text)) for word, answer in zip(words, answers)
             if answer.text and re.match(OWNS.get(layout.name, ""), answer.text)]
    if not valid:
        return None
    text = valid[0][1]
    return Found(layout, number, bare(text), [word for word, other in valid if bare(other) == bare(text)], text)


def discover(llvm, layouts):
    probes = [_probe(layout, number, layouts)
              for layout in layouts.values() for number in _numbers(layout)]
    return [found for found in llvm.run(probes) if found]
