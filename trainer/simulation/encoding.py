"""Turns a game into the kernel's record. The plays come from the same questions that `advise` asks."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from trainer.counting.advice import questions
from trainer.counting.chart import LONGEST_CASE, Chart, Index
from trainer.counting.plan import CoverRule
from trainer.game.cards import DECK, RANKS, VALUES, Card
from trainer.game.hand import Action, Situation, allowed_actions
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place
from trainer.simulation import state as st
from trainer.simulation.game import COUNTS, Game, needs_own_run
from trainer.simulation.rough_values import rough_values

_ACTIONS = {
    Action.HIT: st.HIT,
    Action.STAND: st.STAND,
    Action.DOUBLE: st.DOUBLE,
    Action.SPLIT: st.SPLIT,
    Action.SURRENDER: st.SURRENDER,
}
_ROUNDINGS = ("floor", "truncate", "round")
_HAIR = 1e-7  # counts are floats in the kernel, so a bound is moved to where none can lie
_CARDS = {value: Card(RANKS[value - 1]) for value in VALUES}


def card_code(card: Card) -> int:
    return card.value | (2 * (RANKS.index(card.rank) + 1 - card.value) + card.red) << 4


def encode(game: Game) -> np.ndarray[Any, np.dtype[Any]]:
    """An array of one record."""
    records = np.zeros(1, st.STATE)
    record = records[0]
    for name, value in (_rules(game.strategy.rules) | _counting(game) | _plan(game) | _errors(game)).items():
        if isinstance(value, list):
            record[name][: len(value)] = value
        else:
            record[name] = value
    indices: dict[Index, int] = {}

    def number(index: Index | None) -> int:
        return indices.setdefault(index, len(indices) + 1) if index else 0

    chart, rules = game.strategy.chart, game.strategy.rules
    record["insurance"] = number(chart.insurance)
    players = {st.USER: chart} | ({st.OTHER: game.others or game.strategy.basic} if rules.players > 1 else {})
    for (player, played), (role, key, situation) in product(players.items(), list(_situations(rules))):
        tests = [
            _ACTIONS[action] | number(index) << st.ACTION_BITS for action, index in _tests(played, rules, situation)
        ]
        record["tests"][player, role, situation.up.value, key, : len(tests)] = tests
        if player == st.USER and game.errors.plays:
            spot = next((each for each in played.spots(situation) if each in game.errors.plays), None)
            rate, action = game.errors.plays[spot] if spot else (0.0, Action.HIT)
            record["miss_rate"][role, situation.up.value, key] = rate
            record["miss"][role, situation.up.value, key] = _ACTIONS.get(action, st.HIT)
    for (kind, made), up, first, second in product(enumerate((1, 2, max(2, rules.max_hands))), VALUES, VALUES, VALUES):
        allowed = allowed_actions(rules, (_CARDS[first], _CARDS[second]), _CARDS[up], made)
        record["choices"][kind, up, 11 * first + second] = sum(1 << _ACTIONS[action] for action in allowed)
    for index, place in indices.items():
        edge = float(index.value) + (_HAIR if index.when in (">", "<=") else -_HAIR)
        record["low"][place], record["high"][place] = (edge, math.inf) if index.upward else (-math.inf, edge)
        record["by_running"][place] = index.running
    for up, values in chart.hand_values.items():
        for (low, high), worth in values.items():
            record["swap"][up, low, high] = record["swap"][up, high, low] = worth
    for name, table in rough_values(rules, record["choices"], record["swap"]).items():
        record[name] = table
    for value in VALUES:
        record["one_card"][value, [st.ALL_CARDS, value]] = 1
    record["all_cards"] = rules.decks * sum(record["one_card"][card.value] for card in DECK)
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
        "triple_seven": float(rules.triple_seven_pays or 0),
        "six_seven_eight": float(rules.six_seven_eight_pays or 0),
        "five_card_21": float(rules.five_card_21_pays or 0),
        "may_surrender": [False, *map(rules.may_surrender, VALUES)],
        "has_bonus": rules.has_bonus,
        "fresh": [card_code(card) for card in DECK] * rules.decks,
    }


def _counting(game: Game) -> dict[str, Any]:
    strategy, betting = game.strategy, game.betting
    system, rules = strategy.system, strategy.rules
    tick = system.step
    tally = [0] * 128
    for card in DECK:
        tally[card_code(card)] = (
            (int(system.tag(card) / tick) << st.RUNNING_SHIFT) + ((card.value == 1) << st.ACES_SHIFT) + 1
        )
    decks = [strategy.convention.decks_left(unseen) for unseen in range(rules.cards + 1)]
    return {
        "tally": tally,
        "tick": float(tick),
        "initial": float(system.initial_count(rules.decks)),
        "decks": list(map(float, decks)),
        "per_deck": [float((system.divisor or 0) / each) for each in decks],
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
        "leave_below": -math.inf if tactics.leave_below is None else float(tactics.leave_below) - _HAIR,
        "covers": bool(tactics.cover),
        **{rule.name.lower(): rule in tactics.cover for rule in CoverRule},
    }


def _errors(game: Game) -> dict[str, Any]:
    errors = game.errors
    slips = list(errors.slips[: st.MOST_SLIPS]) or [0.0]
    names = ("slip_rate", "tray_bias", "tray_noise", "division_rate", "insurance_rate", "bet_rate")
    rates = {name: getattr(errors, name) for name in names}
    return rates | {"slips": slips, "slip_count": len(slips), "erring": any(rates.values()) or bool(errors.plays)}


def _situations(rules: Rules) -> Iterator[tuple[int, int, Situation]]:
    """One hand for each place in the kernel's tables."""
    held: dict[int, tuple[int, ...]] = {11 * a + b: (a, b) for a, b in product(VALUES, repeat=2)}
    for size, soft, total in product(range(3, LONGEST_CASE + 1), (0, 1), range(4, 21)):
        if values := _some_hand(size, bool(soft), total):
            held[st.LONGER + 44 * (size - 3) + 22 * soft + total] = values
    roles = (st.FIRST, st.SPLIT_HAND, st.TOKEN) if rules.differences.has_tokens else (st.FIRST, st.SPLIT_HAND)
    for role, (key, hand), up in product(roles, held.items(), VALUES):
        cards = tuple(_CARDS[value] for value in hand)
        yield role, key, Situation(cards, _CARDS[up], (), 1 + (role != st.FIRST), role == st.TOKEN)


def _some_hand(size: int, soft: bool, total: int) -> tuple[int, ...]:
    """Empty if there is none."""
    least = 1 if soft or total > 11 else 2
    values, left = [least] * size, total - 10 * soft - least * size
    for place in range(1, size) if soft else range(size):
        step = min(max(left, 0), 10 - least)
        values[place], left = values[place] + step, left - step
    return () if left else tuple(values)


def _tests(chart: Chart, rules: Rules, situation: Situation) -> Iterator[tuple[Action, Index | None]]:
    for action, spot in questions(chart, rules, *chart.spots(situation)):
        cell = chart.cells[spot]
        if cell.index(action) or cell.basic(action, rules.double_after_split):
            yield action, cell.index(action)
