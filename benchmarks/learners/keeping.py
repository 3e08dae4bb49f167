"""Keeps slow results in the system's temporary folder, under names made from all that they depend on."""

import inspect
import json
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from trainer.base.json_data import content_id

Arrays = dict[str, np.ndarray]
FOLDER = Path(tempfile.gettempdir()) / "countroom-learners"


@cache
def source_of(*modules: str) -> str:
    return content_id([inspect.getsource(sys.modules[name]) for name in modules])


def kept(key: list[object], work: Callable[[], Arrays]) -> Arrays:
    path = FOLDER / f"{content_id(json.dumps(key, default=str))}.npz"
    if path.exists():
        with np.load(path) as stored:
            return dict(stored)
    found = work()
    FOLDER.mkdir(mode=0o700, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}.npz")
    np.savez(draft, allow_pickle=False, **found)
    draft.replace(path)
    return found
