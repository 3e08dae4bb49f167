"""How the user wants to practise at the table."""

from dataclasses import dataclass

from trainer.drills.script import Timed, length
from trainer.game.options import Choice, Flag, Whole, option

PACE = Whole(100, 3000, "ms", step=50)
QUIZZES = {
    "mixed": "A mix",
    "running-count": "Running count",
    "tray": "Decks left",
    "true-count": "True count",
}


@dataclass(frozen=True)
class TableOptions(Timed):
    # fmt: off
    length: int = length(0, "Rounds")
    pace_ms: int = option(550, PACE, "Dealing speed, per card", "The time from one card to the next.")
    quiz_every: int = option(4, Whole(0, 50, "rounds", "Only before a shuffle"), "Quiz about every",
        "How often the dealer stops to ask. There is always a quiz before a shuffle.")
    quiz: str = option("mixed", Choice(QUIZZES), "Quiz on", "What the dealer asks for.")
    show_count: bool = option(False, Flag(), "Show the count",
        "A training aid. Answers given with it are logged as aided, and kept apart.")
    show_totals: bool = option(True, Flag(), "Show hand totals", "At a real table you add them yourself.")
    # fmt: on
