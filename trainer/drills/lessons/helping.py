"""Adds help to the steps of a script."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from trainer.base.words import sentences
from trainer.drills.script import Ask, Drill, Script, Step


def edited(script: Script, edit: Callable[[Step], Step]) -> Script:
    reply = None
    while True:
        try:
            step = script.send(reply)
        except StopIteration:
            return
        reply = yield edit(step)


def hinted(script: Script, hint: str) -> Script:
    def helped(step: Step) -> Step:
        return replace(step, hint=sentences(step.hint, hint)) if isinstance(step, Ask) else step

    return edited(script, helped)


def with_hint(drill: Drill[Any], hint: str) -> Drill[Any]:
    return replace(drill, script=lambda practice: hinted(drill.script(practice), hint))
