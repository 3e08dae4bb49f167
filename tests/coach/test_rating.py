import uuid
from dataclasses import replace
from datetime import date, datetime, timedelta
from fractions import Fraction
from random import Random

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, PerfectPlayer, setup_of
from tests.history.answers import answer, play
from trainer.coach.rating import tracks
from trainer.coach.rating.ladder import MOST_DAYS, ladder_and_gain, ladder_over_time, moved_by, read_ladder
from trainer.coach.rating.ranks import RANKS, SHARP, SOLID, START, next_rank, rank_of
from trainer.coach.rating.showing import Hindrance
from trainer.coach.rating.tracks import TRACKS, track_of_drill
from trainer.counting.chart import Spot
from trainer.drills.registry import CONTESTS, DRILLS
from trainer.drills.second_look import HandTopic, second_look
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.library.setup import Setup

SETUP = setup_of("shoe-s17", chart="illustrious-18")
SYSTEM = SETUP.system
EXPERT = RANKS[-1]
NOON = datetime(2026, 3, 1, 12).astimezone()


class Guesser(PerfectPlayer):
    """Answers at once, and by one of the ways that need no look."""

    def __init__(self, driver, rng, way):
        super().__init__(driver)
        self.rng, self.way = rng, way

    def answer(self, step):
        if step.keys:
            offered = list(self.driver.offered)
            self.driver.choose(self.rng.choice(offered) if self.way == "at random" else offered[0])
        elif step.placing:
            self.driver.type(self.rng.choice((10, 20, 60, 80)) if self.way == "at random" else 10)
        else:
            self.driver.type(self.rng.randint(0, 3) if self.way == "at random" else 1)


class History:
    def __init__(self, store):
        self.store, self.time, self.runs = store, NOON, 0

    def play(self, drill, player=PerfectPlayer, ms=None, wrong=0, setup=SETUP, **options):
        """`ms` is the time of each answer, and `wrong` the share that is marked wrong."""
        drill = {**DRILLS, **CONTESTS}[drill] if isinstance(drill, str) else drill
        self.runs += 1
        driver = Driver(drill, MemoryLog(), setup, seed=self.runs, **{**drill.overrides, **options})
        log = player(driver).play()
        entries = []
        for place, (each, spot) in enumerate(zip(log.answers, log.spots, strict=True)):
            self.time += timedelta(seconds=2)
            misses = int((place + 1) * wrong) > int(place * wrong)
            changes = {"time": self.time, "response_ms": ms or each.response_ms, "correct": each.correct and not misses}
            entries.append(Entry(replace(each, **changes), spot))
        self.store.add_all(entries)
        return moved_by(self.store, setup.system, driver._run.id)

    def settle(self, drill, runs=12, **how):
        for _ in range(runs):
            self.play(drill, **how)
        return self.points(drill if isinstance(drill, str) else drill.name)

    def points(self, drill):
        return read_ladder(self.store, SYSTEM).skills[track_of_drill(drill)].points


@pytest.fixture
def history(tmp_path):
    with Store(tmp_path) as store:
        yield History(store)


def test_ranks_begin_at_their_floors():
    assert [rank_of(points).name for points in (0, 699, 700, 2199, 2900)] == [
        *("Beginner", "Beginner", "Learner", "Sharp", "Expert")
    ]
    assert (next_rank(1199), next_rank(2200)) == (SOLID, None)


@pytest.mark.parametrize("track", TRACKS, ids=lambda track: track.drill)
def test_each_good_run_raises_its_skill_and_the_whole_and_an_expert_gets_to_the_top(history, track):
    pace = {"pace_ms": 450, "adapt": False} if track is tracks.RUNNING_COUNT else {}
    for _ in range(10):
        moved = history.play(track.drill, ms=round(0.85 * track.expert_ms), **pace)
        assert moved.tracks[0] is track
        if moved.before.skills[track].points < SHARP.floor:
            assert moved.after.skills[track].points > moved.before.skills[track].points
            assert moved.after.overall.points > moved.before.overall.points
    assert history.points(track.drill) >= EXPERT.floor
    worse = history.play(track.drill, ms=track.expert_ms, wrong=0.3, **pace)
    assert worse.after.skills[track].points < worse.before.skills[track].points - 50


@pytest.mark.parametrize(
    ("ms", "wrong", "rank"),
    [(1500, 0, "Expert"), (1500, 0.07, "Sharp"), (3000, 0, "Solid"), (1500, 0.2, "Learner"), (8000, 0, "Learner")],
)
def test_the_rank_goes_by_accuracy_and_speed_together(history, ms, wrong, rank):
    assert rank_of(history.settle("basic", runs=16, ms=ms, wrong=wrong)).name == rank


