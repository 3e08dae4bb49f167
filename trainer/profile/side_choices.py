"""The changes that a user makes to a table's side bets and to their plan for them."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.errors import InputError
from trainer.base.money import money_text, parse_money, to_the_cent
from trainer.base.numbers import can_be_saved
from trainer.base.options import LONGEST_QUOTE
from trainer.counting.sides import INSURANCE_BET
from trainer.counting.system import System
from trainer.game.side_bets import LARGEST_LIMIT, LARGEST_PRIZE, SIDE_BETS, parse_prize, prize_text
from trainer.library import catalog
from trainer.library.setup import Setup
from trainer.library.side_advice import TEN_COUNT


def listed_bets(setup: Setup) -> list[str]:
    """Those that the table offers, and insurance where it goes by the second count."""
    return [*setup.rules.side_offers, *(setup.sides.by_second & {INSURANCE_BET})]


def unlisted_bets(setup: Setup) -> list[str]:
    dealt = [name for name, bet in SIDE_BETS.items() if bet.suits(setup.rules.differences)]
    return [name for name in (*dealt, INSURANCE_BET) if name not in listed_bets(setup)]


def second_counts(setup: Setup, own: Mapping[str, System]) -> dict[str, System]:
    """By name. Those that are made for the purpose come first."""
    found = {**catalog.second_systems(), TEN_COUNT: catalog.systems()[TEN_COUNT], **own, **catalog.systems()}
    found.pop(setup.system.name, None)
    return found | ({second.name: second} if (second := setup.sides.second) else {})


def with_bet(setup: Setup, name: str) -> Setup:
    if name == INSURANCE_BET:
        return going_by(setup, name, setup.sides.second or catalog.systems()[TEN_COUNT])
    return replace(setup, rules=setup.rules.offering(name))


def without_bet(setup: Setup, name: str) -> Setup:
    rules = replace(setup.rules, side_bets=tuple(offer for offer in setup.rules.side_bets if offer.name != name))
    return replace(going_by(with_stake(setup, name, None), name, None), rules=rules)


def going_by(setup: Setup, name: str, second: System | None) -> Setup:
    """None stands for the main count. There is only one second count, so whatever else goes by it follows."""
    plan = setup.sides
    by_second = plan.by_second | {name} if second else plan.by_second - {name}
    return replace(
        setup, sides=replace(plan, second=(second or plan.second) if by_second else None, by_second=by_second)
    )


def with_stake(setup: Setup, name: str, stake: Fraction | None) -> Setup:
    """0 leaves the bet out. With None nothing has been decided, as for a bet that never pays."""
    others = [each for each in setup.sides.stakes if each[0] != name]
    stakes = others if stake is None else [*others, (name, stake)]
    return replace(setup, sides=replace(setup.sides, stakes=tuple(sorted(stakes))))


def with_typed_stake(setup: Setup, name: str, text: str) -> Setup:
    limit = setup.rules.side_offers[name].limit
    stake = _money(text)
    if stake is None or not 0 <= stake <= limit:
        raise _refusal("Your stake", text, f"Type an amount up to this bet's limit of {money_text(limit)}.")
    return with_stake(setup, name, stake)


def with_typed_limit(setup: Setup, name: str, text: str) -> Setup:
    limit = _money(text)
    if limit is None or not 0 < limit <= LARGEST_LIMIT:
        raise _refusal("The limit", text, f"Type an amount from $0.01 to {money_text(LARGEST_LIMIT)}.")
    stake = setup.sides.stake_on(name)
    return _offering(with_stake(setup, name, stake and min(stake, limit)), name, limit=limit)


def with_typed_prize(setup: Setup, name: str, place: int, text: str) -> Setup:
    offer = setup.rules.side_offers[name]
    try:
        prize = parse_prize(text.strip().lower())
        is_sound = 0 <= prize <= LARGEST_PRIZE and can_be_saved(prize) and parse_prize(prize_text(prize)) == prize
    except InputError:
        is_sound = False
    if not is_sound:
        advice = f"Type what it pays to 1, up to {LARGEST_PRIZE}, such as 25 or 5:2."
        raise _refusal(f"“{list(offer.bet.prizes)[place]}”", text, advice)
    prizes = (*offer.prizes[:place], prize, *offer.prizes[place + 1 :])
    return _offering(setup, name, prizes=() if prizes == offer.bet.usual_prizes(setup.rules.differences) else prizes)


def _offering(setup: Setup, name: str, **terms: Any) -> Setup:
    return replace(setup, rules=setup.rules.offering(name, **terms))


def _money(text: str) -> Fraction | None:
    try:
        amount = parse_money(text)
    except InputError:
        return None
    return amount if amount == to_the_cent(amount) else None


def _refusal(what: str, typed: str, advice: str) -> InputError:
    return InputError(f"{what} cannot be {typed.strip()[:LONGEST_QUOTE] or 'empty'}. {advice}")
