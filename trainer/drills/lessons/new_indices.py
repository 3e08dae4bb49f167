"""A few indices, each asked on both of its sides, whether or not they are on the user's list yet."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from trainer.counting.chart import Index, IndexKey
from trainer.counting.strategy import Strategy
from trainer.drills.asking import ask_play, token_facts
from trainer.drills.deviations import HandAtCount, count_facts, index_question
from trainer.drills.script import Next, Play, Practice, Say, Script

_COUNTS_TRIED = 12


def script(indices: Mapping[IndexKey, Index], practice: Practice[Any]) -> Script:
    chart = practice.strategy.chart
    strategy = replace(practice.strategy, chart=chart.with_only({**chart.keyed_indices(), **indices}))
    sides = [(key, is_met) for key in indices for is_met in (True, False)]
    asked = True
    while asked:
        asked = False
        for key, is_met in practice.rng.sample(sides, len(sides)):
            question = _question(strategy, practice, key, indices[key], is_met)
            if question is None:
                continue
            asked = True
            situation, count = question[0], replace(question[1], true_given=True)
            facts = count_facts(strategy, count, "true") + token_facts(strategy.rules, situation)
            yield Say()
            yield from ask_play(strategy, Play(situation, count), facts, 0)
            yield Next()


def _question(
    strategy: Strategy, practice: Practice[Any], key: IndexKey, index: Index, is_met: bool
) -> HandAtCount | None:
    for _ in range(_COUNTS_TRIED):
        question = index_question(strategy, practice.rng, key.spot, index)
        if question is None or index.met(strategy.reading(question[1])) == is_met:
            return question
    return None
