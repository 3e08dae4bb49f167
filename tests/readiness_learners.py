"""Histories of simulated learners, for readiness."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

from trainer.counting.convention import Convention
from trainer.drills.answer import Answer
from trainer.history.records import Entry

SIXTEEN = {"cards": ["Ts", "6h"], "up": "Td"}
WIDE = "0:1,1:4,2:10,3:20"  # an edge that few rounds can show


def logged(rows, system="hi-lo"):
    """Each row is skill, question, expected, given, and perhaps more fields."""
    start, made = datetime.now(UTC) - timedelta(hours=1), []
    for place, (skill, question, expected, given, *more) in enumerate(rows):
        correct = None if skill == "cause" else given == expected
        time, fields = start + timedelta(seconds=place), {"run_id": skill, **dict(*more)}
        drill = {"play": "basic", "bet": "bets"}.get(skill, skill)
        made.append(Answer(str(place), time, drill, skill, system, question, expected, given, correct, 900, **fields))
    return made


def learner(tray_bias=0, tray_noise=0, slips=0):
    rng, rows = Random(1), []
    for place in range(60):
        left = rng.randint(90, 290)
        right, given = (
            float(Convention().decks_left(cards)) for cards in (left, round(rng.gauss(left + tray_bias, tray_noise)))
        )
        true = Convention().rounded(6 / Fraction(right))
        rows += [
            ("tray", {"cards_left": left}, right, given),
            ("running-count", {"cards": ["7s"] * 20}, 0, (place < slips) * rng.choice((-2, 2))),
            ("true-count", {"running_count": 6, "cards_left": left}, true, true),
            ("play", SIXTEEN, "hit", "hit"),
            ("bet", {}, 10, 10),
        ]
    return rows


def fill(store, rows):
    store.add_all(map(Entry, logged(rows)))
