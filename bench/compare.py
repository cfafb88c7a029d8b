#!/usr/bin/env python3
"""Time OpenCL cases in wavemu beside PoCL, on the same cores in one run, and print the ratios.

  bench/compare.py                                  the main cases on gfx1100
  bench/compare.py bench/varied -- --target gfx942  other cases; what follows -- goes to `wavemu test`

Needs Python 3.11, NumPy and Debian's pocl-opencl-icd.
"""
import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from html import escape
from math import log2
from pathlib import Path

BENCH = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Row:
    name: str
    instructions: int
    native: float
    warm: float
    first: float

    @property
    def ratio(self) -> float:
        return self.warm / self.native


def emulate(case: Path, repeats: int, options: list[str]) -> tuple[int, float]:
    """The wave-instructions and the best seconds of a case, in a new process."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.json")
        checks = [] if "--check" in options else ["--check", "basic"]
        command = [BENCH.parent / "wavemu", "test", case, "--repeat", str(repeats), "--json", report, *checks, *options]
        run = subprocess.run(command, capture_output=True, text=True)
        if run.returncode:
            sys.exit(run.stdout + run.stderr)
        result, = json.loads(report.read_text())["results"]
    return result["wave_instructions"], result["seconds"]


def run_natively(case: Path, repeats: int, threads: int, vendors: Path | None) -> float:
    settings = {"POCL_MAX_PTHREAD_COUNT": str(threads), "POCL_CPU_MAX_CU_COUNT": str(threads)}
    if vendors:
        settings["OCL_ICD_VENDORS"] = str(vendors)
    command = [sys.executable, BENCH / "clrun.py", "--time", str(repeats), case]
    run = subprocess.run(command, capture_output=True, text=True, env=os.environ | settings)
    if run.returncode:
        sys.exit(run.stdout + run.stderr)
    return float(run.stdout.split()[-2])


def chart(rows: list[Row]) -> str:
    """Bars from the 1x line, on a scale of powers of two."""
    def x(ratio: float) -> float:
        return 330 + 55 * log2(ratio)

    height = 24 * len(rows) + 50
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="330" y="16" text-anchor="middle">wavemu\'s time as a multiple of PoCL\'s</text>']
    for ratio in (0.125, 0.25, 0.5, 1, 2, 4, 8, 16):
        parts.append(f'<path d="M{x(ratio):.0f} 24V{height - 22}" stroke="{"#333" if ratio == 1 else "#ddd"}"/>')
        parts.append(f'<text x="{x(ratio):.0f}" y="{height - 6}" text-anchor="middle">{ratio}x</text>')
    for index, row in enumerate(rows):
        left, right, y = min(x(1), x(row.ratio)), max(x(1), x(row.ratio)), 28 + 24 * index
        parts.append(f'<text x="8" y="{y + 13}">{escape(row.name)}</text>')
        parts.append(f'<rect x="{left:.0f}" y="{y}" width="{right - left:.0f}" height="17" fill="#3b75af"/>')
        parts.append(f'<text x="{right + 5:.0f}" y="{y + 13}">{row.ratio:.2f}</text>')
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[BENCH / "cases"])
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--repeat", type=int, default=20, help="runs of a case in wavemu, of which the best counts")
    parser.add_argument("--vendors", type=Path, help="the etc/OpenCL/vendors of a second PoCL; the faster counts")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:split])
    passed_on = ["--threads", str(options.threads), *sys.argv[split + 1:]]

    print("| case | wave-instructions | PoCL ms | wavemu ms | ratio | first run ms |\n| --- | ---: | ---: | ---: | ---: | ---: |")
    rows = []
    for folder in options.folders:
        for case in sorted(folder.glob("*.case.toml")):
            name = case.name.removesuffix(".case.toml")
            if name == "tiny":  # It measures start-up.
                continue
            native = min(run_natively(case, 5, options.threads, vendors) for vendors in {None, options.vendors})
            instructions, warm = emulate(case, options.repeat, passed_on)
            row = Row(name, instructions, native, warm, emulate(case, 1, passed_on)[1])
            print(f"| {name} | {instructions / 1e6:.0f} M | {native * 1e3:.0f} | {warm * 1e3:.0f} | {row.ratio:.2f} "
                  f"| {row.first * 1e3:.0f} |", flush=True)
            rows.append(row)
    print(f"| geometric mean | | | | {statistics.geometric_mean(row.ratio for row in rows):.2f} | |")
    if options.chart:
        options.chart.write_text(chart(rows))


if __name__ == "__main__":
    main()
