"""One piece of the analysis from cold, for `analysis.py` to run in the release and in the checkout.

Its arguments are the name of the piece, and Hi-Lo as JSON.
"""

import json
import resource
import sys
import time

from trainer.analysis.basic import derive_basics
from trainer.analysis.indices import derive_crossings
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.counting.system import System
from trainer.game.cards import Card
from trainer.game.hand import Situation
from trainer.game.rules import Rules

HI_LO = System.from_data(json.loads(sys.argv[2]))  # the two keep their catalogues in different packages


def edge(rules: Rules) -> dict[str, float]:
    return {"edge": derive_basics(rules).house_edge}


def indices(rules: Rules) -> dict[str, float]:
    return {f"{each.spot} {each.action}": each.count for each in derive_crossings(rules, HI_LO)}


def hand(rules: Rules) -> dict[str, float]:
    """Splitting 2,2 against an ace leads to very many hands, for the player and for the dealer."""
    situation = Situation.dealt(rules, (Card("2"), Card("2")), Card("A"))
    values = play_values(rules, situation, Unseen.full(rules).less(2, 2).less(1)).values
    return {str(action): value for action, value in values.items()}


def main(name: str) -> None:
    work = {"edge": edge, "indices": indices, "hand": hand}[name]
    started = time.process_time()
    results = work(Rules())
    seconds, megabytes = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps({"seconds": seconds, "megabytes": megabytes, "results": results}))


if __name__ == "__main__":
    main(sys.argv[1])
