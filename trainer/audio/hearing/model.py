"""Where the speech model is. packaging/speech_model.py reads this before anything is installed."""

import importlib.util
import os
import sys
from pathlib import Path

from trainer.base.atomic_write import naming_write_faults, replacing
from trainer.base.errors import InputError

# The publisher's smaller encoder is no faster, and hears a little worse.
ENCODER, DECODER = "onnx/encoder_model.onnx", "onnx/decoder_model_merged_quantized.onnx"
TOKENS = "tokenizer.json"
_NAMED = "speech-model.txt"  # a path means nothing on another computer, so it is no part of the history
_HOW_TO_GET_IT = (
    f"To answer by voice, run “{'py' if sys.platform == 'win32' else 'python3'} packaging/start.py voice” "
    "in Countroom's source folder."
)


def usual_folder(environment: Path = Path(sys.prefix)) -> Path:
    """Beside the library that runs it, so that it is found whichever history is open."""
    return environment / "share" / "countroom" / "moonshine-base"


def named_folder(data_folder: Path) -> Path | None:
    """The one that the user chose in the window."""
    try:
        named = (data_folder / _NAMED).read_bytes().strip()
    except OSError:
        return None
    return Path(os.fsdecode(named)) if named else None


def name_folder(data_folder: Path, folder: Path | None) -> None:
    with naming_write_faults(data_folder / _NAMED), replacing(data_folder / _NAMED) as draft:
        draft.write_bytes(os.fsencode(folder or ""))


def file_in(folder: Path, name: str) -> Path:
    """A browser saves the files side by side, without the publisher's folders."""
    return folder / name if (folder / name).is_file() else folder / Path(name).name


def has_library() -> bool:
    return importlib.util.find_spec("onnxruntime") is not None


def find_model(named: Path | None = None) -> Path:
    """The folder that the user named, or else the usual one. Raises InputError if spoken answers cannot work."""
    folder = named or usual_folder()
    try:
        lacking = [name for name in (ENCODER, DECODER, TOKENS) if not file_in(folder, name).is_file()]
    except OSError as error:
        raise InputError(f"The folder {folder} cannot be read: {error.strerror}.") from None
    if lacking and named:
        raise InputError(f"There is no speech model in {folder}: {Path(lacking[0]).name} is missing.")
    if lacking or not has_library():
        raise InputError(_HOW_TO_GET_IT)
    return folder
