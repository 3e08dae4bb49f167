"""What a sitting was worth, in words. A lucky win must never read as skill."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.words import counted, sentences
from trainer.counting.betting import LEAVE
from trainer.drills.answer import Answer
from trainer.drills.ledger import LedgerRow
from trainer.practice.result.worth import Worth

ENOUGH_ROUNDS = 20  # with fewer, results are too lumpy for the normal curve
_ORDINARY = 1 / 4  # luck that one sitting in four reaches, in the same direction
_RAREST = 100
NO_PRICE_FOR_LEAVING = "Leaving too early has no price here, because the rounds that you gave up were never dealt."


def figures(worth: Worth) -> dict[str, str]:
    """The result, and then the parts that add up to it. Of a stacked shoe, only the user's own part means anything."""
    parts = {} if worth.stacked else {"Result": worth.result, "Expected win": worth.expected}
    # Beside a list of mistakes, a sum of nothing or a gain would read as a clean sheet.
    if lost := worth.plays + worth.side_bets + min(worth.bets, Fraction(0)):
        parts["Mistakes"] = lost
    if worth.lost_count is not None:
        parts["Lost count"] = worth.lost_count
    if off_plan := worth.unmarked + max(worth.bets, Fraction(0)):
        parts["Off-plan choices"] = off_plan
    if not worth.stacked:
        parts["Luck"] = worth.luck
        if worth.side_luck is not None:
            parts["Luck of side bets"] = worth.side_luck
    return {title: money_text(amount, signed=True) for title, amount in parts.items()}


def verdict(worth: Worth) -> str:
    return sentences("" if worth.stacked else about_luck(worth), about_mistakes(worth))


def about_luck(worth: Worth) -> str:
    if not worth.rounds:
        return "You made no bet, so luck played no part."
    unusual = _how_unusual(worth)
    if worth.side_luck is not None and worth.rounds >= ENOUGH_ROUNDS:
        unusual = f"Side bets apart, {unusual[0].lower()}{unusual[1:]}"
    return sentences(_what_decided(worth), unusual)


def _what_decided(worth: Worth) -> str:
    earned = worth.expected + worth.mistakes + worth.unmarked
    luck = worth.result - earned
    if earned < 0:
        on_average = f"On average, the way you played these rounds loses {money_text(-earned)}."
    else:
        on_average = f"On average, the way you played these rounds wins {money_text(earned)}."
    if worth.result > 0 and luck > max(earned, Fraction(0)):
        return sentences("You owe this win more to luck than to skill.", on_average)
    if worth.result < 0 and luck < min(earned, Fraction(0)):
        return sentences("You lost more by bad luck than by your play.", on_average)
    return on_average


def _how_unusual(worth: Worth) -> str:
    if worth.rounds < ENOUGH_ROUNDS:
        return f"It takes {ENOUGH_ROUNDS} rounds with a bet to say how unusual your luck was."
    chance = math.erfc(abs(worth.luck) / worth.deviation / math.sqrt(2)) / 2
    if chance > _ORDINARY:
        return "Your luck was ordinary for these bets."
    kind = "lucky" if worth.luck > 0 else "unlucky"
    if chance < 1 / _RAREST:
        return f"Fewer than 1 in {_RAREST} sittings with these bets are this {kind}."
    return f"About 1 in {round(1 / chance)} sittings with these bets is this {kind}."


def about_mistakes(worth: Worth) -> str:
    said = []
    if worth.plays < 0:
        said.append(f"Wrong plays cost you {money_text(-worth.plays)}.")
    if worth.bets < 0:
        said.append(f"Bets that were not your plan's cost you {money_text(-worth.bets)}.")
    elif worth.bets > 0:
        said.append(f"Bets that were not your plan's gained {money_text(worth.bets)}, but changed your risk or cover.")
    if worth.side_bets:
        said.append(f"Wrong choices on side bets cost you {money_text(-worth.side_bets)}.")
    if worth.lost_count is not None:
        cost = f"cost you {money_text(-worth.lost_count)}" if worth.lost_count < 0 else "happened to cost nothing"
        said.append(f"Playing on without the count {cost}, against your plan in the same rounds.")
    if worth.unmarked:
        said.append("Some choices went against your plan or chart, though they were not marked wrong.")
        if worth.unmarked < 0:
            said.append(f"They cost you {money_text(-worth.unmarked)}.")
        else:
            said.append(f"They happened to gain {money_text(worth.unmarked)}, which does not make them right.")
    if worth.stacked:
        return sentences(*said) or ("" if worth.unpriced else "Your bets and plays lost nothing through mistakes.")
    if worth.unpriced:
        said.append(f"The figures count {counted(worth.unpriced, 'play')} as luck: too few cards were left.")
    return sentences(*said)


def left_too_early(answer: Answer) -> bool:
    return answer.given == LEAVE and answer.correct is False


def about_leaving(answers: Iterable[Answer]) -> str:
    shoes = sum(map(left_too_early, answers))
    return f"You left {counted(shoes, 'shoe')} sooner than your plan says. {NO_PRICE_FOR_LEAVING}" if shoes else ""


def about_lost_count(ledger: Sequence[LedgerRow]) -> str:
    rounds = sum(row.is_without_count for row in ledger)
    went = f"You went {rounds} of {counted(len(ledger), 'round')} without the count."
    return f"{went} Choose Money to see what that cost." if rounds else ""


def method_note(ledger: Iterable[LedgerRow]) -> str:
    if any(row.stacked for row in ledger):
        return "These shoes were not left to chance, so what you won or lost says nothing about a real game."
    return "The expected win is for your plan's bets at these counts, and assumes the best play of every hand."
