"""Applies the options that every command takes."""

import argparse
from dataclasses import replace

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
