"""What the dealer says about a step or a verdict. All of it is on the screen as well."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from trainer.audio import words
from trainer.audio.cues import Effect, cards_on, effect_between, hands_on
from trainer.audio.words import Words
from trainer.counting.chart import Index
from trainer.counting.system import System
from trainer.drills.picture import Flash, Subject
from trainer.drills.script import Ask, Graded
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query, Stated
from trainer.game.cards import Card
from trainer.game.events import Outcome
from trainer.game.hand import INSURANCE, Action, Situation, total
from trainer.game.scene import FeltHand, Scene
from trainer.practice.number_pad import digits_for

_QUESTIONS: dict[Skill | Query | None, str] = {
    Skill.RUNNING_COUNT: "what-is-the-running-count",
    Skill.TRUE_COUNT: "what-is-the-true-count",
    Skill.TRAY: "how-many-decks-are-left",
    Skill.ACES: "how-many-aces-have-been-dealt",
    Skill.SECOND_COUNT: "what-is-the-second-count",
    Skill.BET: "place-your-bet",
    Query.PLAY: "what-is-your-play",
    Query.PLAY_DOUBLED: "what-is-your-play",
    Query.INSURANCE: "do-you-take-insurance",
    Query.EVEN_MONEY: "do-you-insure-your-blackjack-for-even-money",
    Query.EARLY_SURRENDER: "do-you-surrender-early",
    Query.SWITCH: "do-you-switch-the-second-cards",
    Query.PAYOUT: "were-you-paid-correctly",
    Query.READY: "ready",
}
_DIRECTIONS = {">=": "at-or-above", ">": "above", "<": "below", "<=": "at-or-below"}
_OUTCOMES = {
    Outcome.WIN: "you-win",
    Outcome.CHARLIE: "you-win",
    Outcome.BONUS: "you-win",
    Outcome.BLACKJACK: "blackjack",
    Outcome.LOSE: "you-lose",
    Outcome.PUSH: "push",
    Outcome.BUST: "bust",
}
_SIGNED = (Skill.TAG, Skill.RUNNING_COUNT, Skill.TRUE_COUNT, Skill.SECOND_COUNT, Skill.INDEX, Skill.CODE_WORD)
_PLAYS = {action.value: action for action in Action}


def of_change(before: Subject | None, now: Subject, system: System) -> Words:
    """The cards that have come into sight, and at a table the shuffle and how the user's hands ended."""
    effect = effect_between(before, now)
    if isinstance(now, Flash) and effect:
        return _cards(now.cards, system)
    if not isinstance(now, Scene) or not isinstance(before, Scene):
        return ()
    if effect is Effect.SHUFFLE:
        return ("shuffle",)
    seen = {each.serial for each in cards_on(before) if each.card}
    new = [each.card for hand in hands_on(now) for each in hand.cards if each.card and each.serial not in seen]
    return (*_cards(new, system), *_of_settling(before, now))


def _cards(cards: Iterable[Card], system: System | None = None) -> Words:
    return tuple(word for card in cards for word in words.card(card, system))


def _own_hands(scene: Scene) -> list[FeltHand]:
    return [hand for box in scene.boxes if box.user for hand in box.hands]


def _total(hand: FeltHand) -> Words:
    """Nothing where the table hides totals, or a card is face down."""
    cards = [each.card for each in hand.cards if each.card]
    return words.hand_total(cards) if hand.label and len(cards) == len(hand.cards) >= 2 else ()


def _of_settling(before: Scene, now: Scene) -> Words:
    pairs = zip(_own_hands(before), _own_hands(now), strict=False)
    ended = [hand.outcome for was, hand in pairs if hand.outcome and not was.outcome]
    said = tuple(_OUTCOMES[outcome] for outcome in ended if outcome in _OUTCOMES)
    dealers = _total(now.dealer)
    if not said or not dealers or ended[0] in (Outcome.BUST, Outcome.BLACKJACK):
        return said
    points, _ = total([each.card for each in now.dealer.cards if each.card])
    busts = points > 21 and ended[0] != Outcome.PUSH
    return ("dealer-busts", *said) if busts else ("dealer-has", *dealers, *said)


