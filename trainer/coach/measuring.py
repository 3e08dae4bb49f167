"""How the user errs, measured from their answers in the terms that the simulator takes."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from statistics import fmean, pstdev
from typing import NamedTuple

from trainer.counting.chart import Chart, Spot
from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.question_data import number
from trainer.drills.questions import CardsQuestion, CauseQuestion, PlayQuestion, TrayQuestion
from trainer.drills.skills import Skill
from trainer.game.cards import DECK_SIZE
from trainer.game.hand import Action, Situation
from trainer.simulation.game import Errors

# Beyond these an answer is more likely mistyped than believed.
LARGEST_SLIP, LARGEST_TRAY_ERROR = 8, 2 * DECK_SIZE
SLIP_SIZES = 32
PRIOR_ANSWERS = 2  # at the user's overall rate, so that one miss of one does not mean "always"
_PLAYS = {each.value: each for each in (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)}


class MeasuredSkill(NamedTuple):
    title: str
    drill: str  # where to practise it
    fewest: int  # answers, before it can be measured
    fields: tuple[str, ...]  # of Errors


SKILLS: dict[str, MeasuredSkill] = {
    Skill.RUNNING_COUNT: MeasuredSkill(Skill.RUNNING_COUNT.label, "running-count", 15, ("slip_rate", "slips")),
    Skill.TRAY: MeasuredSkill("Tray", "tray", 20, ("tray_bias", "tray_noise")),
    Skill.TRUE_COUNT: MeasuredSkill(Skill.TRUE_COUNT.label, "true-count", 15, ("division_rate",)),
    Skill.PLAY: MeasuredSkill(Skill.PLAY.label, "deviations", 50, ("plays",)),
    Skill.INSURANCE: MeasuredSkill(Skill.INSURANCE.label, "deviations", 0, ("insurance_rate",)),
    Skill.BET: MeasuredSkill(Skill.BET.label, "bets", 15, ("bet_rate",)),
}


class Played(NamedTuple):
    situation: Situation
    right: Action
    made: Action
    after_lost_count: bool


@dataclass
class Sample:
    cards: int = 0  # over all the counts
    counts: list[float] = field(default_factory=list)  # how far each was off
    trays: list[float] = field(default_factory=list)  # cards too many
    divisions: list[bool] = field(default_factory=list)  # True is a miss, here and below
    insurances: list[bool] = field(default_factory=list)
    bets: list[bool] = field(default_factory=list)
    plays: list[Played] = field(default_factory=list)

    def missing(self, system: System, ramp: Ramp) -> dict[str, int]:
        """How many more answers each skill needs."""
        have: dict[str, int] = {Skill.RUNNING_COUNT: len(self.counts)}
        if system.divisor:
            have |= {Skill.TRAY: len(self.trays), Skill.TRUE_COUNT: len(self.divisions)}
        have[Skill.PLAY] = len(self.plays)
        if len({units for _, units in ramp.steps}) > 1:
            have[Skill.BET] = len(self.bets)
        return {skill: SKILLS[skill].fewest - had for skill, had in have.items() if had < SKILLS[skill].fewest}

    def errors(self, chart: Chart, lean: float = 0) -> Errors:
        """`lean` moves every measure by so many standard errors: above 0 for the worse."""
        sizes = sorted(filter(None, self.counts))
        if len(sizes) > SLIP_SIZES:
            sizes = [sizes[len(sizes) * (2 * part + 1) // (2 * SLIP_SIZES)] for part in range(SLIP_SIZES)]
        bias = noise = 0.0
        if trays := self.trays:
            bias, noise = fmean(trays), pstdev(trays)
            bias = math.copysign(max(0, abs(bias) + lean * noise / math.sqrt(len(trays))), bias)
            noise *= max(0, 1 + lean / math.sqrt(2 * len(trays)))
        return Errors(
            slip_rate=_share(list(map(bool, self.counts)), lean) * len(self.counts) / max(self.cards, 1),
            slips=tuple(sizes) or Errors().slips,
            tray_bias=bias,
            tray_noise=noise,
            division_rate=_share(self.divisions, lean),
            plays=self._missed_cells(chart, lean),
            insurance_rate=_share(self.insurances, lean) if any(self.insurances) else 0,
            bet_rate=_share(self.bets, lean),
        )

    def evidence(self) -> dict[str, str]:
        def missed(misses: Sequence[object]) -> str:
            return f"{sum(map(bool, misses))} of {len(misses)} missed"

        bias, noise = (fmean(self.trays), pstdev(self.trays)) if self.trays else (0, 0)
        tray = f"{abs(bias):.0f} cards too {'few' if bias < 0 else 'many'}" if round(bias) else "No bias"
        return {
            Skill.RUNNING_COUNT: f"{missed(self.counts)}, over {self.cards:,} cards",
            Skill.TRAY: f"{tray}, give or take {noise:.0f} cards, in {len(self.trays)} answers",
            Skill.TRUE_COUNT: f"{missed(self.divisions)} in the division",
            Skill.PLAY: missed([each.made is not each.right for each in self.plays]),
            Skill.INSURANCE: missed(self.insurances),
            Skill.BET: missed(self.bets),
        }

    def _missed_cells(self, chart: Chart, lean: float) -> dict[Spot, tuple[float, Action]]:
        cells: dict[Spot, list[Played]] = {}
        indexed = {spot for spot, _ in chart.indices()}
        for play in self.plays:
            with suppress(StopIteration):  # an imported hand that no cell speaks to
                pair, total = chart.spots(play.situation)
                if not (play.after_lost_count and indexed & {pair, total}):
                    cells.setdefault(pair or total, []).append(play)
        misses = [play.made is not play.right for plays in cells.values() for play in plays]
        if not any(misses):
            return {}
        # The simulator would otherwise play 8,8 as badly as a missed 16.
        missed = {spot: (0.0, Action.HIT) for spot in chart.cells if spot.kind == "pair"}
        overall = _share(misses)
        for spot, plays in cells.items():
            if wrong := Counter(play.made for play in plays if play.made is not play.right):
                made = wrong.most_common(1)[0][0]
                chances = [play.made is not play.right for play in plays if play.right is not made]
                rate = (sum(chances) + PRIOR_ANSWERS * overall) / (len(chances) + PRIOR_ANSWERS)
                missed[spot] = min(1, rate * _share(misses, lean) / overall), made
        return missed


def mended(errors: Errors, skill: str) -> Errors:
    return replace(errors, **{name: getattr(Errors(), name) for name in SKILLS[skill].fields})


def measure(answers: Sequence[Answer], system: System, convention: Convention) -> Sample:
    """`answers` are one system's, oldest first. Those that say too little are left out."""
    sample = Sample()
    usable = [answer for answer in answers if not answer.aided and answer.given is not None]
    for answer in usable:
        if answer.skill in (Skill.RUNNING_COUNT, Skill.CAUSE):
            _add_count(sample, answer)
        elif answer.skill == Skill.TRAY and system.divisor:
            _add_tray(sample, answer)
    for answer in usable:
        if answer.skill == Skill.TRUE_COUNT and system.divisor and _graded(answer):
            _add_division(sample, answer, system, convention)
    for answer, after_lost_count in _decisions(usable):
        if answer.skill == Skill.PLAY:
            _add_play(sample, answer, after_lost_count)
        elif not after_lost_count:
            (sample.bets if answer.skill == Skill.BET else sample.insurances).append(not answer.correct)
    return sample


