"""Builds dist/countroom, a folder that runs without Python: python3 packaging/bundle.py [PYINSTALLER OPTIONS]"""

import subprocess
import sys

import notices
from start import ROOT, Environment
from system_packages import SetupError, for_window, say


def main(args: list[str]) -> int:
    environment = Environment(ROOT)
    try:
        notices.gnu_texts()  # fail now, not after minutes of work
        environment.prepare({"bundle"})
        if sys.platform == "linux":
            for_window(environment.qt_folder())  # the bundle can hold only the libraries that are here
    except (SetupError, OSError) as error:
        say(f"countroom: {error}")
        return 2
    spec = ROOT / "packaging" / "countroom.spec"
    return subprocess.call([str(environment.python), "-m", "PyInstaller", "--noconfirm", *args, str(spec)], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
