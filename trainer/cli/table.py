"""The commands that ask the table's engine and its verdict."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, plain
from trainer.base.words import sentences
from trainer.cli.choices import setup_from, situation_from
from trainer.cli.output import Output, facts, json_items, long_table, stream
from trainer.counting.count import Count, Reading
from trainer.counting.counter import Counter
from trainer.game import replay as replaying
from trainer.game.cards import ACE, check_in_shoe, names
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.game.round import Round
from trainer.game.shoe import Shoe
from trainer.library.charts import BASIC, strategy_for


def count(args: argparse.Namespace) -> Output:
    setup = setup_from(args)
    rules, system = setup.rules, setup.system
    decks = setup.convention.decks_left(rules.cards - len(args.cards), rules.deck)
    check_in_shoe(args.cards, rules.deck, rules.decks)
    running = system.initial_count(rules.decks) + system.count(args.cards)
    reading = Reading.of(running, decks, system, setup.convention)
    return facts({"running_count": plain(running), "decks_left": plain(decks), "true_count": reading.true})


def advise(args: argparse.Namespace) -> Output:
    setup = setup_from(args)
    rules, situation = setup.rules, situation_from(args, setup.rules)
    if args.cards_left > rules.cards:
        raise InputError(f"--cards-left is {args.cards_left}, but with decks={rules.decks} there are {rules.cards}")
    strategy, now = strategy_for(setup), Count(args.running_count, args.cards_left)
    advice = strategy.advise(situation, now)
    insurance = strategy.advise(Situation(situation.cards, args.up, INSURANCE), now)
    on_insurance = insurance.reason.removeprefix(f"{strategy.reading(now)}. ") if advice.indices else insurance.reason
    reasons = (advice.reason, on_insurance if args.up.value == ACE else "", strategy.rounding_mismatch())
    return facts(
        {
            "action": advice.action.value,
            "insurance": args.up.value == ACE and insurance.action is Action.INSURE,
            "true_count": strategy.reading(now).true,
            "reason": sentences(*reasons),
        }
    )


def replay(args: argparse.Namespace) -> Output:
    setup = setup_from(args)
    counter = Counter(setup.rules, setup.system)
    side_bets = {name.lower(): parse_number(amount) for name, amount in args.side}
    played = replaying.replay(
        setup.rules,
        hands=args.hand,
        dealer=args.dealer,
        draws=args.draws,
        plays=args.plays,
        bet=args.bet,
        insure=args.insure,
        side_bets=side_bets,
    )
    for event in played.events:
        counter.apply(event)
    return facts({"net": plain(sum(played.nets.values())), "running_count": plain(counter.running)})


def deal(args: argparse.Namespace) -> int:
    rounds = _dealt_rounds(args)
    if args.json:
        return stream(chain(['{"rounds": ['], json_items(rounds), ["]}"]))
    rows = (
        (str(number), "yes" if each["shuffled"] else "", str(each["running_count"]), " ".join(each["cards"]))
        for number, each in enumerate(rounds, 1)
    )
    return stream(long_table(chain([("round", "shuffled", "count", "cards")], rows)))


def _dealt_rounds(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    setup = setup_from(args)
    rules = setup.rules
    shoe = Shoe(rules, Random(args.seed))
    counter = Counter(rules, setup.system)
    strategy = strategy_for(replace(setup, chart=BASIC))
    bets = dict.fromkeys([*rules.user_seats, *rules.other_seats], rules.table_min)
    for _ in range(args.rounds):
        shuffle = shoe.prepare()
        for event in shuffle:
            counter.apply(event)
        running = plain(counter.running)
        played = Round(rules, shoe, bets)
        played.play_out(strategy.basic_play)
        for event in played.events + shoe.collect(played.cards):
            counter.apply(event)
        yield {"shuffled": bool(shuffle), "cards": names(played.cards), "running_count": running}
