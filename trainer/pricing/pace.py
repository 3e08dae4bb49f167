"""How many rounds make an hour. Everything that turns rounds into hours asks here."""

import math

from trainer.counting.betting import Betting
from trainer.library.setup import Setup
from trainer.profile.options import LabOptions
from trainer.profile.settings import Settings

HANDS_AN_HOUR = 420  # that a dealer deals, their own included


def rounds_per_hour(options: LabOptions, setup: Setup, betting: Betting) -> int:
    """The user's own figure if they gave one, and otherwise the table's."""
    return options.rounds_per_hour or table_pace(setup, betting)


def own_pace(settings: Settings) -> int:
    """At the table and with the plan that the user trains."""
    return rounds_per_hour(settings.lab_options, settings.setup, settings.betting)


def table_pace(setup: Setup, betting: Betting) -> int:
    """A round takes as long as the hands in it."""
    rules = setup.rules
    boxes = rules.players - 1 + _average_boxes(setup, betting)
    return round(HANDS_AN_HOUR / (boxes * rules.differences.hands_per_box + 1))


def _average_boxes(setup: Setup, betting: Betting) -> float:
    """It goes by how often each count is expected, so that it needs no run and stays the same while one sharpens."""
    rules, steps = setup.rules, betting.ramp.steps
    # A user who sits out alone watches somebody else's box.
    boxes = [betting.hands(rules, count) if units or rules.players == 1 else 0 for count, units in steps]
    if len(set(boxes)) == 1:
        return boxes[0]
    if rules.continuous:
        start = setup.system.initial_count(rules.counted_decks) if setup.system.divisor is None else 0
        shares_below = [float(start < count) for count, _ in steps[1:]]
    else:
        levels = setup.system.levels(rules.counted_decks, setup.convention, rules.penetration)
        shares_below = [levels.share_below(math.ceil(count)) for count, _ in steps[1:]]
    edges = [0.0, *shares_below, 1.0]
    return sum(number * (edges[place + 1] - edges[place]) for place, number in enumerate(boxes))
