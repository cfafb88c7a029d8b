"""Writes the files beside this one with NumPy. Each of the first group holds 0 to 23 in the shape (2, 3, 4)."""
from pathlib import Path

import numpy as np

block = np.arange(24).reshape(2, 3, 4)
for name, array, version in [
    ("version1", block.astype("<f4"), (1, 0)),
    ("version2", block.astype("<i2"), (2, 0)),
    ("version3", block.astype("<u8"), (3, 0)),
    ("half", block.astype("<f2"), None),
    ("big-endian", block.astype(">f8"), None),
    ("fortran", np.asfortranarray(block.astype(">i4")), None),
    ("booleans", np.array([True, False, True]), None),
    ("scalar", np.array(2.5, "f4"), None),
    ("empty", np.zeros((0, 3), "u1"), None),
    ("complex", np.zeros(1, "c8"), None),
    ("records", np.zeros(1, [("a", "i4")]), None),
]:
    with open(Path(__file__).parent / f"{name}.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
