"""Applies the options that every command takes."""

import argparse
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from trainer.base.errors import InputError
from trainer.base.words import listed
from trainer.game.cards import ACE, Card, check_in_shoe
from trainer.game.hand import SWAP, Situation, allowed_actions, total
from trainer.game.rules import Rules
from trainer.game.variants import VARIANTS
from trainer.library.books import books
from trainer.library.catalog import find_system
from trainer.library.charts import check_chart, is_built_in
from trainer.library.own_game import made_for
from trainer.library.setup import SHORT_LIST, Setup

if TYPE_CHECKING:
    from trainer.formats.sheets.source import Source

T = TypeVar("T")


def setup_from(args: argparse.Namespace, base: Setup | None = None) -> Setup:
    setup, values = base or Setup.default(), dict(args.set)
    setup = setup.with_values(values) if args.rules is None else setup.with_game(args.rules, values)
    if args.system is not None:
        own = not find_system(args.system) and names_a_file(args.system)
        setup = _with_system_file(setup, args.system) if own else setup.with_system(args.system)
        setup = replace(setup, chart=SHORT_LIST)
    if args.chart is not None:
        own = not is_built_in(args.chart) and names_a_file(args.chart)
        setup = _with_chart_file(setup, args.chart) if own else replace(setup, chart=args.chart.lower())
        check_chart(setup)
        if (book := books().get(args.chart.lower())) and not book.suits(setup.rules):
            game = setup.rules.differences.title
            raise InputError(f"the indices of {book.name} are wrong in {game}: use {SHORT_LIST}, best-N or generated")
    return setup


# The readers are imported on demand, to keep them out of every start-up.
def read_file(path: str, reader: Callable[["Source"], T]) -> T:
    """Whatever the reader leaves unused is named on standard error."""
    from trainer.formats import files

    source = files.open_file(path)
    result = reader(source)
    for part in files.unused_parts(source):
        print(f"countroom: not used: {source.name}, {part}", file=sys.stderr)
    return result


def _with_system_file(setup: Setup, path: str) -> Setup:
    from trainer.formats import files

    return replace(setup, system=read_file(path, files.read_system))


def _with_chart_file(setup: Setup, path: str) -> Setup:
    from trainer.formats import files

    chart = read_file(path, lambda source: files.read_chart(source, setup)).chart
    return replace(setup, chart=made_for(chart, setup.rules))


def with_side_bet(args: argparse.Namespace, rules: Rules) -> Rules:
    """Offering the bet of `--side`, with the prizes of `--pays`."""
    if args.side is None and args.pays is not None:
        raise InputError("--pays needs --side, to say which bet pays so")
    terms = {} if args.pays is None else {"prizes": args.pays}
    return rules if args.side is None else rules.offering(args.side, **terms)


def names_a_file(text: str) -> bool:
    return bool(re.search(r"[/\\]|\.[A-Za-z]\w*$", text)) or os.path.isfile(text)  # noqa: PTH113  (it never raises)


def situation_from(args: argparse.Namespace, rules: Rules) -> Situation:
    """One hand to play or, in Switch, two to swap."""
    hands: list[list[Card]] = args.hand
    swap = rules.differences.swaps_second_cards and [len(hand) for hand in hands] == [2, 2]
    if not swap and (len(hands) > 1 or len(hands[0]) < 2 or total(hands[0])[0] > 21):
        raise InputError("--hand takes one hand of two or more cards that has not busted, or in Switch two of two")
    if rules.charlie and len(hands[0]) > rules.charlie:
        raise InputError(f"--hand has {len(hands[0])} cards, but with charlie={rules.charlie} it had already won")
    if args.token and (swap or not rules.differences.has_tokens):
        suited = [f"variant={each.name}" for each in VARIANTS.values() if each.has_tokens]
        raise InputError(f"--token needs {listed(suited, 'or')}")
    _check_doubled(args.doubled, hands[0], rules)
    if rules.decks:
        check_in_shoe(
            [*(card for hand in hands for card in hand), args.up], rules.deck, rules.decks, rules.bonuses.go_by_suit
        )
    if swap:
        return Situation(tuple(hands[0]), args.up, SWAP, other=tuple(hands[1]))
    made = 2 if args.token else 1
    cards = sorted(hands[0], key=lambda card: card.value == ACE)  # a split hand's first card is the one that was split
    allowed = allowed_actions(rules, cards, args.up, made, args.doubled)
    return Situation(tuple(cards), args.up, allowed, hands=made, token=args.token, doubled=args.doubled)


def _check_doubled(times: int, hand: list[Card], rules: Rules) -> None:
    if times and not rules.differences.rescues:
        suited = [f"variant={each.name}" for each in VARIANTS.values() if each.rescues]
        raise InputError(f"--doubled needs {listed(suited, 'or')}: in other games a doubled hand has no choice left")
    if times > rules.max_doubles:
        raise InputError(f"--doubled is {times}, but the rules have max_doubles={rules.max_doubles}")
    if len(hand) < 2 + times:
        raise InputError(f"with --doubled {times}, --hand needs {2 + times} cards or more: each double takes one")
