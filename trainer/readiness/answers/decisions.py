"""Reads bets, plays and departures. One is evidence only where today's plan calls for what was called for then."""

import math
from collections.abc import Mapping
from fractions import Fraction

from trainer.counting.betting import IN, LEAVE, OUT
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Presence
from trainer.counting.strategy import Mark, Strategy
from trainer.drills.answer import Answer
from trainer.drills.logged import action_of, deck_of, situation_of
from trainer.drills.plain_data import number
from trainer.drills.questions import BetQuestion, JoinQuestion, LeaveQuestion, LoggedCount, PlayQuestion, WithCount
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.game.rules import SEATS
from trainer.game.shoe import cut_card_place
from trainer.library.charts import NO_CHART
from trainer.library.table import Table
from trainer.readiness.answers.sample import BetMade, Joining, Leaving, Occasion, Played, Sample, Thought

DECISIONS = (Skill.PLAY, Skill.INSURANCE, Skill.SWITCH, Skill.BET, Skill.LEAVE, Skill.JOIN)
A_BREAK_MS = 120_000  # someone who takes longer has stepped away
FARTHEST_COUNT = 1000


def rule_then(answer: Answer, name: str) -> float | None:
    rules = answer.setup.get("rules")
    return number(rules.get(name)) if isinstance(rules, Mapping) else None


def is_of_this_deck(answer: Answer, table: Table) -> bool:
    """An answer that does not name its game is taken to be of today's."""
    return "rules" not in answer.setup or deck_of(answer) == table.setup.rules.deck


def is_of_this_shoe(answer: Answer, table: Table) -> bool:
    return rule_then(answer, "decks") in (None, table.setup.rules.decks) and is_of_this_deck(answer, table)


def depth_of(answer: Answer, table: Table) -> float | None:
    """As a share of the cards that today's table deals. None in a shoe of another size."""
    asked, rules = answer.asked, table.setup.rules
    if not isinstance(asked, WithCount) or asked.count.cards_left is None:
        return None
    if not is_of_this_shoe(answer, table):
        return None
    return min(max((rules.cards - asked.count.cards_left) / cut_card_place(rules), 0), 1)


def _reading(count: LoggedCount, table: Table) -> Reading | None:
    level = count.true_count if table.setup.system.divisor else count.running_count
    running = level if count.running_count is None else count.running_count
    if level is None or running is None or max(abs(level), abs(running)) > FARTHEST_COUNT:
        return None
    true = math.floor(level) if table.setup.system.divisor else None
    decks = max(count.decks_left or 1, 1 / table.setup.rules.deck.size)
    return Reading(Fraction(running), Fraction(decks), true, table.setup.system.divisor)


def level_of(answer: Answer, table: Table) -> Fraction | None:
    """The count that today's plan would have gone by."""
    asked, setup = answer.asked, table.setup
    if not isinstance(asked, WithCount):
        return None
    if (plain := _reading(asked.count, table)) is None:
        return _level_implied(answer, table)
    counting = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART)
    count = Count(plain.running, 1, aces_unseen=asked.aces_left if isinstance(asked, BetQuestion) else None)
    return table.betting.reading(counting, count, plain).level


def _level_implied(answer: Answer, table: Table) -> Fraction | None:
    """For an imported answer without its count: the nearest at which its right answer is called for."""
    asked, expected = answer.asked, number(answer.expected)
    if isinstance(asked, BetQuestion) and expected is not None:
        units = expected / (asked.unit or float(table.unit))
        return next((level for level, each in table.placed.steps if math.isclose(each, units)), None)
    line = asked.line if isinstance(asked, JoinQuestion) else None
    line = asked.leave_below if isinstance(asked, LeaveQuestion) else line
    if line is None or abs(line) > FARTHEST_COUNT:
        return None
    return Fraction(math.ceil(line) - (answer.expected in (OUT, LEAVE)))


