# PyInstaller's recipe. Run it through bundle.py.
import runpy
import shutil
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
import icons
import notices
import trimming

ROOT = Path(SPECPATH).parent
WORK = Path(workpath)
WINDOWS, MAC = sys.platform == "win32", sys.platform == "darwin"

# Pages and commands are imported by name, which PyInstaller cannot follow.
modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "trainer").rglob("*.py"))
    if path.stem != "__main__"
]
analysis = Analysis(
    [str(ROOT / "trainer" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*modules, "_cffi_backend"],  # miniaudio imports it from C
    hookspath=[str(ROOT / "packaging" / "hooks")],
    datas=[
        (str(ROOT / "resources"), "trainer/resources"),
        (str(ROOT / "trainer" / "ui" / "glyphs"), "trainer/ui/glyphs"),
    ],
    excludes=trimming.MODULES,
    # The compiled kernel is filed under a stamp of this source.
    module_collection_mode={"trainer.simulation": "py"},
)
analysis.datas = trimming.used_data(analysis.datas)

icons.render(ROOT / "resources" / "icon.svg", WORK)
icon = str(WORK / ("countroom.icns" if MAC else "countroom.ico"))
sources = [Path(source) for _, source, _ in analysis.pure + analysis.binaries if source and source != "-"]
notices.write(WORK / "NOTICES.txt", sources)
papers = [ROOT / "LICENSE", WORK / "NOTICES.txt"]
if MAC:
    # Nothing may be added to an .app once it is signed.
    analysis.datas += [(paper.name, str(paper), "DATA") for paper in papers]
elif not WINDOWS:
    papers += [WORK / "countroom.png", ROOT / "packaging" / "countroom.desktop"]

archive = PYZ(analysis.pure)
# A Windows program has either a console or none, so the window gets a program of its own.
consoles = {"countroom": True, "countroom-window": False} if WINDOWS else {"countroom": not MAC}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon if WINDOWS else None)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="countroom")
if not (WINDOWS or MAC):
    trimming.strip_symbols(Path(folder.name) / "_internal")
for paper in papers:
    shutil.copy(paper, folder.name)
if MAC:
    version = runpy.run_path(str(ROOT / "trainer" / "__init__.py"))["__version__"]
    BUNDLE(folder, name="Countroom.app", icon=icon, bundle_identifier="app.countroom", version=version)
