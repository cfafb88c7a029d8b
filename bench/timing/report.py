#!/usr/bin/python3
"""Holds a JSON report of `wavemu test bench/timing --timing` against index.csv, and draws it.

usage: report.py REPORT.json [PLOT.svg]      The plot needs Matplotlib.
"""
import csv
import json
import statistics
import sys
from pathlib import Path

SHORTEST_SCORED_US = 20


def read(report):
    """For each kernel, its pairs of measured and predicted microseconds."""
    with open(Path(__file__).with_name("index.csv"), newline="") as index:
        measured = {row["case"]: float(row["measured_us"]) for row in csv.DictReader(index)}
    kernels = {}
    for result in json.loads(Path(report).read_text())["results"]:
        name = Path(result["case"]).name
        kernels.setdefault(name.split("-")[0], []).append((measured[name], result["device_us"]))
    return kernels


def errors(pairs):
    return [100 * (predicted / real - 1) for real, predicted in pairs if real >= SHORTEST_SCORED_US]


def plot(kernels, file):
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "wavemu"})
    figure, axes = plt.subplots(figsize=(7, 5), layout="tight")
    ends = [3, 4000]
    axes.fill_between(ends, [0.85 * x for x in ends], [1.15 * x for x in ends], color="0.88", label="within 15%")
    for (kernel, pairs), marker in zip(sorted(kernels.items()), "osD^vP<X>*"):
        axes.scatter(*zip(*pairs), marker=marker, s=28, label=kernel)
    axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends)
    axes.set(xlabel="measured on an MI300A (µs)", ylabel="predicted (µs)")
    axes.legend(frameon=False)
    figure.savefig(file, metadata={"Date": None})


def main(report, picture=None):
    kernels = read(report)
    for kernel, pairs in sorted(kernels.items()):
        if own := errors(pairs):
            print(f"{kernel:18} {len(own)} cases  {min(own):+.0f}% to {max(own):+.0f}%")
    sizes = [abs(error) for pairs in kernels.values() for error in errors(pairs)]
    print(f"median {statistics.median(sizes):.1f}%, mean {statistics.mean(sizes):.1f}%, over {len(sizes)} cases")
    if picture:
        plot(kernels, picture)


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
