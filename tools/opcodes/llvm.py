"""Asks llvm-mc many questions in few runs.

A probe is a generator that yields a list of questions and is sent the list of answers. An integer
is an instruction word to disassemble, and a string is a line to assemble.
"""

import re
import subprocess
from collections import namedtuple

Answer = namedtuple("Answer", "text word size error")
SEPARATOR = "s_nop 0x1234"
FILLER = 0x4321_00004321  # Follows each word: a literal that no type could hold inline.


class Llvm:
    def __init__(self, program, processor, features):
        self.command = [program, "-triple=amdgcn", "-mcpu=" + processor, "-show-encoding",
                        "-mattr=" + ",".join(features)]
        self.known = {}

    def _run(self, lines, *options):
        done = subprocess.run(self.command + list(options), input="\n".join(lines) + "\n",
                              capture_output=True, text=True, errors="replace")
        return (None if done.returncode < 0 else done.stdout.split(SEPARATOR)[:-1]), done.stderr

    def _ask(self, questions):
        if not questions:
            return []
        if isinstance(questions[0], str):
            blocks, log = self._run(f"{line}\n{SEPARATOR}" for line in questions)
        else:
            blocks, log = self._run((f"[{_hex(word)}]\n[0x34,0x12,0x80,0xbf]" for word in questions),
                                    "-disassemble")
        if blocks is None:  # It crashed on one of them.
            half = len(questions) // 2
            return self._ask(questions[:half]) + self._ask(questions[half:]) if half else [_none("crash")]
        assert len(blocks) == len(questions), log[:1000]
        errors = dict(re.findall(r"^<stdin>:(\d+):\d+: error: (.*)", log, re.MULTILINE))
        return [_answer(block, errors.get(str(2 * n + 1), "")) for n, block in enumerate(blocks)]

    def answers(self, questions):
        new = [question for question in dict.fromkeys(questions) if question not in self.known]
        for kind in (str, int):
            batch = [question for question in new if isinstance(question, kind)]
            self.known.update(zip(batch, self._ask(batch)))
        return [self.known[question] for question in questions]

    def run(self, probes):
        """The results of probes, which advance together."""
        results = [None] * len(probes)
        replies = dict.fromkeys(range(len(probes)))
        while replies:
            asked = {}
            for n, reply in replies.items():
                try:
                    asked[n] = probes[n].send(reply)
                except StopIteration as end:
                    results[n] = end.value
            self.answers([question for questions in asked.values() for question in questions])
            replies = {n: self.answers(questions) for n, questions in asked.items()}
        return results


def sized(word, dwords):
    """The question that disassembles a word of this size."""
    return word | FILLER << 32 * dwords


def _hex(word):
    return ",".join(map(hex, word.to_bytes((word.bit_length() + 31) // 32 * 4, "little")))


def _none(error):
    return Answer("", 0, 0, error)


def _answer(block, error):
    found = re.search(r"\n\t(.*?)\s*; encoding: \[(.*)\]", "\n" + block)
    if not found:
        return _none(error)
    code = bytes(int(byte, 16) for byte in found[2].split(","))
    return Answer(found[1], int.from_bytes(code, "little"), len(code), "")
