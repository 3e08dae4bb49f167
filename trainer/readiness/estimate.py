"""Deals the table to players who could have given the user's answers. Their spread is the likely range."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from trainer.analysis.hands import Floats
from trainer.base.words import sentences
from trainer.counting.derived import Progress, silently
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.library.table import Table
from trainer.pricing.price import Priced
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import casino_for
from trainer.readiness.casino.player import Player
from trainer.readiness.result import Gain, Part, Proof, Readiness, Tries
from trainer.readiness.user.doubt import PartFinding, Stance
from trainer.readiness.user.whole import User
from trainer.readiness.words import MISLEADS_AT_THE_TABLE, evidence_of

PLAYERS = 200
TAIL = 0.05  # at each end of the range
_PLAYERS_FOR_A_SKILL = 20
_SURE_OF_AN_EDGE = 1.645  # standard errors
# The pricing is approximate. Its standard errors, of the win and of the gap to it, are set by benchmarks/readiness.py.
_MODEL_ERROR, _MODEL_ERROR_OF_GAP = 0.02, 0.18
_TIRING = 0.1  # by how much a loss may grow, on average, in a sitting that is longer than any practice
_A_LEAK, _A_HABIT = 0.02, 0.1  # shares of the win, and of a part's answers
_A_GAP = 0.05  # of the win; two ways of pricing differ by less through chance alone
_WORTH_NAMING = 0.001
_SIZING_BETS = {Skill.BET, Skill.SIDE_BET, Skill.TRAY, Skill.TRUE_COUNT}
_CLEAR_EDGE = 0.001  # of the money bet, where the simulator is not asked


def whole_win(lab: Priced) -> float | None:
    """A perfect counter's, as in `Takings`, or None without a clear edge. Of two figures, the less flattering."""
    figures, perfect = lab.figures, casino_for(lab.table).perfect
    if figures.mean <= _SURE_OF_AN_EDGE * figures.standard_error:
        return None
    simulated = figures.mean * perfect.rounds
    return min(simulated, perfect.win) if perfect.win > simulated / 2 else simulated


