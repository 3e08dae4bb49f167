"""A picture in words, for screen readers."""

from collections.abc import Iterable
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import counted, listed
from trainer.counting.betting import bet_in_words
from trainer.drills.picture import (
    RANK_NAMES,
    SIDES,
    Aside,
    Flash,
    Matchup,
    Notice,
    Picture,
    RampSteps,
    Recount,
    SideCircle,
    Subject,
    Tray,
    TwoTables,
    Wager,
    WordList,
)
from trainer.game.cards import Card
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene, SideSpot
from trainer.game.side_bets import SIDE_BETS

_SUITS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}


def _rank(card: Card) -> str:
    return RANK_NAMES.get(card.rank, card.rank)


def _card(card: Card | None) -> str:
    return f"{_rank(card)} of {_SUITS[card.suit or 's']}" if card else "a face-down card"


def _cards(cards: Iterable[Card | None]) -> str:
    return ", ".join(map(_card, cards))


def _tray(cards: int, deck_size: int) -> str:
    """No finer than an eye could judge it."""
    return f"The tray holds about {shown(round(cards / deck_size * 4) / 4)} decks"


def bet_text(amount: Fraction, hands: int) -> str:
    return bet_in_words(amount, hands) if hands > 1 else money_text(amount)


def _stake(hand: FeltHand) -> list[str]:
    return [
        f"bet {money_text(hand.bet)}" if hand.bet else "",
        f"{hand.tokens} free bet{'s' * (hand.tokens > 1)}" if hand.tokens else "",
        "" if hand.net is None else f"net {money_text(hand.net, signed=True)}",
    ]


def _hand(hand: FeltHand) -> str:
    parts = (_cards(felt.card for felt in hand.cards), hand.label, *_stake(hand), "to play" if hand.active else "")
    return "; ".join(filter(None, parts)) or "no cards"


def _seat(box: FeltBox) -> str:
    return f"Seat {box.seat}{' (you)' if box.user else ''}"


def _hands(box: FeltBox) -> list[tuple[str, FeltHand]]:
    """Each with its name."""
    if len(box.hands) == 1:
        return [(_seat(box), box.hands[0])]
    return [(f"{_seat(box)}, hand {place}", hand) for place, hand in enumerate(box.hands, 1)]


def _side_bet(name: str) -> str:
    return SIDE_BETS[name].title if name in SIDE_BETS else name


def _spots(scene: Scene) -> list[str]:
    return [f"{_side_bet(spot.name)}: {_on_spot(spot)}" for spot in scene.spots]


def _on_spot(spot: SideSpot) -> str:
    if spot.is_wrong:
        return "it was not due" if spot.placed else "it was due"
    stake = money_text(spot.stake)
    return f"{stake} is placed" if spot.placed else f"no bet. {spot.key} places {stake}"


def _beside(box: FeltBox) -> list[str]:
    said = [f"{_seat(box)} is insured for {money_text(box.insurance)}"] if box.insurance else []
    for bet in box.side_bets:
        net = "" if bet.net is None else f"; net {money_text(bet.net, signed=True)}"
        said.append(f"{_seat(box)}, side bet {_side_bet(bet.name)}: {money_text(bet.amount)}{net}")
    return said


def _shoe(scene: Scene) -> list[str]:
    return [
        _tray(scene.in_tray, scene.rules.deck.size) if scene.in_tray else "",
        "The cut card is out" if scene.cut_card_out else "",
        "The discards go back into the shuffler" if scene.reloading else "",
    ]


def _scene(scene: Scene) -> list[str]:
    said = [scene.banner, f"Dealer: {_hand(scene.dealer)}"]
    for box in scene.boxes:
        said += [*(f"{name}: {_hand(hand)}" for name, hand in _hands(box)), *_beside(box)]
    return [*said, *_spots(scene), *_shoe(scene)]


def _aside(aside: Aside) -> list[str]:
    names = [f"{'red' if card.red else 'black'} {_rank(card)}" if card.suit else _rank(card) for card in aside.cards]
    if aside.tags:
        return [f"{name}: {tag}" for name, tag in zip(names, aside.tags, strict=True)]
    to_come = f"{counted(aside.face_down, 'card')} to enter" if aside.face_down else ""
    return [f"Entered: {', '.join(names)}" if names else "", to_come]


