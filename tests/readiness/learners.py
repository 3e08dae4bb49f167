"""Histories of simulated learners, for readiness."""

from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import cache
from random import Random

from trainer.counting.convention import Convention
from trainer.counting.count import Count
from trainer.counting.ramp import Ramp
from trainer.drills.answer import Answer
from trainer.drills.dealing import situation_for
from trainer.game.cards import STANDARD_DECK
from trainer.game.hand import INSURANCE, Situation, is_natural
from trainer.history.records import Entry
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup, snapshot

SIXTEEN = {"cards": ["Ts", "6h"], "up": "Td"}
RAMP = Ramp.parse("1:1,2:2,3:4,4:6,5:8")
AT_TABLE = {"drill": "table", "run_id": "table"}
FEW_ROUNDS = 1_000_000  # for the perfect counter; every test shares the one cached run
_snapshot = cache(snapshot)
LEVELS = [-3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 5]


def logged(rows, system="hi-lo"):
    """Each row is skill, question, expected, given, and perhaps more fields."""
    start = datetime.now(UTC) - timedelta(hours=1)
    made = []
    for place, (skill, question, expected, given, *more) in enumerate(rows):
        fields = {
            "id": str(place),
            "time": start + timedelta(seconds=place / 10),
            "drill": {"play": "basic", "bet": "bets", "leave": "bets", "join": "bets"}.get(skill, skill),
            "correct": None if skill == "cause" else given == expected,
            "run_id": skill,
            "response_ms": 900,
            **dict(*more),
        }
        made.append(Answer(skill=skill, system=system, question=question, expected=expected, given=given, **fields))
    return made


def bet(level, units, ramp=RAMP, unit=10, **fields):
    question = {"true_count": level, "ramp": str(ramp), "unit": unit}
    return "bet", question, float(ramp.units(level) * unit), float(units * unit), fields


def play(strategy, situation, level):
    right = strategy.advise(situation, Count(Fraction(level), 52)).action.value
    question = {"cards": list(map(str, situation.cards)), "up": str(situation.up), "true_count": level}
    return (
        "insurance" if situation.allowed == INSURANCE else "play",
        question,
        right,
        right,
        {**AT_TABLE, "setup": _snapshot(strategy)},
    )


@cache
def _rounds(setup):
    """For each round its level and its right plays. Every index comes up on both sides."""
    strategy, rng, rounds = strategy_for(setup), Random(1), []
    for place in range(480):
        level, (*cards, up) = LEVELS[place % len(LEVELS)], rng.sample(setup.rules.deck.cards, 3)
        hands = [Situation(tuple(cards), up, INSURANCE)] * (up.rank == "A")
        hands += [Situation.dealt(setup.rules, cards, up)] * (not is_natural(cards))
        rounds.append((level, [play(strategy, hand, level) for hand in hands]))
    for spot, index in strategy.chart.indices():
        for level in [int(index.value) - 2, int(index.value) + 1] * 3:
            rounds.append((level, [play(strategy, situation_for(strategy, rng, spot), level)]))
    return rounds


def learner(tray_bias=0, tray_noise=0, slips=0, bets=RAMP.units, plays=None, setup=None, ramp=RAMP):
    """`bets` gives the units that they bet at a true count, and `plays` what they do, given a play's row."""
    rng, rows = Random(1), []
    for place in range(60):
        left = rng.randint(90, 290)
        right = float(Convention().decks_left(left, STANDARD_DECK))
        given = float(Convention().decks_left(round(rng.gauss(left + tray_bias, tray_noise)), STANDARD_DECK))
        true = Convention().rounded(6 / Fraction(right))
        rows += [
            ("tray", {"cards_left": left}, right, given),
            ("running-count", {"cards": ["7s"] * 20}, 0, (place < slips) * rng.choice((-2, 2))),
            ("true-count", {"running_count": 6, "cards_left": left}, true, true),
        ]
    for level, played in _rounds(setup or Setup.default()):
        rows.append(bet(level, bets(level), ramp, **AT_TABLE))
        rows += [(*row[:3], plays(row) if plays else row[3], row[4]) for row in played]
    return rows


def without(skill, rows):
    return [row for row in rows if row[0] != skill]


def fill(store, rows, system="hi-lo"):
    store.add_all(map(Entry, logged(rows, system)))