@pytest.mark.parametrize("way", ["at random", "always the same"])
@pytest.mark.parametrize("drill", [*(track.drill for track in TRACKS), "countdown", "tags-sprint", "deviations-sprint"])
def test_guessing_never_raises_a_rating(history, drill, way):
    rng = Random(1)
    for _ in range(4):
        moved = history.play(drill, lambda driver: Guesser(driver, rng, way), ms=250)
        assert moved.after.overall.points <= moved.before.overall.points


def test_runs_of_one_lucky_guess_raise_nothing(history):
    assert history.settle("countdown", runs=20, ms=20_000, length=1, held_back=1) == START


def test_a_deck_that_went_by_too_quickly_to_count_raises_nothing_even_if_it_is_right(history):
    assert history.settle("countdown", runs=3, ms=4000) == START
    assert history.settle("countdown", runs=3, ms=25_000) > SOLID.floor


def test_a_system_whose_cards_nearly_all_count_nothing_cannot_be_guessed(history):
    setup = setup_of("shoe-s17", "ace-five", chart="basic")

    class AlwaysZero(PerfectPlayer):
        def choice(self, offered):
            return next(each for each in offered if Fraction(each) == 0)

    for _ in range(6):
        moved = history.play("tags", AlwaysZero, ms=250, setup=setup)
    assert moved.after.skills[tracks.TAGS].points <= START


def three_hands():
    return second_look(DRILLS["basic"], [HandTopic(Spot("hard", row, 4)) for row in (9, 12, 13)])


@pytest.mark.parametrize(
    ("drill", "options"),
    [
        ("basic", {"hands": "hard"}),
        ("basic", {"hands": "pair"}),
        (three_hands(), {}),
        ("running-count", {"cards": 2, "pace_ms": 300, "adapt": False}),
        ("running-count", {"pace_ms": 1500, "adapt": False}),
        ("tray", {"resolution": "full"}),
        ("deviations", {"basic_percent": 90}),
        ("tags", {"length": 3}),
    ],
    ids=lambda each: getattr(each, "title", str(each)),
)
def test_easy_settings_neither_reach_sharp_nor_move_someone_who_is(history, drill, options):
    name = drill if isinstance(drill, str) else drill.name
    assert START < history.settle(drill, runs=10, ms=400, **options) < SHARP.floor
    usual = {"pace_ms": 450, "adapt": False} if name == "running-count" else {}
    earned = history.settle(name, runs=4, ms=400, **usual)
    moved = history.play(drill, ms=400, **options)
    assert moved.hindrances[track_of_drill(name)] is Hindrance.EASE
    assert history.points(name) == pytest.approx(earned, abs=2)
    history.play(drill, ms=400, wrong=0.5, **options)
    assert history.points(name) < earned - 10


@pytest.mark.parametrize(("close_calls", "rises"), [(3, True), (9, False)])
def test_a_widened_margin_does_not_turn_guesses_into_a_rating(history, close_calls, rises):
    marks = ["close-call"] * close_calls + [""] * (10 - close_calls)
    estimates = (
        answer(number, drill="tray", skill="tray", expected=1 + number % 9 / 2, mark=marks[number % 10])
        for number in range(40)
    )
    history.store.add_all(map(Entry, estimates))
    assert (history.points("tray") > START) == rises


@pytest.mark.parametrize("drill", ["bets", "deviations"])
def test_a_count_that_must_be_worked_out_is_given_the_time(history, drill):
    assert history.settle(drill, ms=3000, count_as="parts") >= EXPERT.floor


@pytest.mark.parametrize("change", [{"aided": True}, {"paused": True}, {"system": "ko"}, {"correct": None}])
def test_answers_with_help_or_of_another_system_raise_nothing(history, change):
    history.store.add_all(Entry(answer(number, expected=number % 7, **change)) for number in range(50))
    assert read_ladder(history.store, SYSTEM).overall.points == START


def test_a_sprint_from_an_earlier_release_carries_over(history):
    moved = history.play("tags-sprint", ms=500)
    assert moved.after.skills[tracks.TAGS].points >= SHARP.floor


def test_a_lesson_on_indices_that_are_not_yet_in_the_chart_raises_the_rating(history):
    plays = (
        play(
            number,
            f"hard 12 v {2 + number % 3}",
            drill="deviations",
            correct=True,
            expected=["hit", "stand"][number % 2],
        )
        for number in range(12)
    )
    history.store.add_all(plays)
    assert history.points("deviations") > START


