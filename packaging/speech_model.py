"""Fetches the model for spoken answers from its publisher. Countroom itself never opens a connection."""

import hashlib
import http.client
import os
import shutil
import sys
import urllib.request
from pathlib import Path

from system_packages import SetupError, say

sys.path.append(str(Path(__file__).resolve().parent.parent))

from trainer.audio.hearing.model import DECODER, ENCODER, TOKENS, file_in, usual_folder

# Moonshine base by Useful Sensors, under the MIT licence, as the ONNX community converted it.
REPOSITORY, REVISION = "onnx-community/moonshine-base-ONNX", "b1e9b6aae3c3c7298f10c3798393fdf38e8fbbad"
SHA256 = {
    ENCODER: "153e128e7abd64a74ee47f2c3f585c3171c4d46cbb368b032827934c4e01e779",
    DECODER: "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3",
    TOKENS: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
}
PATIENCE_SECONDS = 120


def provide(environment: Path, source: Path | None = None) -> None:
    """With a `source`, the files are copied from that folder. Those that are there already are only checked."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    for name, digest in SHA256.items():
        target = usual_folder(environment) / name
        if target.is_file() and _sha256(target) == digest:
            continue
        address = (
            file_in(source, name).resolve().as_uri() if source else f"{hub}/{REPOSITORY}/resolve/{REVISION}/{name}"
        )
        origin = source or REPOSITORY
        say(f"Fetching {target.name} from {origin}")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_suffix(".part")
        try:
            with urllib.request.urlopen(address, timeout=PATIENCE_SECONDS) as answer, draft.open("wb") as file:
                shutil.copyfileobj(answer, file)
            if _sha256(draft) != digest:
                raise SetupError(f"{target.name} from {origin} is damaged, or is not the file that was tested")
            draft.replace(target)
        except (OSError, http.client.HTTPException) as error:
            why = getattr(error, "reason", error)
            raise SetupError(f"could not fetch {target.name} from {origin}: {why}") from None
        finally:
            draft.unlink(missing_ok=True)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
