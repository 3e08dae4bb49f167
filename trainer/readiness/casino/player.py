"""A player, as the ways in which they depart from the plan. What they leave out, they do perfectly."""

from dataclasses import dataclass

from trainer.analysis.hands import Floats

DEPTHS = 6  # the stretches of a shoe between which a habit may differ
ZONES = 3  # of the count that the player believes: below even, about even, and high
PICKS = 128  # an error is one of so many, all equally likely


@dataclass(frozen=True)
class Player:
    """A level is the count that the player believes, as a place in `Casino.levels`."""

    slip_rates: Floats | None = None  # for each card, by zone; a slip lasts until the shuffle
    slips: Floats | None = None  # by zone and pick; nan loses the count
    extra_decks: Floats | None = None  # by depth and pick
    misdivisions: Floats | None = None  # by level and pick
    extra_aces: Floats | None = None  # thought to be gone, by depth and pick; nan makes no adjustment
    extra_units: Floats | None = None  # on each hand, by level
    scatter: Floats | None = None  # the variance of those units
    extra_hands: Floats | None = None  # by level
    wrong_leaving: Floats | None = None  # the chance of doing the opposite, by level and depth
    wrong_joining: Floats | None = None  # the same, by whether they were playing and by level
    misplays: Floats | None = None  # what each of the chart's plays loses, in bets, each time that it comes
    misswaps: float = 0.0  # the same for the swap in Switch, for each hand
    extra_sides: Floats | None = None  # in stakes, by side bet and by the place in `SideBets.levels` that is believed
    second_slip_rate: float = 0.0  # for each card
    second_slips: Floats | None = None  # by pick
    bet_delay: float = 0.0  # seconds for which a bet holds up the table
    play_delay: float = 0.0
    turn: int = 0  # players who differ in this make their errors in other rounds
