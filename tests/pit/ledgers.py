from fractions import Fraction

from trainer.counting.count import Count
from trainer.counting.plan import Bet
from trainer.drills.ledger import LedgerRow


def row(running=0, unseen=260, amount=10, hands=1, plays=(), **more):
    bet, count = Bet(hands, Fraction(amount)), Count(Fraction(running), unseen)
    return LedgerRow(count, Fraction(running * 52 // unseen), bet, Fraction(0), bet, plays=plays, **more)
