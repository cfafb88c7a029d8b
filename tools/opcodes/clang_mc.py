#!/usr/bin/env python3
"""Answers as `llvm-mc -show-encoding` would, for an LLVM that is packaged without that tool.

The environment variable CLANG_PREFIX names a directory with bin/clang and lib/libLLVM-*.so. A
disassembled instruction is shown with the bytes that were given, not with those it encodes to.
"""

import argparse
import ctypes
import os
import re
import sys
from pathlib import Path

PREFIX = Path(os.environ["CLANG_PREFIX"])


def assemble(options):
    features = [word for feature in options.mattr.split(",") if feature for word in ("-target-feature", feature)]
    os.execv(PREFIX / "bin/clang", ["clang", "-cc1as", "-triple", options.triple, "-target-cpu", options.mcpu,
                                    *features, "-filetype", "asm", "-show-encoding", options.file])


def disassemble(options):
    llvm = ctypes.CDLL(next(PREFIX.glob("lib/libLLVM-*.so")))
    for part in ("TargetInfo", "TargetMC", "Disassembler"):
        getattr(llvm, "LLVMInitializeAMDGPU" + part)()
    llvm.LLVMCreateDisasmCPUFeatures.restype = ctypes.c_void_p
    context = ctypes.c_void_p(llvm.LLVMCreateDisasmCPUFeatures(
        options.triple.encode(), options.mcpu.encode(), options.mattr.encode(), None, 0, None, None))
    text = ctypes.create_string_buffer(1024)
    for line in sys.stdin if options.file == "-" else open(options.file):
        code = bytes(int(byte, 16) for byte in re.findall(r"0x\w+", line))
        size = llvm.LLVMDisasmInstruction(context, code, ctypes.c_uint64(len(code)), ctypes.c_uint64(0),
                                          text, ctypes.c_size_t(len(text)))
        if size:
            encoding = ",".join(f"{byte:#04x}" for byte in code[:size])
            print(f"\t{text.value.decode(errors='replace').strip()} ; encoding: [{encoding}]")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("-triple", "-mcpu", "-mattr"):
        parser.add_argument(name, default="")
    for name in ("-assemble", "-disassemble", "-show-encoding"):
        parser.add_argument(name, action="store_true")
    parser.add_argument("file", nargs="?", default="-")
    options = parser.parse_args()
    (disassemble if options.disassemble else assemble)(options)


if __name__ == "__main__":
    main()
