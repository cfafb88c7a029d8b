"""The one name of a meaning on all generations: gfx11's where it has one, else the newest."""

import re

from layouts import lineage

WIDTHS = {"dword": "b32", "dwordx2": "b64", "dwordx3": "b96", "dwordx4": "b128", "dwordx8": "b256",
          "dwordx16": "b512", "ubyte": "u8", "sbyte": "i8", "ushort": "u16", "sshort": "i16",
          "byte": "b8", "short": "b16"}
ATOMICS = {"swap": "swap_b", "cmpswap": "cmpswap_b", "add": "add_u", "sub": "sub_u", "csub": "csub_u",
           "smin": "min_i", "umin": "min_u", "smax": "max_i", "umax": "max_u", "and": "and_b",
           "or": "or_b", "xor": "xor_b", "inc": "inc_u", "dec": "dec_u", "fcmpswap": "cmpswap_f",
           "fmin": "min_f", "fmax": "max_f"}
DS_VERBS = {"read": "load", "write": "store", "wrxchg": "storexchg"}
VECTOR_MEMORY = "^(buffer|flat|global|scratch)"

# Each pattern is replaced in turn. ds_cmpst and the _num forms behave differently, so they stay.
RENAMES = [
    ("^v_dual_", "v_"),
    (r"_(and|or)n([12])_", lambda m: f"_{m[1]}_not{int(m[2]) - 1}_"),
    ("^s_ff1_", "s_ctz_"), ("^s_flbit_i32_b", "s_clz_i32_u"), ("^s_flbit_", "s_cls_"),
    ("^v_ffbh_u32", "v_clz_i32_u32"), ("^v_ffbl_b32", "v_ctz_i32_b32"), ("^v_ffbh_i32", "v_cls_i32"),
    ("^s_inst_prefetch", "s_set_inst_prefetch_distance"),
    ("^v_cvt_rpi_", "v_cvt_nearest_"), ("^v_cvt_flr_", "v_cvt_floor_"), ("_pk(rtz|norm)_", r"_pk_\1_"),
    ("^v_(mul|fmac?)_legacy_f32", r"v_\1_dx9_zero_f32"), ("^v_dot2c_f32", "v_dot2acc_f32"),
    ("^(v_cmpx?)_tru_", r"\1_t_"),
    ("^v_(add|sub)[cb](rev)?(_co)?_u32", r"v_\1\2_co_ci_u32"), ("^v_(add|sub)_([iu]16)", r"v_\1_nc_\2"),
    ("^v_(add|sub|subrev)_([iu]32)", r"v_\1_nc_\2"),
    ("^ds_(?!.*_(src2|tr)_)(read|write|wrxchg)(2?)(st64)?",
     lambda m: "ds_" + DS_VERBS[m[2]] + "_2addr" * bool(m[3]) + "_stride64" * bool(m[4])),
    ("^(global|scratch)_load_lds_", r"\1_load_"),
    (f"({VECTOR_MEMORY}_(?:load|store)|^s_(?:buffer_)?load)_({'|'.join(WIDTHS)})(_d16(?:_hi)?)?(_addtid)?$",
     lambda m: m[1] + (m[4] or m[5] or "") + "_" + WIDTHS[m[3]]),
    ("_format_(d16(_hi)?)_", r"_\1_format_"),
    (f"({VECTOR_MEMORY}_atomic)_({'|'.join(ATOMICS)})(_x2)?$", lambda m: f"{m[1]}_{ATOMICS[m[3]]}{64 if m[4] else 32}"),
    ("^s_(add|sub|addk)_co_([iu]32)", r"s_\1_\2"), ("^s_add_co_ci", "s_addc"), ("^s_sub_co_ci", "s_subb"),
    ("^s_wait_alu", "s_waitcnt_depctr"), ("^v_mad_co_", "v_mad_"), ("^ds_(param|direct)_", r"lds_\1_"),
    ("^export", "exp"), ("_atomic_sub_clamp_", "_atomic_csub_"), ("_push4_pop1_", "_"),
    ("^s_(get|set|swap)_pc_i64", r"s_\1pc_b64"), ("^s_(rfe|call)_i64", r"s_\1_b64"),
    ("^image_atomic_(add|sub|inc|dec)_uint", r"image_atomic_\1"),
    ("^image_atomic_(min|max)_(u?)int", lambda m: f"image_atomic_{m[2] or 's'}{m[1]}"),
]


def _with_blocks(opcode):
    """An MFMA name as gfx942 spells it, with the number of blocks that its result holds."""
    shape = re.fullmatch(r"(v_mfma_.(\d+)_(\d+)x(\d+)x\d+)([a-z]+\d+)(_1k)?", opcode.mnemonic)
    if not shape:
        return opcode.mnemonic
    dwords = re.match(r"[^<]*\*(\d+)", opcode.signature)
    elements = (int(dwords[1]) if dwords else 2) * 64 * 32 // int(shape[2])
    blocks = elements // (int(shape[3]) * int(shape[4]))
    return f"{shape[1]}{f'_{blocks}b' * (blocks > 1)}_{shape[5]}"


def canonical(opcode, isa, newer_mnemonics):
    name = _with_blocks(opcode) if _with_blocks(opcode) in newer_mnemonics else opcode.mnemonic
    if "gfx9" not in lineage(isa):
        name = re.sub("^v_(add|sub|subrev)_[iu]32", r"v_\1_co_u32", name)
    for pattern, replacement in RENAMES:
        name = re.sub(pattern, replacement, name)
    return name