def _two_tables(tables: TwoTables, before: TwoTables | None) -> list[str]:
    """What is new at each. Whose hand a card is in does not matter to a count."""
    said = []
    for place, (side, scene) in enumerate(zip(SIDES, tables.scenes, strict=True)):
        was = before.scenes[place] if before else None
        lay = {felt for _, felt in _felt_cards(was)} if was else set()
        cards = _cards(felt.card for _, felt in _felt_cards(scene) if felt.card and felt not in lay)
        known = [before.captions[place], *_shoe(was)] if before and was else []
        news = [each for each in (tables.captions[place], *_shoe(scene)) if each not in known]
        if words := as_sentences([cards, *news]):
            said.append(f"{side.capitalize()} table: {words}")
    return said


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
        case Aside():
            return _aside(subject)
        case Tray():
            return [f"{_tray(subject.discards, subject.deck_size)} of {subject.decks}"]
        case Matchup():
            other = f"Your other hand: {_cards(subject.other)}" if subject.other else ""
            return [f"Your hand: {_cards(subject.hand)}", other, f"Dealer: {_card(subject.up)}"]
        case Wager(amount, hands):
            return [f"Your bet: {bet_text(amount, hands)}" if amount else "An empty betting circle"]
        case SideCircle(name, amount):
            return [f"{_side_bet(name)}: {money_text(amount) if amount else 'no bet'}", SIDE_BETS[name].about]
        case RampSteps():
            return [f"{counts}: bet {bet_text(amount, hands)}" for counts, hands, amount in subject.steps]
        case TwoTables():
            return _two_tables(subject, None)
        case WordList():
            return [f"{meaning}: {word}" for meaning, word in subject.entries if word in (subject.marked or [word])]
        case Notice():
            return [subject.title, *subject.lines]


def _facts(picture: Picture) -> list[str]:
    return [f"{label}: {value}" for label, value in picture.facts]


def as_sentences(said: Iterable[str]) -> str:
    return " ".join(text if text.endswith((".", "?", "!", ":", "…")) else f"{text}." for text in said if text)


def describe(picture: Picture) -> str:
    return as_sentences([*_sentences(picture.subject), *_facts(picture)])


def _felt_cards(scene: Scene) -> list[tuple[str, FeltCard]]:
    """Each with the name of its hand, in the order of the deal."""
    hands = [*(each for box in scene.boxes for each in _hands(box)), ("Dealer", scene.dealer)]
    return sorted(((name, felt) for name, hand in hands for felt in hand.cards), key=lambda each: each[1].serial)


def _dealt(before: Scene | None, now: Scene) -> list[str]:
    """The cards that have been put down or turned up. One that only moves, as in a split, is not new."""
    lay = {felt.serial: felt.card for _, felt in _felt_cards(before)} if before else {}
    cards = _felt_cards(now)
    if any(lay.get(felt.serial) not in (None, felt.card) for _, felt in cards):
        lay = {}  # another table, which numbers its cards afresh
    new: dict[str, list[Card | None]] = {}
    for name, felt in cards:
        if felt.serial not in lay or lay[felt.serial] != felt.card:
            new.setdefault(name, []).append(felt.card)
    return [f"{name}: {_cards(each)}" for name, each in new.items()]


def _state(scene: Scene) -> list[str]:
    """All but the cards. The other players' totals and money would only bury the next card in words."""
    said = [f"Dealer's total: {scene.dealer.label}" if scene.dealer.label else ""]
    for box in scene.boxes:
        if box.user:
            for name, hand in _hands(box):
                parts = "; ".join(filter(None, (hand.label if hand.outcome else "", *_stake(hand))))
                said.append(f"{name}: {parts}" if parts else "")
            said += _beside(box)
    return [*said, *_spots(scene), *_shoe(scene)]


def describe_change(before: Picture | None, now: Picture, table: Scene | None) -> str:
    """What has come into sight. No card is named twice, or it would be counted twice.

    `table` is the last scene that was on show, which a quiz may have covered since.
    """
    was, subject = before.subject if before else None, now.subject
    if isinstance(subject, Scene):
        known = [table.banner, *_state(table)] if table else []
        banner = "" if subject.banner in known else subject.banner
        said = [banner, *_dealt(table, subject), *(each for each in _state(subject) if each not in known)]
    elif isinstance(subject, TwoTables):
        said = _two_tables(subject, was if isinstance(was, TwoTables) else None)
    elif isinstance(subject, Flash):
        is_same = isinstance(was, Flash) and (was.cards, was.serial) == (subject.cards, subject.serial)
        said = [] if is_same else [_cards(subject.cards)]
    else:
        said = [] if was is not None and _sentences(was) == _sentences(subject) else _sentences(subject)
    facts = _facts(before) if before else []
    return as_sentences([*said, *(each for each in _facts(now) if each not in facts)])


def describe_turn(scene: Scene) -> str:
    """The hands that the user is to play. It leaves out the suits, so that these do not sound like new cards."""

    def ranks(hand: FeltHand) -> str:
        return listed([_rank(felt.card) for felt in hand.cards if felt.card])

    playing = [hand for box in scene.boxes if box.user for hand in box.hands if hand.active and ranks(hand)]
    held = ", then ".join(f"{ranks(hand)} ({hand.label})" if hand.label else ranks(hand) for hand in playing)
    against = f" against the dealer's {ranks(scene.dealer)}" if ranks(scene.dealer) else ""
    return f"You hold {held}{against}." if held else ""
