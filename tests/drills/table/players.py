"""Simulated players at the table, who know only what a driver shows."""

from fractions import Fraction

from tests.drills.seeing import all_hands, hi_lo, own_hands
from tests.drills.table.talking import chats
from trainer.counting.count import Count
from trainer.drills.asking import FOR_LESS
from trainer.drills.skills import Skill
from trainer.game.hand import Action, Situation
from trainer.game.scene import Scene


class HiLoPlayer:
    """Plays one box of a classic shoe game perfectly, but for `slip` added to the count."""

    def __init__(self, driver):
        self.driver = driver
        self.seen = {}
        self.slip = 0
        self.scenes = []
        self.tones = set()

    def count(self):
        running = hi_lo(self.seen.values()) + self.slip
        return Count(Fraction(running), self.driver.strategy.rules.cards - len(self.seen))

    def look(self):
        """Gives the next question, or None at the end."""
        for scene in self.driver.watch():
            if isinstance(scene, Scene):
                self._take_in(scene)
        self.tones.add(self.driver.feedback.tone)
        return self.driver.step

    def _take_in(self, scene):
        shuffled = self.scenes and scene.in_tray < self.scenes[-1].in_tray
        if shuffled:
            self.seen, self.slip = {}, 0
        self.seen |= {each.serial: each.card for hand in all_hands(scene) for each in hand.cards if each.card}
        self.scenes.append(scene)

    def answer(self, step):
        if chats(self.driver):
            return
        if step.keys:
            self.driver.choose(self._choice(self.driver.offered))
        else:
            self.driver.type(self._number(step.wants))

    def _number(self, wanted):
        strategy = self.driver.strategy
        reading = strategy.reading(self.count())
        if wanted is Skill.BET:
            return self.driver.betting.amount(strategy, reading.level)
        return {Skill.TRUE_COUNT: reading.true, Skill.TRAY: reading.decks}.get(wanted, reading.running)

    def _choice(self, offered):
        strategy = self.driver.strategy
        level = strategy.reading(self.count()).level
        if offered[0] == "out":  # in the game, where leaving is offered first
            return "out" if level < 0 else offered[1]
        if "out" in offered:
            return offered[0] if level >= 2 else "out"
        if "right" in offered:  # any payout
            return "right"
        scene = self.scenes[-1]
        (hand,) = (hand for hand in own_hands(scene) if hand.active)
        allowed = tuple(Action(value) for value in offered if value != FOR_LESS.value)
        situation = Situation(tuple(each.card for each in hand.cards), scene.dealer.cards[0].card, allowed)
        return strategy.advise(situation, self.count()).action

    def play(self, until=lambda step: False):
        while (step := self.look()) and not until(step):
            self.answer(step)


def play_simply(driver, wishes=("switch", "play-on", "decline", "stand")):
    """Takes the first of `wishes` that is offered. Gives each question, and the last scene of each settled round."""
    asked, settled = [], []
    driver.watch()
    while step := driver.step:
        asked.append(step)
        if step.keys:
            offered = [each for each in driver.offered if each != "take-back"]
            driver.choose(next((wish for wish in wishes if wish in offered), offered[-1]))
        else:
            driver.type(step.default or 1)
        settled += [each for each in driver.watch() if _is_settled(each)][-1:]
    return asked, settled


def _is_settled(subject):
    hands = own_hands(subject) if isinstance(subject, Scene) else []
    return bool(hands) and all(hand.net is not None for hand in hands)
