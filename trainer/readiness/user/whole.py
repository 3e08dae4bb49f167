"""All of the user's skills together."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, Protocol

import numpy as np

from trainer.analysis.hands import Floats
from trainer.drills.skills import Skill
from trainer.drills.table.quiz import reads_a_tray
from trainer.readiness.answers.sample import Sample
from trainer.readiness.casino.game import Casino
from trainer.readiness.casino.player import Player
from trainer.readiness.user.betting import Bets
from trainer.readiness.user.counting import Aces, Divisions, SecondSlips, Slips, Trays
from trainer.readiness.user.doubt import Guess, PartFinding, Stance
from trainer.readiness.user.pace import Pace
from trainer.readiness.user.playing import Misplays
from trainer.readiness.user.presence import Joins, Leaves
from trainer.readiness.user.side_betting import Wagers
from trainer.readiness.user.swapping import Swaps

_DECISIONS = ("bets", "side_bets", "leavings", "joinings", "plays")
_MOST_TURNS = 10_000


class Habits(Protocol):
    """What the answers say of one skill."""

    @property
    def skill(self) -> str: ...

    def draw(self, guess: Guess) -> dict[str, Floats]:
        """Fields of `Player`, with a row for each player."""

    def findings(self, seen: Player) -> Iterator[PartFinding]:
        """`seen` has this skill as it was seen, and is perfect otherwise."""


class User:
    """A miss that came of a misread count is priced in one of two ways, and never in both.

    The checks of the tray and the division say how the user reads a count, and that is dealt through whole shoes. Or,
    `at_face_value`, each decision is charged what it cost, whatever led to it. A slip in a running count or the aces
    is always dealt, since the practice table soon puts it right and a casino never does.
    """

    def __init__(self, sample: Sample, casino: Casino, at_face_value: bool = False) -> None:
        self.casino, self._sample = casino, sample
        excused = (Skill.RUNNING_COUNT, Skill.SECOND_COUNT, Skill.ACES) if at_face_value else tuple(Skill)
        own: dict[str, Any] = {
            name: [each for each in getattr(sample, name) if each.blamed not in excused] for name in _DECISIONS
        }
        sample, rules = replace(sample, **own), casino.strategy.rules
        slips, self.plays = Slips(sample, casino), Misplays(sample, casino)
        self._habits: list[Habits] = [slips]
        if reads_a_tray(casino.strategy):
            trays = Trays(sample, casino)
            self._habits += [trays] if not (at_face_value and trays.is_tested) else []
            self._habits += [] if at_face_value else [Divisions(sample, casino, slips, trays)]
        if casino.keeps_aces:
            self._habits.append(Aces(sample, casino))
        self._habits += [Bets(sample, casino), Leaves(sample, casino), self.plays]
        if casino.table.betting.tactics.enter_at is not None:
            self._habits.append(Joins(sample, casino))
        if rules.differences.swaps_second_cards:
            self._habits.append(Swaps(sample, casino))
        if casino.sides:
            self._habits.append(Wagers(sample, casino, casino.sides))
        if second := casino.strategy.sides.second:
            self._habits.append(SecondSlips(sample, casino, second))
        if not casino.table.deals_to_nobody:
            self._habits.append(Pace(sample, casino))
        self._fields = {each.skill: each.draw(_guess(Stance.SEEN, 1)) for each in self._habits}
        self.seen = Player(**{name: rows[0] for fields in self._fields.values() for name, rows in fields.items()})

    @property
    def skills(self) -> list[str]:
        return list(dict.fromkeys([*self._fields, Skill.INSURANCE]))

    @property
    def most_blamed(self) -> str | None:
        """The way of reading the count that most misses were put down to."""
        blamed = (each.blamed for name in _DECISIONS for each in getattr(self._sample, name))
        return next((skill for skill, _ in Counter(blamed).most_common() if skill in self._fields), None)

    def players(self, stance: Stance, count: int) -> list[Player]:
        """One history always gives the same players."""
        guess = _guess(stance, count)
        fields: dict[str, Any] = {name: rows for each in self._habits for name, rows in each.draw(guess).items()}
        fields["turn"] = guess.rng.integers(_MOST_TURNS, size=count)
        return [Player(**{name: rows[place] for name, rows in fields.items()}) for place in range(count)]

    def findings(self) -> Iterator[PartFinding]:
        for each in self._habits:
            yield from each.findings(Player(**{name: getattr(self.seen, name) for name in self._fields[each.skill]}))

    def mended(self, player: Player, skills: Collection[str]) -> Player:
        """With these skills made perfect."""
        perfect = {name: getattr(Player(), name) for skill in skills for name in self._fields.get(skill, ())}
        still_wrong = np.where(self.plays.insurance, Skill.INSURANCE not in skills, Skill.PLAY not in skills)
        perfect["misplays"] = player.misplays * still_wrong
        if self.casino.sides:
            bets = (Skill.INSURANCE if side.is_insurance else Skill.SIDE_BET for side in self.casino.sides.bets)
            perfect["extra_sides"] = player.extra_sides * np.array([[skill not in skills] for skill in bets])
        return replace(player, **perfect)


def _guess(stance: Stance, players: int) -> Guess:
    return Guess(stance, players, np.random.default_rng(stance.value))
