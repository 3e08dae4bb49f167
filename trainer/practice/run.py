"""Runs a drill's script against the clock and the keyboard, and logs each answer as it is given."""

import math
import uuid
from collections import Counter
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from trainer.base.numbers import plain
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.lessons.choosing import Repeat
from trainer.drills.picture import Flash, Notice, Picture, Wager
from trainer.drills.plain_data import encode
from trainer.drills.questions import CardsQuestion
from trainer.drills.script import (
    CANCELLED,
    LEAVE_KEY,
    NO_COUNT_KEY,
    Ask,
    Drill,
    Graded,
    Next,
    Practice,
    Reply,
    Report,
    Reveal,
    Say,
    Show,
    Wait,
)
from trainer.game.scene import Scene
from trainer.history.store import Store
from trainer.library.setup import snapshot
from trainer.practice.clock import Clock, PausableClock
from trainer.practice.entry import NUMBER_KEYS, EarlyKeys, NumberEntry, entry_for
from trainer.practice.pricing import Mistake, WrongPlay, mistake_in
from trainer.practice.score import Feedback, RunScore
from trainer.practice.trail import Resumable
from trainer.practice.verdicts import Verdicts

BOUNCE = 0.15  # a key again within this time is a stutter, not an answer to the next question
READING = 0.3  # nobody has read a question sooner, so a number typed ahead of it cannot yet be submitted
GO = ("space", "enter")
LOST_KEY, CANCEL_KEY = "L", "X"
SIT_OUT_KEY = "O"
_FEWEST_JUDGED = 5


