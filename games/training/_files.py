"""Writing files so that an interrupted run leaves only whole ones."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np


def save_arrays(path: Path, arrays: Mapping[str, Any], *, compress: bool = True) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    with partial.open("wb") as file:
        (np.savez_compressed if compress else np.savez)(file, **arrays)
    partial.replace(path)