class DecisionReader:
    """For the answers of one run, in order."""

    def __init__(self, sample: Sample, table: Table) -> None:
        self._sample, self._table = sample, table
        self._rules, self._betting = table.setup.rules, table.betting
        self._last_choice: LoggedCount | None = None  # joining and betting are two answers in one round

    def read(self, answer: Answer, occasion: Occasion, blamed: Skill | None) -> None:
        asked = answer.asked
        if isinstance(asked, BetQuestion) and asked.count_lost and answer.correct:
            return  # the lost count is charged by itself, and this shows nothing about the ramp
        if isinstance(asked, PlayQuestion):
            self._add_play(answer, asked, occasion, blamed)
        elif isinstance(asked, WithCount) and (level := level_of(answer, self._table)) is not None:
            if isinstance(asked, BetQuestion):
                self._add_bet(answer, asked, level, occasion, blamed)
            if occasion.at_table and asked.count == self._last_choice and asked.count.cards_left:
                return
            self._last_choice = asked.count
            self._add_leaving(answer, level, occasion, blamed)
            self._add_joining(answer, level, occasion, blamed)
        else:
            return
        # A round that was only watched has no verdict, and keeps nobody waiting.
        if not answer.paused and 0 < answer.response_ms < A_BREAK_MS and answer.correct is not None:
            self._sample.thoughts.append(
                Thought(answer.response_ms / 1000, not isinstance(asked, PlayQuestion), occasion)
            )

    def _add_play(self, answer: Answer, asked: PlayQuestion, occasion: Occasion, blamed: Skill | None) -> None:
        made, right = action_of(answer.given), action_of(answer.expected)
        situation = situation_of(answer, self._rules)
        if not (situation and right and (made or answer.given is None)) or answer.correct is None:
            return
        if answer.correct and answer.mark != Mark.CLOSE_CALL:
            made = right  # a play that the full indices prefer is no mistake
        doubled = min(max(1 if asked.doubled is None else asked.doubled, 0), 1)
        reading = _reading(asked.count, self._table)
        of_this_deck = is_of_this_deck(answer, self._table)
        self._sample.plays.append(Played(situation, reading, right, made, occasion, blamed, doubled, of_this_deck))

    def _add_bet(
        self, answer: Answer, asked: BetQuestion, level: Fraction, occasion: Occasion, blamed: Skill | None
    ) -> None:
        """In units, since the unit may have changed."""
        betting, expected, given = self._betting, number(answer.expected), number(answer.given)
        if expected is None or (given is None and answer.given is not None) or (given or 0) < 0:
            return
        unit = asked.unit if asked.unit and asked.unit > 0 else float(betting.options.unit)
        called, hands = float(self._table.placed.units(level)), betting.hands(self._rules, level)
        hands_then = asked.hands_called_for or (rule_then(answer, "boxes") or 1 if betting.ramp.hands else hands)
        is_the_same = any(math.isclose(expected / unit, each) for each in (called, betting.ramp.units(level)))
        # A right bet that cover held back shows nothing about following the ramp, but a wrong one does.
        was_held = bool(asked.cover and asked.last_bet) and asked.ramp == str(betting.ramp) and given != expected
        if not (is_the_same or (was_held and not answer.correct)) or (called and hands_then != hands):
            return
        extra_units, extra_hands = 0.0, 0
        if given is None:
            extra_units = min(float(units) for _, units in self._table.placed.steps) - called or 1
        elif not answer.correct or answer.mark == Mark.CLOSE_CALL:
            most = float(self._rules.table_max / betting.options.unit)
            extra_units = 0 if given == expected else min(given / unit, most) - called
        if given and called and asked.hands:
            extra_hands = min(max(asked.hands, 1), SEATS) - hands if asked.hands_called_for or occasion.at_table else 0
        self._sample.bets.append(BetMade(math.floor(level), extra_units, extra_hands, occasion, blamed))

    def _add_leaving(self, answer: Answer, level: Fraction, occasion: Occasion, blamed: Skill | None) -> None:
        """At the table, any other choice before a round is also a choice to stay."""
        tactics, depth = self._betting.tactics, depth_of(answer, self._table)
        should_leave = tactics.leaves_at(level, 1)
        if isinstance(answer.asked, LeaveQuestion):
            left = not should_leave if answer.given is None else answer.given == LEAVE
            is_the_same = should_leave == (answer.expected == LEAVE)
        else:
            left = False
            is_close_call = isinstance(answer.asked, BetQuestion) and answer.asked.leave_below == tactics.leave_below
            # Earlier check-outs, lessons and the daily shoe offer no way out, so staying there shows nothing.
            could_leave = answer.drill == TABLE.name or getattr(answer.asked, "stacked", None)
            could_leave = could_leave and not getattr(answer.asked, "had_to_stay", None)
            is_the_same = bool(could_leave) and occasion.at_table and depth != 0 and (is_close_call or not should_leave)
            blamed = Skill.TRAY if should_leave else None
        if is_the_same:
            self._sample.leavings.append(Leaving(math.floor(level), depth, should_leave, left, occasion, blamed))

    def _add_joining(self, answer: Answer, level: Fraction, occasion: Occasion, blamed: Skill | None) -> None:
        """At the table, a bet without a choice to join is a choice to play on."""
        asked, tactics = answer.asked, self._betting.tactics
        if tactics.enter_at is None:
            return
        was_playing = not isinstance(asked, JoinQuestion) or bool(asked.playing)
        should_play = tactics.plays_at(level, Presence.PLAYING if was_playing else Presence.WATCHING)
        if isinstance(asked, JoinQuestion) and should_play == (answer.expected == IN):
            played = not should_play if answer.given is None else answer.given == IN
        elif isinstance(asked, BetQuestion) and occasion.at_table and should_play:
            played, blamed = True, None
        else:
            return
        self._sample.joinings.append(Joining(math.floor(level), was_playing, should_play, played, occasion, blamed))
