"""Simulated team players and watchers of two tables, who know only what the screen shows."""

import re
from fractions import Fraction

from tests.drills.screen_players import PerfectPlayer
from tests.drills.seeing import all_hands
from trainer.base.numbers import parse_number
from trainer.drills.picture import TwoTables, WordList
from trainer.drills.skills import Skill

_COUNT = r"([+−]?\d+(?:\.\d+)?)"


class Briefed(PerfectPlayer):
    """Reads the words and the counts to come in at and to leave below."""

    line = None

    def look(self):
        while (step := self.driver.step) is not None:
            subject = self.driver.subject
            said = " ".join((self.driver.feedback.text, getattr(step, "hint", "")))
            if line := re.search(rf"(?:in from|Join from|Leave below) a \w+ count of {_COUNT}", said):
                self.line = parse_number(line[1])
            if isinstance(subject, WordList):
                self.meanings = {word: meaning for meaning, word in subject.entries}
            self._take_in(subject)
            if hasattr(step, "keys"):
                return step
            self.driver.go_on()
        return None

    def decoded(self, text):
        pattern = "|".join(map(re.escape, self.meanings))
        heard = [self.meanings[word] for word in re.findall(rf"(?<!\w)(?:{pattern})(?!\w)", text)]
        size = int("".join(each for each in heard if each.isdigit())) + Fraction("a half" in heard, 2)
        return -size if "minus" in heard else size


class Spotter(Briefed):
    def choice(self, offered):
        if "call" in offered:
            return "call" if self.calls() else "wait"
        if "pass the count" in self.driver.step.prompt:
            (key,) = (key for key in self.driver.step.keys if self.decoded(key.label) == self.passed_count())
            return key.value
        return super().choice(offered)

    def calls(self):
        return self.betting_level() >= self.line

    def passed_count(self):
        return self.running()


class BigPlayer(Briefed):
    def number(self, wanted):
        if wanted is Skill.CODE_WORD:
            self.start, self.seen, self.last = self.decoded(self.driver.subject.title), {}, None
            return self.start
        return super().number(wanted)

    def choice(self, offered):
        if "leave" in offered:
            return "stay" if self.stays() else "leave"
        return super().choice(offered)

    def stays(self):
        return self.betting_level() >= self.line

    def plays(self, joined):
        return True


class Watcher(Briefed):
    """Keeps a counter's head for each table."""

    counts_at = (0, 1)

    def __init__(self, driver):
        super().__init__(driver)
        self.heads = [PerfectPlayer(driver), PerfectPlayer(driver)]
        self.is_over = [False, False]

    def _take_in(self, subject):
        if not isinstance(subject, TwoTables):
            return
        for place, (head, scene, caption) in enumerate(zip(self.heads, subject.scenes, subject.captions, strict=True)):
            if told := re.match(rf"(?:Count from|Running) {_COUNT}", caption):
                head.start, head.seen = parse_number(told[1]), {}
            head.in_tray, self.is_over[place] = scene.in_tray, scene.cut_card_out
            if place in self.counts_at:
                head.seen |= {each.serial: each.card for hand in all_hands(scene) for each in hand.cards if each.card}

    def choice(self, offered):
        sides = zip(("left", "right"), self.heads, self.is_over, strict=True)
        level, side = max(((head.betting_level(), side) for side, head, over in sides if not over), default=(None, ""))
        return side if side and level >= self.line else "neither"

    def number(self, wanted):
        return self.heads[self.driver.subject.pointed].running()
