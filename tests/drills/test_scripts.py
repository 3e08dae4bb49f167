"""The drills' scripts, without a window."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from random import Random
from statistics import fmean
from types import SimpleNamespace

import pytest

from tests.support import FakeClock, strategy_of
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import INSURANCE_SPOT, Index, Spot
from trainer.counting.chart_data import spot_key
from trainer.counting.ramp import Ramp
from trainer.drills import index_recall, tags
from trainer.drills.picture import Flash
from trainer.drills.registry import CASINO_DRILLS, DRILLS
from trainer.drills.script import Ask, Graded, Practice, Reply, Show
from trainer.game.cards import STANDARD_DECK
from trainer.game.hand import Action
from trainer.library import catalog
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.practice.run import Run

NAMES = [name for name in DRILLS if name not in ("back-counting", "check-out", "strict-check-out", *CASINO_DRILLS)]


def practice_of(name, strategy=None, weak=(), focus=(), history=(), **options):
    strategy = strategy or strategy_of()
    betting = Betting(Ramp.usual(strategy.system, strategy.rules.decks), BetOptions(ace_side_count=True))
    options = replace(DRILLS[name].options, **options)
    return Practice(strategy, Random(3), options, betting, lambda *_: list(history), lambda: list(weak), focus)


def answers(name, practice, how_many, values=()):
    """Gives `values` in turn, and then lets the time run out."""
    script, graded, reply = DRILLS[name].script(practice), [], None
    while len(graded) < how_many:
        step, reply = script.send(reply), None
        if isinstance(step, Graded):
            graded.append(step)
        elif isinstance(step, Ask):
            value = values[len(graded)] if values else None
            if value is not None and step.keys and name != "countdown":
                assert str(value) in [key.value for key in step.keys]
            reply = Reply(value, 500)
    return graded


@pytest.mark.parametrize("system", ["hi-lo", "halves", "red-7", "hi-opt-2"])
@pytest.mark.parametrize("name", NAMES)
def test_the_expected_answer_is_on_offer_and_accepted(name, system):
    game = DRILLS[name].game
    strategy = strategy_for(Setup.default().with_game(game)) if game else strategy_of(system=system)
    missed = answers(name, practice_of(name, strategy), 8)
    assert not any(each.verdict.correct for each in missed)
    again = answers(name, practice_of(name, strategy), 8, [each.verdict.expected for each in missed])
    assert all(each.verdict.correct for each in again)


@pytest.mark.parametrize("system", catalog.systems().values(), ids=lambda system: system.name)
def test_every_tag_has_a_key_of_its_own(system):
    for sizes in ((1,), (1, 2)):
        keys = tags.keys_for(system, sizes)
        assert {system.tag(card) for card in STANDARD_DECK.cards} <= {Fraction(key.value) for key in keys}
        assert len({key.key for key in keys}) == len(keys) <= 9


def learn(history, questions, rng, half_right_ms, **options):
    """A simulated learner, who is right more often the slower the cards come."""
    clock, practice = FakeClock(), practice_of("running-count", history=history, cards=2, length=questions, **options)
    run, cards, pace = (
        Run(DRILLS["running-count"], practice, SimpleNamespace(add=lambda answer, _: history.append(answer)), clock),
        [],
        0,
    )
    while step := run.step:
        clock.now += 1 + getattr(step, "ms", 0) / 1000
        if isinstance(step, Show) and isinstance(step.picture.subject, Flash):
            cards, pace = [*cards[-1:], *step.picture.subject.cards], step.ms
        if isinstance(step, Ask):
            slip = rng.random() > 1 / (1 + math.exp(-5 * math.log(pace / half_right_ms)))
            run.entry.text = str(practice.strategy.system.count(cards) + slip)
        run.tick() if isinstance(step, Show) else run.press("space")


@pytest.mark.parametrize("half_right_ms", [200, 500, 1200])
def test_the_pace_holds_a_simulated_learner_near_85_percent_across_runs(half_right_ms):
    history, rng = [], Random(1)
    for _ in range(40):
        learn(history, 10, rng, half_right_ms)
    assert fmean(each.correct for each in history[100:]) == pytest.approx(0.85, abs=0.02)


def test_a_fixed_pace_stays_and_leaves_the_staircase_where_it_was():
    history, rng = [], Random(1)
    learn(history, 2, rng, 10)
    learn(history, 2, rng, 10, adapt=False)
    learn(history, 1, rng, 10)
    learn(history, 1, rng, 10, pace_ms=400)
    assert [each.asked.pace_ms for each in history] == [900, 873, 900, 900, 847, 400]


def test_starts_and_a_stressed_rank():
    def paths(start):
        for each in answers("running-count", practice_of("running-count", start=start), 20):
            tagged = (strategy_of().system.tag(card) for card in each.question.cards)
            yield list(accumulate(tagged, initial=each.question.start))

    assert all(max(path) < 0 for path in paths("negative"))
    assert all(min(path) < 0 < max(path) for path in paths("crossing"))
    (stressed,) = answers("running-count", practice_of("running-count", stress="7", cards=300), 1)
    assert sum(card.rank == "7" for card in stressed.question.cards) > 60


@pytest.mark.parametrize("name", ["basic", "deviations", "index-recall"])
def test_weak_cells_and_a_focus_come_more_often(name):
    weak = [Spot("hard", 12, up) for up in (2, 3, 4, 5)]

    def share(spots, **given):
        asked = answers(name, practice_of(name, **given), 60)
        return fmean(each.spot in map(spot_key, spots) for each in asked)

    assert share(weak) < 0.3 < 0.4 < share(weak, weak=weak) < 0.75
    assert share(weak[:1], focus=(weak[0],)) > 0.5


@pytest.mark.parametrize("name", ["basic", "deviations", "index-recall"])
@pytest.mark.parametrize(
    "spot",
    [Spot("hard", 4, 5), Spot("soft", 12, 6), Spot("hard", 21, 1), Spot("hard", 9, 2, "9 cards"), INSURANCE_SPOT],
    ids=str,
)
def test_odd_cells_break_nothing(name, spot):
    for given in ({"weak": [spot]}, {"focus": (spot,)}):
        assert all(each.verdict.reason for each in answers(name, practice_of(name, **given), 6))


def test_index_recall_says_so_when_the_chart_has_no_indices():
    strategy = strategy_of()
    steps = list(index_recall.script(practice_of("index-recall", replace(strategy, chart=strategy.basic))))
    assert [step.picture.subject.title for step in steps] == ["No indices to recall"]


@pytest.mark.parametrize(("when", "same", "other"), [(">=", 3, 2), ("<", 3, 2), (">", 2, 3), ("<=", 2, 3)])
def test_a_whole_index_that_plays_the_same_is_right(when, same, other):
    strategy, index = replace(strategy_of(), full=None), Index(Action.INSURE, Fraction(5, 2), when)
    verdicts = [index_recall.judge(strategy, None, index, Fraction(given)) for given in (2.5, same, other)]
    assert [each.correct for each in verdicts] == [True, True, False]
