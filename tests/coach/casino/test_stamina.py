from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.coach.casino.stamina import read_stamina, stamina_of
from trainer.history.records import Entry
from trainer.history.sittings import TableAnswer

DAY_MS = 86_400_000
EVENING = datetime(2026, 3, 1, 20).astimezone()


class Tiring(PerfectPlayer):
    """After a quarter of an hour, it makes every fourth play wrongly."""

    made = 0

    def choice(self, offered):
        play, self.made = super().choice(offered), self.made + 1
        is_tired = self.minutes >= 15 and self.made % 4 == 0
        return next(each for each in offered if each != play) if is_tired else play


@pytest.mark.parametrize(
    ("kind", "headline"), [(PerfectPlayer, "You last at least 25 minutes"), (Tiring, "Take a break after 15 minutes")]
)
def test_simulated_players_are_told_how_long_to_sit_once_they_have_sat_three_times(store, kind, headline):
    for day in range(3):
        assert read_stamina(store, "hi-lo").lasts is None
        driver = sit_down("table", setup_of("shoe-s17"), seed=day, minutes=25, find_cause=False)
        player, start, saved = kind(driver), driver.clock.now, []
        while step := player.look():
            driver.clock.now += 7
            player.minutes = (driver.clock.now - start) / 60
            player.answer(step)
            now = EVENING + timedelta(day, minutes=player.minutes)
            saved += [Entry(replace(each, time=now)) for each in player.log.answers[len(saved) :]]
        store.add_all(saved)
    stamina = read_stamina(store, "hi-lo")
    assert stamina.headline == headline
    assert [(band.first, band.right == band.asked) for band in stamina.bands] == [
        (first, kind is PerfectPlayer or first < 15) for first in range(0, 25, 5)
    ]


def sitting(day, minutes, missed=lambda minute: 0, start=0, rng=None):
    rng = rng or Random(day)
    return [
        TableAnswer(day * DAY_MS + 60_000 * start + ms, "play", rng.random() >= missed(ms / 60_000), True)
        for ms in range(0, 60_000 * minutes, 4000)
    ]


def test_hard_long_sittings_beside_easy_short_ones_are_not_tiredness():
    easy = [each for day in range(5) for each in sitting(day, 20)]
    hard = [each for day in range(5, 10) for each in sitting(day, 45, lambda _: 0.1)]
    stamina = stamina_of(easy + hard)
    assert stamina.bands[-1].right / stamina.bands[-1].asked < stamina.bands[0].right / stamina.bands[0].asked
    assert stamina.tires_after is None


def test_a_break_starts_the_clock_again_and_a_new_run_does_not():
    def halves(gap):
        return [each for day in range(3) for start in (0, 15 + gap) for each in sitting(day, 15, start=start)]

    assert (stamina_of(halves(0)).lasts, stamina_of(halves(6)).lasts) == (30, None)


def test_no_length_is_promised_that_fewer_than_three_sittings_have_reached():
    assert stamina_of(sitting(0, 20) + sitting(1, 60) + sitting(2, 90)).lasts == 20
    assert stamina_of(sitting(1, 60) + sitting(2, 90)).remark.startswith("It takes 1 more sitting of 20 minutes")
    assert (stamina_of([]).bands, stamina_of([]).lasts) == ([], None)


def test_someone_who_is_always_poor_is_not_told_that_they_last():
    stamina = stamina_of(
        [each._replace(correct=place % 3 > 0) for day in range(7) for place, each in enumerate(sitting(day, 60))]
    )
    assert (stamina.lasts, stamina.remark.startswith("You miss too many answers")) == (None, True)


def test_a_noisy_record_is_called_neither_tired_nor_steady():
    answers = [each for day in range(3) for each in sitting(day, 20, lambda minute: 0.1 + 0.02 * (minute > 10))]
    assert stamina_of(answers).headline == "How long can you sit?"
