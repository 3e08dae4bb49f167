"""Lets a run be left and resumed. Its seed deals the same questions again, and its replies are given again."""

import uuid
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from random import Random
from typing import Any

from trainer.drills.picture import Facts, Notice, Picture
from trainer.drills.script import Ask, Drill, Next, Practice, Reply, Say, Script, Show, Step, Wait
from trainer.game.scene import Scene

_KEPT_IN_MIND = {"Running": "Running count", "Aces seen": "Aces seen"}  # of the dealer's aid; the tray shows the rest


@dataclass(frozen=True)
class Trail:
    run_id: str
    seed: int
    replies: tuple[tuple[Reply, int], ...] = ()  # each with its `_seal`
    done: int = 0  # questions or rounds

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Trail":
        replies = []
        for value, is_number, ms, paused, aided, lost_count, hands, seal in data["replies"]:
            given = Fraction(value) if is_number else value
            reply = Reply(given, max(0, int(ms)), bool(paused), bool(aided), bool(lost_count), hands)
            replies.append((reply, int(seal)))
        return cls(uuid.UUID(str(data["run"])).hex, int(data["seed"]), tuple(replies), int(data["done"]))

    def to_data(self) -> dict[str, Any]:
        replies = [
            [
                None if each.value is None else str(each.value),
                each.number is not None,
                *(each.ms, each.paused, each.aided, each.lost_count, each.hands, seal),
            ]
            for each, seal in self.replies
        ]
        return {"run": self.run_id, "seed": self.seed, "replies": replies, "done": self.done}


@dataclass(frozen=True)
class WelcomeBack(Wait):
    """The first step of a run that is resumed."""


@dataclass(frozen=True)
class Resumable(Drill[Any]):
    recall: Callable[[], Trail | None] = field(kw_only=True)
    keep: Callable[[Trail], None] = field(kw_only=True)

    @classmethod
    def of(cls, drill: Drill[Any], recall: Callable[[], Trail | None], keep: Callable[[Trail], None]) -> "Resumable":
        return cls(**{each.name: getattr(drill, each.name) for each in fields(drill)}, recall=recall, keep=keep)

    def open(self, practice: Practice[Any]) -> tuple[str, Script]:
        """The run's id and its script. What was graded before is graded again, which gives the run its score."""
        fresh = Trail(uuid.uuid4().hex, practice.rng.getrandbits(48))
        # The history grows meanwhile, so it must not choose the questions.
        practice.recent, practice.weak, practice.worth_most = lambda *_: (), tuple, tuple
        if trail := self.recall():
            practice.rng = Random(trail.seed)
            script = self.script(practice)
            if retraced := _retrace(script, trail, practice):
                return trail.run_id, self._follow(script, trail, *retraced)
            practice.ledger.clear()
            practice.telling.shuffled()
        practice.rng = Random(fresh.seed)
        self.keep(fresh)
        return fresh.run_id, self._follow(self.script(practice), fresh, [], None)

    def _follow(self, script: Script, trail: Trail, opening: list[Step], reply: Reply | None) -> Script:
        for step in opening:
            yield step
        while True:
            try:
                step = script.send(reply)
            except StopIteration:
                return
            if isinstance(step, Next):
                self.keep(trail := replace(trail, done=trail.done + 1))
            reply = yield step
            if isinstance(step, Ask) and reply:
                self.keep(trail := replace(trail, replies=(*trail.replies, (reply, _seal(step, reply)))))


def _seal(ask: Ask, reply: Reply) -> int:
    """Shows that a reply is sound, and that it meets the question that it was given to."""
    return zlib.crc32(repr((ask.picture, ask.prompt, str(reply.value), reply.hands)).encode())


def _retrace(script: Script, trail: Trail, practice: Practice[Any]) -> tuple[list[Step], Reply | None] | None:
    """The steps that lead back to the place, and the reply that the script waits for. None if it asks otherwise now.

    At a table the count is told as it stood before the round, and the round is dealt again. So leaving never gives
    away the count of cards that the dealer has yet to ask about.
    """
    waiting = list(reversed(trail.replies))
    earlier: list[Step] = []
    this_round: list[Step] = []
    aid: Facts = ()
    told: Facts = ()
    reply = None
    try:
        while waiting or practice.done < trail.done:
            step, reply = script.send(reply), None
            if isinstance(step, Ask):
                reply, seal = waiting.pop()
                if seal != _seal(step, reply):
                    return None
            elif isinstance(step, Show | Wait):
                aid = step.aid or aid
                if isinstance(step.picture.subject, Scene) and not step.about_verdict:
                    this_round.append(step)
            elif isinstance(step, Next):
                earlier += [*(each for each in this_round if not isinstance(each, Show | Wait)), step]
                this_round, told = [], aid
                practice.done += 1
            else:
                this_round.append(step)
    except (StopIteration, IndexError):
        return None
    finally:
        practice.done = 0
    if not trail.replies:
        return this_round, reply
    if told:
        practice.telling.told()
    return [*earlier, Say(), _welcome(told, this_round), *this_round], reply


def _welcome(aid: Facts, this_round: list[Step]) -> WelcomeBack:
    facts = tuple((_KEPT_IN_MIND[name], value) for name, value in aid if name in _KEPT_IN_MIND)
    lines = ["Count on from here." if facts else "Your answers so far are kept."]
    if any(isinstance(step, Show) for step in this_round):
        lines.append("The round that you left is dealt again, so count its cards as they come.")
    return WelcomeBack(Picture(Notice("Welcome back", tuple(lines)), facts))