class Estimate:
    """For a worker. Wins are as in `Takings`."""

    def __init__(self, sample: Sample, table: Table) -> None:
        self.casino = casino = casino_for(table)
        self.user = User(sample, casino)
        # What the decisions cost has the last word, if it is worse than the checks explain.
        at_face_value = User(sample, casino, at_face_value=True)
        by_checks, by_decisions = self._seen_win(self.user), self._seen_win(at_face_value)
        worse_by, self._worse_win = by_checks - by_decisions, min(by_checks, by_decisions)
        self.worse = at_face_value if worse_by > 0 else self.user
        self._unexplained = worse_by if worse_by > _A_GAP * abs(casino.perfect.win) else 0.0
        self.whole = casino.perfect.win  # what the shares are shares of

    @property
    def has_clear_edge(self) -> bool:
        return bool(self.whole > _CLEAR_EDGE * self.casino.perfect.stakes.sum())

    @property
    def as_seen(self) -> float:
        """The share that is kept, if the answers are taken as they are."""
        return 1 + (self._worse_win - self.casino.perfect.win) / self.whole

    @cached_property
    def gap(self) -> float:
        """The middle player's win, less a perfect counter's."""
        wins = [self.casino.deal(player).win for player in self.worse.players(Stance.LIKELY, PLAYERS)]
        return float(np.median(wins)) - self.casino.perfect.win

    def parts(self) -> list[Part]:
        """Those that need work first, and the dearest of them first."""
        parts = [self._part(finding) for finding in self.user.findings()]
        named = [part for part in parts if part.share >= _WORTH_NAMING or part.proof is Proof.LEAKING]
        return sorted(named, key=lambda part: (list(Proof).index(part.proof), -part.loss, -part.share))

    def dearest_leak(self) -> Part | None:
        suspects = (finding for finding in self.user.findings() if finding.tries.misses or finding.evidence)
        leaks = (part for part in map(self._part, suspects) if part.proof is Proof.LEAKING and part.loss > 0)
        return max(leaks, key=lambda part: part.loss, default=None)

    def filled_in(self, about: Readiness, lab: Priced, progress: Progress = silently) -> Readiness:
        """The perfect counter's win is the Lab's own figure."""
        casino, figures, perfect, gap = self.casino, lab.figures, self.casino.perfect, self.gap
        staked = self.worse.mended(self.worse.seen, set(self.worse.skills) - _SIZING_BETS)
        seen = casino.deal(self.worse.seen)
        result = replace(
            about,
            rounds=figures.rounds,
            perfect=100 * figures.mean,
            unit=float(casino.table.unit),
            rounds_per_hour=None if casino.table.deals_to_nobody else lab.hour.rounds,
            pace=seen.rounds / perfect.rounds,
            win=100 * (figures.mean + gap / perfect.rounds),
            swings=float(np.sqrt(max(seen.squares, 1e-12) / max(perfect.squares, 1e-12))),
            overbetting=float(np.sqrt(casino.deal(staked).squares / max(perfect.squares, 1e-12))),
        )
        if (whole := whole_win(lab)) is None:
            return result
        self.whole = whole
        kept = 1 + gap / self.whole
        progress(0.3)
        wary = self._shares(self.worse.players(Stance.WARY, 2 * PLAYERS))
        tiring = np.random.default_rng(1).exponential(_TIRING, len(wary))
        low = self._quantile(wary - tiring * max(1 - kept, 0), TAIL, kept)
        progress(0.6)
        high = self._quantile(self._shares(self.worse.players(Stance.HOPEFUL, PLAYERS // 2)), 1 - TAIL, kept)
        progress(0.8)
        parts = self.parts()
        gains = sorted(self._gains(), key=lambda gain: (not gain.is_clear, -gain.share))
        low, high = min(low, kept), max(high, kept)
        return replace(result, win=kept * result.perfect, kept=kept, low=low, high=high, gains=gains, parts=parts)

    def _seen_win(self, user: User) -> float:
        """Slips fall by chance, so it is dealt a few times."""
        return float(np.mean([self.casino.deal(replace(user.seen, turn=97 * turn)).win for turn in range(4)]))

    def _shares(self, players: Sequence[Player]) -> Floats:
        return np.array([1 + (self.casino.deal(each).win - self.casino.perfect.win) / self.whole for each in players])

    def _quantile(self, shares: Floats, quantile: float, kept: float) -> float:
        error = _MODEL_ERROR + _MODEL_ERROR_OF_GAP * abs(1 - kept)
        return float(np.quantile(np.random.default_rng(0).normal(shares, error, (20, len(shares))), quantile))

    def _part(self, finding: PartFinding) -> Part:
        share, loss = (1 - self._shares([finding.lacking, finding.seen])).tolist()
        tries, drill = finding.tries, finding.drill
        evidence = (finding.evidence if tries.answers >= finding.fewest or tries.misses else "") or evidence_of(
            tries, finding.fewest
        )
        if self._unexplained and finding.skill == self.user.most_blamed:
            loss, evidence = loss + self._unexplained / self.whole, sentences(evidence, MISLEADS_AT_THE_TABLE)
        missed = max(tries.misses / max(tries.answers, 1), tries.misses_at_table / max(tries.at_table, 1))
        is_untested = tries.answers < finding.fewest or bool(finding.gap)
        if (tries.misses or not is_untested) and (loss >= _A_LEAK or missed >= _A_HABIT):
            proof, evidence = Proof.LEAKING, sentences(evidence, finding.remark)
        elif is_untested:
            proof, loss, evidence = Proof.UNTESTED, 0.0, finding.gap or evidence
        else:
            proof, loss = Proof.PROVEN, 0.0
        drilled, missed_in_drills = tries.answers - tries.at_table, tries.misses - tries.misses_at_table
        if tries.misses_at_table and drilled >= 2 * finding.fewest and missed_in_drills < _A_HABIT * drilled:
            drill = TABLE.name  # the drill has nothing more to teach, and only the table can show that it is mended
        to_drill = finding.spots, drill, finding.amount
        return Part(finding.what, str(finding.skill), min(share, 1), proof, loss, evidence, *to_drill)

    def _gains(self) -> Iterator[Gain]:
        user, findings = self.user, list(self.user.findings())
        players = user.players(Stance.LIKELY, _PLAYERS_FOR_A_SKILL)
        shares = self._shares(players)
        for skill in user.skills:
            regained = self._shares([user.mended(player, [skill]) for player in players]) - shares
            at_least, usual = np.quantile(regained, (TAIL, 0.5)).tolist()
            extra = self._unexplained / self.whole if skill == user.most_blamed else 0
            own = [each for each in findings if each.skill == skill]
            tries = Tries(*map(sum, zip(Tries(0, 0), *(each.tries for each in own), strict=True)))
            evidence = own[0].evidence if len(own) == 1 else ""
            yield Gain(str(skill), usual + extra, usual - at_least, evidence or evidence_of(tries, 1))
