"""A readiness score in words, for the window and the command line alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import counted, sentences
from trainer.drills.skills import Skill
from trainer.library.table import Table
from trainer.readiness.result import Part, Proof, Readiness, ReadinessVerdict, Tries

FINISH_THESE = (
    "Take the check-out, or finish these drills, to get your readiness score. "
    "Only answers that you give without help, and that suit this table, count toward it."
)

PARTS = "Your win rests on these parts. What is at stake is the share that you would lose without one."

NOT_YET = "It has not come up yet."
MISLEADS_AT_THE_TABLE = "It misleads your bets and plays more than that suggests."
_MUCH_UNTESTED = "It is too early to say that you are ready: part of your win is untested."

_TASKS: dict[str, str] = {
    Skill.RUNNING_COUNT: "Keep the running count {times}.",
    Skill.TRAY: "Estimate the decks left {times}.",
    Skill.TRUE_COUNT: "Work out the true count {times}.",
    Skill.PLAY: "Choose how to play a hand {times}.",
    Skill.INSURANCE: "Decide on insurance {times}.",
    Skill.BET: "Choose your bet {times}.",
    Skill.JOIN: "Decide whether to join or drop out {times}.",
}
_VERDICTS = {
    ReadinessVerdict.NO_EDGE: "This game is not worth playing with your ramp.",
    ReadinessVerdict.LOSING: "You are not ready.",
    ReadinessVerdict.OVERBETTING: "You are not ready: you bet more than the real count calls for.",
    ReadinessVerdict.LEAKING: "You are not ready yet: your mistakes cost too much.",
    ReadinessVerdict.UNPROVEN: "It is too early to say that you are ready. Play more rounds with big bets out.",
    ReadinessVerdict.READY: "You are ready for this game, if you play in a casino as you do here.",
}


def still_open(parts: Sequence[Part]) -> str:
    """Of parts that are not on show. Empty if all are proven."""
    said = [
        f"{counted(number, 'more part')} of your win {'is' if number == 1 else 'are'} {proof}."
        for proof in (Proof.LEAKING, Proof.UNTESTED)
        if (number := sum(part.proof is proof for part in parts))
    ]
    return sentences(*said)


def evidence_of(tries: Tries, fewest: int) -> str:
    answers, misses, at_table, misses_at_table = tries
    if misses_at_table and at_table < answers:
        return f"At the table you missed {misses_at_table} of {at_table:,}."
    if misses:
        return f"You missed {misses} of {answers:,}."
    if not answers:
        return NOT_YET
    if answers < fewest:
        return f"It has come up only {'once' if answers == 1 else counted(answers, 'time')}."
    return f"You got all {answers:,} right." if answers > 2 else "You got it right each time."


def share_in_words(share: float) -> str:
    return f"{min(share, 1):.0%}" if share >= 0.01 else "under 1%"


def task(skill: str, more: int) -> str:
    return _TASKS[skill].format(times=counted(more, "more time"))


def wanted(skill: str, more: int) -> str:
    return counted(more, f"more {skill} answer")


def game_in_words(table: Table) -> str:
    setup, bets = table.setup, sorted({units for _, units in table.betting.ramp.steps})
    spread = f"bets of {shown(bets[0])} to {shown(bets[-1])} units" if len(bets) > 1 else "a flat bet"
    return f"{setup.system.title}, {counted(setup.rules.decks, 'deck')} and {spread}"


def rough_money(amount: float) -> str:
    """No finer than an estimate deserves."""
    return money_text(round(amount, 0 if abs(amount) >= 2.95 else 1 if abs(amount) >= 0.1 else 2))


def _money(amount: float) -> str:
    return rough_money(abs(amount))


def _outcome(amount: float) -> str:
    return f"a loss of {_money(amount)}" if amount < 0 else f"a win of {_money(amount)}"


@dataclass(frozen=True)
class ReadinessWords:
    result: Readiness

    def verdict(self) -> str:
        verdict = self.result.verdict
        is_untested = verdict is ReadinessVerdict.UNPROVEN and self.result.is_much_untested
        return _MUCH_UNTESTED if is_untested else _VERDICTS[verdict]

    def money(self) -> str:
        own = self.result.money(self.result.win)
        perfect = self.result.money(self.result.perfect)
        return sentences(
            f"You would {'lose' if own < 0 else 'win'} about {_money(own)} {self._span}.",
            f"A perfect counter {'loses' if perfect < 0 else 'wins'} about {_money(perfect)}.",
        )

    def caution(self) -> str:
        result = self.result
        if result.kept is None:
            return "Even a perfect counter has no clear edge. Try a wider ramp, a deeper cut or better rules."
        low = self.result.money(result.low * result.perfect)
        high = self.result.money(result.high * result.perfect)
        likely = f"Your true figure is probably between {_outcome(low)} and {_outcome(high)} {self._span}."
        if _outcome(low) == _outcome(high):
            likely = ""
        return sentences(likely, self._risk())

    def part(self, part: Part) -> str:
        """What the answers show of it."""
        loss = self.result.money(part.loss * self.result.perfect)
        is_priced = part.proof is Proof.LEAKING and loss >= 0.05
        return sentences(part.evidence, f"That costs about {_money(loss)} {self._span}." if is_priced else "")

    def basis(self) -> str:
        result = self.result
        worked_out = f"This was worked out on {result.day} for {result.game}, with a unit of {money_text(result.unit)}"
        if result.own_rounds_per_hour is None:
            return f"{worked_out}. There is no hourly figure, because nobody is dealt to while you sit out alone."
        return f"{worked_out} and the {result.own_rounds_per_hour:.0f} rounds an hour that you would get."

    @property
    def _span(self) -> str:
        return "an hour" if self.result.rounds_per_hour else "in 100 rounds"

    def _risk(self) -> str:
        result = self.result
        wider = round(100 * (result.overbetting - 1))
        if wider < 1:
            return ""
        if result.win > result.perfect:
            return f"You win more only at more risk: your bigger bets make your swings {wider}% wider."
        if result.verdict is ReadinessVerdict.OVERBETTING:
            return f"You also run more risk: your bigger bets make your swings {wider}% wider."
        return ""
