from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from random import Random

import pytest

from benchmarks.coach import KINDS, Learner
from tests.history.answers import answer
from trainer.coach.diagnosis import count_findings, link_findings, tray_findings
from trainer.game.cards import parse_card
from trainer.library.catalog import systems

HI_LO = systems()["hi-lo"]


def kinds(answers):
    return sorted(finding.kind for finding in count_findings(answers, HI_LO))


@pytest.mark.parametrize("kind", KINDS)
def test_a_planted_habit_is_named_and_alone(kind):
    rng, named = Random(4), 0
    for _ in range(20):
        learner = Learner.drawn(rng, HI_LO, [kind], (5, 50))
        named += list(map(learner.is_named_by, count_findings(learner.answers(rng), HI_LO))) == [True]
    assert named >= 19


def test_random_slips_are_seldom_taken_for_a_habit():
    rng = Random(5)
    assert sum(bool(kinds(Learner.drawn(rng, HI_LO, [], (5, 50)).answers(rng))) for _ in range(60)) <= 3


@pytest.mark.parametrize(("system", "rank", "tag"), [("halves", "5", Fraction(1, 2)), ("red-7", "7", Fraction(1))])
def test_fractions_and_colours(system, rank, tag):
    learner = Learner(systems()[system], ["wrong-tag"], (20, 40), rank=rank, counted_as=tag)
    (finding,) = count_findings(learner.answers(Random(1)), learner.system)
    assert learner.is_named_by(finding)
    assert finding.overrides == {"stress": rank}


def test_two_habits_are_both_found():
    assert kinds(Learner(HI_LO, KINDS[:2]).answers(Random(1), 60)) == sorted(KINDS[:2])


def test_a_few_answers_are_not_enough():
    assert kinds(Learner(HI_LO, KINDS[:1]).answers(Random(1), 8)) == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_finding_comes_and_goes_with_its_habit(kind):
    rng, clean, faulty = Random(2), Learner(HI_LO), Learner(HI_LO, [kind])
    assert kinds(faulty.answers(rng) + clean.answers(rng, first=40)) == []
    assert kinds(clean.answers(rng, 80) + faulty.answers(rng, first=80)) == [kind]


def crosses(_, one):
    counts = list(accumulate(map(HI_LO.tag, map(parse_card, one.question["cards"])), initial=one.question["start"]))
    return min(counts) < 0 < max(counts)


@pytest.mark.parametrize(
    ("kind", "prone"),
    [
        ("slips-crossing-zero", crosses),
        ("slips-at-speed", lambda _, one: one.question["pace_ms"] == 400),
        ("slips-late-in-session", lambda at, _: at >= 30),
    ],
)
def test_slips_that_come_under_one_condition(kind, prone):
    rng, answers = Random(1), []
    for at, one in enumerate(Learner(HI_LO, slips=[0]).answers(rng, 60)):
        one = replace(one, question={**one.question, "pace_ms": rng.choice([400, 600, 900])})
        slip = rng.choice([-2, -1, 1, 2]) if rng.random() < (0.8 if prone(at, one) else 0.1) else 0
        answers.append(replace(one, given=one.expected + slip, correct=not slip))
    assert kinds(answers) == [kind]


def test_tray_bias_needs_a_lasting_lean_one_way():
    def found(errors):
        return tray_findings([answer(expected=3, given=3 + error, correct=not error) for error in errors])

    assert found([0.5, 0, 1, 0.5] * 5)[0].details == {"decks": 0.5}
    assert found([0.5, -0.5, 1, -1] * 5) == []
    assert found([1] * 30 + [0] * 10) == []


def test_the_link_that_breaks_most():
    def found(links):
        return link_findings([answer(given=link) for link in links], 100)

    assert [each.drill for each in found(["tray"] * 9 + ["count", "index"])] == ["tray"]
    assert found(["tray", "count", "tray", "index", "division"] * 2) == []
