"""Builds dist/countroom, a folder that runs without Python: python3 packaging/bundle.py [PYINSTALLER OPTIONS]"""

import subprocess
import sys

import notices
from start import ROOT, Environment
from system_packages import SetupError, require_installed, say, window_platform


def main(args: list[str]) -> int:
    environment = Environment(ROOT)
    try:
        notices.gnu_texts()  # fail now, not after minutes of work
        environment.prepare({"bundle"})
        if sys.platform == "linux":
            # The bundle can hold only installed libraries, since it must name their licences.
            qt = environment.qt_folder()
            require_installed(qt, window_platform(qt))
    except (SetupError, OSError) as error:
        say(f"countroom: {error}")
        return 2
    spec = ROOT / "packaging" / "countroom.spec"
    return subprocess.call([str(environment.python), "-m", "PyInstaller", "--noconfirm", *args, str(spec)], cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
