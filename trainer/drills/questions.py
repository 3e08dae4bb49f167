"""What is logged about each kind of question.

To log more, add one `stored` field to its class. A field's name is its key in histories and exports, so it is
never renamed. Any field may be None, since an imported answer may lack it or hold anything in its place.
"""

# ruff: noqa: RUF009  (`stored` and `inlined` only wrap `dataclasses.field`)

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.drills.plain_data import card, decode, flag, inlined, list_of, number, stored, text, whole
from trainer.drills.skills import Skill
from trainer.game.cards import Card


@dataclass(frozen=True)
class LoggedCount:
    """The count as it stood at the question."""

    running_count: float | None = stored(number)
    cards_left: float | None = stored(number)
    decks_left: float | None = stored(number)
    true_count: float | None = stored(number, keep_null=True)  # None for a system that has none


@dataclass(frozen=True)
class CardsQuestion:
    """Cards to count. The triggers in history/migrations.py read `cards` and `pace_ms`."""

    cards: tuple[Card, ...] | None = stored(list_of(card))
    start: float | None = stored(number)  # the count before the first card
    pace_ms: float | None = stored(number)
    adapted_from: int | None = stored(whole)  # the pace that was set, where the pace adapts
    group: int | None = stored(whole)  # cards at a time
    decks: int | None = stored(whole)
    system: str | None = stored(text)  # the name of the second system, where they are counted by that
    talks: int | None = stored(whole)  # at a table with talk, the questions answered while these cards were dealt
    table: str | None = stored(text)  # "left" or "right", where two were counted at once


@dataclass(frozen=True)
class RealDeckQuestion:
    """The user's own cards, of which only those that were put aside are known."""

    aside: tuple[Card, ...] | None = stored(list_of(card))  # one has a suit only to tell its colour
    counted: int | None = stored(whole)  # cards
    start: float | None = stored(number)
    decks: int | None = stored(whole)


@dataclass(frozen=True)
class TrayQuestion:
    """The decks left, or the true count that follows from them."""

    count: LoggedCount = inlined(LoggedCount)
    cards: tuple[Card, ...] | None = stored(list_of(card))  # at the table, those since the count was last told
    start: float | None = stored(number)
    decks: int | None = stored(whole)  # in the shoe, for an imported answer that has no rules


@dataclass(frozen=True)
class PlayQuestion:
    cards: tuple[Card, ...] | None = stored(list_of(card))
    up: Card | None = stored(card)
    allowed: tuple[str, ...] | None = stored(list_of(text))
    hands: int | None = stored(whole)  # in the box, after splitting
    token: bool | None = stored(flag)  # in Free Bet, the hand holds only a token
    other: tuple[Card, ...] | None = stored(list_of(card))  # in Switch, the second hand
    count: LoggedCount = inlined(LoggedCount)
    unseen: tuple[int, ...] | None = stored(list_of(whole))  # by value, A to T
    doubled: float | None = stored(number)  # for a double for less: the share of the bet that was added
    times_doubled: int | None = stored(whole)  # in Spanish 21, before this choice
    second_count: float | None = stored(number)  # the running count, where insurance goes by a second system
    stacked: bool | None = stored(flag)
    count_lost: bool | None = stored(flag)  # the user had lost the count and was not told it
    count_as: str | None = stored(text)  # in a drill, "parts" if the count had still to be divided


@dataclass(frozen=True)
class BetQuestion:
    """The answer's `expected` and `given` are amounts on each hand, so they agree where only the hands were wrong."""

    count: LoggedCount = inlined(LoggedCount)
    ramp: str | None = stored(text)
    unit: float | None = stored(number)
    aces_left: int | None = stored(whole)
    stacked: bool | None = stored(flag)
    hands: int | None = stored(whole)  # that the user played; None stands for the boxes of the rules
    hands_called_for: int | None = stored(whole)  # None where the ramp names no hands, so they were not graded
    leave_below: float | None = stored(number)
    cover: tuple[str, ...] | None = stored(list_of(text))  # the names of the plan's cover rules
    last_bet: float | None = stored(number)  # on each hand; with `last_net`, the round that the cover went by
    last_net: float | None = stored(number)
    had_to_stay: bool | None = stored(flag)  # a beginner's table offered no way to leave
    count_lost: bool | None = stored(flag)  # as for a play
    count_as: str | None = stored(text)  # as for a play, or "tray" if the tray had to be read as well

    def too_little(self, given: float, expected: float, boxes: int = 1) -> float:
        """The money called for less the money bet, over all the hands."""
        hands = self.hands or boxes
        return expected * (self.hands_called_for or hands) - given * hands


