"""Gathers the licences of whatever went into the bundle, from the machine that builds it."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib import metadata
from pathlib import Path

from system_packages import SetupError

COMMON = Path("/usr/share/common-licenses")
_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)

Section = tuple[str, str]


def write(path: Path, sources: Collection[Path]) -> None:
    """`sources` are the files that were bundled, where they came from."""
    bundled = {source.resolve() for source in sources}
    system = list(system_libraries(bundled))
    cited = {name for _, text in system for name in re.findall(r"common-licenses/([\w.-]*\w)", text)}
    gnu = dict(gnu_texts())
    common = [(name, _read(COMMON / name)) for name in sorted(cited - gnu.keys()) if (COMMON / name).is_file()]
    sections = [*gnu.items(), python(), *distributions(bundled), *system, *common]
    parts = [f"{'=' * 79}\n{title}\n{'=' * 79}\n{text.strip()}\n" for title, text in sections]
    path.write_text("\n".join([_read(Path(__file__).with_suffix(".txt")), *parts]), encoding="utf-8")


def gnu_texts() -> list[Section]:
    """Qt's terms. PySide6's wheels name them but do not hold them."""
    folder = Path(os.environ.get("COUNTROOM_LICENCES") or COMMON)
    names = ("LGPL-3", "GPL-3")
    if not all((folder / name).is_file() for name in names):
        raise SetupError(f"{folder} lacks Qt's licences: set COUNTROOM_LICENCES to a folder with LGPL-3 and GPL-3")
    return [(name, _read(folder / name)) for name in names]


def python() -> Section:
    for folder in (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)):
        for paper in folder.glob("LICENSE*.txt"):  # conda's Python for Windows calls it LICENSE_PYTHON.txt
            return f"Python {sys.version.split()[0]}", _read(paper)
    raise SetupError("this Python has no LICENSE.txt to go in the bundle")


def distributions(bundled: Collection[Path]) -> Iterator[Section]:
    for each in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        files = [Path(str(file.locate())).resolve() for file in each.files or []]
        # PyInstaller's launcher is in every bundle.
        if each.name == "countroom" or not (each.name == "pyinstaller" or any(file in bundled for file in files)):
            continue
        stated = each.metadata.get_all("License-Expression") or each.metadata.get_all("License") or []
        papers = [file for file in files if any(part.endswith(".dist-info") for part in file.parts)]
        texts = [_read(file) for file in papers if _LICENCE.search(file.name) or "licenses" in file.parts[-2:]]
        if not stated and not texts:
            raise SetupError(f"{each.name} is in the bundle but states no licence")
        parts = [_components(file) for file in papers if file.name.endswith(".cyclonedx.json")]
        yield f"{each.name} {each.version}", "\n\n".join([*stated, *texts, *parts])


def system_libraries(bundled: Collection[Path]) -> Iterator[Section]:
    """Only Debian's family says where a library's licence is. Elsewhere the libraries are just named."""
    names = sorted(path for path in bundled if ".so." in path.name and "site-packages" not in path.parts)
    if not names:
        return
    yield "System libraries", "\n".join(path.name for path in names)
    if shutil.which("dpkg-query"):
        owners = _dpkg("--search", *(f"*/{path.parent.name}/{path.name}" for path in names))
        for package in sorted({line.partition(": ")[0] for line in owners.splitlines() if "diversion" not in line}):
            paper = Path("/usr/share/doc", package.partition(":")[0], "copyright")
            if paper.is_file():
                yield " ".join(_dpkg("--show", package).split()), _read(paper)


def _components(bill: Path) -> str:
    lines = ["Compiled into it:"]
    for part in json.loads(_read(bill)).get("components", []):
        terms = [each.get("expression") or each["license"].get("id", "") for each in part.get("licenses", [])]
        lines.append(f"  {part['name']} {part.get('version', '')}: {', '.join(terms)}")
    return "\n".join(lines)


def _dpkg(*args: str) -> str:
    return subprocess.run(["dpkg-query", *args], capture_output=True, text=True).stdout


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")
