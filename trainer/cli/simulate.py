"""The `simulate` command."""

import argparse
import math
import re
import secrets
import sys
import time
from dataclasses import replace
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import plain
from trainer.cli.arguments import MOST_ROUNDS
from trainer.cli.choices import names_a_file, read_file, setup_from, with_side_bet
from trainer.cli.output import Output, facts, table
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import COUNT_TITLES, Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.counting.sides import SidePlan, Trigger
from trainer.counting.system import System
from trainer.game.side_bets import USUAL_LIMIT
from trainer.library import catalog
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.timing import Timing
from trainer.pricing.hour import seconds_a_hand
from trainer.pricing.price import Priced, sharpening
from trainer.pricing.runs import Deal, to_simulate
from trainer.simulation.results import Figures, SideFigures

_LISTED = 0.001  # rarer counts are left out of the readable table


def run(args: argparse.Namespace) -> Output:
    if (args.rounds is None) == (args.error is None):
        raise InputError("give either --rounds or --error, to say how long to deal")
    if args.error is not None and args.error <= 0:
        raise InputError("--error must be more than 0")
    setup = _with_side_plan(args, setup_from(args))
    setup.rules.require_dealable()
    betting = _betting(args)
    ramp = betting.ramp
    if args.ace_side_count and not setup.system.ace_adjustment:
        print(f"countroom: {setup.system.title} makes no adjustment for aces", file=sys.stderr)
    dealt = Table(setup, betting, _timing(args)).without_limits()
    seed = secrets.randbits(32) if args.seed is None else args.seed

    from trainer.simulation.runner import compile_kernel

    _tell("Getting the simulator ready")
    game = to_simulate(dealt)
    compile_kernel(game)
    began = time.perf_counter()
    # It reports its time, and a kept run could be longer than the error asks for, so it always deals.
    for priced in sharpening(dealt, Deal(args.rounds or MOST_ROUNDS, seed, threads=args.threads, cached=False)):
        results = priced.results
        rounds = args.rounds or _rounds_needed(priced.figures, float(args.error) / 100)
        _tell(f"{results.rounds:,} of {'' if args.rounds else 'about '}{rounds:,} rounds")
        if results.rounds >= rounds:
            break
    _tell("")
    figures = priced.figures
    headline: dict[str, object] = {
        "rounds": figures.rounds,
        "seconds": time.perf_counter() - began,
        "win_per_100": 100 * figures.mean,
        "sd_per_100": 10 * figures.deviation,
        "standard_error_per_100": 100 * figures.standard_error,
        "score": figures.score,
        "n0": figures.n0,
        "average_bet": figures.average_played_bet,
        "played_share": figures.played_share,
        **_hourly(priced),
        "seed": seed,
    }
    by_count = {
        str(count): {"share": each.rounds / figures.rounds, "advantage_percent": results.advantage(count)}
        for count, each in results.by_count.items()
    }
    rows = [
        (count, f"{each['share']:.2%}", f"{each['advantage_percent']:+.2f}%")
        for count, each in by_count.items()
        if each["share"] >= _LISTED
    ]
    rounded = {key: round(value, 3) if isinstance(value, float) else value for key, value in headline.items()}
    note = "In units, whatever the table's limits."
    if dealt.deals_to_nobody:
        note += " There are no hourly figures, because nobody is dealt to while a lone player sits out."
    if abs(figures.mean) < 2 * figures.standard_error:
        note += " The win is within two standard errors of zero, so SCORE and N0 mean little yet."
    shown = rounded | {"ramp": str(ramp)}
    if args.side:
        trigger = next((wager.trigger for wager in game.strategy.sides.wagers), Trigger())
        side = priced.sides.get(args.side, SideFigures(0.0, 0.0, 0.0))
        alone = {
            "share_bet": side.share_bet,
            "win_per_100": 100 * side.mean,
            "standard_error_per_100": 100 * side.standard_error,
        }
        headline["side"] = trigger._asdict() | alone
        shown |= {"side_bet": str(trigger)} | {f"side_{key}": round(value, 4) for key, value in alone.items()}
        note += " The figures cover both bets, but for those of the side bet alone and the advantage by count."
    text = f"{facts(shown).text}\n{note}\n\n{table([('count', 'share', 'advantage'), *rows])}"
    units = {str(plain(count)): plain(bet) for count, bet in ramp.steps}
    hands = {str(plain(count)): betting.hands(setup.rules, count) for count, _ in ramp.steps}
    return Output(headline | {"ramp": units, "hands": hands, "by_true_count": by_count}, text)


