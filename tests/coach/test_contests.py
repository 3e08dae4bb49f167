"""The sprints and the daily shoe, played by simulated players."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction
from random import Random

import pytest

from tests.user import User
from trainer.base.numbers import parse_number
from trainer.drills.picture import Flash
from trainer.drills.registry import CONTESTS, TITLES
from trainer.drills.script import Ask, Show
from trainer.drills.sprints import minute
from trainer.drills.sprints.daily import DAILY_SHOE, shoe_of
from trainer.game.cards import STANDARD_DECK, names
from trainer.history import scores, transfer
from trainer.history.store import Store
from trainer.readiness.answers.measuring import sample_of

DAY = date(2026, 3, 1)


@pytest.fixture
def user(tmp_path):
    with Store(tmp_path / "data") as store:
        user = User(store)
        user.runs.today = lambda: DAY
        yield user


def play(user, contest, answer, seconds=1.0, stop_after=None):
    """`answer` gets the run and the cards shown since the last question. Returns the run."""
    run, clock, cards = user.runs.start(contest), user.runs.clock, []
    while (step := run.step) and len(run.score.answers) != stop_after:
        if isinstance(step.picture.subject, Flash) and not getattr(step, "about_verdict", False):
            cards += step.picture.subject.cards
        if isinstance(step, Show):
            clock.now += run.time_left() + 0.001
            run.tick()
        elif isinstance(step, Ask):
            value, cards = answer(run, cards), []
            clock.now += seconds
            if step.keys:
                run.press(next(key.key for key in step.keys if key.value == str(value)))
            else:
                for key in [*f"{float(value):g}", "enter"]:
                    run.press(key)
        else:
            clock.now += 1
            run.press("space")
    return run


def fact(run, name):
    return parse_number(dict(run.picture.facts)[name])


def tagger(run, cards):
    return run.practice.strategy.system.count(cards)


def shoe_counter(start=0):
    seen = []

    def answer(run, cards):
        seen.extend(cards)
        return start + tagger(run, seen)

    return answer


def lines(run):
    return " ".join(run.drill.summary(run.practice, run.score.answers))


def saved(user, contest=minute.TAGS, system="hi-lo"):
    return scores.sprint_scores(user.store, contest.name, system)


@pytest.mark.parametrize(
    ("sprint", "answer"),
    [
        (minute.TAGS, tagger),
        (minute.RUNNING_COUNT, lambda run, cards: fact(run, "Count so far") + tagger(run, cards)),
        (minute.TRUE_COUNT, lambda run, _: fact(run, "Running count") // fact(run, "Decks left")),
    ],
)
def test_a_faultless_minute_scores_its_answers_whatever_the_settings(user, sprint, answer):
    user.settings.set_setup(user.settings.setup.with_values({"decks": 1, "deck_resolution": "full"}))
    run = play(user, replace(sprint, overrides={"minutes": 5, "length": 3}), answer, seconds=2.9)
    assert run.points == 20
    assert saved(user, sprint) == (20, 20)


def blind_players(sprint):
    rng = Random(5)
    if sprint is minute.RUNNING_COUNT:
        return [lambda run, _: fact(run, "Count so far")]
    if sprint is minute.TRUE_COUNT:
        return [lambda *_: 1, lambda *_: rng.randint(-5, 8)]
    return [lambda run, _: rng.choice(run.step.keys).value, lambda run, _: run.step.keys[1].value]


@pytest.mark.parametrize(
    ("sprint", "system"),
    [
        *((sprint, "hi-lo") for sprint in minute.SPRINTS),
        (minute.TAGS, "ace-five"),
        (minute.TAGS, "thorp-ten-count"),
        (minute.RUNNING_COUNT, "ace-five"),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_guessing_at_full_speed_scores_nothing(user, sprint, system):
    user.settings.set_setup(user.settings.setup.with_system(system))
    assert {play(user, sprint, player, seconds=0.2).points for player in blind_players(sprint)} == {0}


def test_bests_are_kept_for_each_system(user):
    assert not lines(play(user, minute.TAGS, tagger, seconds=2.9))
    assert "new best, up from 20" in lines(play(user, minute.TAGS, tagger, seconds=1.7))
    assert lines(play(user, minute.TAGS, tagger, seconds=5.9)) == "Your best is 35."
    user.settings.set_setup(user.settings.setup.with_system("ko"))
    play(user, minute.TAGS, tagger, seconds=11)
    assert (saved(user), saved(user, system="ko")) == ((10, 35), (5, 5))


def test_a_wrong_answer_loses_two_points(user):
    def slips_once(run, cards):
        tag = tagger(run, cards)
        return tag if run.score.answers else (tag + 2) % 3 - 1

    run = play(user, minute.TAGS, slips_once, seconds=5)
    assert (len(run.score.answers), run.points) == (11, 8)


def test_a_run_that_was_paused_aided_or_ended_early_sets_no_score(user):
    play(user, minute.TAGS, tagger, stop_after=3).finish()
    play(user, replace(minute.TAGS, aided=True), tagger, seconds=9)
    run = play(user, minute.TAGS, tagger, stop_after=3)
    run.pause()
    run.resume()
    user.runs.clock.now += 60
    run.tick()
    assert run.completed
    assert "paused" in lines(run)
    assert saved(user) is None


def test_without_a_true_count_or_indices_a_sprint_says_why_it_sets_no_score(user):
    user.indices.clear()
    assert "You play 0" in user.runs.start(minute.DEVIATIONS).picture.subject.lines[0]
    user.settings.set_setup(user.settings.setup.with_system("ko"))
    assert "needs no true count" in user.runs.start(minute.TRUE_COUNT).picture.subject.lines[0]


def test_a_short_list_of_indices_is_asked_but_not_scored(user):
    user.settings.set_setup(replace(user.settings.setup, chart="best-3"))
    run = play(user, minute.DEVIATIONS, lambda run, _: run.step.keys[0].value, seconds=9)
    assert run.score.answers
    assert run.points is None


def test_the_shoe_of_a_date_never_changes():
    assert names(shoe_of(DAY)[:8]) == ["7s", "7s", "3s", "4s", "8h", "5h", "7s", "Kc"]
    assert Counter(shoe_of(DAY)) == Counter(STANDARD_DECK.cards * 6)
    assert shoe_of(DAY) != shoe_of(DAY + timedelta(1))


def test_only_the_first_try_of_a_day_scores_and_settings_do_not_change_the_cards(user):
    first = play(user, DAILY_SHOE, shoe_counter(), stop_after=2)
    first.finish()
    user.settings.set_setup(user.settings.setup.with_system("zen").with_values({"decks": 2}))
    second = play(user, DAILY_SHOE, shoe_counter())
    assert [each.asked.cards for each in second.score.answers[:2]] == [each.asked.cards for each in first.score.answers]
    assert second.points is None
    assert all(answer.aided and answer.correct for answer in second.score.answers)
    user.runs.today = lambda: DAY + timedelta(1)
    assert play(user, DAILY_SHOE, shoe_counter()).points == 10
    assert scores.daily_scores(user.store, DAILY_SHOE.name, DAY) == {DAY: None, DAY + timedelta(1): 10}


@pytest.mark.parametrize("suffix", ["countroom", "csv", "jsonl"])
def test_scores_survive_export_and_import(user, tmp_path, suffix):
    play(user, minute.TAGS, tagger, seconds=11)
    play(user, DAILY_SHOE, shoe_counter())
    path = tmp_path / f"history.{suffix}"
    transfer.export_history(user.store, path)
    with Store(tmp_path / "other") as other:
        transfer.import_file(other, path)
        assert scores.sprint_scores(other, minute.TAGS.name, "hi-lo") == (5, 5)
        assert scores.daily_scores(other, DAILY_SHOE.name, DAY) == {DAY: 10}


def test_sprints_stay_out_of_readiness_and_the_plan(user):
    for sprint in (minute.RUNNING_COUNT, minute.TRUE_COUNT):
        play(user, sprint, lambda *_: Fraction(1), seconds=9)
    play(user, minute.DEVIATIONS, lambda run, _: run.step.keys[0].value, seconds=9)
    sample = sample_of(user.store, user.settings.table)
    assert (sample.counts, sample.divisions, sample.plays) == ([], [], [])
    assert not CONTESTS.keys() & TITLES.keys()


def test_a_sprint_s_terms_cannot_be_set_from_the_command_line(refuse):
    assert "scores compare" in refuse("drill daily-shoe --pace-ms 2000")
    assert "tags-sprint" in refuse("drill nonsense")
