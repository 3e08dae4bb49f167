"""The verdict on a side bet."""

from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.words import sentences
from trainer.counting.count import Count
from trainer.counting.sides import ALWAYS, SideOutlook, SideWager, Trigger
from trainer.counting.strategy import Mark, Strategy, Verdict, by_fair_estimate
from trainer.game.side_bets import SideBetRules

NO_BET = Fraction(0)


def the_bet(bet: SideBetRules) -> str:
    """As a sentence names it: the Lucky Ladies bet, the Bust bet."""
    return f"the {bet.title.removesuffix(' bet')} bet"


def wager_on(strategy: Strategy, name: str) -> SideWager:
    """The plan's. A bet that the plan lacks is never due, and stakes the table minimum as far as its limit allows."""
    offer = strategy.rules.side_offers[name]
    unplanned = SideWager(offer, min(strategy.rules.table_min, offer.limit), Trigger())
    return next((wager for wager in strategy.sides.wagers if wager.offer.name == name), unplanned)


def reader_for(strategy: Strategy, wager: SideWager) -> Strategy:
    """What reads the count that the bet goes by."""
    return strategy.by_second if wager.by_second else strategy


def count_for(strategy: Strategy, wager: SideWager, count: Count) -> tuple[Strategy, Count]:
    """That reader, and its count."""
    return reader_for(strategy, wager), count.by_second if wager.by_second else count


def is_due(strategy: Strategy, wager: SideWager, count: Count) -> bool:
    reader, its_count = count_for(strategy, wager, count)
    return wager.trigger.met(reader.reading(its_count).level)


def outlook_of(strategy: Strategy, name: str) -> SideOutlook:
    """By this strategy's own system. The first answer for a bet takes a moment."""
    assert strategy.sides.outlook
    return strategy.sides.outlook(name, strategy.system)


def mean_win(strategy: Strategy, name: str, count: Count) -> float:
    """Of one unit on the bet, as far as the user can tell: by the plan's count for it, or else by the better one."""
    readers = _readers(strategy, wager_on(strategy, name), count)
    return max(outlook_of(each, name).mean_at(each.reading(its).level) for each, its in readers)


def judge_side_bet(strategy: Strategy, name: str, count: Count, placed: bool | None) -> Verdict:
    """`count` is that before the deal. `placed` is None where time ran out."""
    wager = wager_on(strategy, name)
    reader, its_count = count_for(strategy, wager, count)
    due = is_due(strategy, wager, count)
    expected, bet = wager.stake if due else NO_BET, the_bet(wager.offer.bet)
    advice = f"Make {bet} here, for {money_text(wager.stake)}." if due else f"Do not make {bet} here."
    if wager.trigger.never and placed is False:
        return Verdict(True, expected, f"Your plan leaves out {bet}.")
    reason = sentences(advice, _why(reader, wager, its_count))
    if placed is due:
        return Verdict(True, expected, reason)
    for fair in reader.fair_readings(its_count):
        if wager.trigger.met(fair.level) is placed:
            return Verdict(True, expected, f"{reason} {by_fair_estimate(fair.level)}", Mark.CLOSE_CALL)
    if placed and (pays := _pays_anyway(strategy, wager, count)):
        return Verdict(True, expected, f"Your plan does not make {bet} here, but it pays. {pays}", Mark.OFF_CHART)
    return Verdict(False, expected, reason)


def is_near_trigger(strategy: Strategy, wager: SideWager, count: Count) -> bool:
    """Whether it takes a thought to know if the bet is due: within about two of Hi-Lo's counts."""
    reader, count = count_for(strategy, wager, count)
    level, reach = reader.reading(count).level, 2 * reader.stride
    return len({wager.trigger.met(level + step) for step in range(-reach, reach + 1)}) > 1


def quotes_count(strategy: Strategy, wager: SideWager) -> bool:
    """Whether the reason for a wrong answer does. It does not for a bet that always pays, or never."""
    trigger = outlook_of(strategy, wager.offer.name).trigger if wager.trigger.never else wager.trigger
    return bool(trigger.ends)


def _readers(strategy: Strategy, wager: SideWager, count: Count) -> list[tuple[Strategy, Count]]:
    if wager.trigger.never and count.second is not None:
        return [(strategy, count), (strategy.by_second, count.by_second)]
    return [count_for(strategy, wager, count)]


def _pays_anyway(strategy: Strategy, wager: SideWager, count: Count) -> str:
    """The count at which it does, in a sentence."""
    for reader, its_count in _readers(strategy, wager, count):
        outlook, exact = outlook_of(reader, wager.offer.name), reader.reading(its_count)
        for reading in (exact, *reader.fair_readings(its_count)):
            if outlook.mean_at(reading.level) > 0:
                fair = "" if reading is exact else by_fair_estimate(reading.level)
                return sentences(f"{_statement(reader, its_count)}.", fair)
    return ""


def _why(reader: Strategy, wager: SideWager, count: Count) -> str:
    if wager.trigger == ALWAYS:
        return "It pays at every count."
    if not wager.trigger.never:
        return f"{_statement(reader, count)}, and your plan makes this bet {wager.trigger}."
    pays = outlook_of(reader, wager.offer.name).trigger
    if pays.never:
        return f"By {reader.system.title} it never pays, at any count that comes often enough to matter."
    return f"{_statement(reader, count)}, and it pays only {pays}."


def _statement(reader: Strategy, count: Count) -> str:
    """Someone who keeps two counts has to be told which is meant."""
    statement = reader.reading(count).statement
    return f"By {reader.system.title}, {statement[0].lower()}{statement[1:]}" if reader.sides.second else statement
