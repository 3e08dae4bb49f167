"""Fits what stands in resources/lessons/ to one user's system and table."""

from collections.abc import Collection, Mapping
from typing import Any

from trainer.counting.advice import has_even_money
from trainer.game.variants import CLASSIC
from trainer.library.setup import Setup
from trainer.library.sides import uses_of_second_count

_PARTS = ("pages", "hands", "questions", "cases")


def conditions_of(setup: Setup) -> set[str]:
    """Those that hold. docs/course.md lists them."""
    system, rules, variant = setup.system, setup.rules, setup.rules.differences
    holding = {
        "divided": system.divisor is not None,
        "balanced": system.is_balanced,
        "drifts": bool(system.imbalance),
        "neutral-tags": 0 in (*system.black, *system.red),
        "surrender": rules.surrender != "none",
        "hits-soft-17": rules.hit_soft_17,
        "even-money": has_even_money(rules),
        "variant": variant is not CLASSIC,
        "swaps": variant.swaps_second_cards,
        "tokens": variant.has_tokens,
        "22-pushes": variant.dealer_22_pushes,
        "short-deck": bool(variant.deck.missing),
        "21-wins": variant.every_21_wins,
        "late-doubles": variant.doubles_any_cards,
        "rescue": variant.rescues,
        "redouble": rules.max_doubles > 1,
        "split-bonuses": rules.split_hands_earn_bonuses,
        "side-bets": bool(rules.side_bets),
        "second-count": bool(uses_of_second_count(setup)),
    }
    return {name for name, holds in holding.items() if holds}


def fitted(entry: Mapping[str, Any], holding: Collection[str]) -> dict[str, Any] | None:
    """A lesson, page, hand, question or case as it reads for this user. None if it is not for them."""
    if not all(each in holding for each in entry.get("only", "").split()):
        return None
    if any(each in holding for each in entry.get("unless", "").split()):
        return None
    found = {key: value for key, value in entry.items() if key not in ("only", "unless", "where")}
    for condition, changes in entry.get("where", {}).items():
        if condition in holding:
            found |= changes
            if more := found.pop("more", ""):
                found["text"] = f"{found['text']}\n\n{more}"
    for key in found.keys() & _PARTS:
        found[key] = tuple(fit for each in found[key] if (fit := fitted(each, holding)) is not None)
    return found