def _graded(answer: Answer) -> bool:
    return answer.correct is not None


def _share(misses: Sequence[bool], lean: float = 0) -> float:
    """An end of Wilson's interval, which is not empty for a clean sheet."""
    if not misses or (lean <= 0 and not any(misses)):
        return 0
    size, missed = len(misses), sum(misses)
    reach = lean * math.sqrt(missed * (size - missed) / size + lean**2 / 4)
    return (missed + lean**2 / 2 + reach) / (size + lean**2)


def _within(value: float, most: float) -> float:
    return min(max(value, -most), most)


def _add_count(sample: Sample, answer: Answer) -> None:
    """A cause tells the user the count, so no later quiz covers its cards."""
    asked = answer.asked
    if isinstance(asked, CauseQuestion):
        expected, given = asked.count.running_count, asked.their_running_count
    elif isinstance(asked, CardsQuestion):
        expected, given = number(answer.expected), number(answer.given)
    else:
        return
    if expected is not None and given is not None and asked.cards:
        sample.cards += len(asked.cards)
        sample.counts.append(0 if answer.correct else _within(given - expected, LARGEST_SLIP))


def _add_tray(sample: Sample, answer: Answer) -> None:
    expected, given = number(answer.expected), number(answer.given)
    if expected is not None and given is not None and isinstance(answer.asked, TrayQuestion):
        left = answer.asked.count.cards_left or expected * DECK_SIZE
        # Rounding as the convention asks is no error: the perfect counter rounds too.
        exact = given == expected or (answer.correct and not answer.mark)
        sample.trays.append(0 if exact else _within(given * DECK_SIZE - left, LARGEST_TRAY_ERROR))


