"""When a chart cell or an index should be asked again, and how much that matters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import fmean

from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.cards import ACE, VALUES, Deck
from trainer.game.rules import Rules
from trainer.history.recency import Review, reviews
from trainer.history.store import Store
from trainer.library.analyses import known_crossings

SLOW_MS = {"index-recall": 6000, "deviations": 5000, "basic": 3500}
USUAL_COST = 5.0  # percent of the bet, for an error that has no price
LEAST_COST = 0.5  # a miss that happened to be cheap is still a miss
WEAK = 0.5  # how likely a slow answer is to fail under pressure
REPEAT = timedelta(minutes=10)
# Roughly, as shares of all the hands in their cell.
_RARE_CASES = {
    "suited": 0.03,
    "spades": 0.01,
    "5 cards": 0.03,
    "6 cards": 0.005,
    "doubled": 0.1,
    "twice": 0.02,
    "times": 0.002,
}


@dataclass(frozen=True)
class Due:
    drill: str
    spot: Spot
    state: str  # "missed", "slow" or "fading"
    urgency: float  # units at stake in 100 rounds


def due_cells(reviews: Iterable[Review], now: datetime, worths: Mapping[Spot, float], deck: Deck) -> list[Due]:
    """`reviews` come oldest first, and `worths` are those of the indices. The most urgent is first."""
    histories: dict[tuple[bool, Spot], list[Review]] = {}
    for review in reviews:
        # Playing a hand is one memory in every drill. Naming its index is another.
        histories.setdefault((review.drill == "index-recall", review.spot), []).append(review)
    if not histories:
        return []
    from fsrs import Card, Rating, Scheduler

    scheduler = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    found = []
    for (_, spot), history in histories.items():
        card = Card(card_id=0)
        last = None
        last_time = history[0].time
        for review in history:
            rating = Rating.Hard if review.response_ms > SLOW_MS[review.drill] else Rating.Good
            rating = rating if review.correct else Rating.Again
            # The same right answer minutes later says nothing new about tomorrow.
            if rating == last == Rating.Good and review.time - last_time < REPEAT:
                continue
            card, _ = scheduler.review_card(card, rating, _calendar_day(review.time))
            last = rating
            last_time = review.time
        forgotten = 1 - scheduler.get_card_retrievability(card, _calendar_day(now))
        if last == Rating.Again:
            state, risk = "missed", 1.0
        elif last == Rating.Hard:
            state, risk = "slow", max(WEAK, forgotten)
        elif card.due <= _calendar_day(now):
            state, risk = "fading", forgotten
        else:
            continue
        found.append(Due(history[-1].drill, spot, state, risk * _stake(history, worths, deck)))
    return sorted(found, key=lambda due: -due.urgency)


def _calendar_day(moment: datetime) -> datetime:
    """fsrs counts whole periods of 24 hours, so it is told only the date on the user's own calendar."""
    return datetime(moment.year, moment.month, moment.day, tzinfo=UTC)


def _stake(history: list[Review], worths: Mapping[Spot, float], deck: Deck) -> float:
    drill, spot = history[-1].drill, history[-1].spot
    costs = [review.cost for review in history if review.cost is not None]
    if drill != "basic" and spot in worths:
        return max(worths[spot], frequency(spot, deck) * max(LEAST_COST, fmean(costs or [0])))
    return frequency(spot, deck) * max(LEAST_COST, fmean(costs or [USUAL_COST]))


def frequency(spot: Spot, deck: Deck) -> float:
    """Roughly how often a round has this decision."""
    chance = deck.share
    if spot == INSURANCE_SPOT:
        hand = 1.0
    elif spot.kind == "pair":
        hand = chance(spot.row) ** 2
    elif spot.kind == "soft":
        hand = 2 * chance(ACE) * chance(max(ACE, spot.row - 11))
    else:
        dealt = sum(chance(a) * chance(spot.row - a) for a in VALUES[1:] if spot.row - a in VALUES[1:])
        hand = dealt + 0.03 * (spot.row >= 12)  # stiff hands are also drawn to
    rare = (share for ending, share in _RARE_CASES.items() if spot.case.endswith(ending))
    return hand * chance(spot.up) * next(rare, 0.3 if spot.case else 1)


def due(store: Store, rules: Rules, system: System, now: datetime) -> list[Due]:
    worths: dict[Spot, float] = {}
    for crossing in known_crossings(rules, system) or ():
        spot = crossing.spot or INSURANCE_SPOT
        worths[spot] = worths.get(spot, 0) + crossing.worth
    return due_cells(reviews(store, system.name, rules.variant), now, worths, rules.deck)


def weak_spots(store: Store, strategy: Strategy) -> list[Spot]:
    """The due or weak cells of this chart, insurance among them. The most urgent is first."""
    cells = due(store, strategy.rules, strategy.system, datetime.now().astimezone())
    known = {*strategy.chart.cells, INSURANCE_SPOT}
    return list(dict.fromkeys(cell.spot for cell in cells if cell.spot in known))
