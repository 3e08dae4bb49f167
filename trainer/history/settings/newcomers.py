"""Joining a newcomer's settings with those of someone who has counted before."""

from collections.abc import Mapping
from typing import Any

from trainer.history.settings import keys, made
from trainer.history.settings.forms import SavedSetup, first_setup
from trainer.history.settings.names import called
from trainer.history.settings.reading import as_mapping
from trainer.library.ticks import Ticks


def without_newcomers_start(own: Mapping[str, Any], offered: Mapping[str, Any]) -> dict[str, Any]:
    """Opening the first lesson makes the user a newcomer with no indices, which they never asked for.

    That gives way to a history which shows that they have counted before.
    """
    learned, ticks, setup = made.LEARNED.key, made.TICKS.key, made.SETUP.key
    if own.get(learned) != made.NEW or offered.get(learned) == made.NEW or not keys.users_work(offered):
        return dict(own)
    saved, first = SavedSetup.from_data(own.get(setup)), first_setup()
    if setup in own and (saved.game, saved.system, saved.chart) != (first, first.system.name, first.chart):
        return dict(own)
    held_back = {pair: Ticks(pair, cleared=True).to_data() for pair in as_mapping(own.get(ticks))}
    chosen = {pair: data for pair, data in as_mapping(own.get(ticks)).items() if data != held_back[pair]}
    rest = {key: value for key, value in own.items() if key not in (learned, ticks, setup)}
    return rest | ({ticks: chosen} if chosen else {})


def leave_out_newcomers_start(own: Mapping[str, Any], offered: dict[str, Any]) -> list[str]:
    """Takes it out of `offered`, where it would clear the indices that are played here. Returns what to tell."""
    learned, ticks = made.LEARNED.key, made.TICKS.key
    has_lessons = any(keys.passed_in(value) for key, value in offered.items() if key.startswith(keys.TODAY))
    is_settled = made.SETUP.key in own or (bool(keys.users_work(own)) and not has_lessons)
    if offered.get(learned) != made.NEW or own.get(learned) == made.NEW or not is_settled:
        return []
    del offered[learned]
    theirs = as_mapping(offered.get(ticks))
    cleared = {
        pair: data for pair, data in theirs.items() if data["cleared"] and pair not in as_mapping(own.get(ticks))
    }
    if cleared:
        offered[ticks] = {pair: data for pair, data in theirs.items() if pair not in cleared}
    return [called(ticks, pair) for pair, data in cleared.items() if data["added"]]
