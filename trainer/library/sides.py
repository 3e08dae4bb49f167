"""Works out a setup's side bets. The first answer for a bet takes a moment and imports numpy, so ask on a worker."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial

from trainer.counting.chart import Index
from trainer.counting.convention import Convention
from trainer.counting.sides import INSURANCE_BET, SideOutlook, Sides, SideWager, Trigger, bet_title
from trainer.counting.system import System
from trainer.game.hand import Action
from trainer.game.rules import Rules
from trainer.game.side_bets import USUAL_LIMIT, SideOffer
from trainer.library.setup import Setup


def house_edge(rules: Rules, name: str) -> float:
    """In percent, off the top of a full shoe, for a bet that the rules offer."""
    from trainer.analysis.side_bets import deals

    return deals.house_edge(rules, rules.side_offers[name])


def second_system(setup: Setup, name: str) -> System | None:
    """The second count, if this bet or insurance goes by it."""
    plan = setup.sides
    return plan.second.for_deck(setup.rules.deck) if plan.second and name in plan.by_second else None


def uses_of_second_count(setup: Setup) -> list[str]:
    """The names of the bets in the plan that go by the second count at this table."""
    plan = setup.sides
    staked = [name for name, stake in plan.stakes if stake and name in setup.rules.side_offers]
    return [name for name in (*staked, INSURANCE_BET) if plan.second and name in plan.by_second]


def titles_by_second(setup: Setup) -> list[str]:
    """Those bets, as a sentence names them."""
    return [name if name == INSURANCE_BET else bet_title(name) for name in uses_of_second_count(setup)]


def advised_trigger(found: SideOutlook, name: str) -> Trigger:
    """Insurance is taken however little it wins, since it is offered anyway."""
    return found.best_trigger if name == INSURANCE_BET else found.trigger


def outlook(setup: Setup, name: str, system: System | None = None) -> SideOutlook:
    """Of a bet that the table offers, or of insurance. It goes by the count that the plan has for it, unless given."""
    rules = setup.rules
    counted = (system or second_system(setup, name) or setup.system).for_deck(rules.deck)
    offer = None if name == INSURANCE_BET else replace(rules.side_offers[name], limit=USUAL_LIMIT)
    dealt = replace(rules, side_bets=(), table_min=Rules.table_min, table_max=Rules.table_max)
    return _outlook(dealt, counted, setup.convention, offer)


@lru_cache(256)
def _outlook(rules: Rules, system: System, convention: Convention, offer: SideOffer | None) -> SideOutlook:
    from trainer.analysis.side_bets.by_count import by_level, insurance_by_level

    rules = replace(rules, decks=rules.counted_decks)
    return SideOutlook(
        by_level(rules, system, convention, offer) if offer else insurance_by_level(rules, system, convention)
    )


def sides_for(setup: Setup) -> Sides:
    """A bet that never pays has no wager."""
    plan, offers, wagers = setup.sides, setup.rules.side_offers, []
    for name, stake in plan.stakes:
        if name in offers and stake:
            found = outlook(setup, name)
            trigger = found.best_trigger if plan.however_little else found.trigger
            by_second = bool(second_system(setup, name))
            if not trigger.never:
                wagers.append(SideWager(offers[name], min(stake, offers[name].limit), trigger, by_second))
    insurance = _insurance(setup) if second_system(setup, INSURANCE_BET) else None
    is_used = insurance or any(wager.by_second for wager in wagers)
    second = plan.second.for_deck(setup.rules.deck) if plan.second and is_used else None
    return Sides(tuple(wagers), second, insurance, partial(outlook, setup))


def _insurance(setup: Setup) -> Index | None:
    above, below = outlook(setup, INSURANCE_BET).best_trigger
    if above is not None:
        return Index(Action.INSURE, Fraction(above))
    return None if below is None else Index(Action.INSURE, Fraction(below + 1), "<")