@dataclass(frozen=True)
class SideBetQuestion:
    """The answer's `expected` and `given` are amounts on each box, and 0 for no bet."""

    count: LoggedCount = inlined(LoggedCount)  # of the system that the bet goes by
    name: str | None = stored(text)
    pays: str | None = stored(text)
    system: str | None = stored(text)  # the name of the second system, where the bet goes by that
    at_or_above: int | None = stored(whole)
    at_or_below: int | None = stored(whole)
    boxes: int | None = stored(whole)
    unit: float | None = stored(number)  # of the user's ramp
    stacked: bool | None = stored(flag)
    count_lost: bool | None = stored(flag)  # as for a play

    def too_little(self, given: float, expected: float) -> float:
        """The money called for less the money bet, over all the boxes."""
        return (self.boxes or 1) * (expected - given)


@dataclass(frozen=True)
class LeaveQuestion:
    """The answer's `expected` and `given` are "leave" or "stay"."""

    count: LoggedCount = inlined(LoggedCount)
    leave_below: float | None = stored(number)
    stacked: bool | None = stored(flag)


@dataclass(frozen=True)
class JoinQuestion:
    """The answer's `expected` and `given` are "in" or "out", and for a spotter "call" or "wait"."""

    count: LoggedCount = inlined(LoggedCount)
    playing: bool | None = stored(flag)
    place: str | None = stored(text)  # that the user chose: out, join or behind
    line: float | None = stored(number)  # the lowest count at which the plan is in the game
    stacked: bool | None = stored(flag)


@dataclass(frozen=True)
class TablesQuestion:
    """The answer's `expected` and `given` are "left", "right" or "neither". Each list has the left table first."""

    running_counts: tuple[float, ...] | None = stored(list_of(number))
    cards_unseen: tuple[int, ...] | None = stored(list_of(whole))
    line: float | None = stored(number)  # as for joining


@dataclass(frozen=True)
class CodeWordQuestion:
    """The answer's `expected` and `given` are running counts, whether the words were said or heard."""

    text: str | None = stored(text)  # that the spotter said


@dataclass(frozen=True)
class IndexQuestion:
    hand: str | None = stored(text)
    action: str | None = stored(text)
    when: str | None = stored(text)
    running: bool | None = stored(flag)  # the index is a running count


@dataclass(frozen=True)
class PayoutQuestion:
    short: float | None = stored(number)  # what the dealer underpaid


@dataclass(frozen=True)
class CauseQuestion:
    """The user's own numbers, asked for after a mistake."""

    count: LoggedCount = inlined(LoggedCount)
    their_running_count: float | None = stored(number)
    their_decks_left: float | None = stored(number, keep_null=True)
    cards: tuple[Card, ...] | None = stored(list_of(card))  # since the count was last told
    start: float | None = stored(number)
    talks: int | None = stored(whole)  # as for a quiz


@dataclass(frozen=True)
class TalkQuestion:
    """What somebody at the table asked."""

    text: str | None = stored(text)  # as it was asked


@dataclass(frozen=True)
class LessonQuestion:
    """A question about what a lesson explained."""

    lesson: str | None = stored(text)  # the lesson's name
    text: str | None = stored(text)  # as it was asked


Decided = PlayQuestion | BetQuestion | JoinQuestion | LeaveQuestion  # at the table, where the shoe may be stacked
WithCount = Decided | TrayQuestion | CauseQuestion
_OfCards = CardsQuestion | RealDeckQuestion
_InWords = TalkQuestion | LessonQuestion | CodeWordQuestion
Question = WithCount | _OfCards | _InWords | SideBetQuestion | TablesQuestion | IndexQuestion | PayoutQuestion

KINDS: Mapping[str, type[Question]] = {
    Skill.TAG: CardsQuestion,
    Skill.RUNNING_COUNT: CardsQuestion,
    Skill.COUNTDOWN: CardsQuestion,
    Skill.REAL_DECK: RealDeckQuestion,
    Skill.ACES: CardsQuestion,
    Skill.SECOND_COUNT: CardsQuestion,
    Skill.TRAY: TrayQuestion,
    Skill.TRUE_COUNT: TrayQuestion,
    Skill.BET: BetQuestion,
    Skill.SIDE_BET: SideBetQuestion,
    Skill.PLAY: PlayQuestion,
    Skill.INSURANCE: PlayQuestion,
    Skill.SWITCH: PlayQuestion,
    Skill.INDEX: IndexQuestion,
    Skill.JOIN: JoinQuestion,
    Skill.LEAVE: LeaveQuestion,
    Skill.CALL: JoinQuestion,
    Skill.CODE_WORD: CodeWordQuestion,
    Skill.TABLE_CHOICE: TablesQuestion,
    Skill.TWO_COUNTS: CardsQuestion,
    Skill.PAYOUT: PayoutQuestion,
    Skill.TALK: TalkQuestion,
    Skill.CAUSE: CauseQuestion,
    Skill.LESSON: LessonQuestion,
}


def decode_question(skill: str, data: Mapping[str, object]) -> Question | None:
    """None for a skill that we do not know."""
    kind = KINDS.get(skill)
    return decode(kind, data) if kind else None
