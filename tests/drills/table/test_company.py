from fractions import Fraction

from tests.drills.seeing import own_hands
from trainer.drills.table.company import short_paid
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.felt import Felt
from trainer.game.rules import Rules

TEN = Fraction(10)


def test_a_free_split_hand_holds_only_tokens_and_cannot_be_taken_by_mistake():
    felt = Felt(Rules(variant="free-bet"))
    dealt = [ev.CardDealt(1, serial, Card("4")) for serial in (0, 1)]
    for event in (ev.BetPlaced(1, 1, TEN), *dealt, ev.HandSplit(1, 2, TEN, True), ev.Doubled(2, TEN, True)):
        felt.apply(event)
    assert [(hand.bet, hand.tokens) for hand in own_hands(felt.scene())] == [(10, 0), (0, 2)]
    push = ev.HandSettled(1, 2, ev.Outcome.PUSH, Fraction(0))
    assert (short_paid(push, TEN, felt.paid_bet(2)), short_paid(push, TEN, felt.paid_bet(1)).net) == (None, -10)