def _add_division(sample: Sample, answer: Answer, system: System, convention: Convention) -> None:
    asked = answer.asked
    # At the table, where the cards are logged, a wrong true count may be a lost running count.
    if isinstance(asked, TrayQuestion) and asked.cards is None:
        excused = answer.correct or _tray_explains(asked, number(answer.given), sample, system, convention)
        sample.divisions.append(not excused)


def _tray_explains(
    asked: TrayQuestion, given: float | None, sample: Sample, system: System, convention: Convention
) -> bool:
    """Whether the division is right for a tray misread as this user misreads it."""
    running, left = asked.count.running_count, asked.count.cards_left
    if running is None or left is None or given is None or not sample.trays:
        return False
    bias, reach = fmean(sample.trays), 2 * pstdev(sample.trays)
    guesses = range(round(left) + round(min(0, bias - reach)), round(left) + round(max(0, bias + reach)) + 1)
    return any(
        Reading.of(Fraction(running), decks, system, convention).true == convention.rounded(Fraction(given))
        for decks in set(map(convention.decks_left, guesses))
    )


def _decisions(answers: Sequence[Answer]) -> Iterator[tuple[Answer, bool]]:
    """Each with whether it was missed while the count was lost. Misses known to have another cause are left out."""
    causes: dict[str, object] = {}
    lost: dict[str, bool] = {}
    for answer in reversed(answers):
        run_id, asked = answer.run_id, answer.asked
        if isinstance(asked, CauseQuestion):
            causes[run_id] = answer.given
            lost[run_id] = asked.their_running_count != asked.count.running_count
        elif answer.skill in (Skill.RUNNING_COUNT, Skill.TRUE_COUNT):
            lost[run_id] = bool(run_id) and answer.correct is False
        elif answer.skill in (Skill.PLAY, Skill.INSURANCE, Skill.BET) and _graded(answer):
            cause = None if answer.correct else causes.pop(run_id, None)
            if cause in (None, "index"):
                yield answer, not answer.correct and cause is None and lost.get(run_id, False)


def _add_play(sample: Sample, answer: Answer, after_lost_count: bool) -> None:
    made, right, asked = _PLAYS.get(str(answer.given)), _PLAYS.get(str(answer.expected)), answer.asked
    if made and right and isinstance(asked, PlayQuestion) and asked.up and asked.cards and len(asked.cards) > 1:
        situation = Situation(asked.cards, asked.up, ())
        sample.plays.append(Played(situation, made if answer.correct else right, made, after_lost_count))
