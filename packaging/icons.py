"""Renders the SVG icon in each platform's format."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader


def render(svg: Path, folder: Path) -> None:
    reader = QImageReader(str(svg))
    reader.setScaledSize(QSize(1024, 1024))
    large = folder / "countroom-1024.png"
    if not reader.read().save(str(large)):
        raise SystemExit(f"could not render {svg}: {reader.errorString()}")
    with Image.open(large) as image:
        image.save(folder / "countroom.ico")
        image.save(folder / "countroom.icns")
        image.resize((256, 256), Image.Resampling.LANCZOS).save(folder / "countroom.png")
