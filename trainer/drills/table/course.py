"""Where a steered count goes next: toward what the agenda lacks, and never by a pattern that could be learned."""

import math
from collections.abc import Callable
from random import Random

from trainer.counting.plan import Presence
from trainer.drills.table.agenda import Agenda, AgendaItem

COLD_SHARE = 0.25  # of the rounds
_LATE = 0.75  # from this share of the rounds on, what is lacking comes before all else
_CHANCE_OF_A_DIP = 0.33
_LONG_SHOE = 40  # rounds; a shorter one needs fewer dips, since each shuffle is one
_LONGEST_JOURNEY = 8  # rounds
_BEFORE_LEAVING = 3, 10  # rounds
_COLD_IN_PRACTICE = 6, 16  # rounds; a whole cold shoe would use up a short sitting


class Course:
    def __init__(self, agenda: Agenda, rng: Random, rounds: int, rounds_a_shoe: float, is_exam: bool) -> None:
        """`rounds` is how many the agenda is spread over."""
        self._agenda, self._rng = agenda, rng
        self._rounds, self._rounds_a_shoe = rounds, rounds_a_shoe
        self._is_exam = is_exam
        self.dealt = 0
        self._cold_to_come = COLD_SHARE * rounds
        self._is_cold = False
        self._warms_at = 0.0  # the round in which a cold shoe turns
        self._leaves_in: int | None = None  # rounds
        self._aim, self._rounds_on_aim = 0, 0
        self._pursued: AgendaItem | None = None
        self._seen_before = 0
        self.side_bet: AgendaItem | None = None  # that this round leans toward

    @property
    def is_late(self) -> bool:
        return self.dealt >= _LATE * self._rounds

    def open_shoe(self) -> None:
        """Cold shoes are drawn by lot from those that remain, so that their share is sure and their place is not."""
        leaving, cold = self._agenda.leaving, max(self._cold_to_come, 0)
        length = min(self._rounds_a_shoe, sum(_BEFORE_LEAVING) / 2 + 2) if leaving.times else self._rounds_a_shoe
        cold_shoes = max(cold / length, leaving.lacking)
        hot_shoes = max((self._rounds - self.dealt - cold) / self._rounds_a_shoe - 0.3, 0)
        self._is_cold = self._rng.random() * (cold_shoes + hot_shoes) < cold_shoes
        self._warms_at = self.dealt + (cold + 3 if self._is_exam else self._rng.randint(*_COLD_IN_PRACTICE))
        self._leaves_in = None
        if self._is_cold and leaving.times:
            hurries = self.dealt >= self._rounds
            self._leaves_in = 0 if hurries else min(self._rng.randint(*_BEFORE_LEAVING), int(self._rounds_a_shoe / 3))
        self._rounds_on_aim, self._pursued = 0, None

    def note_leaving(self) -> None:
        """Someone who stays against the plan gets an ordinary shoe from here on."""
        self._is_cold, self._leaves_in, self._rounds_on_aim = False, None, 0

    def next_aim(self, rounds_to: Callable[[int], float]) -> int:
        """The count to lean this round toward. `rounds_to` says how long the way to a count is."""
        agenda = self._agenda
        self.dealt += 1
        self.side_bet = None
        self._cold_to_come -= self._is_cold
        if self._leaves_in is not None:
            self._leaves_in -= 1
            if self._leaves_in < 0:
                return agenda.leaving.levels[0] - agenda.stride
        elif self._is_cold and self.dealt > self._warms_at:
            self._is_cold, self._rounds_on_aim = False, 0
        if self._rounds_on_aim <= 0 or (self._pursued and not self._pursued.lacking):
            self._choose(rounds_to)
        self._rounds_on_aim -= 1
        if self._pursued in agenda.side_bets.values():
            self.side_bet = self._pursued
        return self._aim

    def _choose(self, rounds_to: Callable[[int], float]) -> None:
        rng = self._rng
        if self._pursued and self._pursued.seen == self._seen_before:
            self._pursued.tries += 1
        wanted = self._wanted()
        if wanted and (self.is_late or rng.random() < (0.85 if self._is_cold else 0.6)):
            weights = [item.lacking / (1 + item.tries) / (3 + rounds_to(level)) for item, level in wanted]
            ((self._pursued, self._aim),) = rng.choices(wanted, weights)
            self._seen_before = self._pursued.seen
        else:
            self._pursued, self._aim = None, self._wander()
        is_far_out = self._pursued in self._agenda.side_bets.values()
        journey = min(math.ceil(rounds_to(self._aim)), _LONGEST_JOURNEY * (1 + is_far_out))
        self._rounds_on_aim = journey + rng.randint(1, 3)

    def _wanted(self) -> list[tuple[AgendaItem, int]]:
        agenda = self._agenda
        crossings = agenda.joining, agenda.dropping_out
        wanted = []
        for item in agenda.items:
            if not (item.lacking and item.levels) or (item is agenda.leaving and not self.is_late):
                continue
            # Neither joining nor dropping out can come again before the other has.
            ahead = crossings[agenda.presence is Presence.PLAYING] if item in crossings else item
            level = self._rng.choice(ahead.levels or item.levels)
            is_watched = agenda.joining.times and agenda.presence is Presence.WATCHING
            if is_watched and level < agenda.raised_from and item not in (agenda.leaving, agenda.staying):
                level = agenda.joining.levels[0]
            if self.is_late or item in crossings or self._is_cold == (level < agenda.raised_from):
                wanted.append((item, level))
        return wanted

    def _wander(self) -> int:
        agenda, rng = self._agenda, self._rng
        floor = agenda.staying.levels[0] + 1 if agenda.staying.times else agenda.lowest
        if self._is_cold:
            level = agenda.raised_from - rng.randint(1, 5 * agenda.stride)
        elif rng.random() < _CHANCE_OF_A_DIP * min(self._rounds_a_shoe / _LONG_SHOE, 1):
            level = rng.randint(agenda.raised_from - 2 * agenda.stride, max(agenda.top - 1, agenda.raised_from))
        else:
            level = agenda.top + rng.randint(0, 4 * agenda.stride)
        return min(max(level, floor), agenda.highest)
