"""Turns a game into the kernel's record."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from trainer.counting.plan import CoverRule, Presence
from trainer.counting.system import System
from trainer.game.bonuses import BONUS_DRAWS, FEWEST_IN_A_LONG_21, Suiting
from trainer.game.cards import ACE, RANKS, SUITS, TEN, VALUES, Card
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place
from trainer.simulation import play_tables
from trainer.simulation import state as st
from trainer.simulation.game import COUNTS, Game, needs_own_run
from trainer.simulation.rough_values import fill_rough_values
from trainer.simulation.sides.tables import encode_wagers
from trainer.simulation.strata import sorted_shoe, strata

_ROUNDINGS = ("floor", "truncate", "round")
_HAIR = 1e-7  # counts are floats in the kernel, so a bound is moved to where none can lie


def card_code(card: Card) -> int:
    return card.value | SUITS.index(card.suit) << 4 | (RANKS.index(card.rank) + 1 - card.value) << 6


def encode(game: Game) -> np.ndarray[Any, np.dtype[Any]]:
    """An array of one record."""
    records = np.zeros(1, st.STATE)
    record = records[0]
    chart, rules, sides = game.strategy.chart, game.strategy.rules, game.strategy.sides
    fields = _rules(rules) | strata(rules) | _bonuses(rules) | _counting(game) | _plan(game) | _errors(game)
    for name, value in fields.items():
        if isinstance(value, list | np.ndarray):
            record[name][: len(value)] = value
        else:
            record[name] = value
    indices = [insurance] if (insurance := sides.insurance or chart.insurance) else []
    record["insurance"], record["insures_by_second"] = len(indices), bool(sides.insurance)
    encode_wagers(record, rules, sides.wagers)
    players = {st.USER: chart} | ({st.OTHER: game.others or game.strategy.basic} if rules.players > 1 else {})
    for player, played in players.items():
        record["tests"][player], own_indices = play_tables.tests(played, rules, len(indices) + 1)
        indices += own_indices
        record["by_suit"] |= play_tables.goes_by_suit(played)
    if game.errors.plays:
        record["miss_rate"], record["miss"] = play_tables.misses(chart, rules, game.errors.plays)
    record["choices"], record["later_choices"] = play_tables.choices(rules)
    for place, index in enumerate(indices, 1):
        edge = float(index.value) + (_HAIR if index.when in (">", "<=") else -_HAIR)
        record["low"][place], record["high"][place] = (edge, math.inf) if index.upward else (-math.inf, edge)
        record["by_running"][place] = index.running
    if rules.differences.swaps_second_cards:
        record["swaps"] = play_tables.swaps(chart)
    fill_rough_values(record, rules)
    for value in VALUES:
        record["one_card"][value, [st.ALL_CARDS, value]] = 1
    record["all_cards"][: TEN + 1] = rules.cards, *rules.deck.by_value(rules.decks)
    for card in rules.deck.cards:
        kind = SUITS.index(card.suit) * len(RANKS) + RANKS.index(card.rank)
        record["kind"][card_code(card)], record["all_kinds"][kind] = kind, rules.decks
    return records


def _seating(rules: Rules) -> tuple[int, int, int]:
    """The hands at the table, and where the user's begin and end among them."""
    each = rules.differences.hands_per_box
    before = sum(seat < rules.user_seats[0] for seat in rules.other_seats)
    return each * (len(rules.other_seats) + rules.boxes), each * before, each * (before + rules.boxes)


def _rules(rules: Rules) -> dict[str, Any]:
    variant = rules.differences
    hands, user_first, user_end = _seating(rules)
    return {
        "hit_soft_17": rules.hit_soft_17,
        "peeks": rules.peeks,
        "continuous": rules.continuous,
        "face_down": rules.face_down,
        "max_hands": rules.max_hands,
        "original_only": rules.hole_card == "none-original-only",
        "shows_always": rules.show_hole_card == "always",
        "early": rules.surrenders_early,
        "switches": variant.swaps_second_cards,
        "pushes_22": variant.dealer_22_pushes,
        "tokens": variant.has_tokens,
        "doubles_free": [rules.doubles_free(total, soft=False) for total in range(22)],
        "splits_free": [False, *map(rules.splits_free, VALUES)],
        "size": rules.cards,
        "cut": cut_card_place(rules),
        "burn": rules.burn_cards,
        "buffer": rules.csm_buffer,
        "reload": rules.csm_reload,
        "charlie": rules.charlie,
        "hands": hands,
        "user_first": user_first,
        "user_end": user_end,
        "blackjack_pays": float(rules.blackjack_pays),
        "blackjacks_pay": float(rules.blackjack_pays) * variant.every_21_wins,  # the player's against the dealer's
        "wins_on_21": variant.every_21_wins,
        "doubles_later": variant.doubles_any_cards,
        "rescues": variant.rescues,
        "max_doubles": rules.max_doubles if variant.rescues else 1,
        "may_surrender": [False, *map(rules.may_surrender, VALUES)],
        "fresh": list(map(card_code, sorted_shoe(rules))),
    }


