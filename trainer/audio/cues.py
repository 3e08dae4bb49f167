"""What there is to hear when one picture follows another. It reads only pictures, so it can give nothing away."""

from enum import Enum, auto

from trainer.drills.picture import Flash, Matchup, Subject
from trainer.game.scene import FeltCard, FeltHand, Scene


class Effect(Enum):
    CARD = auto()
    CHIPS = auto()
    SHUFFLE = auto()
    RIGHT = auto()
    WRONG = auto()
    KEY = auto()  # a key was taken, for someone who is not looking


def effect_between(before: Subject | None, now: Subject) -> Effect | None:
    if isinstance(now, Flash) and now.cards:
        is_same = isinstance(before, Flash) and (before.cards, before.serial) == (now.cards, now.serial)
        return None if is_same else Effect.CARD
    if isinstance(now, Matchup):
        return None if now == before else Effect.CARD
    if not isinstance(now, Scene):
        return None
    if not isinstance(before, Scene):
        return Effect.CARD if cards_on(now) else None
    if now.in_shoe > before.in_shoe or (now.reloading and not before.reloading):
        return None if before.reloading else Effect.SHUFFLE
    if cards_on(now) - cards_on(before):
        return Effect.CARD
    return Effect.CHIPS if _money_on(now) - _money_on(before) else None


def hands_on(scene: Scene) -> list[FeltHand]:
    return [*(hand for box in scene.boxes for hand in box.hands), scene.dealer]


def cards_on(scene: Scene) -> set[FeltCard]:
    return {card for hand in hands_on(scene) for card in hand.cards}


def _money_on(scene: Scene) -> set[object]:
    """The user's bets, and whatever has been paid or taken."""
    money: set[object] = set()
    for box in scene.boxes:
        if box.user:
            money |= {(box.seat, box.insurance)} if box.insurance else set()
            money |= {(box.seat, hand.cards[:1], hand.bet, hand.net) for hand in box.hands if hand.net}
            money |= {(box.seat, "bet", hand.bet) for hand in box.hands if hand.bet}
    return money
