"""Reads events, and keeps what lies on the table."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from trainer.game import events as ev
from trainer.game.hand import total
from trainer.game.rules import Rules
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene, SideBet


class Felt:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.in_shoe, self.in_tray = rules.cards, 0
        self._to_cut_card: int | None = None
        self._cut_card_out = False
        self._earlier_cards = 0  # keeps serials apart from round to round
        self._hands = {ev.DEALER: FeltHand()}
        self._swept: set[int] = set()
        self._boxes: dict[int, list[int]] = {}
        self._insurance: dict[int, Fraction] = {}
        self._side_bets: dict[tuple[int, str], SideBet] = {}

    def apply(self, event: ev.Event) -> None:
        match event:
            case ev.Shuffled(burned, to_cut_card):
                self.in_shoe, self.in_tray = self.rules.cards - burned, burned
                self._to_cut_card, self._cut_card_out = to_cut_card, False
            case ev.CutCardOut():
                self._to_cut_card, self._cut_card_out = None, True
            case ev.Refilled() | ev.Reloaded():
                # This round's cards are not shuffled in, so those that were swept are laid out again to be counted.
                self.in_tray -= self._cards_in(self._swept)
                self._swept = set()
                self.in_shoe, self.in_tray = self.in_shoe + self.in_tray, 0
            case ev.BetPlaced(seat, number, amount):
                self._boxes.setdefault(seat, []).append(number)
                self._hands[number] = FeltHand(bet=amount)
            case ev.CardDealt(number, serial, card, sideways):
                hand = self._hands[number]
                dealt = FeltCard(self._earlier_cards + serial, card, sideways)
                self._hands[number] = replace(hand, cards=(*hand.cards, dealt))
                self.in_shoe -= 1
                if self._to_cut_card:
                    self._to_cut_card -= 1
            case ev.CardShown(serial, card):
                serial += self._earlier_cards
                for number, hand in self._hands.items():
                    cards = (replace(each, card=card) if each.serial == serial else each for each in hand.cards)
                    self._hands[number] = replace(hand, cards=tuple(cards))
            case ev.Insured(seat, amount):
                self._insurance[seat] = amount
            case ev.InsuranceSettled(seat):
                del self._insurance[seat]
            case ev.SideBetPlaced(seat, name, amount):
                self._side_bets[seat, name] = SideBet(name, amount)
            case ev.SideBetSettled(seat, name, net):
                self._side_bets[seat, name] = replace(self._side_bets[seat, name], net=net)
            case ev.Switched(number, other):
                one, two = self._hands[number], self._hands[other]
                self._hands[number] = replace(one, cards=(one.cards[0], two.cards[1]))
                self._hands[other] = replace(two, cards=(two.cards[0], one.cards[1]))
            case ev.Doubled(number, amount, free):
                self._hands[number] = _backed(self._hands[number], amount, free)
            case ev.HandSplit(number, new, amount, free):
                hand = self._hands[number]
                self._hands[number] = replace(hand, cards=hand.cards[:1])
                self._hands[new] = _backed(FeltHand(hand.cards[1:]), amount, free)
                box = next(box for box in self._boxes.values() if number in box)
                box.insert(box.index(number) + 1, new)
            case ev.HandSettled(_, number, outcome, net):
                self._hands[number] = replace(self._hands[number], label=outcome.value, net=net, outcome=outcome)
            case ev.Swept(number, cards):
                self._swept.add(number)
                self.in_tray += cards
            case ev.Cleared():
                self.in_tray += self._cards_in(self._hands.keys() - self._swept)
                self._earlier_cards += self._cards_in(self._hands)
                self._swept = set()
                self._hands, self._boxes, self._side_bets = {ev.DEALER: FeltHand()}, {}, {}

    def _cards_in(self, hands: Collection[int]) -> int:
        return sum(len(self._hands[number].cards) for number in hands)

    def sweep_of(self, hand: int) -> ev.Swept:
        return ev.Swept(hand, self._cards_in([hand]))

    def paid_bet(self, hand: int) -> Fraction:
        return self._hands[hand].bet

    def box(self, seat: int) -> tuple[int, ...]:
        return tuple(self._boxes.get(seat, ()))

    def scene(self, active: Collection[int] = (), totals: bool = True, banner: str = "") -> Scene:
        def painted(number: int) -> FeltHand:
            hand = self._hands[number]
            if number in self._swept:
                return FeltHand(label=hand.label, net=hand.net, outcome=hand.outcome)
            pushes_on_22 = number == ev.DEALER and self.rules.differences.dealer_22_pushes
            label = hand.label or (_total(hand, pushes_on_22) if totals else "")
            return replace(hand, active=number in active, label=label)

        seats = sorted({*self._boxes, *self.rules.user_seats})
        boxes = tuple(
            FeltBox(
                seat,
                seat in self.rules.user_seats,
                tuple(map(painted, self._boxes.get(seat, []))),
                self._insurance.get(seat, Fraction(0)),
                tuple(bet for (at, _), bet in self._side_bets.items() if at == seat),
            )
            for seat in seats
        )
        shoe = (self.in_shoe, self.in_tray, self._to_cut_card, self._cut_card_out)
        return Scene(self.rules, boxes, painted(ev.DEALER), *shoe, banner=banner)


def _backed(hand: FeltHand, amount: Fraction, free: bool) -> FeltHand:
    return replace(hand, tokens=hand.tokens + 1) if free else replace(hand, bet=hand.bet + amount)


def _total(hand: FeltHand, pushes_on_22: bool) -> str:
    cards = [each.card for each in hand.cards if each.card]
    if len(cards) < max(2, len(hand.cards)):
        return ""
    points, soft = total(cards)
    if pushes_on_22 and points == 22:
        return "22 pushes"
    return f"Soft {points}" if soft and points < 21 else str(points)
