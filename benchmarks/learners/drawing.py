"""Draws learners at random."""

from collections.abc import Sequence
from random import Random

from learners.faults import Fault, Kind
from learners.learner import Learner
from trainer.library.table import Table

_HOW_MANY = 11, 32, 27, 18, 12  # in a hundred learners have no fault, one fault and so on


def draw(seed: int, table: Table, catalogues: Sequence[Sequence[Kind]]) -> Learner:
    """Each fault is as likely to come from one catalogue as from another, and no kind comes twice."""
    rng = Random(f"draw {seed} {table.name}")
    wanted = rng.choices(range(len(_HOW_MANY)), _HOW_MANY)[0]
    piles = [rng.sample(kinds, len(kinds)) for kinds in catalogues]
    faults: list[Fault] = []
    while len(faults) < wanted and any(piles):
        pile = rng.choice([pile for pile in piles if pile])
        fault = None
        while pile and not fault:
            fault = pile.pop()(rng, table)
        faults += [fault] if fault else []
    return Learner(seed, table, faults)