def of_question(ask: Ask) -> Words:
    stated, subject = ask.stated, ask.picture.subject
    clip = _QUESTIONS.get(ask.query or ask.wants)
    question = (clip,) if clip else ()
    if isinstance(subject, Scene):
        playing = [hand for hand in _own_hands(subject) if hand.active]
        points = _total(playing[0]) if len(playing) == 1 else ()
        return ("you-have", *points, *question) if points else question
    if stated is None:
        return question
    if stated.index and stated.situation:
        return _of_index(stated, stated.index, stated.situation)
    if stated.situation is None or stated.situation.allowed == INSURANCE:
        return (*of_count(stated), *question)
    # The hand is question enough, and thinking time must not hide behind more words.
    is_a_play = ask.query in (Query.PLAY, Query.PLAY_DOUBLED)
    return (*of_count(stated), *_of_hand(stated, stated.situation), *(() if is_a_play else question))


def of_count(stated: Stated) -> Words:
    said: Words = ()
    for name, count in (("count-from", stated.start), ("true-count", stated.true), ("running-count", stated.running)):
        if count is not None:
            said += (name, *words.signed_number(count))
    if stated.decks_left is not None:
        said += ("with", *words.decks_left(stated.decks_left))  # or "plus twenty, two decks" would run together
    return said


def _of_hand(stated: Stated, situation: Situation) -> Words:
    said: Words = ()
    if situation.hands > 1:
        said += ("after-splitting", *words.number(situation.hands), "hands")
    if situation.token:
        said += ("only-a-token",)
    if stated.free:
        said += ("free", *_any_of(stated.free))
    if stated.by_cards:
        said += ("you-have", *_cards(situation.cards), *(words.suiting(situation.cards) if stated.by_suits else ()))
    elif len(situation.cards) > 2:
        said += ("with", *words.number(len(situation.cards)), "cards")
    return (*said, *words.doubled(situation.doubled), *words.matchup(situation.cards, situation.up))


def _of_index(stated: Stated, index: Index, situation: Situation) -> Words:
    said: Words = ()
    if situation.allowed != INSURANCE:
        said = _of_hand(stated, situation) if stated.by_cards else words.matchup(situation.cards, situation.up)
    rule = "when-the-running-count-is" if index.running else "when-the-true-count-is"
    aside = ("suppose-that-you-do-not", *_any_of(stated.ruled_out)) if stated.ruled_out else ()
    return (*aside, *said, *words.play(index.action), rule, _DIRECTIONS[index.when])


def _any_of(actions: Sequence[Action]) -> Words:
    return tuple(word for action in actions for word in ("or", *words.play(action)))[1:]


def of_verdict(graded: Graded) -> Words:
    verdict, reply = graded.verdict, graded.reply
    if verdict.correct and not verdict.mark:
        return ("right",)
    if reply.lost_count:
        return of_answer(graded)
    opening = "close-call" if verdict.correct else "time-is-up" if reply.value is None else "wrong"
    return (opening, *of_answer(graded))


def of_answer(graded: Graded) -> Words:
    verdict = graded.verdict
    if graded.skill is Skill.SIDE_BET:  # its amount would be taken for the main bet's
        answer: Words = ("make-the-side-bet" if verdict.expected else "no-side-bet",)
    elif isinstance(verdict.expected, str):
        answer = words.play(_PLAYS[verdict.expected]) if verdict.expected in _PLAYS else ()
    else:
        answer = (words.signed_number if graded.skill in _SIGNED else words.number)(Fraction(verdict.expected))
    return ("the-answer-is", *answer) if answer else ()


def of_digits(ask: Ask) -> Words:
    """Such as "one, hit, two, stand"."""
    plays = digits_for(ask).items()
    return tuple(word for digit, action in plays for word in (*words.number(int(digit)), *words.play(action)))
