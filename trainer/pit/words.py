"""What cover costs and what it buys, in words."""

from trainer.base.words import sentences
from trainer.pit.cover import LONGEST, Lifetimes, Rounds
from trainer.pricing.hour import Hour
from trainer.pricing.price import Hourly
from trainer.simulation.proposal import SURE

PENDING = "…"
METHOD = (
    "Cover is betting a little worse on purpose, to look less like a counter. We deal your plan with each rule and "
    "without it, and put the simulated sittings through the same test. Smaller jumps make the pit more patient. "
    "Holding a bet back makes it slower to be sure, but can make your next jump larger. "
    "A rule with a cost below zero wins more, usually by betting more and so at more risk."
)


def lifetime(found: Lifetimes, hour: Hour | None) -> str:
    if found.own is None:
        return f"Played perfectly, your plan often lasts more than {LONGEST:,} rounds before the pit acts."
    return sentences(
        f"Played perfectly, your plan gets you stopped within {found.own.mean:.0f} ± {_whole_error(found.own)} rounds "
        "in half of all sittings.",
        f"That is about {60 * found.own.mean / hour.rounds:.0f} minutes at this table." if hour else "",
    )


def cost(hourly: Hourly) -> str:
    if hourly.mean < 0:
        return f"Gains {(-hourly).text()}"
    return hourly.text() if hourly.mean or hourly.error else "Nothing"


def bought(rounds: Rounds | None) -> str:
    if rounds is None:
        return "Cannot tell"
    if not rounds.mean and not rounds.error:
        return "None"
    return f"{round(rounds.mean):+} ± {_whole_error(rounds)}".replace("-", "−")


def about(kept: bool, rounds: Rounds | None) -> str:
    keeping = "You keep this rule." if kept else ""
    if rounds is None:
        return keeping
    if abs(rounds.mean) <= SURE * max(rounds.error, 0.5):
        return sentences(keeping, "It makes no clear difference to the pit.")
    return sentences(keeping, "You last longer with it." if rounds.mean > 0 else "It gets you stopped sooner.")


def _whole_error(rounds: Rounds) -> int:
    return max(1, round(rounds.error))
