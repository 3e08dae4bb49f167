"""A made-up Linux, whose commands are scripts."""

import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack these")
FC_LIST = shutil.which("fc-list")
LIBRARIES = "usr/lib/x86_64-linux-gnu"
# Each "package" is an empty file named after it, and unpacks as a folder of the same name.
APT = """
case "$*" in *update) exit 0;; esac
for word; do case $word in
    -oDir::Cache=*) cache=${word#*=};;
    lib*|fonts*) : > "$cache/archives/$word.deb"; echo "$word" >> "$LINUX/fetched";;
esac; done
"""
DPKG = f'/bin/mkdir -p "$3/{LIBRARIES}/${{2##*/}}" "$3/usr/share/X11/xkb"'
LDD = """
has() { [ -d "${LD_LIBRARY_PATH##*:}/$1.deb" ] || echo "$2 => not found"; }
has libegl1 libEGL.so.1
has libdbus-1-3 libdbus-1.so.3
case "$*" in *libqxcb*) has libxcb-icccm4 libxcb-icccm.so.4;; esac
"""


class Linux:
    def __init__(self, packages, folder):
        self.packages, self.folder, self.unpacked = packages, folder, folder / "unpacked"
        (folder / "plugins" / "platforms").mkdir(parents=True)
        for platform in ("xcb", "offscreen"):
            (folder / "plugins" / "platforms" / f"libq{platform}.so").touch()

    def has(self, command, script=""):
        (self.folder / command).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / command).chmod(0o755)

    def provide(self, platform="xcb"):
        return self.packages.provide(self.folder, platform, self.unpacked)

    def fetched(self):
        return (self.folder / "fetched").read_text().split()


@pytest.fixture
def linux(start, tmp_path, monkeypatch):
    made = Linux(start.system_packages, tmp_path)
    made.has("ldd", LDD)
    made.has("fc-list", "echo a font")
    (tmp_path / "own.conf").write_text("<fontconfig/>")
    for name in ("PATH", "LINUX"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "own.conf"))
    for name in ("LD_LIBRARY_PATH", "XKB_CONFIG_ROOT"):
        monkeypatch.delenv(name, raising=False)
    return made


@pytest.fixture
def debian(linux):
    linux.has("apt-get", APT)
    linux.has("dpkg-deb", DPKG)
    return linux


def test_the_tests_and_the_window_share_what_is_fetched(debian):
    debian.provide("offscreen")
    assert debian.fetched() == ["libdbus-1-3", "libegl1"]
    variables = debian.provide("xcb")
    fetched = debian.fetched()
    assert fetched[-1] == "libxcb-icccm4"
    assert variables["LD_LIBRARY_PATH"] == str(debian.unpacked / LIBRARIES)
    assert variables["XKB_CONFIG_ROOT"] == str(debian.unpacked / "usr/share/X11/xkb")
    assert debian.provide("xcb") == debian.provide("offscreen") == variables
    assert debian.fetched() == fetched


def test_a_system_that_lacks_nothing_is_left_to_itself(debian):
    debian.provide()
    debian.has("ldd")
    assert debian.provide() == {}


def test_unpacking_that_was_cut_short_is_done_again(start, debian):
    debian.has("dpkg-deb", f"/bin/mkdir -p $3/{LIBRARIES}/libegl1.deb $3/{LIBRARIES}/libdbus-1-3.deb; exit 1")
    with pytest.raises(start.SetupError):
        debian.provide("offscreen")
    debian.has("dpkg-deb", DPKG)
    debian.provide("offscreen")
    assert debian.fetched().count("libegl1") == 2


def test_the_users_own_settings_come_first(debian, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/own")
    monkeypatch.setenv("XKB_CONFIG_ROOT", "/own")
    assert debian.provide() == {"LD_LIBRARY_PATH": f"/own:{debian.unpacked / LIBRARIES}"}


@pytest.mark.skipif(not FC_LIST, reason="it asks fontconfig's own command")
def test_the_users_fonts_are_found_where_fontconfig_was_fetched(debian, tmp_path):
    fonts = subprocess.check_output([FC_LIST, "--format", "%{file}\n"], env={}, text=True).splitlines()
    if not fonts:
        pytest.skip("there is no font to copy")
    (tmp_path / ".fonts").mkdir()
    own = shutil.copy(fonts[0], tmp_path / ".fonts")
    (tmp_path / "own.conf").unlink()
    variables = {"HOME": str(tmp_path), "FONTCONFIG_FILE": debian.provide()["FONTCONFIG_FILE"]}
    assert own in subprocess.check_output([FC_LIST], env=variables, text=True)


@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "--no-install-recommends fonts-dejavu-core libdbus-1-3 libegl1 libxcb-icccm4"),
        ("dnf", "dnf install -y dejavu-sans-fonts 'libEGL.so.1()(64bit)' 'libdbus-1.so.3()(64bit)'"),
        ("pacman", "pacman -S --needed --noconfirm dbus libglvnd ttf-dejavu xcb-util-wm"),
    ],
)
def test_libraries_that_cannot_be_fetched_give_the_exact_command(start, linux, manager, command):
    linux.has("fc-list")
    linux.has(manager, "exit 100")
    with pytest.raises(start.SetupError) as raised:
        linux.provide()
    assert command in str(raised.value)


def test_the_window_is_started_with_what_was_fetched(start, debian, monkeypatch):
    environment = start.Environment(debian.folder)
    environment.folder.mkdir()
    monkeypatch.setattr(environment, "prepare", lambda extras: None)
    monkeypatch.setattr(environment, "qt_folder", lambda: debian.folder)
    monkeypatch.setattr(start, "run", lambda command, variables: variables)
    monkeypatch.setenv("DISPLAY", "made-up")
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert start.run_app(environment, [])["LD_LIBRARY_PATH"].startswith(str(environment.folder))
    assert "libxcb-icccm4" in debian.fetched()


def test_a_python_without_ensurepip_fetches_pip_or_names_the_package(start, debian, monkeypatch):
    monkeypatch.setattr(start.importlib.util, "find_spec", lambda name: name != "ensurepip")
    environment = start.Environment(debian.folder)
    with pytest.raises(start.SetupError, match=r"python3\.\d+-venv"):
        environment.create()
    # A folder stands in for the wheel, and its pip notes which Python ran it.
    debian.has("apt-get", APT.replace("lib*|fonts*", "python3-pip-whl"))
    pip = "$3/usr/share/python-wheels/pip-1.whl/pip"
    note = f"import sys; print(sys.prefix, file=open('{debian.folder}/ran', 'w'))"
    debian.has("dpkg-deb", f'/bin/mkdir -p {pip}; echo "{note}" > {pip}/__main__.py')
    environment.create()
    assert (debian.folder / "ran").read_text().strip() == str(environment.folder)
