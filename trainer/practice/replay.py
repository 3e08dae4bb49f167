"""A logged mistake as pictures to step through. An imported one may hold anything, or nothing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate

from trainer.base.errors import InputError
from trainer.base.numbers import shown, signed
from trainer.base.words import sentences
from trainer.counting.chart import Spot
from trainer.counting.ramp import MOST_HANDS
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.asking import ONLY_A_TOKEN, hand_picture
from trainer.drills.dealing import hand_of
from trainer.drills.logged import deck_of, situation_of
from trainer.drills.mistake_words import what_was_said
from trainer.drills.picture import Aside, Facts, Flash, Matchup, Notice, Picture, Recount, SideCircle, Tray, Wager
from trainer.drills.plain_data import number
from trainer.drills.questions import (
    BetQuestion,
    CardsQuestion,
    CodeWordQuestion,
    IndexQuestion,
    LeaveQuestion,
    LessonQuestion,
    LoggedCount,
    PlayQuestion,
    RealDeckQuestion,
    SideBetQuestion,
    TalkQuestion,
    TrayQuestion,
    WithCount,
)
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, Card, Deck
from trainer.game.side_bets import SIDE_BETS
from trainer.history.recency import known_spot
from trainer.history.records import Entry
from trainer.history.snapshots import system_of
from trainer.practice.mistakes import headline, outcome
from trainer.practice.pricing import bet_price_in_words, play_price_in_words, side_bet_price_in_words
from trainer.practice.result.money import NO_PRICE_FOR_LEAVING, left_too_early

MOST_CARDS, MOST_ASIDE = 416, 12
_TOLD_APART = PlayQuestion | IndexQuestion | LessonQuestion | None  # their reasons need not name the right answer
_ODD = (InputError, ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


@dataclass(frozen=True)
class Frame:
    picture: Picture
    caption: str


def replay(entry: Entry) -> list[Frame]:
    """The last frame carries the verdict. Only cards that add up, and a switch, have steps that lead to it."""
    steps: list[Frame] = []
    picture = None
    with suppress(*_ODD):
        picture = _still(entry)
        steps = [] if picture else _steps(entry.answer)
    if steps:
        picture = steps[-1].picture
    elif picture is None:
        asked = entry.answer.asked
        picture = Picture(Notice(headline(entry)[:60]), _facts(asked.count) if isinstance(asked, WithCount) else ())
    return [*(steps if len(steps) > 1 else ()), Frame(picture, _verdict(entry))]


def _still(entry: Entry) -> Picture | None:
    """Where one picture shows the whole mistake."""
    answer = entry.answer
    match answer.asked:
        case CardsQuestion(cards=cards) if answer.skill == Skill.TAG and cards and len(cards) <= 2:
            return Picture(Flash(cards))
        case IndexQuestion():
            return _hand_of_an_index(known_spot(entry.spot or ""), deck_of(answer))
        case PlayQuestion() as question if answer.skill != Skill.SWITCH:
            return _hand(question, answer)
        case BetQuestion() as question:
            return _right_bet(question, answer)
        case SideBetQuestion(name=str(name)) as question if name in SIDE_BETS:
            return Picture(SideCircle(name, _amount(answer.given)), _facts(question.count))
        case LeaveQuestion() as question:
            return Picture(Wager(), _facts(question.count))
        case TrayQuestion() as question:
            return _tray(question, answer)
        case RealDeckQuestion(aside=aside) if aside and len(aside) <= MOST_ASIDE:
            return Picture(Aside(aside))
        case CodeWordQuestion(text=str(text)):
            return Picture(Notice("Your spotter said", (text[:300],)))
        case LessonQuestion(text=str(text)) | TalkQuestion(text=str(text)):
            return Picture(Notice("The question", (text[:300],)))
    return None


def _steps(answer: Answer) -> list[Frame]:
    match answer.asked:
        case CardsQuestion() as question:
            return _aces(question) if answer.skill == Skill.ACES else _counted(question, system_of(answer))
        case PlayQuestion() as question if answer.skill == Skill.SWITCH:
            return _two_hands(question)
    return []


def _verdict(entry: Entry) -> str:
    answer, question = entry.answer, entry.answer.asked
    reason_gives_advice = answer.reason and not isinstance(question, _TOLD_APART)
    words = [f"✗ {what_was_said(answer) if reason_gives_advice else outcome(answer)}", answer.reason[:300]]
    if left_too_early(answer):
        words.append(NO_PRICE_FOR_LEAVING)
    elif entry.cost is not None and isinstance(question, BetQuestion | SideBetQuestion):
        in_words = bet_price_in_words if isinstance(question, BetQuestion) else side_bet_price_in_words
        given, expected = number(answer.given), number(answer.expected)
        if question.unit and given is not None and expected is not None:
            words.append(in_words(entry.cost, question.unit, question.too_little(given, expected)))
    elif entry.cost is not None:
        words.append(play_price_in_words(entry.cost))
    return sentences(*words)


def _facts(count: LoggedCount) -> Facts:
    figures = (
        ("Running count", count.running_count, signed),
        ("Decks left", count.decks_left, shown),
        ("True count", count.true_count, signed),
    )
    return tuple((label, write(value)) for label, value, write in figures if value is not None and abs(value) < 1e6)


def _at_most(most: int, cards: tuple[Card, ...] | None) -> tuple[Card, ...]:
    """None of them, if they are too many to show."""
    return cards if cards and len(cards) <= most else ()


def _counted(question: CardsQuestion, system: System | None) -> list[Frame]:
    cards = _at_most(MOST_CARDS, question.cards)
    start = Fraction(str(question.start or 0))
    tags = []
    with suppress(InputError):  # a system that counts by colour, and cards without suits
        tags = [system.tag(card) for card in cards] if system else []
    if not tags:
        return [Frame(Picture(Flash((card,), n)), "This card's tag is not known.") for n, card in enumerate(cards)]
    counts = tuple(map(signed, accumulate(tags, initial=start)))
    return [
        Frame(
            Picture(Recount(cards[:n], counts[1 : n + 1]), (("Start", counts[0]),)),
            f"Card {n} of {len(cards)} counts {signed(tag)}, which makes {counts[n]}.",
        )
        for n, tag in enumerate(tags, 1)
    ]


def _aces(question: CardsQuestion) -> list[Frame]:
    """One step for each ace."""
    cards = _at_most(MOST_CARDS, question.cards)
    places = [place for place, card in enumerate(cards) if card.value == ACE]
    counts = tuple(str(places.index(place) + 1) if place in places else "" for place in range(len(cards)))
    frames = [
        Frame(Picture(Recount(cards[: place + 1], counts[: place + 1])), f"Card {place + 1} is an ace.")
        for place in places
    ]
    return [*frames, Frame(Picture(Recount(cards, counts)), "These are all the cards.")] if cards else []


def _hand_of_an_index(spot: Spot | None, deck: Deck) -> Picture | None:
    """Only the cell is logged, so this is one hand that belongs to it."""
    dealt = spot and hand_of(spot, deck)
    return Picture(Matchup(*dealt, doubled=spot.doubled)) if spot and dealt else None


def _without_count(question: PlayQuestion, answer: Answer) -> bool:
    """Basic strategy is asked with no count on show, and logged as if no card had left the shoe."""
    decks = number((answer.setup.get("rules") or {}).get("decks"))
    return decks is not None and question.count.cards_left == deck_of(answer).size * decks


def _hand(question: PlayQuestion, answer: Answer) -> Picture | None:
    if (situation := situation_of(answer)) is None:
        return None
    facts = () if _without_count(question, answer) else _facts(question.count)
    if situation.token:
        facts += (ONLY_A_TOKEN,)
    return hand_picture(replace(situation, other=()), facts)


def _two_hands(question: PlayQuestion) -> list[Frame]:
    first, second, up = question.cards or (), question.other or (), question.up
    if up is None or len(first) != 2 or len(second) != 2:
        return []
    (a, b), (c, d) = first, second
    kept = Frame(Picture(Matchup((a, b), up, (c, d))), "As dealt. Switch or keep?")
    switched = Frame(Picture(Matchup((a, d), up, (c, b))), "The hands after a switch.")
    return [kept, switched, replace(kept, caption="The hands as dealt.")]


def _amount(logged: object) -> Fraction | None:
    amount = number(logged)
    return Fraction(str(amount)) if amount is not None and 0 <= amount < 1e6 else None


def _right_bet(question: BetQuestion, answer: Answer) -> Picture:
    wager, hands = Wager(_amount(answer.expected)), question.hands_called_for
    if wager.amount and hands and 1 <= hands <= MOST_HANDS:
        wager = replace(wager, hands=hands)
    return Picture(wager, _facts(question.count))


def _tray(question: TrayQuestion, answer: Answer) -> Picture | None:
    left = int(question.count.cards_left or 0)
    decks = question.decks or int(answer.setup["rules"]["decks"])
    size = deck_of(answer).size
    if not 0 < left <= size * decks <= MOST_CARDS:
        return None
    facts = _facts(question.count) if answer.skill == Skill.TRUE_COUNT else ()
    return Picture(Tray(size * decks - left, decks, marked=True, deck_size=size), facts)
