"""The player holds a deck of their own, which the drill never sees."""

import re
from fractions import Fraction
from random import Random

import pytest

from tests.coach.test_rating import History
from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, setup_of
from tests.user import User
from trainer.base.numbers import parse_number
from trainer.coach.rating.ranks import START
from trainer.coach.rating.showing import OWN_WORD_CEILING, Hindrance
from trainer.coach.rating.tracks import RUNNING_COUNT
from trainer.counting.strategy import Strategy
from trainer.drills.real_deck import DRILL
from trainer.game.cards import STANDARD_DECK, Card
from trainer.history.scores import fastest_deck
from trainer.library.charts import NO_CHART
from trainer.readiness.answers.measuring import sample_of
from trainer.readiness.answers.sample import Sample


def sit_down(system="hi-lo", game="shoe-s17", **options):
    setup = setup_of(game, system)
    strategy = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART)
    return Driver(DRILL, MemoryLog(), setup, strategy=strategy, **options)


class CardHolder:
    """Does what the screen says. With `always`, they give that count whatever the cards were."""

    def __init__(self, driver, rng=None, slip=0, always=None):
        self.driver, self.rng, self.slip, self.always = driver, rng or Random(1), slip, always

    def play(self):
        while self.driver.step:
            aside = self.count_down()
            for card in aside:
                self.enter(card)
            self.driver.press("space")
            self.driver.press("space")
        return self.driver.store

    def count_down(self):
        driver, said = self.driver, " ".join((self.driver.subject.title, *self.driver.subject.lines))
        decks = re.search(r"(\d) decks", said)
        cards = [card for card in STANDARD_DECK.cards if card.rank != "T" or "the 10s" not in said]
        cards *= int(decks[1]) if decks else 1
        self.rng.shuffle(cards)
        aside = int(re.search(r"Put (\d+)", said)[1])
        assert f"the other {len(cards) - aside} cards" in said
        count = parse_number(re.search(r"from (\S+)\.$", said)[1]) + driver.strategy.system.count(cards[aside:])
        driver.press("space")
        driver.press("space", after=len(cards) / 2)
        driver.type(count + self.slip if self.always is None else self.always)
        return cards[:aside]

    def enter(self, card):
        self.driver.press(card.rank)
        if "red or black" in self.driver.step.prompt:
            self.driver.press("R" if card.red else "B")


@pytest.mark.parametrize(
    ("system", "game", "decks"),
    [
        ("hi-lo", "shoe-s17", 1),
        ("ko", "shoe-s17", 6),
        ("halves", "shoe-s17", 2),
        ("red-7", "shoe-s17", 1),
        ("kiss-3", "shoe-s17", 2),
        ("hi-lo", "spanish-21", 1),
        ("ko", "spanish-21", 3),
    ],
)
def test_a_right_count_passes_and_one_that_slips_is_found_out(system, game, decks):
    driver = sit_down(system, game, decks=decks, length=8)
    log = CardHolder(driver).play()
    assert (len(log.graded), log.mistakes, driver.weakness) == (8, [], None)
    assert driver.subject.lines[0].startswith("Your quickest right count took 2")
    driver = sit_down(system, game, decks=decks)
    assert CardHolder(driver, slip=driver.strategy.system.step).play().share_right == 0
    assert driver.weakness[:2] == ("Your count slips with real cards", "It was wrong in 3 of 3 countdowns.")


def test_guessing_zero_never_passes():
    rng, right = Random(2), []
    for _ in range(60):
        driver = sit_down(length=2)
        right.append(CardHolder(driver, rng, always=0).play().share_right)
        assert driver.weakness
    assert 1 in right  # even then
    assert sum(right) / len(right) < 0.25


def test_the_clock_cannot_be_stopped_at_once():
    driver = sit_down()
    driver.press("space")
    driver.press("space", after=2)
    assert (driver.step.stopwatch_ms, driver.feedback.text[:22]) == (2000, "Nobody counts 46 cards")
    driver.press("space", after=20)
    assert driver.step.about_count


def test_cards_can_be_taken_back_and_no_more_entered_than_the_deck_holds():
    driver = sit_down("red-7")
    CardHolder(driver).count_down()
    for key in [*"KKKKK", "backspace", *"10", *"7R7R7R", "backspace"]:
        driver.press(key)
    assert driver.subject.cards == (*[Card("K")] * 3, Card("T"), Card("7", "h"))
    driver.press("7")
    assert [each.label for each in driver.buttons if each.enabled] == ["Take back", "Red", "Black"]
    driver = sit_down("red-7", "spanish-21")
    CardHolder(driver).count_down()
    assert "T" not in driver.offered
    for key in "7R7R7":
        driver.press(key)
    assert [each.label for each in driver.buttons if each.enabled] == ["Take back", "Black"]


def test_it_raises_the_rating_only_so_far_and_sets_no_record_and_no_readiness(store):
    history, rng = History(store), Random(3)
    for _ in range(6):
        history.play(DRILL, lambda driver: CardHolder(driver, rng, always=Fraction(0)), length=1)
        assert history.points(DRILL.name) <= START
    assert history.settle(DRILL, runs=4, player=lambda driver: CardHolder(driver, rng), ms=9000, length=25) > 1200
    assert history.points(DRILL.name) <= OWN_WORD_CEILING
    assert (fastest_deck(store, "hi-lo"), sample_of(store, User(store).settings.table)) == (None, Sample())
    best = history.settle("running-count", runs=3, pace_ms=450, adapt=False)
    slow = history.play(DRILL, lambda driver: CardHolder(driver, rng), ms=90_000)
    assert (history.points(DRILL.name), slow.hindrances[RUNNING_COUNT]) == (best, Hindrance.OWN_WORD)
