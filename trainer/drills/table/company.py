"""The people around the user: bad players, a careless dealer, and those who come and go."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.game.events import HandSettled, Outcome
from trainer.game.hand import EARLY_SURRENDER, SWAP, Action, Situation, total
from trainer.game.rules import SEATS, Rules

_CHANCE_OF_A_MOVE = 0.15  # before each round
_MOST_DRIFT = 2  # players


def bets_beside(rules: Rules, bet: Fraction) -> dict[int, Fraction]:
    """Everybody's, by seat. While the only player sits out, a stand-in plays so that cards are still dealt."""
    stand_in = [] if bet else [SEATS if 1 in rules.user_seats else 1]
    others = dict.fromkeys(rules.other_seats or stand_in, rules.table_min)
    return others | dict.fromkeys(rules.user_seats if bet else (), bet)


def hunch(situation: Situation, rng: Random) -> Action:
    """How a player without a chart might play."""
    points, soft = total(situation.cards)
    if situation.allowed == EARLY_SURRENDER:
        return Action.SURRENDER if not soft and points in (15, 16) and rng.random() < 0.5 else Action.PLAY_ON
    if situation.allowed == SWAP:  # for the one best hand, whatever becomes of the other
        (a, b), (c, d) = situation.cards, situation.other
        return Action.SWITCH if max(total((a, d)), total((c, b))) > max(total((a, b)), total((c, d))) else Action.KEEP
    if Action.SPLIT in situation.allowed and rng.random() < 0.6:
        return Action.SPLIT
    wish = Action.HIT if points < rng.choice((12, 15, 17)) + soft else Action.STAND
    return wish if wish in situation.allowed else rng.choice(situation.allowed)


def short_paid(settled: HandSettled, bet: Fraction, at_risk: Fraction) -> HandSettled | None:
    """The usual slip with this result, if there is one. It is always in the house's favour."""
    if settled.outcome in (Outcome.BLACKJACK, Outcome.BONUS) and settled.net > bet:
        return replace(settled, net=bet)
    if settled.outcome in (Outcome.WIN, Outcome.CHARLIE):
        return replace(settled, outcome=Outcome.PUSH, net=Fraction(0))
    if settled.outcome is Outcome.PUSH and at_risk:
        return replace(settled, outcome=Outcome.LOSE, net=-at_risk)
    return None


def players_next(rng: Random, now: int, usual: int, boxes_needed: int) -> int:
    """How many play the next round. It stays near the `usual` number, and leaves the user the boxes they need."""
    if rng.random() >= _CHANCE_OF_A_MOVE:
        return now
    most = min(usual + _MOST_DRIFT, SEATS + 1 - boxes_needed)
    choices = []
    if now > max(1, usual - _MOST_DRIFT):
        choices.append(now - 1)
    if now < most:
        choices.append(now + 1)
    return rng.choice(choices or [now])
