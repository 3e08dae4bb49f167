"""Graded bets, causes, stacking, dealer errors, back-counting and the check-out, by keyboard."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.support import HI_LO, rules_of, strategy_of
from trainer.base.numbers import signed
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.count import Count
from trainer.counting.ramp import Ramp
from trainer.drills.asking import KEYS
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Reply
from trainer.drills.table.cause import find_cause
from trainer.drills.table.play import TABLE
from trainer.drills.table.stacking import toward_high_counts
from trainer.game.hand import Action, Situation
from trainer.game.scene import Scene
from trainer.game.shoe import Shoe
from trainer.library.catalog import systems


class Counter:
    """Plays perfectly from what the screen shows, but for `slip` added to the count."""

    def __init__(self, player):
        self.player, self.seen, self.slip, self.scenes, self.headlines = player, {}, 0, [], set()
        self.strategy, self.betting = player.profile.strategy(), player.profile.betting

    def count(self):
        running = sum(HI_LO[card.rank] for card in self.seen.values()) + self.slip
        return Count(Fraction(running), self.strategy.rules.cards - len(self.seen))

    def look(self):
        for scene in self.player.watch():
            if isinstance(scene, Scene):
                if scene.banner == "Shuffling":
                    self.seen, self.slip = {}, 0
                hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
                self.seen |= {each.serial: each.card for hand in hands for each in hand.cards if each.card}
                self.scenes.append(scene)
        self.headlines.add(self.player.view.bar.headline.text())
        return self.player.view.run.step

    def answer(self, step):
        player, reading, keys = self.player, self.strategy.reading(self.count()), [key.key for key in step.keys]
        if step.prompt == "Your bet":
            player.type(self.betting.amount(self.strategy, reading.level))
        elif step.prompt == "Get in?":
            player.press(keys[0]) if reading.level >= 2 else player.space()
        elif step.prompt == "Stay in?":
            player.press("L") if reading.level < 0 else player.space()
        elif "drink" in step.prompt:
            player.press("Y")
        elif step.prompt == "Paid right?":
            player.space()
        elif keys:
            scene = self.scenes[-1]
            (hand,) = (hand for box in scene.boxes for hand in box.hands if hand.active)
            allowed = tuple(Action(key.value) for key in step.keys if key.key != "L")
            situation = Situation(tuple(each.card for each in hand.cards), scene.dealer.cards[0].card, allowed)
            player.press(KEYS[self.strategy.advise(situation, self.count()).action].key)
        else:
            prompt = step.prompt.lower()
            player.type(reading.true if "true" in prompt else reading.decks if "decks" in prompt else reading.running)

    def play(self, until=lambda: False):
        while (step := self.look()) and not until():
            self.answer(step)


def begin(player, name, **options):
    player.set(DRILLS[name], **options)
    player.window.open_drill(DRILLS[name])
    player.space()
    return Counter(player)


def test_a_perfect_counter_is_never_marked_wrong_however_noisy_the_table(player):
    player.profile.set_setup(player.profile.setup.with_values({"players": 4}))
    player.set(TABLE, length=25, stacked=True, bad_players=True, distractions=True)
    player.window.go("Table")
    counter = Counter(player)
    counter.play()
    answers = player.profile.store.answers()
    assert {each.correct for each in answers} == {True}
    assert len({each.given for each in answers if each.skill == "bet"}) > 1
    assert all(each.question["stacked"] for each in answers if each.skill == "play")
    assert {"Stacked shoe"} < {scene.banner for scene in counter.scenes}


def test_a_lost_count_is_named_as_the_cause_and_is_one_error(player):
    player.window.go("Table")
    counter = Counter(player)
    counter.play(until=lambda: counter.seen and player.view.run.step.prompt == "Your bet")
    true, before = counter.count().running, len(player.profile.store.answers())
    counter.slip = 20 - true
    counter.answer(counter.look())
    assert (player.view.bar.headline.text(), player.view.bar.reason.text()) == ("✗ Not 40", "")
    for _ in range(2):
        counter.answer(counter.look())
    assert player.view.bar.reason.text().startswith(f"The count slipped: it is {signed(true)}, not +20. True count")
    logged = [(each.skill, each.correct, each.given) for each in player.profile.store.answers()]
    assert logged[before:] == [("bet", False, 40), ("cause", None, "count")]


@pytest.mark.parametrize(
    ("said", "link"),
    [((4, 2), "count"), ((7, 3.5), "tray"), ((7, 2, 2), "division"), ((7, 2, 3), "index"), ((6, 2, 3), "index")],
)
def test_which_link_broke(said, link):
    steps = find_cause(
        strategy_of(), Count(Fraction(7), 104, 0, True), Ask(None, ""), lambda reading: reading.level < 3
    )
    next(steps)
    for number in said[:-1]:
        steps.send(Reply(Fraction(number), 0))
    with pytest.raises(StopIteration) as end:
        steps.send(Reply(Fraction(said[-1]), 0))
    assert end.value.value.link == link


@pytest.mark.parametrize(
    ("options", "count", "given", "last", "correct"),
    [
        ({}, Count(Fraction(4), 52), 120, 10, True),
        ({}, Count(Fraction(4), 52), 20, 10, False),
        ({"cover": 2}, Count(Fraction(4), 52), 20, 10, True),
        ({"cover": 2}, Count(Fraction(4), 52), 10, 10, False),
        ({"cover": 2}, Count(Fraction(0), 52), 60, 120, True),
        ({"unit": Fraction(100)}, Count(Fraction(4), 52), 500, None, True),
        ({}, Count(Fraction(-3), 52), 0, None, True),
        ({}, Count(Fraction(8), 110, 0, True), 40, None, True),
        ({"ace_side_count": True}, Count(Fraction(2), 52, aces_unseen=6), 120, None, True),
        ({}, Count(Fraction(2), 52, aces_unseen=6), 120, None, False),
    ],
)
def test_the_verdict_on_a_bet(options, count, given, last, correct):
    strategy = strategy_of()
    strategy = replace(strategy, system=systems()["hi-opt-1"])
    betting = Betting(Ramp.parse("-2:0,-1:1,2:4,4:12"), BetOptions(**options))
    assert betting.judge(strategy, count, Fraction(given), last and Fraction(last)).correct is correct


def test_a_stacked_shoe_runs_hot_and_keeps_its_cards():
    rng, peaks = Random(1), []
    for _ in range(20):
        shoe = Shoe(rules_of(), rng)
        shoe.prepare()
        before = sorted(shoe.cards)
        toward_high_counts(shoe, systems()["hi-lo"], rng)
        assert sorted(shoe.cards) == before
        peaks.append(sum(HI_LO[card.rank] for card in shoe.cards[-130:]))
    assert sum(peaks) / len(peaks) > 6


def test_a_wrong_payout_that_is_missed_is_an_error_and_a_false_call_too(player):
    player.set(TABLE, length=30, dealer_errors=True)
    player.window.go("Table")
    counter = Counter(player)
    counter.play(until=lambda: player.view.run.step.prompt == "Paid right?")
    player.press("x")
    counter.play()
    first, *missed = player.profile.store.answers(skill="payout")
    assert first.correct == bool(first.question["short"])
    assert {(each.correct, each.question["short"] > 0) for each in missed} == {(False, True)}


def test_back_counting_by_keyboard(player):
    counter = begin(player, "back-counting", length=40)
    counter.play()
    answers = player.profile.store.answers()
    assert {each.correct for each in answers} == {True}
    assert {each.question["place"] for each in answers if each.skill == "join"} > {"out"}


def test_a_check_out_is_silent_counts_a_lost_count_once_and_saves_its_report(player, monkeypatch, tmp_path):
    player.profile.set_setup(player.profile.setup.with_game("double-deck"))
    counter = begin(player, "check-out", length=2, quiz="running-count", quiz_every=1, pass_count=100)
    counter.play(until=lambda: player.view.run.step.prompt == "Running count?")
    counter.slip = 5
    counter.play()
    assert counter.headlines == {""}
    assert [each.skill for each in player.profile.store.answers() if not each.correct] == ["running-count"]
    assert player.view.stage.picture.subject.title == "Not passed"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "report.pdf"), ""))
    player.press("p")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_a_perfect_check_out_passes(player):
    player.profile.set_setup(player.profile.setup.with_game("single-deck"))
    begin(player, "check-out").play()
    assert player.view.stage.picture.subject.title == "Passed"
