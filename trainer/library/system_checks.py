"""What a user's own count system must be like before it is saved."""

from trainer.base.errors import InputError
from trainer.counting.system import System
from trainer.game.cards import RANKS

LARGEST = 100  # of a tag, a divisor or an ace adjustment


def checked(system: System) -> System:
    if not len(system.black) == len(system.red) == len(RANKS):
        raise InputError("a system needs a tag for every rank")
    if len(set(system.mean_tags)) == 1:
        raise InputError("this system counts nothing: give some ranks a different tag from others")
    if any(abs(number) > LARGEST for number in (*system.black, *system.red, system.ace_adjustment)):
        raise InputError(f"tags and the ace adjustment must be from −{LARGEST} to {LARGEST}")
    if system.divisor is not None and not 0 < system.divisor <= LARGEST:
        raise InputError(f"the divisor must be above 0 and at most {LARGEST} decks")
    return system
