"""The analysis from cold, in yardsticks. Each piece runs in a new process, so that nothing is cached."""

import resource
import subprocess
import sys
from collections.abc import Callable
from statistics import median

from yardstick import cpu_seconds, yardstick

from trainer.analysis.basic import derive_basics
from trainer.analysis.indices import derive_crossings
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.game.cards import Card
from trainer.game.hand import Situation
from trainer.game.rules import Rules
from trainer.library.catalog import systems
from trainer.library.setup import Setup

TURNS = 5
RULES, SPANISH = Rules(), Setup.default().with_game("spanish-21").rules
# Splitting 2,2 against an ace leads to very many hands, for the player and for the dealer.
TWOS = Situation.dealt(RULES, (Card("2"), Card("2")), Card("A"))
PIECES: dict[str, Callable[[], object]] = {
    "a six-deck house edge with resplits": lambda: derive_basics(RULES),
    "a full set of indices": lambda: derive_crossings(RULES, systems()["hi-lo"]),
    "Spanish 21's chart and indices": lambda: (derive_basics(SPANISH), derive_crossings(SPANISH, systems()["hi-lo"])),
    "the values of 2,2 against an ace": lambda: play_values(RULES, TWOS, Unseen.full(RULES).less(2, 2).less(1)),
}


def main() -> None:
    unit = yardstick()
    for name in PIECES:
        turns = [float(subprocess.check_output([sys.executable, __file__, name])) / unit for _ in range(TURNS)]
        print(f"{name}: {median(turns):.2f} yardsticks ({min(turns):.2f} to {max(turns):.2f})")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(cpu_seconds(PIECES[sys.argv[1]]))
    else:
        main()
