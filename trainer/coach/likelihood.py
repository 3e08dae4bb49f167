"""How likely some answers are, given some habits and random slips on top of them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from trainer.coach.habits import Habit, Shifts, shifted
from trainer.coach.trials import POINT, Trial

RATES = {0.25: 0.2, 0.6: 0.6, 0.9: 0.2}  # how often a habit may show, with the prior of each
USUAL_SLIP_RATE = 0.2
TRUST = 3.0  # the usual rate and sizes of slips weigh as much as this many answers
LOPSIDED = 3.0  # log odds against a person whose slips go mostly one way
ROUNDS = 2
SHORTLIST = 3
HOPELESS = -4.0  # log odds in the rough pass
MOST_HABITS = 3
MOST_CHANCES = 16  # with more in one answer, a habit that comes and goes by the card is lost in the slips
THRESHOLD = 0.0  # log odds, after the habit's prior; benchmarks/coach.py measures the false alarms
FURTHER_THRESHOLD = 0.5  # a second habit must not live on what the first leaves unexplained

Model = dict[Habit, float]  # with the rate of each


@dataclass(frozen=True)
class Fit:
    log_likelihood: float
    slipped: list[float]  # for each answer, the chance that it holds a random slip


def _usual_size(size: int) -> float:
    points = -(-size // POINT)
    return (0.5 if size % POINT else 1) / (points * (points + 1))


class Evidence:
    def __init__(self, trials: Sequence[Trial]) -> None:
        self.trials = trials
        self._chances: dict[Habit, list[list[int]]] = {}

    def chances(self, habit: Habit) -> list[list[int]]:
        if habit not in self._chances:
            every = map(habit.chances, self.trials)
            self._chances[habit] = [each if len(each) <= MOST_CHANCES else [sum(each)] for each in every]
        return self._chances[habit]

    def shown(self, habit: Habit) -> list[bool]:
        """For each answer in which it could show, whether the error is exactly its own."""
        return [
            trial.error != 0 and trial.error in shifted({0: 1}, chances, 0.5)
            for trial, chances in zip(self.trials, self.chances(habit), strict=True)
            if chances
        ]

    def best_model(self, habits: Sequence[Habit]) -> Model:
        """Adds the likeliest habit for as long as one is worth adding."""
        model: Model = {}
        while len(model) < MOST_HABITS:
            open_ = [habit for habit in habits if not any(map(habit.rivals, model))]
            tried = [(*self._with(model, habit), habit) for habit in self._shortlist(model, open_)]
            if not tried:
                break
            score, rate, habit = max(tried, key=lambda each: each[0] + math.log(each[2].prior))
            if score - self.fit(model).log_likelihood + math.log(habit.prior) < (
                FURTHER_THRESHOLD if model else THRESHOLD
            ):
                break
            model[habit] = rate
        # An early choice may only have stood in for two later ones.
        for habit in list(model)[:-1]:
            if self.support(model, habit) + math.log(habit.prior) < THRESHOLD:
                del model[habit]
        return model

    def support(self, model: Model, habit: Habit) -> float:
        """The log of the likelihood ratio for one habit, beside the model's others."""
        others = {other: rate for other, rate in model.items() if other != habit}
        return self._with(others, habit)[0] - self.fit(others).log_likelihood

    def fit(self, model: Model) -> Fit:
        slips = [
            {trial.error - shift: chance for shift, chance in shifts.items()}
            for trial, shifts in zip(self.trials, self._shifts(model), strict=True)
        ]
        return _fit_slips(slips)

    def _with(self, model: Model, habit: Habit) -> tuple[float, float]:
        """The log likelihood over all rates, and the likeliest rate."""
        logs = {rate: self.fit(model | {habit: rate}).log_likelihood + math.log(p) for rate, p in RATES.items()}
        best = max(logs, key=logs.__getitem__)
        return logs[best] + math.log(sum(math.exp(log - logs[best]) for log in logs.values())), best

    def _shifts(self, model: Model) -> list[Shifts]:
        shifts: list[Shifts] = [{0: 1.0} for _ in self.trials]
        for habit, rate in model.items():
            shifts = [shifted(each, chances, rate) for each, chances in zip(shifts, self.chances(habit), strict=True)]
        return shifts

    def _shortlist(self, model: Model, habits: Sequence[Habit]) -> list[Habit]:
        """A rough first pass, with the usual slips instead of fitted ones."""
        before = self._shifts(model)
        known: dict[tuple[int, tuple[int, ...]], float] = {}

        def log_chance(at: int, chances: tuple[int, ...]) -> float:
            if (at, chances) not in known:
                error = self.trials[at].error
                shifts = shifted(before[at], chances, 0.5).items()
                known[at, chances] = math.log(sum(chance * _usual_slip(error - shift) for shift, chance in shifts))
            return known[at, chances]

        def score(habit: Habit) -> float:
            every = enumerate(self.chances(habit))
            return math.log(habit.prior) + sum(log_chance(at, tuple(c)) - without[at] for at, c in every if c)

        without = [log_chance(at, ()) for at in range(len(self.trials))]
        scores = {habit: score(habit) for habit in habits}
        best = sorted(habits, key=scores.__getitem__, reverse=True)[:SHORTLIST]
        return [habit for habit in best if scores[habit] > HOPELESS]


def _usual_slip(slip: int) -> float:
    return USUAL_SLIP_RATE * _usual_size(abs(slip)) / 2 if slip else 1 - USUAL_SLIP_RATE


def _fit_slips(answers: list[Shifts]) -> Fit:
    """Learns the rate and sizes of slips by expectation-maximisation.

    Each answer is judged by what the others teach, so that a rare error cannot vouch for itself.
    """
    beliefs = [_scaled({slip: chance * _usual_slip(slip) for slip, chance in each.items()}) for each in answers]
    usual = {slip: TRUST * _usual_size(abs(slip)) for each in answers for slip in each if slip}
    for _ in range(ROUNDS):
        seen: Shifts = defaultdict(float)
        for belief in beliefs:
            for slip, weight in belief.items():
                seen[slip] += weight
        log_likelihood = 0.0
        for at, (answer, own) in enumerate(zip(answers, beliefs, strict=True)):
            slips = len(answers) - 1 - seen[0] + own.get(0, 0)
            rate = (slips + TRUST * USUAL_SLIP_RATE) / (len(answers) - 1 + TRUST)
            scale, joint = rate / 2 / (slips + TRUST), {}
            for slip, chance in answer.items():
                if slip:
                    alike = seen[slip] + seen[-slip] - own[slip] - own.get(-slip, 0)
                    joint[slip] = chance * scale * (alike + usual[slip])
                else:
                    joint[slip] = chance * (1 - rate)
            log_likelihood += math.log(sum(joint.values()))
            beliefs[at] = _scaled(joint)
    up, down = (sum(weight for slip, weight in seen.items() if slip * sign > 0) for sign in (1, -1))
    lean = sum(side * math.log(2 * side / (up + down)) for side in (up, down) if side > 0)
    return Fit(log_likelihood + max(0, lean - LOPSIDED), [1 - belief.get(0, 0) for belief in beliefs])


def _scaled(weights: Shifts) -> Shifts:
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items()}
