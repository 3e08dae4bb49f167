"""What a run tells the user about their answers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction

from trainer.base.words import sentences
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.questions import BetQuestion, SideBetQuestion
from trainer.drills.script import Graded
from trainer.drills.skills import Skill


@dataclass(frozen=True)
class Feedback:
    tone: str = ""  # "good", "bad", "warn" or none
    headline: str = ""  # says in words what the tone says in colour
    text: str = ""

    @classmethod
    def on(cls, graded: Graded, price: str = "") -> "Feedback":
        verdict, given = graded.verdict, graded.reply.value
        if graded.reply.lost_count:
            return cls("bad", "✗ You lost count", verdict.reason)
        if given is None:
            return cls("bad", "✗ Time is up", verdict.reason)
        if not verdict.correct:
            return cls("bad", _wrong_headline(graded), sentences(verdict.reason, price))
        right = f"✓ {graded.skill.praise}"
        marked = {Mark.CLOSE_CALL: "✓ Close enough", Mark.OFF_CHART: "✓ Right, though not by your chart"}
        return cls("warn" if verdict.mark else "good", marked.get(verdict.mark, right), verdict.reason)

    def looking_back(self) -> "Feedback":
        """What is left of a verdict once another question is on show: nothing that could be read as its answer."""
        said = "✗ Your last answer was wrong." if self.tone == "bad" else "✓ Your last answer was right."
        return Feedback(self.tone, "", said)

    @classmethod
    def without_reason(cls, graded: Graded) -> "Feedback":
        """Even "close call" would say where the count is."""
        if not graded.verdict.correct:
            feedback = cls.on(graded)
            return replace(
                feedback, headline="✗ Wrong bet" if graded.skill is Skill.BET else feedback.headline, text=""
            )
        hint = "The reason would tell you the count. Choose “Why?” if you want it." if graded.play else ""
        return cls("good", f"✓ {graded.skill.praise}", hint)


def _wrong_headline(graded: Graded) -> str:
    number = graded.reply.number
    if number is None:
        return "✗ Wrong play" if graded.skill is Skill.PLAY else "✗ Not quite"
    if graded.stands_for > 1:
        return f"✗ You got {graded.stands_for} side bets wrong"
    if isinstance(graded.question, SideBetQuestion):
        return "✗ That side bet was not due" if number else "✗ You missed a side bet"
    if isinstance(graded.question, BetQuestion):
        return _wrong_bet_headline(graded.question, number, Fraction(graded.verdict.expected))
    return f"✗ Not quite: you said {graded.skill.write_number(number)}"


def _wrong_bet_headline(question: BetQuestion, given: Fraction, expected: Fraction) -> str:
    if given and expected and question.hands and question.hands_called_for not in (None, question.hands):
        return "✗ Wrong number of hands" if given == expected else "✗ Wrong bet"
    return "✗ That bet is too high" if given > expected else "✗ That bet is too low"


@dataclass
class RunScore:
    answers: list[Answer] = field(default_factory=list)
    right: int = 0  # kept as it goes, since the score is on show at every card
    cost: float = 0.0  # of the wrong plays, in percent of a bet
    # What the wrong bets lose, in money, by the number of rounds that had been finished when they were made.
    bet_costs: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def bets_cost(self) -> float:
        return sum(self.bet_costs.values())

    def add(self, answer: Answer) -> None:
        self.answers.append(answer)
        self.right += bool(answer.correct)

    def so_far(self) -> str:
        return f"{self.right} of {len(self.answers)} right" if self.answers else ""
