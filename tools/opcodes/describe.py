"""Describes every opcode of one instruction set that LLVM can disassemble."""

import re
from dataclasses import dataclass

import operands as ops
import traits
from classify import MATRIX, classify, widen_whole_registers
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


def _arithmetic(found, long, layout, bound, sample, text, overlays, wave64):
    """The results, sources and further traits of an instruction that is no memory access."""
    name = found.mnemonic
    immediate = yield from ops.immediate_kind(found)
    if immediate:
        bound.pop("SRC0" if layout.name == "SOP1" else "SRC1", None)
    operands = ops.alu_operands(found, bound, own_text(layout, text), immediate)
    yield from traits.source_marks(layout, sample, operands)
    more_traits = yield from _extension_traits(found, long, sample, bound, overlays, operands)
    for operand in operands:
        yield from classify(name, layout, text, operand)
        if operand.text and re.match(MATRIX, name):
            _size_in_wave64(operand, wave64, sized(sample, layout.dwords))
    if any(operand.is_half() for operand in operands):
        more_traits.add("true16")
        widen_whole_registers(name, operands)
    return *ops.alu_signature(name, operands), more_traits


def _flipped_bits(layout, encoded, owned):
    """The bits in no field of an instruction that LLVM sets otherwise than its layout does."""
    if encoded.size != 4 * layout.dwords or layout.name.startswith("DUAL"):
        return 0
    for key, field in layout.fields.items():
        if key not in ops.INDEX and key not in layout.optional and key not in (".neg", ".abs"):
            owned |= field.mask
    if layout.format in ("VOP3", "VOP3P"):
        # LLVM 23 puts the constant 0 in unused sources, where LLVM 22 puts s0.
        owned |= layout.put(0, SRC0=128, SRC1=128, SRC2=128)
    return (encoded.word ^ (layout.fixed | layout.unused)) & ~owned


def _sample(layout, words, name):
    """The operand in each field, and an instruction that has them all."""
    bound, sample = yield from ops.bind(layout, words, name)
    twin = {"VOP3": "SDST", "SOPK": "SRC0"}.get(layout.name)
    if twin in bound and layout.fields[twin].mask == layout.fields["DST"].mask:
        del bound[twin]
        sample = layout.put(sample, DST=ops.INDEX["DST"])
    return bound, layout.put(sample, matrix_b_fmt=0) if "f8f6f4" in name else sample


def _describe(found, long, overlays, wave64):
    """`long` is the opcode's VOP3 form, or `found` again if it has no other form."""
    name = found.mnemonic
    layout = _long_layout(found, long, overlays)
    bound, sample = yield from _sample(layout, long.words, name)
    text = (yield [sized(sample, layout.dwords)])[0].text
    own = own_text(layout, text)
    has, owned = yield from traits.modifiers(layout, sample, own)
    for role in bound:
        owned |= layout.fields[role].mask
    if wave64 and "swmmac" in name:  # A lane holds half as many indices, so there are more keys.
        wide, _ = wave64.run([traits.modifiers(layout, sample, own)])[0]
        has = {trait for trait in has if "key" not in trait} | {trait for trait in wide if "key" in trait}
    if layout.format in MEMORY or layout.name in ("MIMG", "SAMPLE"):
        if "_tr_" in name:
            _size_in_wave64(bound["DST"], wave64, sized(sample, layout.dwords))
        results, sources = ops.memory_signature(found, bound)
    elif layout.format == "EXP":
        results, sources = "", ["exports"]
    else:
        results, sources, more = yield from _arithmetic(found, long, layout, bound, sample, text, overlays, wave64)
        has |= more
    if long is not found:
        has |= {"e64", "bare"} if " " in own and "_e64" not in own else {"e64"}
    encoded = (yield [text])[0]
    if "instruction not supported" in encoded.error:
        return None
    if flipped := _flipped_bits(layout, encoded, owned):
        has.add(f"flip:{flipped:#x}")
    return Opcode(name, found.layout.name, found.number, f"{results}<-{','.join(sources)}", has, own)


def _long_form(found, long_forms):
    """Takes an opcode's VOP3 form out of `long_forms`. Returns `found` if there is none."""
    number = None if found.layout.long is None else found.layout.long + found.number
    promoted = number in long_forms and long_forms[number].mnemonic == found.mnemonic
    return long_forms.pop(number) if promoted else found


def describe(isa, llvm, wave64):
    layouts, overlays = layouts_of(isa)
    everything = discover(llvm, layouts)
    long_forms = {found.number: found for found in everything if found.layout.name == "VOP3"}
    pairs = [(found, _long_form(found, long_forms)) for found in everything if found.layout.name != "VOP3"]
    pairs += [(found, found) for found in long_forms.values()]
    opcodes = {}
    for opcode in filter(None, llvm.run([_describe(found, long, overlays, wave64) for found, long in pairs])):
        # LLVM ignores some opcode bits, so that a higher number may repeat a lower one.
        opcodes.setdefault((opcode.mnemonic, opcode.layout), opcode)
    return list(opcodes.values())