def _with_side_plan(args: argparse.Namespace, setup: Setup) -> Setup:
    rules = with_side_bet(args, setup.rules)
    if args.side is None:
        if args.side_system is not None:
            raise InputError("--side-system needs --side, to say which bet goes by it")
        return setup
    second = None if args.side_system is None else _side_system(args.side_system)
    plan = SidePlan(((args.side, Fraction(1)),), second, frozenset([args.side] if second else []), however_little=True)
    return replace(setup, rules=rules.offering(args.side, limit=USUAL_LIMIT), sides=plan)


def _side_system(name: str) -> System:
    if system := catalog.find_system(name):
        return system
    if not names_a_file(name):
        known = ", ".join([*catalog.second_systems(), *catalog.systems()])
        raise InputError(f"unknown --side-system {name!r}: allowed are {known}")
    from trainer.formats import files

    return read_file(name, files.read_system)


def _hourly(priced: Priced) -> dict[str, float | None]:
    keys = "rounds_per_hour", "moves_per_hour", "win_per_hour", "sd_per_hour"
    if priced.table.deals_to_nobody:
        return dict.fromkeys(keys)
    if not seconds_a_hand(priced.table, priced.results):
        raise InputError("--rounds-per-hour is too high: the shuffles alone would take more than an hour")
    return dict(zip(keys, (priced.hour.rounds, priced.hour.moves, priced.win.mean, priced.swing), strict=True))


def _timing(args: argparse.Namespace) -> Timing:
    flags = {
        "rounds_per_hour": args.rounds_per_hour,
        "shuffle": args.shuffle_seconds,
        "move_minutes": args.move_minutes,
    }
    return Timing(**{key: value for key, value in flags.items() if value is not None})


def _rounds_needed(figures: Figures, error: float) -> int:
    if figures.within(error):
        return figures.rounds
    if figures.standard_error > error * math.sqrt(MOST_ROUNDS / figures.rounds):
        raise InputError(f"an --error so small would take more than {MOST_ROUNDS:,} rounds")
    return int(figures.rounds * max(1, figures.standard_error / error) ** 2) + 1


def _betting(args: argparse.Namespace) -> Betting:
    """A file may hold the rest of the plan too. The flags go before it."""
    ramp, tactics = Ramp(), Tactics()
    if args.ramp is not None:
        if re.fullmatch(r"[^A-Za-z:]*:[^A-WYZa-wyz]*", args.ramp) or not names_a_file(args.ramp):
            ramp = Ramp.parse(args.ramp)
        else:
            from trainer.formats import files  # its readers are slow to import

            reading = read_file(args.ramp, files.read_ramp)
            ramp, tactics = reading.ramp, reading.tactics or tactics
            for caution in reading.cautions:
                print(f"countroom: {args.ramp}: {caution}", file=sys.stderr)
    counts = {key: count for key in COUNT_TITLES if (count := getattr(args, key)) is not None}
    if args.enter_at is not None:
        counts["exit_below"] = args.exit_below
    tactics = replace(tactics, cover=parse_cover(args.cover) or tactics.cover, **counts)
    return Betting(ramp, BetOptions(Fraction(1), args.ace_side_count), tactics)


def _tell(progress: str) -> None:
    if sys.stderr.isatty():
        print(progress.ljust(48), end="\r", file=sys.stderr)
