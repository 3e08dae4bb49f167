import hashlib
import importlib

import pytest

from trainer.audio.hearing.model import TOKENS, usual_folder


@pytest.fixture
def fetcher(start, monkeypatch, tmp_path):
    """Its hub is a folder."""
    module = importlib.import_module("speech_model")
    monkeypatch.setattr(module, "SHA256", {TOKENS: hashlib.sha256(b"tested").hexdigest()})
    monkeypatch.setenv("HF_ENDPOINT", (tmp_path / "hub").as_uri())
    return module


def test_the_pinned_revision_is_fetched_once(fetcher, tmp_path):
    published = tmp_path / "hub" / fetcher.REPOSITORY / "resolve" / fetcher.REVISION / TOKENS
    published.parent.mkdir(parents=True)
    published.write_bytes(b"tested")
    fetcher.provide(tmp_path)
    published.unlink()
    fetcher.provide(tmp_path)
    assert (usual_folder(tmp_path) / TOKENS).read_bytes() == b"tested"


def test_a_file_that_is_missing_or_differs_is_refused_and_leaves_nothing(fetcher, tmp_path):
    with pytest.raises(fetcher.SetupError, match="could not fetch tokenizer"):
        fetcher.provide(tmp_path)
    (tmp_path / TOKENS).write_bytes(b"another")
    with pytest.raises(fetcher.SetupError, match="not the file that was tested"):
        fetcher.provide(tmp_path, source=tmp_path)
    assert list(usual_folder(tmp_path).iterdir()) == []
