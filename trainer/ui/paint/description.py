"""A picture in words, for screen readers."""

from collections.abc import Iterable
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.counting.betting import bet_in_words
from trainer.drills.picture import RANK_NAMES, Flash, Matchup, Notice, Picture, RampSteps, Recount, Subject, Tray, Wager
from trainer.game.cards import DECK_SIZE, Card
from trainer.game.scene import FeltHand, Scene

_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def _card(card: Card | None) -> str:
    return f"{RANK_NAMES.get(card.rank, card.rank)} of {_SUITS[card.suit or 's']}" if card else "a face-down card"


def _cards(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(_card, cards))


def _tray(cards: int) -> str:
    """No finer than an eye could judge it."""
    return f"The tray holds about {shown(round(cards / DECK_SIZE * 4) / 4)} decks"


def _bet(amount: Fraction, hands: int) -> str:
    return bet_in_words(amount, hands) if hands > 1 else money_text(amount)


def _hand(hand: FeltHand) -> str:
    parts = (
        _cards(felt.card for felt in hand.cards),
        hand.label,
        f"bet {money_text(hand.bet)}" if hand.bet else "",
        f"{hand.tokens} free bet{'s' * (hand.tokens > 1)}" if hand.tokens else "",
        "" if hand.net is None else f"net {money_text(hand.net, signed=True)}",
        "to play" if hand.active else "",
    )
    return "; ".join(filter(None, parts)) or "no cards"


def _scene(scene: Scene) -> list[str]:
    said = [scene.banner, f"Dealer: {_hand(scene.dealer)}"]
    for box in scene.boxes:
        who = f"Seat {box.seat}{' (you)' if box.user else ''}"
        said += [f"{who}: {_hand(hand)}" for hand in box.hands]
        if box.insurance:
            said.append(f"{who} is insured for {money_text(box.insurance)}")
        for bet in box.side_bets:
            net = "" if bet.net is None else f"; net {money_text(bet.net, signed=True)}"
            said.append(f"{who}, side bet {bet.name}: {money_text(bet.amount)}{net}")
    return [
        *said,
        _tray(scene.in_tray) if scene.in_tray else "",
        "The cut card is out" if scene.cut_card_out else "",
        "The discards go back into the shuffler" if scene.reloading else "",
    ]


def _sentences(subject: Subject) -> list[str]:
    match subject:
        case Scene():
            return _scene(subject)
        case Flash():
            return [_cards(subject.cards) or "No cards"]
        case Recount():
            return [
                f"{_card(card)}: {count}".removesuffix(": ")
                for card, count in zip(subject.cards, subject.counts, strict=False)
            ]
        case Tray():
            return [f"{_tray(subject.discards)} of {subject.decks}"]
        case Matchup():
            other = f"Your other hand: {_cards(subject.other)}" if subject.other else ""
            return [f"Your hand: {_cards(subject.hand)}", other, f"Dealer: {_card(subject.up)}"]
        case Wager(amount, hands):
            return [f"Your bet: {_bet(amount, hands)}" if amount else "An empty betting circle"]
        case RampSteps():
            return [f"{counts}: bet {_bet(amount, hands)}" for counts, hands, amount in subject.steps]
        case Notice():
            return [subject.title, *subject.lines]


def describe(picture: Picture) -> str:
    said = [*_sentences(picture.subject), *(f"{label}: {value}" for label, value in picture.facts)]
    return " ".join(text if text.endswith((".", "?", "!")) else f"{text}." for text in said if text)
