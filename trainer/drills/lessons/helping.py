"""Adds help to the steps of a script."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from trainer.base.words import counted
from trainer.drills.picture import Tray
from trainer.drills.script import Ask, Drill, Practice, Say, Script, Step

Edit = Callable[[Practice[Any], Ask], Ask]


def edited(script: Script, edit: Callable[[Step], Step]) -> Script:
    reply = None
    while True:
        try:
            step = script.send(reply)
        except StopIteration:
            return
        reply = yield edit(step)


def with_questions_edited(drill: Drill[Any], edit: Edit) -> Drill[Any]:
    def script(practice: Practice[Any]) -> Script:
        def helped(step: Step) -> Step:
            if isinstance(step, Say):  # the hint takes the place of the drill's own remarks
                return Say()
            return edit(practice, step) if isinstance(step, Ask) else step

        return edited(drill.script(practice), helped)

    return replace(drill, script=script)


def with_hint(drill: Drill[Any], hint: str) -> Drill[Any]:
    return with_questions_edited(drill, lambda _, ask: replace(ask, hint=hint))


def tray_hint(practice: Practice[Any], ask: Ask) -> Ask:
    decks = practice.strategy.rules.decks
    return _with_scale(ask, f"Read the decks in the tray from the scale, and take them from {decks}.")


def division_hint(practice: Practice[Any], ask: Ask) -> Ask:
    strategy, tray = practice.strategy, ask.picture.subject
    assert isinstance(tray, Tray)
    left = strategy.convention.decks_left(strategy.rules.cards - tray.discards)
    divide_by = float(left / (strategy.system.divisor or 1))
    hint = f"The shoe still holds about {counted(left, 'deck')}, so divide the running count by {divide_by:.3g}."
    return _with_scale(ask, hint)


def _with_scale(ask: Ask, hint: str) -> Ask:
    tray = ask.picture.subject
    assert isinstance(tray, Tray)
    return replace(ask, picture=replace(ask.picture, subject=replace(tray, marked=True)), hint=hint)
