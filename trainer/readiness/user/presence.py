"""When the user is in the game: how they leave shoes, stay in them, join and drop out."""

from collections.abc import Iterator

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.base.numbers import signed
from trainer.base.words import counted
from trainer.drills.skills import Skill
from trainer.readiness.answers.sample import FEWEST_TURNS, Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import DEPTHS, Player
from trainer.readiness.result import Tries
from trainer.readiness.user.doubt import Guess, PartFinding, nearness, witnesses

_DOUBT = 0.15
_DRILL_WORTH = 3
_FEWEST_DEEP_ROUNDS = 5
_LATE = np.arange(DEPTHS) >= DEPTHS / 2


class Leaves:
    """Leaving where the plan stays hangs on the depth as well as the count."""

    skill = Skill.LEAVE

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._casino, choices = casino, sample.leavings
        self._at = np.array([each.level for each in choices], float)
        self._depths = np.array([each.depth for each in choices], float)  # nan where it is not known
        self._due = np.array([each.should_leave for each in choices], bool)
        self._wrong = np.array([each.left != each.should_leave for each in choices], bool)
        occasions = [each.occasion._replace(deep=False) for each in choices]
        self._everyone = witnesses(occasions, self._wrong, by_stake=False)
        # Someone who is always gone by then has been tested too.
        self._late = ~self._due & self._everyone.at_table & (self._wrong | ~(self._depths < 2 / 3))
        self._has_depth = not casino.strategy.rules.continuous

    def draw(self, guess: Guess) -> dict[str, Floats]:
        casino, levels = self._casino, self._casino.levels.astype(float)
        wrong = np.zeros((guess.players, len(levels), DEPTHS))
        if casino.leaves.any():
            answers = self._everyone.only(self._due, _DRILL_WORTH)
            near = nearness(self._at[self._due], levels[casino.leaves], casino.stride)
            seen = guess.nearby_means(self._wrong[self._due].astype(float), answers.weights, near)
            lacks = guess.doubt(_DOUBT, answers) if self._due.sum() >= FEWEST_TURNS else guess.lacking(()).round()
            wrong[:, casino.leaves] = (seen + lacks[:, None] * (1 - seen))[..., None]
        if self._wrong[stays := ~self._due].any():
            by_depth = nearness(self._depths[stays] * DEPTHS - 0.5, np.arange(DEPTHS, dtype=float), 0.5)
            by_level = nearness(self._at[stays], levels[~casino.leaves], 2 * casino.stride)
            near = (by_level[:, :, None] * np.nan_to_num(by_depth, nan=0.2)[:, None, :]).reshape(stays.sum(), -1)
            seen = guess.nearby_means(self._wrong[stays].astype(float), self._everyone.only(stays, 1).weights, near)
            wrong[:, ~casino.leaves] = seen.reshape(guess.players, -1, DEPTHS)
        elif self._has_depth and self._late.sum() < _FEWEST_DEEP_ROUNDS:
            # Nobody has to learn to stay, so only the low end doubts it.
            wrong[:, ~casino.leaves] = _LATE * float(guess.is_wary)
        return {"wrong_leaving": wrong}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        casino, leaves = self._casino, self._casino.leaves[:, None] & np.ones(DEPTHS, bool)
        assert seen.wrong_leaving is not None
        if leaves.any():
            line = signed(casino.table.betting.tactics.leave_below or 0)
            never, as_seen = (Player(wrong_leaving=each) for each in (1.0 * leaves, seen.wrong_leaving * leaves))
            tries = self._everyone.only(self._due, _DRILL_WORTH).tries
            yield PartFinding(f"Leaving below {line}", self.skill, tries, FEWEST_TURNS, never, as_seen, drill="bets")
        if self._has_depth:
            early, as_seen = (Player(wrong_leaving=each * ~leaves) for each in (1.0 * _LATE, seen.wrong_leaving))
            tries = Tries(int(self._late.sum()), int((~self._due & self._wrong).sum()))
            evidence = f"You left {counted(tries.misses, 'shoe')} in which your plan stays." if tries.misses else ""
            what = "Staying to the end of the shoe"
            yield PartFinding(what, self.skill, tries, _FEWEST_DEEP_ROUNDS, early, as_seen, evidence=evidence)


class Joins:
    skill = Skill.JOIN

    def __init__(self, sample: Sample, casino: Casino) -> None:
        self._casino, choices = casino, sample.joinings
        self._at = np.array([each.level for each in choices], float)
        self._was_playing = np.array([each.was_playing for each in choices], bool)
        self._should_play = np.array([each.should_play for each in choices], bool)
        self._wrong = np.array([each.played != each.should_play for each in choices], bool)
        self._everyone = witnesses([each.occasion for each in choices], self._wrong, by_stake=False)

    def draw(self, guess: Guess) -> dict[str, Floats]:
        """Watching on and playing on are easy and common, so they vouch for no change of place."""
        casino = self._casino
        wrong = np.zeros((guess.players, *casino.joins.shape))
        for was_playing, should_play in np.ndindex(2, 2):
            chosen, levels = self._choices(was_playing, should_play), casino.joins[was_playing] == should_play
            answers = self._everyone.only(chosen, _DRILL_WORTH)
            near = nearness(self._at[chosen], casino.levels[levels].astype(float), casino.stride)
            seen = guess.nearby_means(self._wrong[chosen].astype(float), answers.weights, near)
            if was_playing != should_play:
                lacks = guess.doubt(_DOUBT, answers) if chosen.sum() >= FEWEST_TURNS else guess.lacking(()).round()
                seen += lacks[:, None] * (1 - seen)
            wrong[:, was_playing, levels] = seen
        return {"wrong_joining": wrong}

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        joins, (join, drop_out, *_) = self._casino.joins, self._casino.table.betting.tactics.counts.values()
        assert seen.wrong_joining is not None
        for should_play, what in ((1, f"Joining from {signed(join)}"), (0, f"Dropping out below {signed(drop_out)}")):
            levels = joins == should_play
            never = Player(wrong_joining=1.0 * levels * (np.arange(2) != should_play)[:, None])
            chosen = self._choices(1 - should_play, should_play) | (self._wrong & (self._should_play == should_play))
            as_seen = Player(wrong_joining=seen.wrong_joining * levels)
            tries = self._everyone.only(chosen, _DRILL_WORTH).tries
            yield PartFinding(what, self.skill, tries, FEWEST_TURNS, never, as_seen)

    def _choices(self, was_playing: int, should_play: int) -> Flags:
        return np.asarray((self._was_playing == was_playing) & (self._should_play == should_play))
