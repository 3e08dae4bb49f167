"""Histories of simulated learners, for readiness."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from random import Random

from trainer.counting.convention import Convention
from trainer.counting.ramp import Ramp
from trainer.drills.answer import Answer
from trainer.history.records import Entry

SIXTEEN = {"cards": ["Ts", "6h"], "up": "Td"}
RAMP = Ramp.parse("1:1,2:2,3:4,4:6,5:8")
AT_TABLE = {"drill": "table", "run_id": "table"}
FEW_ROUNDS = 1_000_000  # for the perfect counter; every test shares the one cached run
STIFF_HANDS = [(low, up) for low in "23456" for up in "456789"]
OTHER_HANDS = [(["6s", "5h"], "double"), (["8s", "8h"], "split"), (["As", "6h"], "double"), (["Ts", "9h"], "stand")]


def logged(rows, system="hi-lo"):
    """Each row is skill, question, expected, given, and perhaps more fields."""
    start = datetime.now(UTC) - timedelta(hours=1)
    made = []
    for place, (skill, question, expected, given, *more) in enumerate(rows):
        fields = {
            "id": str(place),
            "time": start + timedelta(seconds=place),
            "drill": {"play": "basic", "bet": "bets"}.get(skill, skill),
            "correct": None if skill == "cause" else given == expected,
            "run_id": skill,
            **dict(*more),
        }
        made.append(
            Answer(
                skill=skill, system=system, question=question, expected=expected, given=given, response_ms=900, **fields
            )
        )
    return made


def bet(level, units, ramp=RAMP, unit=10, **fields):
    question = {"true_count": level, "ramp": str(ramp), "unit": unit}
    return "bet", question, float(ramp.units(level) * unit), float(units * unit), fields


def stiff_hands(count, swap_every=0):
    rows = []
    for place in range(count):
        low, up = STIFF_HANDS[place % len(STIFF_HANDS)]
        right, wrong = ("stand", "hit") if up in "456" else ("hit", "stand")
        swapped = swap_every and place % swap_every == 0
        rows.append(
            ("play", {"cards": ["Ts", f"{low}h"], "up": f"{up}d"}, right, wrong if swapped else right, AT_TABLE)
        )
    return rows


def learner(tray_bias=0, tray_noise=0, slips=0, bets=RAMP.units, swap_every=0, plays=300):
    """`bets` gives the units that they bet at a true count."""
    rng = Random(1)
    rows = []
    for place in range(60):
        left = rng.randint(90, 290)
        right = float(Convention().decks_left(left))
        given = float(Convention().decks_left(round(rng.gauss(left + tray_bias, tray_noise))))
        true = Convention().rounded(6 / Fraction(right))
        level = place % 10 - 2
        rows += [
            ("tray", {"cards_left": left}, right, given),
            ("running-count", {"cards": ["7s"] * 20}, 0, (place < slips) * rng.choice((-2, 2))),
            ("true-count", {"running_count": 6, "cards_left": left}, true, true),
            bet(level, bets(level)),
        ]
    others = [("play", {"cards": cards, "up": "6d"}, play, play, AT_TABLE) for cards, play in OTHER_HANDS]
    return rows + stiff_hands(plays, swap_every) + others * 60


def fill(store, rows):
    store.add_all(map(Entry, logged(rows)))
