"""Applies the options that every command takes."""

import argparse
from dataclasses import replace

from trainer.game.cards import Card, check_in_shoe
from trainer.game.errors import InputError
from trainer.game.hand import total
from trainer.game.rules import Rules
from trainer.session.charts import check_chart
from trainer.session.setup import Setup


def setup_from(args: argparse.Namespace, base: Setup | None = None) -> Setup:
    setup, values = base or Setup.default(), dict(args.set)
    setup = setup.with_values(values) if args.rules is None else setup.with_game(args.rules, values)
    if args.system is not None:
        setup = replace(setup.with_system(args.system), chart="")
    if args.chart is not None:
        setup = replace(setup, chart=args.chart)
        check_chart(setup)
    return setup


def checked_hand(args: argparse.Namespace, rules: Rules) -> list[Card]:
    hand: list[Card] = args.hand[0]
    if len(args.hand) > 1 or len(hand) < 2 or total(hand)[0] > 21:
        raise InputError("--hand takes one hand of two or more cards that has not busted")
    if rules.decks:
        check_in_shoe([*hand, args.up], rules.decks)
    return hand
