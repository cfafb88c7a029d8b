"""Works out an opcode's operands by putting a different register in each field."""

import re
from dataclasses import dataclass

from discover import VGPR, own_text
from llvm import sized

INDEX = {"DST": 32, "SDST": 96, "SRC0": 8, "SRC1": 24, "SRC2": 64, "SRC3": 4, "SRC4": 6,
         "ADDRESS": 8, "DATA0": 64, "DATA1": 24, "SBASE": 16, "RESOURCE": 40, "SAMPLER": 48,
         "SOFFSET": 3}
REGISTER = r"\b([vsa])\[?(%s)\b(?::(\d+)\])?(\.l)?(?!/\*|\.l|:\d)"
IMMEDIATES = [
    (r"s_waitcnt$", "waitcnt"), (r"s_waitcnt_depctr|s_wait_alu", "depctr"), ("s_delay_alu", "delay"),
    ("s_sendmsg", "sendmsg"), ("s_[gs]etreg", "hwreg"), ("s_set_gpr_idx_(on|mode)", "gpr_idx"),
    ("s_version", "version"), (r".*branch|s_call|s_subvector", "label"), ("s_endpgm$", "code"),
    (r"s_cmpk_.*_u32", "unsigned"), (r"s_(movk|cmovk|cmpk|addk|mulk)", "signed"),
]
MATRIX = r"v_(s?mfmac?|s?wmmac?)_(?!ld_)"
ACCUMULATES = r"[sv]_(dual_)?(pk_)?(f?mac_|dot\d(c|acc)_)"
MASK_SOURCE = r"v_(dual_)?(cndmask|addc|subb|(add|sub|subrev)_co_ci)"


@dataclass
class Operand:
    role: str
    text: str = ""
    dwords: int = 1
    type: str = "b32"
    kinds: str = ""
    mark: str = ""
    dwords_in_wave64: int = 0

    def __str__(self):
        natural = 2 if re.fullmatch("[bif]64|pkf32", self.type) else 1
        size = f"*{self.dwords}" if self.dwords != natural or self.dwords_in_wave64 else ""
        size += f"/{self.dwords_in_wave64}" if self.dwords_in_wave64 else ""
        return (self.kinds and self.kinds + ":") + self.type + self.mark + size * (self.type != "mask")


def find_register(text, role):
    found = re.search(REGISTER % INDEX[role], text)
    if found:
        return Operand(role, found[0], int(found[3]) - INDEX[role] + 1 if found[3] else 1)
    return None


def bind(layout, words, name):
    """The operand that each field holds, and a word with all of them set."""
    tries = [(role, word, code) for role in INDEX if role in layout.fields for word in words
             for code in (VGPR + INDEX[role], INDEX[role])
             if code < VGPR or role != "SRC2" or not re.match(MASK_SOURCE, name)]
    answers = yield [sized(layout.put(word, **{role: code}), layout.dwords) for role, word, code in tries]
    operands, sample = {}, words[0]
    for (role, _, code), answer in zip(tries, answers):
        operand = role not in operands and find_register(own_text(layout, answer.text), role)
        if operand and (layout.fields[role].holds(code) or code < VGPR or operand.text[0] != "s"):
            operands[role] = operand
            sample = layout.put(sample, **{role: code})
    return operands, sample