def _bonuses(rules: Rules) -> dict[str, Any]:
    bonuses = rules.bonuses
    short, stages = np.zeros((11, 11, len(Suiting))), np.full((11, 11), st.TWO_CARDS)
    for low, high in BONUS_DRAWS:
        prizes = [float(bonuses.for_values((low, high, 21 - low - high), each) or 0) for each in Suiting]
        short[low, high] = short[high, low] = prizes
        stages[low, high] = stages[high, low] = st.TO_TRIPLE_SEVEN if low == high else st.TO_SIX_SEVEN_EIGHT
    return {
        "has_bonus": bool(bonuses),
        "sized": bool(bonuses or rules.charlie),
        "by_suit": bonuses.go_by_suit,
        "split_bonus": rules.split_hands_earn_bonuses,
        "long_bonus": [
            float(bonuses.for_values([ACE] * size) or 0) if size >= FEWEST_IN_A_LONG_21 else 0 for size in range(22)
        ],
        "short_bonus": short.reshape(st.LONGER, -1),
        "first_stage": stages.ravel(),
    }


def _tick(system: System, decks: int) -> Fraction:
    """What the running count is kept in. Tags so fine that it would not fit are rounded, by parts in a million."""
    widest = decks * sum(abs(system.tag(card)) for card in system.deck.cards)
    return max(system.step, Fraction(widest, (1 << st.COUNT_BITS - 1) - st.MOST_CARDS))


def _counting(game: Game) -> dict[str, Any]:
    strategy, betting = game.strategy, game.betting
    system, rules = strategy.system, strategy.rules
    tally = [0] * st.CODES
    for card in rules.deck.cards:
        tally[card_code(card)] = 1 + ((card.value == ACE) << st.ACES_SHIFT)
    decks = [float(strategy.decks_left(unseen)) for unseen in range(rules.cards + 1)]
    fields: dict[str, Any] = {}
    for prefix, counted, shift in ("", system, st.RUNNING_SHIFT), ("second_", strategy.sides.second, st.SECOND_SHIFT):
        if counted:
            tick = _tick(counted, rules.decks)
            for card in rules.deck.cards:
                tally[card_code(card)] += round(counted.tag(card) / tick) << shift
            fields[f"{prefix}tick"] = float(tick)
            fields[f"{prefix}initial"] = float(counted.initial_count(rules.decks))
            fields[f"{prefix}per_deck"] = (float(counted.divisor or 0) / np.array(decks)).tolist()
    return fields | {
        "tally": tally,
        "decks": decks,
        "aces": rules.deck.by_value(rules.decks)[0],
        "rounding": _ROUNDINGS.index(strategy.convention.tc_rounding),
        "ace_adjustment": float(system.ace_adjustment) * betting.options.ace_side_count,
    }


def _plan(game: Game) -> dict[str, Any]:
    rules, tactics = game.strategy.rules, game.betting.tactics
    units = [float(game.betting.ramp.units(count)) for count in COUNTS]
    boxes = [game.betting.hands(rules, count) for count in COUNTS]
    seatings = {number: _seating(replace(rules, boxes=number)) for number in set(boxes)}
    return {
        "planned": needs_own_run(game.betting, rules),
        "units": units,
        "sits_out": [not bet for bet in units],
        "seating": [seatings[number] for number in boxes],
        "enter_at": _bound(tactics.line_for(Presence.WATCHING)),
        "exit_below": _bound(tactics.line_for(Presence.PLAYING)),
        "leave_below": _bound(tactics.leave_below),
        "no_entry": not rules.allows_entry,
        "covers": bool(tactics.cover),
        **{rule.name.lower(): rule in tactics.cover for rule in CoverRule},
    }


def _bound(count: Fraction | None) -> float:
    return -math.inf if count is None else float(count) - _HAIR


def _errors(game: Game) -> dict[str, Any]:
    errors = game.errors
    slips = list(errors.slips[: st.MOST_SLIPS]) or [0.0]
    names = ("slip_rate", "tray_bias", "tray_noise", "division_rate", "insurance_rate", "bet_rate")
    rates = {name: getattr(errors, name) for name in names}
    return rates | {"slips": slips, "slip_count": len(slips), "erring": any(rates.values()) or bool(errors.plays)}