class Run:
    def __init__(self, drill: Drill[Any], practice: Practice[Any], store: Store, clock: Clock) -> None:
        self.drill, self.practice = drill, practice
        self.score, self.entry = RunScore(), NumberEntry()
        self.step: Show | Wait | Ask | None = None  # None once the run is over
        self.report: Report | None = None
        self.defers_slow_report = False  # then whoever runs it calls `write_report`
        self.last_ask: Ask | None = None  # the latest that had answers to choose from
        self.unpriced: list[Mistake] = []  # for a worker to take
        self._round_of: dict[str, int] = {}  # of each mistake that has a price, counted from 0
        self._store, self._clock = store, PausableClock(clock)
        self.completed = False  # it ran to its own end, and was not ended early
        self.by_ear = False  # some question was put by voice alone
        self._speech = 0.0  # seconds from the start of the step to the end of its words
        self.patience = 0.0  # seconds after a time limit in which an answer may yet prove to have begun in time
        self._spoke_at: float | None = None  # when the answer that is being heard began
        self._not_before = -math.inf  # the question stays open until then, whatever its limit
        self._held_back = 0.0  # seconds for which the cards of this question have waited for words
        self._setup = snapshot(practice.strategy)
        self.id, self._script = (
            drill.open(practice) if isinstance(drill, Resumable) else (uuid.uuid4().hex, drill.script(practice))
        )
        self._status = ""
        self._verdicts = Verdicts(practice.telling)
        self._early = EarlyKeys()
        self._typed_ahead = False
        self._started = self._since = self._clock.now()
        self._painted = self._was_paused = False
        self._last_key = ("", self._started)
        self._advance(None)

    @property
    def paused(self) -> bool:
        return self._clock.paused

    @property
    def waits_for_bet(self) -> bool:
        return isinstance(self.step, Ask) and self.step.opens_round and not self.paused

    @property
    def aided(self) -> bool:
        return bool(getattr(self.practice.options, "show_count", False))

    @property
    def feedback(self) -> Feedback:
        return self._verdicts.feedback

    @property
    def judged(self) -> bool | None:
        return self._verdicts.judged

    @property
    def told(self) -> Graded | None:
        return self._verdicts.told

    @property
    def last_play(self) -> Graded | None:
        return self._verdicts.last_play

    @property
    def is_listening(self) -> bool:
        """The question is still being spoken, and its time has not begun."""
        return isinstance(self.step, Ask) and not self.paused and self._clock.now() - self._since < self._speech

    @property
    def hurry(self) -> str:
        """What the dealer says, once the user has been slow over this question."""
        step = self.step
        if not isinstance(step, Ask) or step.hurry is None:
            return ""
        return step.hurry.words if self._thought() >= step.hurry.after_ms / 1000 else ""

    @property
    def is_held(self) -> bool:
        return self._spoke_at is not None

    @property
    def passed(self) -> bool | None:
        """None where there is no pass mark. Nobody passes by ending early, or by giving up the count."""
        if self.drill.pass_mark is None:
            return None
        asked = len(self.score.answers)
        right = sum(bool(each.correct) and "count_lost" not in each.question for each in self.score.answers)
        return self.completed and asked > 0 and right / asked >= self.drill.pass_mark and not self.failed_skill

    @property
    def failed_skill(self) -> str:
        """One that is under the pass mark, where each must reach it. A few answers are too few to judge."""
        if self.drill.pass_mark is None or not self.drill.passes_by_skill:
            return ""
        asked = Counter(answer.skill for answer in self.score.answers)
        right = Counter(answer.skill for answer in self.score.answers if answer.correct)
        judged = (skill for skill in asked if asked[skill] >= _FEWEST_JUDGED)
        return next((skill for skill in judged if right[skill] / asked[skill] < self.drill.pass_mark), "")

    @property
    def unfinished_cost(self) -> float | None:
        """What the wrong bets cost in a round that was broken off. None if that held no mistake with a price."""
        last = len(self.practice.ledger)
        return self.score.bet_costs.get(last, 0.0) if last in self._round_of.values() else None

    @property
    def picture(self) -> Picture:
        if self.step is None:
            return Picture(Notice(""))
        if self.paused:
            return Picture(Notice("Paused", ("The cards are hidden and the clock is stopped.",)))
        picture = self.step.picture
        hands = self.entry.hands or 1
        if isinstance(self.step, Ask) and isinstance(picture.subject, Wager):
            picture = replace(picture, subject=Wager(self.stake, hands))
        elif isinstance(self.step, Ask) and self.step.placing and self.step.placing.seatings:
            picture = self.step.placing.seatings[hands - 1]
        if self.entry.sides and isinstance(picture.subject, Scene):
            picture = replace(picture, subject=replace(picture.subject, spots=self.entry.sides))
        if self.hurry and isinstance(picture.subject, Scene):
            picture = replace(picture, subject=replace(picture.subject, banner=self.hurry))
        return replace(picture, facts=picture.facts + self.step.aid) if self.aided else picture

    @property
    def stake(self) -> Fraction | None:
        """The bet being entered."""
        number = self.entry.number
        about_money = isinstance(self.step, Ask) and self.step.about_money
        return number if about_money and number is not None and number >= 0 else None

    @property
    def progress(self) -> float | None:
        """The share of the run that is done. None for a run without an end."""
        options, shares = self.practice.options, []
        if options.length:
            shares.append(self.practice.done / options.length)
        elif self.practice.share_done:
            shares.append(self.practice.share_done())
        if options.minutes:
            shares.append(self._elapsed() / (60 * options.minutes))
        return min(1, max(shares)) if shares else None

    @property
    def clock_face(self) -> str:
        """The stopwatch if one runs, or else the time that the run has left."""
        if isinstance(self.step, Ask) and self.step.stopwatch_ms is not None:
            return f"{self.step.stopwatch_ms / 1000 + self._now() - self._since:.1f} s"
        minutes = self.practice.options.minutes
        if not minutes:
            return ""
        left = max(0, math.ceil(60 * minutes - self._clock.now() + self._started))
        return f"{left // 60}:{left % 60:02}"

    @property
    def status(self) -> str:
        parts = [self._place()] if self.step else []
        parts.append(self._status)
        if not self._verdicts.silent:
            parts.append(self.score.so_far())
        return "  ·  ".join(filter(None, parts))

    def time_left(self) -> float | None:
        """Seconds until the step ends by itself."""
        ms = self.duration_ms()
        return None if ms is None or self.paused else max(self._since + ms / 1000, self._not_before) - self._now()

    def duration_ms(self) -> float | None:
        if isinstance(self.step, Show):
            return max(self.step.ms, 1000 * self._speech)
        if isinstance(self.step, Ask) and self.step.limit_ms:
            return self.step.limit_ms + 1000 * self._speech
        return None

    def wait_for_speech(self, seconds: float) -> None:
        """A picture stays for so long at least, and a question's time starts only then."""
        self._speech = self._clock.now() - self._since + seconds
        self.by_ear |= isinstance(self.step, Ask)

    def cut_speech(self) -> None:
        self._speech = min(self._speech, self._clock.now() - self._since)

    def hold(self, ago: float) -> bool:
        """A spoken answer began so many seconds ago, and the question's time stops there. False if it was too late."""
        left = self.time_left()
        if not isinstance(self.step, Ask) or self.paused or (left is not None and left + ago < 0):
            return False
        began = max(self._clock.now() - ago, self._since)
        self._spoke_at, self._not_before = began, max(self._not_before, began)  # a correction may pass the limit
        return True

    def release(self, at_least: float = 0) -> None:
        """It was no answer, so the time has run on after all. At least so many seconds are left for another."""
        if self.is_held:
            self._spoke_at, self._not_before = None, max(self._not_before, self._clock.now() + at_least)

    def give(self, number: Fraction) -> None:
        """As if it had been typed and entered."""
        if isinstance(self.step, Ask) and not self.paused and not self._cut_off():
            self._reply(number)

    def painted(self) -> None:
        """A question's time runs from the frame that showed it, and so does a ready signal's."""
        keeps_the_pace = isinstance(self.step, Show) and not self.step.leads_to
        if not self._painted and not self.paused and not keeps_the_pace:
            self._since = self._clock.now()
        self._painted = True

    def tick(self) -> None:
        if self._cut_off():
            return
        left = self.time_left()
        if left is None or self.is_held or left + (self.patience if isinstance(self.step, Ask) else 0) > 0:
            return
        if isinstance(self.step, Show):
            due = self._clock.now() + left
            if isinstance(self.step.picture.subject, Flash) and not self.step.about_verdict:
                self._held_back += max(0, self._speech - self.step.ms / 1000)
            self._advance(None)
            # The next card is timed from when this one was due to end, so the pace cannot drift.
            # After a stall it still gets half of its time.
            if isinstance(self.step, Show):
                self._since = max(due, self._clock.now() - self.step.ms / 2000)
        else:
            self._reply(self.entry.number)  # a number that was typed in time counts, Enter or not

    def press(self, key: str) -> None:
        """`key` is a character in upper case, or space, enter, backspace or an arrow's name."""
        if self.paused:
            if key in GO:
                self.resume()
                self._last_key = key, self._clock.now()
            return
        if self._cut_off():
            return
        step, (last_key, last_pressed) = self.step, self._last_key
        if isinstance(step, Show | Wait) and key in NUMBER_KEYS:
            self._early.add(step, key)
            return
        if key == last_key and self._clock.now() - last_pressed < BOUNCE:
            return
        self._last_key = key, self._clock.now()
        stuttered_enter = key == "enter" and self._clock.now() - last_pressed < 2 * BOUNCE
        if isinstance(step, Wait) and key in GO and not stuttered_enter:
            self._advance(None)
        elif isinstance(step, Ask):
            self._answer_key(step, key, last_pressed)

    def adjust(self, options: Any) -> None:
        self.practice.options = options
        self._note_aid()

    def ask_why(self) -> Graded | None:
        """Stops the clock to explain the last play. At the table that tells the count."""
        graded = self.last_play
        if graded and graded.play:
            self.pause()
            if graded.play.unseen:
                self.practice.telling.told()
        return graded

    def priced(self, mistake: Mistake, cost: float) -> None:
        self._store.set_cost(mistake.answer_id, cost)
        if isinstance(mistake, WrongPlay):
            self.score.cost += cost
        else:
            self.score.bet_costs[self._round_of[mistake.answer_id]] += max(cost, 0) / 100 * mistake.unit
        if self.step:
            self._verdicts.add_price(mistake.graded, mistake.in_words(cost))

    def pause(self) -> None:
        if self.step is not None and not self.paused:
            self._clock.pause()
            self._was_paused = True

    def resume(self) -> None:
        self._clock.resume()

    def log_what_waits(self) -> None:
        """For a run that will not go on."""
        if isinstance(step := self.step, Ask) and step.unlogged:
            self.step = replace(step, unlogged=())
            for graded in step.unlogged:
                self._record(graded)

    def finish(self) -> None:
        self.log_what_waits()
        self.resume()
        self._script.close()
        self.step, self._verdicts.feedback = None, Feedback()
        if not self.awaits_report:
            self.report = self.write_report()

    @property
    def awaits_report(self) -> bool:
        return self.completed and self.drill.slow_report and self.defers_slow_report and self.report is None

    def write_report(self) -> Report | None:
        return self.drill.report(self.practice, self.score.answers) if self.drill.report else None

    def _complete(self) -> None:
        self.completed = True
        self.finish()

    def _cut_off(self) -> bool:
        if self.step and self.drill.ends_on_time and self._over():
            self._complete()
        return self.step is None

    def _note_aid(self) -> None:
        if self.aided:
            self.practice.telling.told()

    def _place(self) -> str:
        number, length = self.practice.done + 1, self.practice.options.length
        return f"{self.drill.unit} {number} of {length}" if length else f"{self.drill.unit} {number}"

    def _answer_key(self, ask: Ask, key: str, last_pressed: float) -> None:
        may_lose_count = ask.placing and ask.placing.may_lose_count
        if (key == LOST_KEY and ask.about_count) or (key == NO_COUNT_KEY.key and may_lose_count):
            self._reply(None, lost_count=True)
        elif ask.keys:
            if chosen := next((each for each in ask.keys if each.key == key), None):
                self._reply(chosen.value)
        elif key == CANCEL_KEY and ask.can_cancel:
            self._reply(CANCELLED)
        elif key == LEAVE_KEY.key and ask.placing and ask.placing.can_leave:
            self._reply(LEAVE_KEY.value)
        elif key == SIT_OUT_KEY and ask.placing:
            self._reply(Fraction(0))
        elif key in GO:
            unread = self._typed_ahead and not ask.opens_round and self._clock.now() - self._since < READING
            if self.entry.number is not None and not unread:
                self._reply(self.entry.number)
        else:
            self.entry.press(key)
            self._last_key = "", last_pressed  # a digit twice over, as in 11, is no stutter

    def _reply(self, value: str | Fraction | None, lost_count: bool = False) -> None:
        # An answer that comes before the end of the words takes 0 ms, which the history reads as untimed.
        ms = max(0, round(1000 * self._thought()))
        wanted = self.step.wants if isinstance(self.step, Ask) else None
        aided = self.drill.aided or self.practice.telling.aids(wanted)
        self._advance(Reply(value, ms, self._was_paused, aided, lost_count, self.entry.hands, self.entry.sides))

    def _advance(self, reply: Reply | None) -> None:
        while True:
            try:
                step = self._script.send(reply)
            except StopIteration:
                return self._complete()
            reply = None
            if isinstance(step, Graded):
                self._record(step)
            elif isinstance(step, Say):
                self._verdicts.say(step.text)
            elif isinstance(step, Reveal):
                self._verdicts.reveal_held(step.text)
            elif isinstance(step, Next):
                self.practice.done, self._status = self.practice.done + 1, step.status
                self._held_back = 0
                if self._over():
                    return self._complete()
            else:
                self._begin(step)
                return None

    def _begin(self, step: Show | Wait | Ask) -> None:
        early = self._early.take(step, self.step) if isinstance(step, Ask) else []
        self._verdicts.follow(step)
        if isinstance(step, Ask) and (step.placing or not step.only_goes_on):
            self.last_ask = step
        self.step, self._since, self._painted = step, self._clock.now(), False
        self._speech, self._spoke_at, self._not_before = 0, None, -math.inf
        self._note_aid()
        self.entry = entry_for(step)
        self._typed_ahead = bool(early)
        for key in early:
            self.entry.press(key)

    def _now(self) -> float:
        """As the question's time has it."""
        return self._clock.now() if self._spoke_at is None else self._spoke_at

    def _thought(self) -> float:
        return self._now() - self._since - self._speech

    def _elapsed(self) -> float:
        return self._clock.now() - self._started

    def _over(self) -> bool:
        options = self.practice.options
        return bool(0 < options.length <= self.practice.done or 0 < 60 * options.minutes <= self._elapsed())

    def _record(self, graded: Graded) -> None:
        reply, verdict, question = graded.reply, graded.verdict, graded.question
        if self._held_back and isinstance(question, CardsQuestion) and question.pace_ms and question.cards:
            question = replace(question, pace_ms=question.pace_ms + round(1000 * self._held_back / len(question.cards)))
        answer = Answer(
            # A resumed run makes the same ids again, so the history takes each answer once.
            id=uuid.uuid5(uuid.NAMESPACE_OID, f"{self.id}/{len(self.practice.logged)}").hex,
            time=datetime.now().astimezone(),
            drill=self.drill.name,
            skill=graded.skill.value,
            system=self.practice.strategy.system.name,
            question=encode(question),
            expected=_plain(verdict.expected),
            given=_plain(reply.value),
            correct=verdict.correct,
            response_ms=reply.ms,
            run_id=self.id,
            mark=_mark(graded).value,
            aided=reply.aided,
            paused=reply.paused,
            reason=verdict.reason,
            setup=self._setup,
        )
        self._store.add(answer, graded.spot)
        self.practice.logged.append(answer)
        self._was_paused = False
        if verdict.correct is None:
            return
        if not isinstance(graded, Repeat):
            self.score.add(answer)
            if mistake := mistake_in(answer.id, graded, self.practice.strategy):
                self.unpriced.append(mistake)
                self._round_of[answer.id] = len(self.practice.ledger)
        self._verdicts.add(graded)


def _mark(graded: Graded) -> Mark:
    if graded.reply.lost_count:
        return Mark.LOST_COUNT
    return Mark.TIMED_OUT if graded.reply.value is None else graded.verdict.mark


def _plain(value: str | Fraction | None) -> str | int | float | None:
    return plain(value) if isinstance(value, Fraction) else value
