"""The dealer's vocabulary, and the clips that say a card, a number, a hand or a play.

After adding to it, run `packaging/voice.py`, which renders the clips that are new.
"""

import re
from collections.abc import Sequence
from fractions import Fraction

from trainer.counting.chart import DOUBLED_CASES
from trainer.counting.system import System
from trainer.drills.picture import SUITINGS
from trainer.game.bonuses import Suiting
from trainer.game.cards import ACE, RANKS, Card
from trainer.game.hand import Action, is_natural, is_pair, total

Words = tuple[str, ...]  # names of clips

# fmt: off
UNDER_TWENTY = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_PARTS = {Fraction(1, 4): "a quarter", Fraction(1, 2): "a half", Fraction(3, 4): "three quarters"}
_RANKS = dict(zip(RANKS, ("ace", *UNDER_TWENTY[2:11], "jack", "queen", "king"), strict=True))
_PAIRS = ("aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")
_PLAYS = {Action.INSURE: "take insurance", Action.DECLINE: "no insurance", Action.PLAY_ON: "play on"}
_TEXTS = (
    *UNDER_TWENTY, *TENS, "twenty-one", "hundred", "thousand", "point", "minus", "plus",
    *_PARTS.values(), *(f"and {part}" for part in _PARTS.values()),
    *_RANKS.values(), "red", "black", "hard", "soft", "against", *(f"a pair of {pair}" for pair in _PAIRS),
    *(_PLAYS.get(action, action.value) for action in Action), "or", "with",
    # What a question states.
    "running count", "true count", "decks left", "deck left", "count from",
    "cards", "hands", "after splitting", "free", "only a token", "suppose that you do not",
    *DOUBLED_CASES, *SUITINGS.values(),
    "when the true count is", "when the running count is", "at or above", "above", "at or below", "below",
    # Questions.
    "What is the running count?", "What is the true count?", "How many decks are left?", "What is your play?",
    "Do you take insurance?", "Do you insure your blackjack, for even money?",
    "Do you surrender early?", "Do you switch the second cards?", "Were you paid correctly?",
    "How many aces have been dealt?", "What is the second count?", "place your bet",
    # Verdicts, and the course of a run.
    "right", "wrong", "close call", "the answer is", "time is up", "ready", "paused", "finished", "out of",
    "press enter to go on", "make the side bet", "no side bet",
    # Spoken answers.
    "I heard", "try again", "please check the screen", "Shall we carry on?",
    "lost count", "sit out", "leave shoe", "double for less", "wrong payout", "cancel", "join", "drop out",
    # The table.
    "shuffle", "blackjack", "bust", "push", "you have", "dealer has", "dealer busts",
    "you win", "you lose",
)
# fmt: on


def clip_name(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))


CLIPS = {clip_name(text): text for text in _TEXTS}
CLIPS["paused"] = "practice is paused"  # the voice cannot say the word clearly alone


def number(value: Fraction | int) -> Words:
    """A part that is no half or quarter is said as a decimal, to two places."""
    if value < 0:
        return ("minus", *number(-value))
    whole, hundredths = divmod(round(100 * value), 100)
    if not hundredths:
        return _whole(whole)
    if part := _PARTS.get(Fraction(hundredths, 100)):
        return (*_whole(whole), clip_name(f"and {part}")) if whole else (clip_name(part),)
    return (*_whole(whole), "point", *_digits(f"{hundredths:02}".rstrip("0")))


def signed_number(value: Fraction | int) -> Words:
    return ("plus", *number(value)) if value > 0 else number(value)


def _digits(digits: str) -> Words:
    return tuple(UNDER_TWENTY[int(digit)] for digit in digits)


def _whole(value: int) -> Words:
    if value < 20:
        return (UNDER_TWENTY[value],)
    if value == 21:
        return ("twenty-one",)
    if value >= 1_000_000:
        return _digits(str(value))
    if value < 100:
        return (TENS[value // 10 - 2], *(_whole(value % 10) if value % 10 else ()))
    size, name = (1000, "thousand") if value >= 1000 else (100, "hundred")
    return (*_whole(value // size), name, *(_whole(value % size) if value % size else ()))


def card(dealt: Card, system: System | None = None) -> Words:
    """Its colour is said only where the system's tag depends on it."""
    place = RANKS.index(dealt.rank)
    if system and system.red[place] != system.black[place]:
        return ("red" if dealt.red else "black", _RANKS[dealt.rank])
    return (_RANKS[dealt.rank],)


def upcard(up: Card) -> Words:
    """As a chart names it, so a king is a ten."""
    return ("ace",) if up.value == ACE else number(up.value)


def hand_total(cards: Sequence[Card]) -> Words:
    """As a dealer calls it: "twelve", "soft seventeen"."""
    points, soft = total(cards)
    return ("soft", *number(points)) if soft and points < 21 else number(points)


def hand(cards: Sequence[Card]) -> Words:
    """As a chart names it: "hard twelve", "a pair of eights"."""
    if is_natural(cards):
        return ("blackjack",)
    if is_pair(cards):
        return (f"a-pair-of-{_PAIRS[cards[0].value - 1]}",)
    points, soft = total(cards)
    return ("soft" if soft else "hard", *number(points))


def suiting(cards: Sequence[Card]) -> Words:
    return (clip_name(SUITINGS[Suiting.of(cards)]),)


def doubled(times: int) -> Words:
    return (clip_name(DOUBLED_CASES[times - 1]),) if times else ()


def matchup(cards: Sequence[Card], up: Card) -> Words:
    return (*hand(cards), "against", *upcard(up))


def play(action: Action) -> Words:
    return (clip_name(_PLAYS.get(action, action.value)),)


def decks_left(decks: Fraction) -> Words:
    return (*number(decks), "deck-left" if decks <= 1 else "decks-left")


def score(right: int, asked: int) -> Words:
    return (*number(right), "out-of", *number(asked))
