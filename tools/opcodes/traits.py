"""Works out which modifiers and which extra words an opcode accepts."""

import re

from discover import bare, own_text
from llvm import sized

SHOWN_AS = {"omod": r" (mul|div):", "swizzle": r":swizzle\(", "offset": r" offset:-?\d", "neg": " neg:"}
LISTS = ("op_sel", "op_sel_hi", "neg_lo", "neg_hi", "neg")


def _shows(key, text):
    word = key.split(".")[0]
    return re.search(SHOWN_AS.get(word, rf" {word}\b"), text)


def _list(key, text):
    found = re.search(rf" {key}:\[([01,]+)\]", text)
    return found[1].split(",") if found else None


def source_marks(layout, sample, operands):
    """Marks the sources that take neg and abs with "~", and those that take sext with "^"."""
    sources = [op for op in operands if op.role.startswith("SRC") and op.text]
    if ".neg" not in layout.fields:
        return
    answers = yield [sized(layout.put(sample, neg=1 << int(op.role[3])), layout.dwords) for op in sources]
    for operand, answer in zip(sources, answers):
        text = own_text(layout, answer.text)
        operand.mark = "~" if "-" + operand.text in text else "^" if "sext(" + operand.text in text else ""


def modifiers(layout, sample, text):
    """The optional modifiers, as traits, and the bits of the instruction that they own."""
    flips = [(key, n) for key, field in layout.fields.items() if key in layout.optional for n in range(field.width)]
    words = [layout.put(sample, **{key: layout.fields[key].get(sample) ^ 1 << n}) for key, n in flips]
    answers = yield [sized(word, layout.dwords) for word in words]
    texts = {}
    for (key, _), answer in zip(flips, answers):
        texts.setdefault(key, []).append(answer.text if bare(own_text(layout, answer.text)) == bare(text) else "")
    traits, owned = {}, 0
    for key, changed in texts.items():
        shown = [bool(_shows(key, other)) for other in changed]
        field = layout.fields[key]
        if key in LISTS and (any(shown) or _shows(key, text)):
            traits[key] = key + ":" + _positions(key, text, changed)
            owned |= sum(1 << field.bits[int(n)][0] for n in traits[key].split(":")[1] if n != "_")
            continue
        if _shows(key, text) and field.width == 1 and not changed[0]:
            traits[key] = key + "!"
        elif _shows(key, text) or (all(shown) if "." in key else any(shown)):
            traits[key.split(".")[0]] = key
        else:
            continue
        owned |= field.mask
    return set(traits.values()), owned


def _positions(key, text, changed):
    """For each place in a list such as op_sel:[0,1], the bit it shows, or "_" for none."""
    length = len(next(filter(None, (_list(key, other) for other in [text] + changed))))
    default = ["1" if key == "op_sel_hi" and "_mix" not in text else "0"] * length
    before = _list(key, text) or default
    places = ["_"] * length
    for bit, other in enumerate(changed):
        after = (_list(key, other) or default) if other else before
        for place in range(length):
            if after[place] != before[place]:
                places[place] = str(bit)
    return "".join(places)


def extensions(layout, sample, overlays, name):
    """Which of the DPP and SDWA words may follow this form."""
    if layout.dwords == 1:
        sdwa = "COMPARE_SDWA" if layout.name == "VOPC" else "SDWA"
        tries = {"dpp16": "DPP16", "dpp8": "DPP8", "sdwa": sdwa}
    else:
        tries = {"long_dpp16": "LONG_DPP16", "long_dpp8": "LONG_DPP8"}
    questions = {}
    for trait, overlay in tries.items():
        if overlay in overlays:
            extended = layout.overlaid(overlays[overlay])
            word = sample & ~extended.mask | extended.fixed
            source = extended.put(word, SRC0=256 + 8) if layout.fields["SRC0"].get(sample) else word
            # Double-precision operations take only this DPP control.
            questions[trait] = [sized(extended.put(source, fi=0, dpp=control, **selects), extended.dwords)
                                for control in (0x101, 0x151)
                                for selects in ({}, {"dst_sel": 6, "src0_sel": 6})]
    answers = yield [question for group in questions.values() for question in group]
    texts = [answer.text if bare(answer.text) == name and re.search("dpp8:|row_mask|_sel:", answer.text) else ""
             for answer in answers]
    accepted = yield [text or "none" for text in texts]
    found = {trait for n, trait in enumerate(questions) if any(answer.text for answer in accepted[4 * n:4 * n + 4])}
    return found, set(questions)
