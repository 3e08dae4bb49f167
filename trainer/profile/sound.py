"""What the user wants to hear."""

from dataclasses import dataclass

from trainer.base.options import Choice, Flag, Whole, option

VOLUME = Whole(0, 100, "%", step=10)
NOISE, VOICE = "Distraction", "The dealer's voice"


@dataclass(frozen=True)
class SoundOptions:
    # fmt: off
    muted: bool = option(False, Flag(), "Mute all sound", "F8 turns this on and off from any page.")
    volume: int = option(70, VOLUME, "Volume", "F6 makes the sound quieter and F7 makes it louder.")
    cards: bool = option(True, Flag(), "Cards and chips", "You hear each card land, the chips and the shuffle.")
    verdicts: bool = option(True, Flag(), "Right and wrong",
        "Two rising notes mean right, and two falling notes mean wrong. A check-out gives no verdict until it ends.")
    noise: str = option("off", Choice({"off": "Off", "quiet": "A quiet afternoon", "busy": "A busy night"}),
        "Casino noise", "Talk, chips and slot machines play during a drill and at the table.", NOISE)
    speaks: bool = option(False, Flag(), "The dealer speaks",
        "You hear the cards, totals and questions, at the table and in drills. The deal waits for the words.", VOICE)
    eyes_free: bool = option(False, Flag(), "Eyes-free drills",
        "Do Running count, True count, Deviations and Index recall by ear, with one hand on the number pad.", VOICE)
    # fmt: on

    @property
    def gain(self) -> float:
        """Squared, so that each step of the volume sounds about as large as the last."""
        return 0 if self.muted else (self.volume / 100) ** 2
