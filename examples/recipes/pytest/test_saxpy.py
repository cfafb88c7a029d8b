"""Checks a kernel against NumPy. Needs wavemu on the PATH."""
import subprocess
from pathlib import Path

import numpy as np
import pytest

KERNEL = Path(__file__).parents[2] / "saxpy.cl"


@pytest.mark.parametrize("target", ["gfx942", "gfx1201"])
def test_saxpy(target, tmp_path):
    x, y = np.random.default_rng(1).random((2, 1000), np.float32)
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "y.npy", y)

    launch = ["--target", target, "--global", "1024", "--local", "64"]
    args = ["2.5", "x.npy", "y=y.npy", "1000"]
    subprocess.run(["wavemu", "run", KERNEL, *launch, *args, "--save", "y=result.npy"], cwd=tmp_path, check=True)

    np.testing.assert_allclose(np.load(tmp_path / "result.npy"), 2.5 * x + y, rtol=1e-6)
