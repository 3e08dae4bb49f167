"""Turns a game into the kernel's record."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from trainer.counting.plan import CoverRule, Presence
from trainer.game.cards import DECK, RANKS, VALUES, Card
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place
from trainer.simulation import play_tables
from trainer.simulation import state as st
from trainer.simulation.game import COUNTS, Game, needs_own_run
from trainer.simulation.rough_values import rough_values

_ROUNDINGS = ("floor", "truncate", "round")
_HAIR = 1e-7  # counts are floats in the kernel, so a bound is moved to where none can lie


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
    chart, rules = game.strategy.chart, game.strategy.rules
    indices = [chart.insurance] if chart.insurance else []
    record["insurance"] = len(indices)
    players = {st.USER: chart} | ({st.OTHER: game.others or game.strategy.basic} if rules.players > 1 else {})
    for player, played in players.items():
        record["tests"][player], own_indices = play_tables.tests(played, rules, len(indices) + 1)
        indices += own_indices
    if game.errors.plays:
        record["miss_rate"], record["miss"] = play_tables.misses(chart, rules, game.errors.plays)
    record["choices"] = play_tables.choices(rules)
    for place, index in enumerate(indices, 1):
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
        "has_bonus": bool(rules.bonuses),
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
    decks = [strategy.decks_left(unseen) for unseen in range(rules.cards + 1)]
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
