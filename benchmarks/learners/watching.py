"""Takes in what a run shows: cards, shuffles, results, stated counts and what the dealer says."""

import re
from dataclasses import replace

from learners.mind import Mind
from trainer.base.money import parse_money
from trainer.base.numbers import parse_number
from trainer.counting.plan import Presence
from trainer.drills.picture import Flash, Notice, Picture, Tray
from trainer.drills.script import Show, Wait
from trainer.game.cards import Card
from trainer.game.hand import is_natural
from trainer.game.scene import Scene
from trainer.practice.run import Run

_NUMBER = r"([+−]?\d+(?:\.\d+)?)"
_TELLS_COUNT = re.compile(r"running count (?:is )?[+−\d]|\d ÷ |count slipped: it is", re.I)
_TELLS_ACES = re.compile(r"you have seen \d+ ace", re.I)
_START = re.compile(rf"(?:Count|count too,) from {_NUMBER}|Count the aces$")
_LENT_PLAN = re.compile(rf"join from {_NUMBER}(?:,| and) drop out below {_NUMBER}", re.I)
_RESULTS = {"Won": 1, "Lost": -1, "Pushed": 0}


class Watcher:
    def __init__(self, mind: Mind, run: Run) -> None:
        self._mind, self._run = mind, run
        self._feedback: object = None
        self._scene: Scene | None = None
        self._counted: set[int] = set()  # serials
        self._insured = 0.0

    def watch(self) -> None:
        """Once for each step."""
        run, mind = self._run, self._mind
        picture = run.picture
        subject = picture.subject
        if isinstance(subject, Scene):
            self._watch_table(subject)
        elif isinstance(subject, Notice) and (start := _START.search(" ".join((subject.title, *subject.lines)))):
            mind.count_from(float(parse_number(start[1] or "0")))
        elif isinstance(subject, Flash) and not isinstance(run.step, Wait) and run.drill.name != "tags":
            self._count(list(subject.cards))
        if mind.now.at_table:
            self._listen(picture)

    def take_facts(self, picture: Picture) -> bool:
        """For a question away from the table. Returns whether it states a count."""
        mind, facts = self._mind, dict(picture.facts)
        mind.shuffled()
        mind.presence, mind.tray_error = Presence.PLAYING, 0
        if "Running count" in facts:
            mind.now.running = float(parse_number(facts["Running count"]))
        if "Aces seen" in facts:
            mind.aces = int(facts["Aces seen"].split()[0])
        if "Last bet" in facts:
            units = float(parse_money(facts["Last bet"]) / mind.table.unit)
            mind.last = units, units * _RESULTS[facts["Last round"]]
        if isinstance(picture.subject, Tray):
            mind.seen = picture.subject.discards
            mind.look_at_tray()
        elif "Decks left" in facts:
            mind.seen = mind.size - round(parse_number(facts["Decks left"]) * mind.deck_size)
        elif "Running count" in facts:
            mind.seen = mind.size // 2  # no depth is given, and none is needed
        if "True count" in facts:
            mind.given_true_count(float(parse_number(facts["True count"])))
        return "Running count" in facts or "True count" in facts

    def _listen(self, picture: Picture) -> None:
        run, mind = self._run, self._mind
        said = run.step.prompt if isinstance(run.step, Wait) else ""
        if run.feedback is not self._feedback:
            self._feedback = run.feedback
            said += f" {run.feedback.text}"
        on_show = dict(picture.facts)
        if _TELLS_COUNT.search(said) or "Running" in on_show:
            mind.take_up_the_count()
        if _TELLS_ACES.search(said) or "Aces seen" in on_show:
            mind.aces = mind.real_aces
        if lent := _LENT_PLAN.search(said):
            mind.follow(replace(mind.tactics, enter_at=parse_number(lent[1]), exit_below=parse_number(lent[2])))

    def _count(self, cards: list[Card]) -> None:
        step = self._run.step
        if cards and isinstance(step, Show):
            self._mind.now.pace = step.ms / 1000 / len(cards)
        for card in cards:
            self._mind.see(card)

    def _watch_table(self, scene: Scene) -> None:
        before, self._scene = self._scene, scene
        if before and self._mind.now.at_table:
            if before.dealer.cards and not scene.dealer.cards:
                self._settle(before)
            if scene.in_shoe > before.in_shoe:
                self._counted.clear()
                if scene.dealer.cards or scene.rules.continuous:  # the discards came back, and the game goes on
                    self._mind.count_from(self._mind.start)
                else:
                    self._mind.shuffled()
        bets = [hand.bet for box in scene.boxes if box.user for hand in box.hands]
        if bets and not scene.dealer.cards:  # a bet that came too late is not the one on the felt
            self._mind.place(float(bets[0] / self._mind.table.unit))
        self._insured = max(self._insured, float(sum(box.insurance for box in scene.boxes if box.user)))
        hands = (*(hand for box in scene.boxes for hand in box.hands), scene.dealer)
        new = {each.serial: each.card for hand in hands for each in hand.cards if each.serial not in self._counted}
        self._counted.update(serial for serial, card in new.items() if card)
        self._count([card for card in new.values() if card])

    def _settle(self, paid: Scene) -> None:
        mind, net = self._mind, 0.0
        for box in paid.boxes:
            behind = sum(bet.amount for bet in box.side_bets if bet.name == "yours") / paid.rules.table_min
            net += float(sum(hand.net or 0 for hand in box.hands) * (1 if box.user else behind))
        blackjack = is_natural([each.card for each in paid.dealer.cards if each.card])
        net += self._insured * (2 if blackjack else -1)
        self._insured = 0.0
        mind.settle(mind.now.units, net / float(mind.table.unit))
