"""A logged answer in a few words, for lists of mistakes. An imported one may hold anything, or nothing."""

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.words import capitalised, listed, sentences
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.sides import Trigger
from trainer.drills.answer import Answer
from trainer.drills.mistake_words import what_was_right, what_was_said
from trainer.drills.picture import RANK_NAMES
from trainer.drills.questions import (
    BetQuestion,
    CardsQuestion,
    IndexQuestion,
    LessonQuestion,
    LoggedCount,
    SideBetQuestion,
    TalkQuestion,
)
from trainer.drills.skills import Skill, skill_title
from trainer.game.cards import ACE
from trainer.game.side_bets import SIDE_BETS
from trainer.history.recency import known_spot
from trainer.history.records import Entry


def headline(entry: Entry) -> str:
    """What the question was about, in a few words."""
    answer = entry.answer
    match answer.asked:
        case CardsQuestion(cards=cards) if answer.skill == Skill.TAG and cards and len(cards) <= 2:
            return capitalised(listed([f"the {RANK_NAMES.get(card.rank, card.rank)}" for card in cards]))
        case BetQuestion(count_lost=True):
            return "The bet without a count"
        case BetQuestion(count=LoggedCount(true_count=true)) if true is not None and abs(true) < 1e6:
            return f"The bet at a true count of {signed(true)}"
        case SideBetQuestion(name=str(name)) as question if name in SIDE_BETS:
            return f"{SIDE_BETS[name].title}{_at_count(question)}"
        case IndexQuestion(hand=str(hand)):
            return f"{hand[:40]}: the index"
        case LessonQuestion(text=str(text)) | TalkQuestion(text=str(text)):
            return text[:120]
    if spot := known_spot(entry.spot or ""):
        return capitalised(hand_in_words(spot))
    return capitalised(entry.spot) if entry.spot else skill_title(answer.skill)


def _at_count(question: SideBetQuestion) -> str:
    count = question.count
    for kind, level in (("true", count.true_count), ("running", count.running_count)):
        if level is not None and abs(level) < 1e6:
            return f" at a {'second ' * bool(question.system)}{kind} count of {signed(level)}"
    return ""


def under_headline(entry: Entry) -> str:
    """What the user did. A side bet is only made or not, so its trigger and its price are added."""
    said, question = what_was_said(entry.answer), entry.answer.asked
    if not isinstance(question, SideBetQuestion):
        return said
    trigger = Trigger(question.at_or_above, question.at_or_below)
    due = f"It is due {trigger}." if trigger.ends else "It is not in your plan." if trigger.never else ""
    money = (entry.cost or 0) / 100 * (question.unit or 0)
    return sentences(said, due, f"That cost {money_text(money)}." if 0.005 <= money < 1e9 else "")


def hand_in_words(spot: Spot) -> str:
    """Such as `hard 16 against 10`, which a beginner reads more easily than `16 v T`."""
    if spot == INSURANCE_SPOT:
        return "insurance"
    row = "ace" if spot.row == ACE else str(spot.row)
    hand = f"a pair of {row}s" if spot.kind == "pair" else spot.hand
    up = "an ace" if spot.up == ACE else str(spot.up)
    if spot.doubled == 1:
        return f"a doubled {hand} against {up}"
    if spot.suiting:
        return f"{spot.holding} against {up}"
    return f"{hand} against {up} ({spot.case})" if spot.case else f"{hand} against {up}"


def outcome(answer: Answer) -> str:
    return sentences(what_was_said(answer), what_was_right(answer))
