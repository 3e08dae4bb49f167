"""The count systems that an answer was graded by, as they were logged. An imported answer may only name one."""

from collections.abc import Mapping
from contextlib import suppress

from trainer.base.errors import InputError
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.logged import deck_of
from trainer.drills.skills import Skill
from trainer.game.cards import RANKS
from trainer.library.catalog import find_system


def system_of(answer: Answer) -> System | None:
    """The one whose count was asked for, over the deck of the answer's own game."""
    if answer.skill == Skill.SECOND_COUNT:
        system = _read(answer.setup.get("second"))
    else:
        system = _read(answer.setup.get("system")) or find_system(answer.system)
    return system and system.for_deck(deck_of(answer))


def _read(logged: object) -> System | None:
    if isinstance(logged, Mapping):
        with suppress(InputError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            system = System.from_data(logged)
            if len(system.black) == len(system.red) == len(RANKS):
                return system
    return None
