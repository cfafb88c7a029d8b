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

    def is_half(self):
        return self.text.endswith(".l")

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


def alu_signature(name, operands):
    results = [str(op) for op in operands if op.role in ("DST", "SDST")]
    sources = [str(op) for op in operands if op.role not in ("DST", "SDST")]
    if re.match(ACCUMULATES, name):
        sources.append("dst")
    elif name == "v_dual_cndmask_b32" and len(sources) == 2:
        sources.append("mask")
    elif re.match("s_(addk|mulk)", name):
        sources.insert(0, "dst")
    return ",".join(results), sources
