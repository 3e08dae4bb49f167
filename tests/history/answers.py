"""Made-up answers for the tests of the history."""

from datetime import datetime, timedelta, timezone

from trainer.drills.answer import Answer
from trainer.history.records import Entry

EVENING = datetime(2026, 3, 1, 20, 4, 11, 250000, timezone(timedelta(hours=-8)))
SETUP = {
    "rules": {"decks": 6},
    "convention": {"rounding": "floor"},
    "system": {"name": "hi-lo"},
    "chart": {"name": "illustrious-18", "hard": {"16": {"T": "Rh"}}},
}


def answer(number=0, day=0, **changes):
    fields = {
        "id": f"answer-{day}-{number}",
        "time": EVENING + timedelta(days=day, seconds=number),
        "drill": "running-count",
        "skill": "running-count",
        "system": "hi-lo",
        "question": {"cards": ["5h", "Kd", "7c"], "start": 0},
        "expected": 0,
        "given": 0,
        "correct": True,
        "response_ms": 840,
        "run_id": f"run-{day}",
        "setup": SETUP,
    }
    return Answer(**fields | changes)


def play(number=0, spot="hard 16 v T", cost=None, **changes):
    fields = {"drill": "table", "skill": "play", "question": {"cards": ["Th", "6s"], "up": "Kd"}, "correct": False}
    return Entry(answer(number, **fields | {"expected": "stand", "given": "hit"} | changes), spot, cost)
