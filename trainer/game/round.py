"""One round, as a state machine: it runs until somebody must choose, and says what happened in events."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from trainer.base.errors import IllegalPlayError
from trainer.base.numbers import shown
from trainer.game import events as ev
from trainer.game.cards import ACE, TEN, Card
from trainer.game.hand import (
    EARLY_SURRENDER,
    INSURANCE,
    SWAP,
    Action,
    Hand,
    Situation,
    allowed_actions,
    dealer_draws,
    is_natural,
    total,
)
from trainer.game.payout import Need, Payout, need, payout
from trainer.game.rules import Rules
from trainer.game.shoe import CardSource, OutOfCardsError
from trainer.game.side_bets import SIDE_BETS, DecidedBy


@dataclass(frozen=True)
class Decision:
    seat: int
    hand: int
    bet: Fraction  # what a double would add
    situation: Situation


Steps = Generator[Decision, tuple[Action, Fraction], None]
_NEEDS = {DecidedBy.DEALER_BLACKJACK: Need.SECOND_CARD, DecidedBy.DEALER_BUSTING: Need.WHOLE_HAND}


class Round:
    def __init__(
        self,
        rules: Rules,
        source: CardSource,
        bets: Mapping[int, Fraction],
        side_bets: Mapping[str, Fraction] | None = None,
    ) -> None:
        """`side_bets` are among those that the rules offer, and go on each of the user's boxes."""
        self.rules = rules
        self.events: list[ev.Event] = []
        self.cards: list[Card] = []  # all that left the shoe, in order: a card's place here is its serial
        self.nets = dict.fromkeys(bets, Fraction(0))  # by seat, all bets together
        self._source = source
        self._hands: list[Hand] = []  # in playing order
        self._dealer = Hand(ev.DEALER, 0, Fraction(0))
        self._hidden: dict[Hand, list[int]] = {}
        self._insurance: dict[int, Fraction] = {}
        self._side_bets: dict[tuple[int, str], Fraction] = {}
        self._first_cards: dict[int, list[Card]] = {}  # by seat, before any swap or split
        for seat in sorted(bets):
            for _ in range(rules.differences.hands_per_box):
                self._open(seat, bets[seat])
            for name, amount in (side_bets or {}).items() if seat in rules.user_seats else ():
                self._side_bets[seat, name] = amount
                self.events.append(ev.SideBetPlaced(seat, name, amount))
        self._steps = self._run()
        self.decision: Decision | None = next(self._steps, None)

    def act(self, action: Action, amount: Fraction | None = None) -> None:
        """Answer the open decision. `amount` doubles for less."""
        if self.decision is None:
            raise IllegalPlayError(f"cannot {action}: the round is over")
        situation, bet = self.decision.situation, self.decision.bet
        if action not in situation.allowed:
            held = " ".join(map(str, situation.cards))
            raise IllegalPlayError(f"cannot {action} with {held}: allowed are {', '.join(situation.allowed)}")
        if amount is not None and (action is not Action.DOUBLE or not 0 < amount <= bet):
            raise IllegalPlayError(f"only a double takes an amount, above 0 and up to the bet of {shown(bet)}")
        if amount is not None and amount < bet and not self.rules.double_for_less:
            raise IllegalPlayError("cannot double for less: double_for_less is false")
        if amount is not None and amount < bet and self.rules.doubles_free(*total(situation.cards)):
            raise IllegalPlayError("cannot double for less: this double is free")
        try:
            self.decision = self._steps.send((action, bet if amount is None else amount))
        except StopIteration:
            self.decision = None

    def play_out(self, player: Callable[[Situation], Action]) -> None:
        while self.decision:
            self.act(player(self.decision.situation))

    def _run(self) -> Steps:
        try:
            self._deal()
            self._settle_side_bets()
            yield from self._offer_early_surrender()
            yield from self._offer_insurance()
            if not self._peek_finds_blackjack():
                yield from self._offer_switch()
                for hand in self._hands:
                    self._settle_if_decided(hand)
                for hand in self._hands:  # a split inserts its new hand just ahead of this loop
                    yield from self._play(hand)
            self._finish()
        except OutOfCardsError:
            self._void()

    def _open(self, seat: int, bet: Fraction) -> None:
        hand = Hand(len(self._hands) + 1, seat, bet)
        hand.family.append(hand)
        self._hands.append(hand)
        self.events.append(ev.BetPlaced(seat, hand.number, bet))

    def _deal(self) -> None:
        for second in (False, True):
            for hand in self._hands:
                self._give(hand, hidden=self.rules.face_down and hand.seat not in self.rules.user_seats)
            if not second or self.rules.peeks:
                self._give(self._dealer, hidden=second)
        for hand in self._hands if self._side_bets else ():
            self._first_cards.setdefault(hand.seat, []).extend(hand.cards)

    def _offer_early_surrender(self) -> Steps:
        if not self._surrender_comes_first or not self.rules.may_surrender(self._up.value):
            return
        for hand in self._hands:
            if not hand.blackjack and (yield self._ask(hand, EARLY_SURRENDER))[0] is Action.SURRENDER:
                hand.surrendered = True
                self._settle_if_decided(hand)

    def _offer_switch(self) -> Steps:
        for first, second in map(self._box, self.nets) if self.rules.differences.swaps_second_cards else ():
            if (yield self._ask(first, SWAP, second))[0] is Action.SWITCH:
                first.cards[1], second.cards[1] = second.cards[1], first.cards[1]
                first.switched = second.switched = True
                if first in self._hidden:
                    self._hidden[first][1], self._hidden[second][1] = self._hidden[second][1], self._hidden[first][1]
                self.events.append(ev.Switched(first.number, second.number))

    def _offer_insurance(self) -> Steps:
        if self._up.value != ACE:
            return
        for seat in self.nets:
            hands = [hand for hand in self._box(seat) if hand.net is None]
            if hands and (yield self._ask(hands[0], INSURANCE))[0] is Action.INSURE:
                self._insurance[seat] = sum((hand.bet for hand in hands), Fraction(0)) / 2
                self.events.append(ev.Insured(seat, self._insurance[seat]))

    def _peek_finds_blackjack(self) -> bool:
        if not self.rules.peeks or self._up.value not in (ACE, TEN):
            return False
        self.events.append(ev.Peeked())
        if is_natural(self._dealer.cards):
            return True
        self._settle_insurance()
        self._settle_side_bets(DecidedBy.DEALER_BLACKJACK, False)
        return False

    def _play(self, hand: Hand) -> Steps:
        while hand.net is None and not hand.surrendered:
            if len(hand.cards) == 1:
                self._give(hand)
            allowed = allowed_actions(self.rules, hand.cards, self._up, len(hand.family), hand.doubled)
            if self._surrender_comes_first:
                allowed = tuple(action for action in allowed if action is not Action.SURRENDER)
            if len(allowed) == 1:
                break
            action, amount = yield self._ask(hand, allowed)
            if action is Action.STAND:
                break
            self._carry_out(hand, action, amount)
        self._settle_if_decided(hand)

    def _carry_out(self, hand: Hand, action: Action, amount: Fraction) -> None:
        if action is Action.HIT:
            self._give(hand)
            return
        self._show(hand)
        if action in (Action.SURRENDER, Action.RESCUE):
            hand.surrendered = True
        elif action is Action.DOUBLE:
            hand.double, hand.doubled = hand.double + amount, hand.doubled + 1
            hand.free_double = self.rules.doubles_free(*total(hand.cards))
            self.events.append(ev.Doubled(hand.number, amount, hand.free_double))
            self._give(hand, hidden=self._hides_a_double, sideways=True)
        else:
            new = Hand(len(self._hands) + 1, hand.seat, hand.bet, [hand.cards.pop()], hand.family)
            new.token = self.rules.splits_free(new.cards[0].value)
            for hands in (self._hands, hand.family):
                hands.insert(hands.index(hand) + 1, new)
            self.events.append(ev.HandSplit(hand.number, new.number, new.bet, new.token))

    def _finish(self) -> None:
        dealer = self._dealer
        needs = [self._need(hand) for hand in self._hands if hand.net is None]
        needs += [_NEEDS[SIDE_BETS[name].decided_by] for _, name in self._side_bets]
        most = max([*needs, Need.SECOND_CARD if self._insurance else Need.NOTHING])
        if most or self.rules.show_hole_card == "always" or is_natural(dealer.cards):
            self._show(dealer)
        if most and len(dealer.cards) == 1:
            self._give(dealer)
        self._settle_insurance()
        self._settle_side_bets(DecidedBy.DEALER_BLACKJACK, is_natural(dealer.cards))
        while most is Need.WHOLE_HAND and dealer_draws(self.rules, (card.value for card in dealer.cards)):
            self._give(dealer)
        self._settle_side_bets(DecidedBy.DEALER_BUSTING, dealer.total > 21)
        for hand in reversed(self._hands):  # dealers pay from third base
            if hand.net is None:
                self._settle(hand, payout(self.rules, hand, dealer.cards))

    def _void(self) -> None:
        """With every card on the felt the round cannot be finished, so open bets go back."""
        for seat, name in self._side_bets:
            self.events.append(ev.SideBetSettled(seat, name, Fraction(0)))
        for seat in self._insurance:
            self.events.append(ev.InsuranceSettled(seat, Fraction(0)))
        for hand in self._hands:
            if hand.net is None:
                self._settle(hand, (ev.Outcome.VOID, Fraction(0)))

    def _settle_if_decided(self, hand: Hand) -> None:
        # A face-down double has not been seen to bust.
        if hand.net is not None or (hand.doubled and self._hides_a_double):
            return
        if self._need(hand) is Need.NOTHING:
            self._settle(hand, payout(self.rules, hand, [self._up]))
        elif hand.blackjack or hand.total > 21:
            self._show(hand)

    def _need(self, hand: Hand) -> Need:
        return need(self.rules, hand, not self.rules.peeks and self._up.value in (ACE, TEN))

    def _settle(self, hand: Hand, result: Payout) -> None:
        self._show(hand)
        outcome, hand.net = result
        self.nets[hand.seat] += hand.net
        self.events.append(ev.HandSettled(hand.seat, hand.number, outcome, hand.net))

    def _settle_insurance(self) -> None:
        for seat, amount in self._insurance.items():
            net = 2 * amount if is_natural(self._dealer.cards) else -amount
            self.nets[seat] += net
            self.events.append(ev.InsuranceSettled(seat, net))
        self._insurance = {}

    def _settle_side_bets(self, known: DecidedBy | None = None, dealer_does: bool = False) -> None:
        """All those that wait for nothing more, now that it is `known` whether the dealer has blackjack or busts."""
        for seat, name in list(self._side_bets):
            offer = self.rules.side_offers[name]
            bet, cases = offer.bet, [False, True]
            if bet.decided_by is known:
                cases = [dealer_does]
            elif bet.decided_by is not DecidedBy.DEALER_BUSTING and self._up.value not in (ACE, TEN):
                cases = [False]
            dealt = self.rules.deck, self._first_cards[seat], self._up
            pays, *others = {bet.net(offer.prizes, *dealt, case) for case in cases}
            if not others:
                net = self._side_bets.pop((seat, name)) * pays
                self.nets[seat] += net
                self.events.append(ev.SideBetSettled(seat, name, net))

    def _box(self, seat: int) -> list[Hand]:
        return [hand for hand in self._hands if hand.seat == seat]

    @property
    def _surrender_comes_first(self) -> bool:
        """Under other upcards there is no blackjack to escape, so it is a play like any other."""
        return self.rules.surrenders_early and self._up.value in (ACE, TEN)

    @property
    def _hides_a_double(self) -> bool:
        """A player who may rescue it has to see its card."""
        return self.rules.face_down and not self.rules.differences.rescues

    @property
    def _up(self) -> Card:
        return self._dealer.cards[0]

    def _ask(self, hand: Hand, allowed: tuple[Action, ...], other: Hand | None = None) -> Decision:
        beside = tuple(other.cards) if other else ()
        situation = Situation(tuple(hand.cards), self._up, allowed, len(hand.family), hand.token, beside, hand.doubled)
        return Decision(hand.seat, hand.number, hand.stake, situation)

    def _give(self, hand: Hand, hidden: bool = False, sideways: bool = False) -> None:
        card = self._source.draw(hand is self._dealer, self.events)
        serial = len(self.cards)
        self.cards.append(card)
        hand.cards.append(card)
        if hidden:
            self._hidden.setdefault(hand, []).append(serial)
        self.events.append(ev.CardDealt(hand.number, serial, None if hidden else card, sideways))

    def _show(self, hand: Hand) -> None:
        self.events += [ev.CardShown(serial, self.cards[serial]) for serial in self._hidden.pop(hand, [])]