def memory_signature(found, operands):
    name, family = found.mnemonic, found.layout.format
    fields = found.layout.fields
    if "DATA0" in operands and "DST" in fields and fields["DST"].mask == fields["DATA0"].mask:
        data = operands["DATA0"]
        operands.pop("DST", None)
        if "atomic" in name:
            operands["DST"] = Operand("DST", dwords=data.dwords // (2 if "cmpswap" in name and family != "MIMG" else 1))
        elif "store" not in name:
            operands["DST"] = operands.pop("DATA0")
    sources = []
    if family == "SMEM" and "probe" in name:
        sources.append("int")
    order = ["ADDRESS", "DATA0", "DATA1"] if family in ("DS", "FLAT", "GLOBAL", "SCRATCH") else ["DATA0", "ADDRESS"]
    if "async" in name and "DST" in operands:
        sources.append("lds")
        del operands["DST"]
    words = {"ADDRESS": "address", "DATA0": "data", "DATA1": "data", "SBASE": "base",
             "RESOURCE": "resource", "SAMPLER": "sampler", "SOFFSET": "soffset"}
    for role in order + ["SBASE", "RESOURCE", "SAMPLER"] + ["SOFFSET"] * (family != "SMEM"):
        if role in operands:
            fixed = role.startswith("DATA") or family in ("SMEM", "MIMG", "DS")
            sources.append(words[role] + (f"*{operands[role].dwords}" if fixed and operands[role].dwords > 1 else ""))
    if family == "SMEM" and ("SBASE" in operands or "prefetch" in name):
        sources.append("offset")
    if family == "SMEM" and "prefetch" in name:
        sources += ["soffset", "int"]
    return str(operands.get("DST", "")), sources


def immediate_kind(found):
    """How the immediate of a scalar instruction is written, if it has one."""
    layout = found.layout
    if ".imm" not in layout.fields:
        return None
    kind = next((kind for pattern, kind in IMMEDIATES if re.match(pattern, found.mnemonic)), None)
    if layout.name in ("SOP1", "SOPC"):
        return kind if kind in ("sendmsg", "gpr_idx") else None
    small, large = yield [sized(layout.put(found.words[0], imm=value), 1) for value in (1, 0x1235)]
    if small.text in ("", found.text):
        return None
    return kind or ("hex" if small.text.endswith("0x1") else "int" if "0x1235" in large.text else "decimal")


def alu_operands(found, bound, text, immediate):
    """The operands of an arithmetic instruction, in the order of its text."""
    name = found.mnemonic
    tokens = re.split(r",\s*(?![^(\[]*[)\]])", text.partition(" ")[2]) if " " in text else []
    operands = []
    for token in tokens:
        operand = next((op for op in bound.values() if token.split(" ")[0] == op.text), None)
        if operand:
            if operand in operands:
                continue
        elif token.startswith("vcc"):
            operand = Operand("SRC2" if len(operands) > 1 else "SDST", type="mask")
        elif token.startswith("0x4321"):
            operand = Operand("K", kinds="k")
        elif token.startswith(("attr", "p10")):
            operand = Operand("IMMEDIATE", type="attr" if token[0] == "a" else "param")
        elif immediate and not any(op.role == "IMMEDIATE" for op in operands):
            operand = Operand("IMMEDIATE", type=immediate)
        else:
            continue
        operands.append(operand)
    if immediate == "code":
        operands.append(Operand("IMMEDIATE", type=immediate))
    for operand in operands:
        compares = name.startswith("v_cmp") and operand.role == "DST"
        if compares or operand.role == "SDST":
            operand.role, operand.type = "SDST", "mask"
        elif operand.role == "SRC2" and re.match(MASK_SOURCE, name):
            operand.type = "mask"
        elif operand.role == "DST" and re.match("s_(cmpk|setreg|waitcnt_|cbranch)", name):
            operand.role = "SRC0"
    return operands


def _named_type(name, operand):
    """The type that an operand has by the look of the mnemonic."""
    types = re.findall(r"_(bf|fp|f|[biu])(\d+)(?=_|$)", re.sub(r"(x\d+)(?=[a-z])", r"\1_", name)) or [("b", "32")]
    accumulator = operand.role == "SRC2" and re.match(MATRIX + r"|v_(dual_)?dot|v_mad_[iu]32", name)
    letter, bits = types[0] if operand.role == "DST" or accumulator else types[-1]
    index = operand.role == "SRC2" and re.match("v_(smfmac|swmmac)", name)
    if index or operand.role in ("SRC3", "SRC4") or re.match("v_sad_u16|s_(pack|sext)", name):
        return "b32"
    if operand.text.endswith(".l"):
        floating = operand.mark == "~" and "cndmask" not in name
        return letter + "16" if bits == "16" and "f" in letter else "f16" if floating else "b16"
    if bits == "64" and (operand.dwords % 2 == 0 or operand.role == "K"):
        return {"f": "f64", "i": "i64"}.get(letter, "b64")
    letter = letter if "f" in letter else "b"
    if bits == "16":
        pair = re.search(r"_pk|^v_(dual_)?dot" if operand.role.startswith("SRC") and not accumulator else "_pk", name)
        return ("pk" if pair or operand.dwords > 1 else "") + letter + "16"
    if re.match(r"v_pk_.*32$", name) and operand.dwords == 2:
        return "pkf32"
    return letter + "32" if bits == "32" else "b32"


def _register(letter, operand):
    first = INDEX[operand.role]
    return f"{letter}[{first}:{first + operand.dwords - 1}]" + (".l" if letter == "v" and operand.text.endswith(".l") else "")


def classify(found, layout, text, operand):
    """Fills in which kinds of value an operand accepts, and its type."""
    name = found.mnemonic
    if operand.type != "b32":
        return
    operand.type = _named_type(name, operand)
    if operand.role == "K":
        operand.dwords = 2 if operand.type == "f64" else 1
        return
    spellings = [operand.text if operand.text[0] == letter else _register(letter, operand) for letter in "vas"]
    spellings += ["1", "0x3c00", "0x3f80", "0xffff", "0x3ff0000000000000"]
    answers = yield [re.sub(r"(?<= )" + re.escape(operand.text) + r"(?![\d.])", spelling, text) for spelling in spellings]
    accepted = [bool(answer.text) or re.search("constant bus|same|op_sel", answer.error) for answer in answers]
    kinds = "".join(letter for letter, ok in zip("vasc", accepted) if ok) or operand.text[0]
    field, index = layout.fields[operand.role], INDEX[operand.role]
    natural = "".join(letter for letter, code in zip("vasc", (VGPR + index, 3 * VGPR + index, index, 129)) if field.holds(code))
    if re.match("v_mfma", name) and operand.role in ("DST", "SRC2"):
        # These two are both VGPRs or both AGPRs, so neither can be changed alone.
        kinds = natural if operand.role == "DST" else natural.replace("s", "").replace("c", "") + "c"
    # The barrier instructions also take m0, and hardware takes any scale.
    operand.kinds = "" if kinds in (natural, "c") or operand.role in ("SRC3", "SRC4") else kinds
    if operand.dwords == 2 and "_pk_fp4_f32" in name:
        operand.type = "pkf32"
    if "c" not in kinds or operand.type == "pkf32":
        return
    half, brain, short, double = (answer.size == answers[3].size for answer in answers[4:])
    if half or brain:
        operand.type = ("" if short else "pk") + ("f16" if half else "bf16")
    elif operand.type == "b16":
        return
    elif double and (operand.dwords == 2 and not re.match(MATRIX, name) or "f64" in name):
        operand.type = "f64" if operand.mark == "~" or operand.type == "f64" else "i64" if "i64" in name and "_nc_u" not in name else "b64"
    elif not operand.type.startswith("pk") or "cvt" in name or name[0] == "s":
        floating = operand.mark == "~" and "cndmask" not in name
        named = operand.type == "f32" and layout.name != "VOP3"
        operand.type = "f32" if floating or named else "b32"


def alu_signature(name, operands):
    if any(op.text.endswith(".l") for op in operands):
        for operand in operands:
            if operand.text[:1] == "v" and not operand.text.endswith(".l"):
                operand.type = {"f16": "f32" if "interp" in name else "pkf16", "bf16": "pkbf16", "b16": "b32"}.get(operand.type, operand.type)
    results = [str(op) for op in operands if op.role in ("DST", "SDST")]
    sources = [str(op) for op in operands if op.role not in ("DST", "SDST")]
    if re.match(ACCUMULATES, name):
        sources.append("dst")
    elif name == "v_dual_cndmask_b32" and len(sources) == 2:
        sources.append("mask")
    elif re.match("s_(addk|mulk)", name):
        sources.insert(0, "dst")
    return ",".join(results), sources
