"""PyInstaller's own hook, less plugins that Countroom never uses. Some bring in GTK, QML or GPL-only code."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

UNUSED = ["gtk3", "virtualkeyboard", "qpdf", "qvnc", "eglfs", "linuxfb", "evdev", "tuiotouch", "vkkhr", "qminimal"]
UNUSED += ["qgif", "qjpeg", "qtga", "qtiff", "qwbmp", "qwebp"]  # every picture is drawn, or is an SVG file

hiddenimports, found, datas = add_qt6_dependencies(__file__)
binaries = [(source, target) for source, target in found if not any(word in Path(source).name for word in UNUSED)]
