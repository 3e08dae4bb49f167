"""Qt aborts the process when it finds no display, so look for one first."""

import os
import sys

from trainer.base.errors import InputError


def require_display() -> None:
    if sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return
    platforms = os.environ.get("QT_QPA_PLATFORM", "").split(";")
    if not any(each and not each.startswith(("xcb", "wayland")) for each in platforms):
        raise InputError("no display to open the window on: neither DISPLAY nor WAYLAND_DISPLAY is set")
