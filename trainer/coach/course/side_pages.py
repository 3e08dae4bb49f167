"""A side bet as a lesson puts it."""

from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.words import capitalised, sentences
from trainer.coach.course.figures import Listing
from trainer.counting.sides import INSURANCE_BET, bet_title
from trainer.drills.lessons.points.side_bets import TaughtBet, TaughtCount
from trainer.game.side_bets import odds_text
from trainer.library import sides
from trainer.library.setup import Setup

_NOW_AND_THEN = 0.01  # of all rounds


def taught_bet(setup: Setup, name: str) -> TaughtBet:
    """Of a bet that the table offers, or of insurance. It takes a moment, so ask on a worker."""
    outlook, second = sides.outlook(setup, name), sides.second_system(setup, name)
    counted_by = second or setup.system, bool(second)
    met = [level for level, each in outlook.by_level.items() if each.share >= _NOW_AND_THEN] or list(outlook.by_level)
    levels = min(met), max(met)
    title, trigger = bet_title(name), sides.advised_trigger(outlook, name)
    if name == INSURANCE_BET:
        return TaughtBet(title, None, trigger, *counted_by, levels)
    offer = setup.rules.side_offers[name]
    stake = min(setup.sides.stake_on(name) or Fraction(0), offer.limit)
    return TaughtBet(title, offer, trigger, *counted_by, levels, stake, sides.house_edge(setup.rules, name))


def kept_beside(setup: Setup) -> TaughtCount:
    assert setup.sides.second
    return TaughtCount(setup.sides.second.for_deck(setup.rules.deck), tuple(sides.titles_by_second(setup)))


def bet_text(bet: TaughtBet) -> str:
    if bet.offer is None:
        return f"{bet.advice}\n\nThat takes the place of your chart's index for insurance."
    side = "the casino keeps" if bet.house_edge >= 0 else "you gain"
    edge = f"From a fresh shoe, {side} {abs(bet.house_edge):.1f}% of what you bet on it."
    plan = f"Your plan bets {money_text(bet.stake)} on it then."
    if not bet.stake:
        plan = "Your plan leaves it out for now. You can add it in Settings."
    return f"{sentences(bet.offer.bet.about, edge)}\n\n{sentences(bet.advice, '' if bet.trigger.never else plan)}"


def pay_table(bet: TaughtBet) -> Listing:
    prizes = (
        zip(bet.offer.bet.prizes, bet.offer.prizes, strict=True) if bet.offer else [("A dealer blackjack", Fraction(2))]
    )
    verdict = "Never bet it" if bet.trigger.never else f"Bet it {bet.trigger}"
    return Listing(bet.title, tuple((name, odds_text(prize)) for name, prize in prizes), verdict)


def triggers(bets: tuple[TaughtBet, ...]) -> Listing:
    rows = ((bet.title + " (second count)" * bet.by_second, capitalised(str(bet.trigger))) for bet in bets)
    return Listing("When to bet", tuple(rows))
