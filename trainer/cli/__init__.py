"""The command line. `main` is the only Python name that Countroom promises to keep."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from trainer.base.errors import InputError
from trainer.cli.arguments import parse
from trainer.cli.output import Output

__all__ = ["main"]


INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports these signals


def main(argv: Sequence[str] | None = None) -> int:
    try:
        status = _run(argv)
        if sys.stdout:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python would complain as it flushes on its way out.
        with suppress(OSError, ValueError), Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        return PIPE_CLOSED
    return status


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
        print(f"countroom: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except SystemExit as stop:  # --help and --version
        return int(stop.code or 0)
    if isinstance(result, int):
        return result
    text = json.dumps(result.data) if args.json else result.text
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))
    return 0
