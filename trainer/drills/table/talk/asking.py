"""When somebody asks, and how the answer is graded."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from trainer.base.numbers import shown
from trainer.counting.strategy import Verdict
from trainer.drills.asking import GLANCE_MS
from trainer.drills.picture import Facts, Picture
from trainer.drills.questions import TalkQuestion
from trainer.drills.script import Ask, Graded, Key, Reply, Say, Script, Show
from trainer.drills.skills import Skill
from trainer.drills.table.talk.topics import TOPICS, Topic

LIMIT_MS = 12_000
_CHANCE = 0.4  # in each round of a talkative stretch
_LONGEST_QUIET = 8  # rounds, since the next check may be a long way off
_CHATTER = (
    "“I was up 35 an hour ago.”",
    "“That's 3 blackjacks in 7 hands!”",
    "“Table 12 needs a fill.”",
    "“It was minus 4 outside this morning.”",
    "“Changing 200.”",
    "“The show starts at 9, or is it 8?”",
    "“You took the dealer's bust card!”",
)


def chatter(rng: Random) -> str:
    """It needs no answer."""
    return rng.choice(_CHATTER)


class Talk:
    """A stretch between two checks of the count that had talk is followed by one without, so that the two compare."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.asked = 0  # in this stretch
        self._quiet_for = 0  # rounds
        self._is_begun = False
        self._cards_to_wait = 0  # in this round; 0 if nobody will ask
        self._topics: list[Topic] = []  # that have not had their turn

    def open_stretch(self) -> None:
        if self._is_begun or self.asked:
            self._quiet_for, self._is_begun, self.asked = _LONGEST_QUIET * bool(self.asked), False, 0

    def open_round(self, cards: int) -> None:
        """So many `cards` are dealt before anyone plays. A question may also come among the first that are drawn."""
        asks = not self._quiet_for and self._rng.random() < _CHANCE
        self._quiet_for, self._is_begun = max(self._quiet_for - 1, 0), True
        self._cards_to_wait = self._rng.randint(2, cards + 2) if asks else 0

    def asks_after_this_card(self) -> bool:
        self._cards_to_wait -= 1
        return not self._cards_to_wait

    def ask(self, picture_with: Callable[[str], Picture], aid: Facts) -> Script:
        """`picture_with` gives the table with a banner."""
        self._topics = self._topics or self._rng.sample(TOPICS, len(TOPICS))
        remark = self._topics.pop()(self._rng)
        picture, prompt = picture_with(f"{remark.speaker} asks"), f"“{remark.text}”"
        keys = tuple(Key(str(place), choice, choice) for place, choice in enumerate(remark.choices, 1))
        yield Say()
        reply: Reply = yield Ask(picture, prompt, keys, LIMIT_MS, aid=aid, wants=Skill.TALK)
        self.asked += 1
        expected = remark.answer if isinstance(remark.answer, str) else Fraction(remark.answer)
        is_right = reply.value == expected
        reason = "" if is_right else f"The answer was {expected if isinstance(expected, str) else shown(expected)}."
        yield Graded(Skill.TALK, TalkQuestion(prompt), reply, Verdict(is_right, expected, reason))
        yield Show(picture, GLANCE_MS if is_right else 3 * GLANCE_MS, aid, about_verdict=True)
        yield Say()
