"""How the window looks."""

from dataclasses import dataclass

from trainer.base.options import Choice, Flag, option

TEXT_SIZES = {100: "Usual", 115: "Medium (115%)", 130: "Large (130%)", 150: "Largest (150%)"}


@dataclass(frozen=True)
class Appearance:
    # fmt: off
    theme: str = option("system", Choice({"system": "Same as my computer", "light": "Light", "dark": "Dark"}),
        "Theme", "Choose light or dark colours, or let Countroom follow your computer.")
    text_size: int = option(100, Choice(TEXT_SIZES), "Text size",
        "This changes the text on every page. The cards grow with the window.")
    motion: bool = option(True, Flag(), "Animate the cards",
        "Cards slide across the table. Turn this off to have them appear in place at once.")
    # fmt: on
