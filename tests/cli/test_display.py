import sys
from contextlib import nullcontext

import pytest

from trainer.base.errors import InputError
from trainer.cli.display import require_display


@pytest.mark.parametrize(
    ("platform", "variables", "found"),
    [
        ("linux", {}, False),
        ("linux", {"DISPLAY": ""}, False),
        ("linux", {"QT_QPA_PLATFORM": "wayland;xcb"}, False),
        ("linux", {"QT_QPA_PLATFORM": "offscreen"}, True),
        ("linux", {"DISPLAY": ":0"}, True),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True),
        ("darwin", {}, True),
        ("win32", {}, True),
    ],
)
def test_a_missing_display_is_bad_input(platform, variables, found):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.environ", variables)
        patch.setattr(sys, "platform", platform)
        with nullcontext() if found else pytest.raises(InputError, match="no display"):
            require_display()
