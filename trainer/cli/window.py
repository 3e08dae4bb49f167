"""The commands that open the window. Their input is checked before anything is written."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from trainer.base.errors import InputError
from trainer.base.folders import data_folder
from trainer.base.options import options_of, with_values
from trainer.cli.choices import setup_from
from trainer.cli.display import require_display
from trainer.history import last_visit
from trainer.history.buffered import BufferedStore
from trainer.profile.people import Profiles


def run(args: argparse.Namespace) -> int:
    setup_from(args).rules.require_dealable()
    drill = None
    if args.name is not None:
        from trainer.drills.registry import CONTESTS, DRILLS

        known = DRILLS | CONTESTS
        drill = known.get(args.name)
        if drill is None:
            raise InputError(f"unknown drill {args.name!r}: allowed are {', '.join(known)}")
        given = {"cards": args.cards, "pace_ms": args.pace_ms}
        values = {key: value for key, value in given.items() if value is not None}
        if values and drill.name in CONTESTS:
            raise InputError(f"{drill.name} takes neither --cards nor --pace-ms, so that its scores compare")
        with_values(DRILLS["running-count"].options, values)
        values = {key: value for key, value in values.items() if key in options_of(type(drill.options))}
        if "pace_ms" in values and hasattr(drill.options, "adapt"):
            values["adapt"] = False
        with_values(drill.options, values)
        drill = replace(drill, overrides=values)
    folder = data_folder(args.data_dir)
    if any(map(os.path.isfile, (folder, *folder.parents))):
        raise InputError(f"The data folder {folder} is a file, or inside one")
    profiles = Profiles(folder)
    is_command = args.name is not None
    # Only the plain window goes back to the last profile: a command reads the first unless it is told otherwise.
    folder = profiles.folder_of(args.profile) if is_command or args.profile is not None else profiles.last_used()
    require_display()

    from trainer.ui.app import open_window
    from trainer.ui.context import Context

    with _visiting(folder) as store:
        if store.trouble:
            print(f"countroom: {store.trouble}", file=sys.stderr)
        context = Context.of(store, args.seed, profiles)
        saved = context.settings.setup
        setup = setup_from(args, saved)
        if args.chart is None and setup.system.name == saved.system.name:
            setup = replace(setup, chart=saved.chart)
        elif args.chart is None:
            setup = context.systems.with_last_chart(setup)
        if news := context.settings.override_setup(setup):
            store.news.append(news)
        status = open_window(context, drill)
    while wanted := profiles.wanted:
        profiles.wanted = None
        with _visiting(wanted.folder) as store:
            status = open_window(Context.of(store, args.seed, profiles), None)
    return status


@contextmanager
def _visiting(folder: Path) -> Iterator[BufferedStore]:
    with BufferedStore(folder) as store:
        yield store
    try:
        if not store.trouble:
            last_visit.keep(folder)
    except InputError as error:
        print(f"countroom: {error}", file=sys.stderr)
