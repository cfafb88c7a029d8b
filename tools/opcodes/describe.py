"""Describes every opcode of one instruction set that LLVM can disassemble."""

import re
from dataclasses import dataclass

import operands as ops
import traits
from discover import VGPR, discover, own_text
from layouts import layouts_of
from llvm import sized

MEMORY = ("SMEM", "DS", "MUBUF", "MTBUF", "FLAT", "GLOBAL", "SCRATCH")


@dataclass
class Opcode:
    mnemonic: str
    layout: str
    number: int
    signature: str
    traits: set
    sample: str


def _long_layout(found, long, overlays):
    layout = long.layout
    if "interp" in found.mnemonic and layout.name == "VOP3":
        return layout.overlaid(overlays["INTERPOLATION"])
    if layout.name == "VOP3" and re.match(r"\S+ v\S+, s\S+, ", long.text) and re.search(
            r"_co_|v_(add|sub|subrev|addc|subb|subbrev)_u32|div_scale|mad_[ui]64_[ui]32", found.mnemonic):
        if long.text.count(", s") >= 3 + ("mad_" in long.text or "scale" in long.text):
            return layout.overlaid(overlays["CARRY"])
    return layout


def _extension_traits(found, long, sample, bound, overlays, operands):
    possible, present = set(), set()
    forms = [(long.layout, sample)] if long.layout.name in ("VOP3", "VOP3P") else []
    if found.layout.name in ("VOP1", "VOP2", "VOPC"):
        short = found.layout.put(found.words[0], **{
            role: VGPR + ops.INDEX[role] for role in ("DST", "SRC0", "SRC1") if role in bound})
        forms.append((found.layout, short))
        if long is found and "DPP16" in overlays:
            dpp = found.layout.overlaid(overlays["DPP16"])
            word = dpp.put(short & ~dpp.mask | dpp.fixed, SRC0=VGPR + ops.INDEX["SRC0"])
            if "aak" not in found.mnemonic and "amk" not in found.mnemonic:
                yield from traits.source_marks(dpp, word, operands)
    for layout, word in forms:
        accepted, asked = yield from traits.extensions(layout, word, overlays, found.mnemonic)
        present |= accepted
        possible |= asked
    result = present & {"sdwa"}
    if present - result:
        result |= {"dpp"} | {"no_" + trait for trait in possible - present - {"sdwa"}}
    return result


def _size_in_wave64(operand, wave64, question):
    wide = wave64 and ops.find_register(wave64.answers([question])[0].text, operand.role)
    if wide and wide.dwords != operand.dwords:
        operand.dwords_in_wave64 = wide.dwords


def _describe(found, long, overlays, wave64):
    """`long` is the opcode's VOP3 form, or `found` again if it has no other form."""
    name = found.mnemonic
    layout = _long_layout(found, long, overlays)
    bound, sample = yield from ops.bind(layout, long.words, name)
    if "SDST" in bound and layout.fields["SDST"].mask == layout.fields["DST"].mask:
        del bound["SDST"]
        sample = layout.put(sample, DST=ops.INDEX["DST"])
    if layout.name == "SOPK" and "SRC0" in bound:
        del bound["SRC0"]
        sample = layout.put(sample, DST=ops.INDEX["DST"])
    if "f8f6f4" in name:
        sample = layout.put(sample, matrix_b_fmt=0)
    text = (yield [sized(sample, layout.dwords)])[0].text
    own = own_text(layout, text)
    found_traits, owned = yield from traits.modifiers(layout, sample, own)
    if wave64 and "swmmac" in name:  # Half as many lanes hold an index, so it has more keys.
        keys = {trait for trait in wave64.run([traits.modifiers(layout, sample, own)])[0][0] if "key" in trait}
        found_traits = {trait for trait in found_traits if "key" not in trait} | keys
    owned |= sum(field.mask for field in {layout.fields[role].mask: layout.fields[role] for role in bound}.values())
    if layout.format in MEMORY or layout.name in ("MIMG", "SAMPLE"):
        if "_tr_" in name:
            _size_in_wave64(bound["DST"], wave64, sized(sample, layout.dwords))
        results, sources = ops.memory_signature(found, bound)
    elif layout.format == "EXP":
        results, sources = "", ["exports"]
    else:
        immediate = yield from ops.immediate_kind(found)
        if immediate:
            bound.pop("SRC0" if layout.name == "SOP1" else "SRC1", None)
        operands = ops.alu_operands(found, bound, own, immediate)
        yield from traits.source_marks(layout, sample, operands)
        found_traits |= yield from _extension_traits(found, long, sample, bound, overlays, operands)
        for operand in operands:
            yield from ops.classify(found, layout, text, operand)
            if operand.text and re.match(ops.MATRIX, name):
                _size_in_wave64(operand, wave64, sized(sample, layout.dwords))
        if ".l" in own:
            found_traits.add("true16")
        results, sources = ops.alu_signature(name, operands)
    if long is not found:
        found_traits.add("e64")
    if long is not found and " " in own and "_e64" not in own:
        found_traits.add("bare")
    again = (yield [text])[0]
    if "not supported on this GPU" in again.error and "instruction" in again.error:
        return None
    usual = layout.fixed | layout.unused
    for key, field in layout.fields.items():
        if key not in ops.INDEX and key not in layout.optional and key not in (".neg", ".abs"):
            owned |= field.mask
    if layout.format in ("VOP3", "VOP3P"):
        # LLVM 23 puts the constant 0 in unused sources, where LLVM 22 puts s0.
        owned |= layout.put(0, SRC0=128, SRC1=128, SRC2=128)
    flipped = (again.word ^ usual) & ~owned & (1 << 32 * layout.dwords) - 1
    if again.size == 4 * layout.dwords and flipped and not layout.name.startswith("DUAL"):
        found_traits.add(f"flip:{flipped:#x}")
    return Opcode(name, found.layout.name, found.number, f"{results}<-{','.join(sources)}", found_traits, own)


def describe(isa, llvm, wave64):
    layouts, overlays = layouts_of(isa)
    everything = discover(llvm, layouts)
    long_forms = {found.number: found for found in everything if found.layout.name == "VOP3"}
    pairs = []
    for found in everything:
        if found.layout.name != "VOP3":
            number = found.layout.long is not None and found.layout.long + found.number
            promoted = number is not False and number in long_forms and long_forms[number].mnemonic == found.mnemonic
            pairs.append((found, long_forms.pop(number) if promoted else found))
    pairs += [(found, found) for found in long_forms.values()]
    opcodes = {}
    for opcode in filter(None, llvm.run([_describe(found, long, overlays, wave64) for found, long in pairs])):
        # LLVM ignores some opcode bits, so that a higher number may repeat a lower one.
        opcodes.setdefault((opcode.mnemonic, opcode.layout), opcode)
    return list(opcodes.values())