def test_a_run_over_midnight_is_one_run(history):
    history.time = NOON.replace(hour=23, minute=59, second=40)
    moved = history.play("tags", ms=800)
    assert (moved.before.overall.is_rated, moved.after.skills[tracks.TAGS].answers) == (False, 40)
    assert moved.after.skills[tracks.TAGS].points == pytest.approx(START + 2000 * 40 / 90, abs=1)


def test_imported_answers_under_two_sets_of_rules_count_once(history):
    setups = [{"rules": {"decks": decks}} for decks in (2, 6)]
    history.store.add_all(Entry(answer(number, run_id="", setup=setups[number % 2])) for number in range(10))
    assert read_ladder(history.store, SYSTEM).overall.answers == 10


@pytest.mark.parametrize(("pauses", "rises"), [(1, True), (15, False)])
def test_pausing_over_the_hard_questions_raises_nothing(history, pauses, rises):
    counts = (
        answer(number, drill="true-count", skill="true-count", expected=number % 7, paused=number < pauses)
        for number in range(40)
    )
    history.store.add_all(map(Entry, counts))
    moved = moved_by(history.store, SYSTEM, "run-0")
    assert (history.points("true-count") > START, history.points("true-count") >= START) == (rises, True)
    assert moved.hindrances == {tracks.TRUE_COUNT: None if rises else Hindrance.PAUSES}


def test_a_clean_run_that_was_slow_says_so_and_a_poor_one_makes_no_excuse(history):
    history.settle("basic", runs=5, ms=1500)
    assert history.play("basic", ms=4000).hindrances[tracks.BASIC] is Hindrance.SLOWNESS
    assert history.play("basic", wrong=0.5, length=4).hindrances[tracks.BASIC] is None


def test_the_daily_shoe_can_raise_a_rating_and_never_lowers_it(history):
    history.play("daily-shoe")
    earned = history.points("daily-shoe")
    history.play("daily-shoe", wrong=0.7)
    assert history.points("daily-shoe") == earned > START


def test_before_a_run_is_what_was_on_show_before_it(history):
    history.settle("basic", runs=30, ms=2000, wrong=0.05)
    shown = read_ladder(history.store, SYSTEM)
    assert history.play("basic", ms=1500).before == shown


def test_the_plot_ends_at_todays_rating_and_keeps_earlier_days_as_they_were(history):
    seen = {}
    for _ in range(MOST_DAYS + 5):
        history.time += timedelta(1)
        history.play("tags", ms=1000, length=12)
        seen[history.time.date()] = read_ladder(history.store, SYSTEM)
    plotted = ladder_over_time(history.store, SYSTEM)
    assert (len(plotted), plotted[0][0], plotted[-1][0]) == (MOST_DAYS, min(seen), max(seen))
    assert all(ladder == seen[day] for day, ladder in plotted)
    first, second = sorted(seen)[:2]
    assert seen[second].overall.points > seen[first].overall.points
    assert ladder_and_gain(history.store, SYSTEM, max(seen) + timedelta(1))[1] == 0


def test_imported_answers_that_hold_anything_are_rated_without_fault(history):
    odd = [
        {},
        {"cards": "x", "pace_ms": "fast"},
        {"cards": [[1], None], "pace_ms": -1, "count_as": {}},
        {"pace_ms": 1e300},
    ]
    history.store.add_all(
        Entry(
            answer(
                id=uuid.uuid4().hex, drill=drill, skill=skill, question=question, run_id="", response_ms=0, setup={}
            ),
            "nonsense",
        )
        for drill in ("theirs", "deviations", "countdown")
        for skill in ("tag", "running-count", "countdown", "play", "tray", "bet", "index", "theirs")
        for question in odd
    )
    ladder = read_ladder(history.store, SYSTEM)
    assert (ladder.overall.is_rated, ladder.overall.points) == (True, START)


def test_the_weakest_skill_is_a_begun_one_until_all_of_those_are_solid(history):
    drills, today = ["tags", "basic", "bets"], date(2026, 3, 1)
    history.play("basic", ms=4000)
    history.settle("tags", runs=4, ms=800)
    assert read_ladder(history.store, SYSTEM).weakest(drills, today) is tracks.BASIC
    history.settle("basic", runs=4, ms=1500)
    assert read_ladder(history.store, SYSTEM).weakest(drills, today) is tracks.BETS
    assert tracks.TRAY not in read_ladder(history.store, Setup.default().with_system("ko").system).skills
