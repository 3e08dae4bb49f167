"""How the user wants to practise at the table."""

from dataclasses import dataclass

from trainer.base.options import Choice, Flag, Whole, option
from trainer.drills.script import Timed, length

PACE = Whole(100, 3000, "ms", step=50)
QUIZZES = {"mixed": "A mix", "running-count": "Running count", "tray": "Decks left", "true-count": "True count"}
DEALING, REALISM = "Pace and quizzes", "Realism"


@dataclass(frozen=True)
class SittingOptions(Timed):
    """What the table, back-counting and the check-out share."""

    # fmt: off
    pace_ms: int = option(550, PACE, "Each card takes", "This is the time from one card to the next.", DEALING)
    quiz_every: int = option(4, Whole(0, 50, "rounds", "Only before a shuffle"), "Quiz about every",
        "The dealer stops to ask about this often. There is always a quiz before a shuffle.", DEALING)
    quiz: str = option("mixed", Choice(QUIZZES), "Quiz on", "The dealer asks you for this.", DEALING)
    show_totals: bool = option(True, Flag(), "Show hand totals", "At a real table you add them yourself.", DEALING)
    casino_dealing: bool = option(False, Flag(), "Deal as a casino does",
        "Settled hands are swept away, the next round needs no key, and a lost count is not told.", REALISM)
    grade_bets: bool = option(True, Flag(), "Grade my bets",
        "Each bet is checked against your ramp, at the count before the deal.", REALISM)
    find_cause: bool = option(True, Flag(), "Find the cause of a mistake",
        "After a wrong play or bet that depends on the count, the dealer asks for your count.", REALISM)
    stacked: bool = option(False, Flag(), "Stack the shoe",
        "Big bets, your weak hands and the indices worth most come more often. A sign on the table says so.", REALISM)
    dealer_errors: bool = option(False, Flag(), "The dealer sometimes pays wrongly",
        "Check each payout, and press X if it is wrong.", REALISM)
    bad_players: bool = option(False, Flag(), "Other players play badly",
        "Their mistakes do not change your odds.", REALISM)
    distractions: bool = option(False, Flag(), "Table talk",
        "People ask you things in the middle of a round and expect an answer, and the pace is uneven.", REALISM)
    # fmt: on


@dataclass(frozen=True)
class TableOptions(SittingOptions):
    # fmt: off
    length: int = length(0, "Rounds")
    show_count: bool = option(False, Flag(), "Show the count",
        "Answers that you give with the count on show are kept out of your scores.", DEALING)
    only_taught: bool = option(True, Flag(), "Grade only what I have been taught",
        "While you are new and following the course, the table leaves out what its lessons have not reached.", DEALING)
    players_move: bool = option(False, Flag(), "Players come and go",
        "They do so between rounds, and never take a box that your betting plan needs.", REALISM)
    # fmt: on
