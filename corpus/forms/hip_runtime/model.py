"""Writes the expected files beside this one, from the documented meaning of each HIP function."""
from pathlib import Path

import numpy as np

t = np.arange(64)
tile = t * 10 ** (t % 4)
permuted = [(n & 7) | (n >> 4 & 7) << 8 for n in range(64)]
lanes = [
    tile[::-1],
    t // 8 * 8 + 3,
    np.where(t % 16 < 2, t, t - 2),
    np.where(t % 32 + 5 > 31, t, t + 5),
    t ^ 1,
    np.full(64, 116),
    [10 + (32 - n.bit_length()) * 100 + (n & -n).bit_length() * 10000 for n in range(64)],
    permuted + np.minimum(t, 5) + 1,
]
x = np.arange(1, 9) / 4
maths = [np.sin(x * 100), np.exp(x), np.log(x + 2), x**2.5, np.sqrt(x) + np.maximum(x, 1) + np.floor(x), np.tanh(x)]
for name, rows, kind in [("lanes", lanes, "i4"), ("singles", maths, "f4"), ("doubles", maths, "f8")]:
    np.save(Path(__file__).parent / f"{name}.expected.npy", np.array(rows, kind))
