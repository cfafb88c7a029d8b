"""Works out the type of an arithmetic operand, and which kinds of value it accepts."""

import re

from discover import VGPR
from operands import INDEX

MATRIX = r"v_(s?mfmac?|s?wmmac?)_(?!ld_)"
KINDS = "vasc"  # VGPR, AGPR, scalar register, constant
# Each is inline only for some types: 1.0 as a half, 1.0 as a bfloat, -1 in 16 bits, 1.0 as a double.
TELLING_CONSTANTS = ["0x3c00", "0x3f80", "0xffff", "0x3ff0000000000000"]


def _named_type(name, operand):
    """The type that an operand has by the look of the mnemonic."""
    words = re.sub(r"(x\d+)(?=[a-z])", r"\1_", name)
    types = re.findall(r"_(bf|fp|f|[biu])(\d+)(?=_|$)", words) or [("b", "32")]
    accumulator = operand.role == "SRC2" and re.match(MATRIX + r"|v_(dual_)?dot|v_mad_[iu]32", name)
    letter, bits = types[0] if operand.role == "DST" or accumulator else types[-1]
    index = operand.role == "SRC2" and re.match("v_(smfmac|swmmac)", name)
    if index or operand.role in ("SRC3", "SRC4") or re.match("v_sad_u16|s_(pack|sext)", name):
        return "b32"
    if operand.is_half():
        if bits == "16" and "f" in letter:
            return letter + "16"
        return "f16" if _takes_float_signs(name, operand) else "b16"
    if bits == "64" and (operand.dwords % 2 == 0 or operand.role == "K"):
        return {"f": "f64", "i": "i64"}.get(letter, "b64")
    letter = letter if "f" in letter else "b"
    if bits == "16":
        factor = operand.role.startswith("SRC") and not accumulator and re.match("v_(dual_)?dot", name)
        return ("pk" if "_pk" in name or factor or operand.dwords > 1 else "") + letter + "16"
    if operand.dwords == 2 and re.match(r"v_pk_.*32$|.*_pk_fp4_f32", name):
        return "pkf32"
    return letter + "32" if bits == "32" else "b32"


def _takes_float_signs(name, operand):
    return operand.mark == "~" and "cndmask" not in name


def _register(letter, operand):
    if operand.text[0] == letter:
        return operand.text
    first = INDEX[operand.role]
    return f"{letter}[{first}:{first + operand.dwords - 1}]" + ".l" * (letter == "v" and operand.is_half())


def _accepted_kinds(name, field, operand, answers):
    """The kinds that an operand accepts, and those that its field could hold."""
    index = INDEX[operand.role]
    codes = (VGPR + index, 3 * VGPR + index, index, 129)
    natural = "".join(letter for letter, code in zip(KINDS, codes) if field.holds(code))
    if name.startswith("v_mfma") and operand.role in ("DST", "SRC2"):
        # These two are both VGPRs or both AGPRs, so neither can be changed alone.
        return natural if operand.role == "DST" else natural.rstrip("sc") + "c", natural
    # These errors are about the other operands.
    kinds = "".join(letter for letter, answer in zip(KINDS, answers)
                    if answer.text or re.search("constant bus|same|op_sel", answer.error))
    return kinds or operand.text[0], natural


def _probed_type(name, layout, operand, inline):
    """The type that explains which of TELLING_CONSTANTS are inline."""
    half, brain, short, double = inline
    if half or brain:
        return ("" if short else "pk") + ("f16" if half else "bf16")
    if operand.type == "b16":
        return "b16"
    if double and (operand.dwords == 2 and not re.match(MATRIX, name) or "f64" in name):
        if operand.mark == "~" or operand.type == "f64":
            return "f64"
        return "i64" if "i64" in name and "_nc_u" not in name else "b64"
    if operand.type.startswith("pk") and "cvt" not in name and name[0] != "s":
        return operand.type
    named = operand.type == "f32" and layout.name != "VOP3"
    return "f32" if named or _takes_float_signs(name, operand) else "b32"


def classify(name, layout, text, operand):
    """Fills in an operand's type and kinds, by trying others in its place in the text."""
    if operand.type != "b32":
        return
    operand.type = _named_type(name, operand)
    if operand.role == "K":
        operand.dwords = 2 if operand.type == "f64" else 1
        return
    place = r"(?<= )" + re.escape(operand.text) + r"(?![\d.])"
    spellings = [_register(letter, operand) for letter in "vas"] + ["1"] + TELLING_CONSTANTS
    answers = yield [re.sub(place, spelling, text) for spelling in spellings]
    kinds, natural = _accepted_kinds(name, layout.fields[operand.role], operand, answers)
    # The barrier instructions also take m0, and hardware takes any scale.
    operand.kinds = "" if kinds in (natural, "c") or operand.role in ("SRC3", "SRC4") else kinds
    if "c" in kinds and operand.type != "pkf32" and "dot2acc" not in name:
        inline = [answer.size == answers[3].size for answer in answers[4:]]
        operand.type = _probed_type(name, layout, operand, inline)


def widen_whole_registers(name, operands):
    """Where some operands are written as halves, a 16-bit type would mark the others as halves too."""
    wider = {"f16": "f32" if "interp" in name else "pkf16", "bf16": "pkbf16", "b16": "b32"}
    for operand in operands:
        if operand.text.startswith("v") and not operand.is_half():
            operand.type = wider.get(operand.type, operand.type)
