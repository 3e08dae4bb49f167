from trainer.base.folders import cache_folder, data_folder


def test_the_argument_comes_before_the_environment_and_nothing_is_created(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path / "cache"))
    assert data_folder(tmp_path / "given") == tmp_path / "given"
    assert (data_folder(None), cache_folder()) == (tmp_path / "data", tmp_path / "cache")
    assert list(tmp_path.iterdir()) == []


def test_an_empty_variable_means_the_platforms_folder(monkeypatch):
    monkeypatch.setattr("trainer.base.folders.ON_WINDOWS", False)  # there, it would move the real history
    monkeypatch.setenv("COUNTROOM_DATA_DIR", "")
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", "")
    assert data_folder(None).name == "countroom"
    assert "countroom" in cache_folder().parts
