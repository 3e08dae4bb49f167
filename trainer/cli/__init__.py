"""The command line. `main` is the only Python name that Countroom promises to keep."""

import json
import sys
from collections.abc import Sequence
from importlib import import_module

from trainer.base.errors import InputError
from trainer.cli.arguments import parse
from trainer.cli.output import Output
from trainer.cli.streams import OutputError, guarded_streams

__all__ = ["main"]


INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports these signals


def main(argv: Sequence[str] | None = None) -> int:
    with guarded_streams():
        try:
            status = _run(argv)
            if sys.stdout:
                sys.stdout.flush()
        except KeyboardInterrupt:
            return INTERRUPTED
        except OutputError as error:
            return PIPE_CLOSED if error.pipe_closed else _refuse(f"the output could not be written: {error}")
    return status


def _refuse(why: str) -> int:
    print(f"countroom: {' '.join(why.splitlines())}", file=sys.stderr)
    return 2


def _run(argv: Sequence[str] | None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if list(argv) == ["--compile-simulator"]:  # how the window starts its child; see library/compiler.py
        from trainer.library.compiler import run_as_child

        return run_as_child()
    try:
        args = parse(argv)
        # Imported on demand: only the window needs Qt, and only the analysis needs numpy.
        module, _, function = args.handler.partition(":")
        result: Output | int = getattr(import_module(f"trainer.cli.{module}"), function)(args)
    except InputError as error:
        return _refuse(str(error))
    except SystemExit as stop:  # --help and --version
        return int(stop.code or 0)
    if isinstance(result, int):
        return result
    print(json.dumps(result.data) if args.json else result.text)
    return 0
