"""What to tell the user about a side bet: its house edge, when it pays, a safe stake, and a better count for it."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from trainer.base.money import money_text
from trainer.base.words import sentences
from trainer.counting.sides import ALWAYS, INSURANCE_BET, SideOutlook, Trigger
from trainer.counting.system import System
from trainer.library import catalog, sides
from trainer.library.table import Table

TEN_COUNT = "archer"
_CHIPS = (*range(1, 11), 15, 20, 25, 50, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000)
_NOTICEABLE, _WORTH_A_COUNT = 1.1, 1.5  # times as much
_NO_MORE_TELLING = 10  # times as much


class Purse(NamedTuple):
    bankroll: Fraction
    risk: Fraction  # of ever losing it, that the user accepts


@dataclass(frozen=True)
class SideAdvice:
    pays: bool
    edge: str
    verdict: str
    about_count: str  # what a second count gains, or would gain
    doubt: str = ""
    safe: Fraction = Fraction(0)  # the stake to begin with; 0 where not even a dollar is safe
    joins: bool = False  # whether it goes into the plan unasked
    most: float = math.inf  # beyond this stake, the bet by itself is riskier than the user accepts
    is_main_bet: bool = False  # whether it is the main bet, and not the bankroll, that holds `safe` down


def edge_in_words(edge: float) -> str:
    return f"{'house' if edge >= 0 else 'player'} edge {abs(edge):.2f}%"


def when(trigger: Trigger, system: System) -> str:
    """Such as "at a true count of +6 or higher"."""
    return str(trigger) if trigger == ALWAYS else str(trigger).replace("at ", f"at a {system.count_name} of ", 1)


def advise(table: Table, name: str, purse: Purse) -> SideAdvice:
    """For a worker."""
    setup = table.setup
    system, found = sides.second_system(setup, name) or setup.system, sides.outlook(setup, name)
    trigger, about_count = sides.advised_trigger(found, name), _about_count(table, name)
    if trigger.never:
        verdict = f"With {system.title}, it never pays{'' if found.best_trigger.never else ' enough to bet'}."
    else:
        share = "" if trigger == ALWAYS else f", which is about {_share(found.share_bet(trigger))} of rounds"
        verdict = f"With {system.title}, it pays {when(trigger, system)}{share * (name != INSURANCE_BET)}."
    if name == INSURANCE_BET:
        return SideAdvice(not trigger.never, "", verdict, about_count)
    edge = sides.house_edge(setup.rules, name)
    doubt = "A casino seldom gives this away. Check the prizes against its felt." if edge < 0 else ""
    most = math.inf if trigger.never else _largest_stake(table, found, purse)
    carried = Fraction(0) if trigger.never else _in_chips(most / 2, setup.rules.side_offers[name].limit)
    safe = min([carried, *_main_bets_beside(table, name, found)])  # some casinos allow no side bet above the main one
    # The usual prizes are only our guess at this table's, and must not promise a win that no casino pays.
    joins = bool(safe) and (edge >= 0 or any(each.prizes for each in setup.rules.side_bets if each.name == name))
    edge_text = edge_in_words(edge).capitalize()
    return SideAdvice(not trigger.never, edge_text, verdict, about_count, doubt, safe, joins, most, safe < carried)


def about_stake(advice: SideAdvice, stake: Fraction, purse: Purse) -> str:
    """Empty unless the stake, or any stake, is too large for the bankroll."""
    held = f"a bankroll of {money_text(round(purse.bankroll))}"
    if advice.pays and not advice.safe:
        return f"It swings too hard for {held}, even at the smallest stake."
    if stake > advice.most:
        return f"At {money_text(stake)}, it swings too hard for {held}. A safe stake is {money_text(advice.safe)}."
    return ""


def why_stake(advice: SideAdvice, stake: Fraction, limit: Fraction, purse: Purse) -> str:
    """Empty unless the stake is the safe one, and short of the limit."""
    if not (advice.pays and 0 < stake == advice.safe < limit):
        return ""
    if advice.is_main_bet:
        return "Your main bet can be that small then. Stake more only if your casino allows a side bet above it."
    return f"That is a safe stake for a bankroll of {money_text(round(purse.bankroll))}."


def _share(share: float) -> str:
    return f"{min(share, 0.99):.0%}" if share >= 0.02 else f"{max(share, 0.001):.1%}"


def _largest_stake(table: Table, found: SideOutlook, purse: Purse) -> float:
    """At this stake the bet alone has the accepted risk of ruin, so with less it cannot push a safe game over that.

    All the boxes are taken to win and lose together, as they do on a bet on the dealer.
    """
    rules, trigger = table.setup.rules, found.trigger
    boxes = max(table.betting.hands(rules, count) for count, _ in table.betting.ramp.steps)
    square = sum(each.share * each.mean_square for level, each in found.by_level.items() if trigger.met(level))
    return 2 * float(purse.bankroll) * found.win(trigger) / (square * boxes * -math.log(purse.risk))


def _main_bets_beside(table: Table, name: str, found: SideOutlook) -> list[Fraction]:
    """What the ramp may bet when the side bet is due. A second count can call for it at any main count."""
    at_any_count = name in table.setup.sides.by_second
    steps = (count for count, _ in table.betting.ramp.steps)
    levels = steps if at_any_count else map(Fraction, filter(found.trigger.met, found.by_level))
    return [amount for level in levels if (amount := table.betting.amount_within(table.setup.rules, level))]


def _in_chips(amount: float, limit: Fraction) -> Fraction:
    return limit if amount >= limit else Fraction(max((chips for chips in _CHIPS if chips <= amount), default=0))


def _about_count(table: Table, name: str) -> str:
    setup = table.setup

    def win(system: System) -> float:
        found = sides.outlook(setup, name, system)
        return found.win(sides.advised_trigger(found, name))

    main, second = setup.system, sides.second_system(setup, name)
    if second:
        gained = _beside(win(second), win(main), main.title)
        if name == INSURANCE_BET and win(second) > _NOTICEABLE * win(main) > 0:
            return sentences(gained, "That is for flat bets: with a ramp, the gain is smaller.")
        return gained
    made_for_it = (*catalog.second_systems().values(), catalog.systems()[TEN_COUNT])
    kept = setup.sides.second  # there is room for only one
    best = kept or max(made_for_it, key=win)
    if win(best) <= (_NOTICEABLE if kept else _WORTH_A_COUNT) * win(main):
        return ""
    gain = f"win {_times(win(best) / win(main))} at the same stake" if win(main) else "pay"
    return f"With {best.title} as a second count, it would {gain}."


def _beside(second: float, main: float, title: str) -> str:
    if not main:
        return f"With {title} alone, it would never pay." if second else ""
    if second > _NOTICEABLE * main:
        return f"At the same stake, it wins {_times(second / main)} as with {title}."
    return f"{title} does {'better' if main > _NOTICEABLE * second else 'about as well'}, with no second count to keep."


def _times(ratio: float) -> str:
    return f"about {ratio:.1f} times as much" if ratio < _NO_MORE_TELLING else f"over {_NO_MORE_TELLING} times as much"
