"""How the window looks."""

from dataclasses import dataclass

from trainer.base.options import Choice, Flag, option


@dataclass(frozen=True)
class Appearance:
    # fmt: off
    theme: str = option("system", Choice({"system": "As the system", "light": "Light", "dark": "Dark"}),
        "Theme", "The colours of the window.")
    motion: bool = option(True, Flag(), "Cards move", "Otherwise they appear in their place at once.")
    # fmt: on
