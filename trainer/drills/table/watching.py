"""What a drill lends to someone whose own plan or table has no place for watching."""

from dataclasses import replace

from trainer.counting.betting import Betting
from trainer.counting.ramp import count_like_hi_lo
from trainer.counting.strategy import Strategy
from trainer.game.rules import Rules

_USUAL_JOIN, _USUAL_DROP_OUT = 2, 0  # Hi-Lo true counts
_USUAL_PLAYERS = 4


def with_joining(betting: Betting, strategy: Strategy) -> Betting:
    """The user's own plan. One that plays every shoe from the top is lent the usual counts."""
    if betting.tactics.enter_at is not None:
        return betting
    join, drop_out = (
        count_like_hi_lo(each, strategy.system, strategy.rules.decks) for each in (_USUAL_JOIN, _USUAL_DROP_OUT)
    )
    return replace(betting, tactics=replace(betting.tactics, enter_at=join, exit_below=drop_out))


def with_company(rules: Rules) -> Rules:
    """There is nothing to practise without others to watch, and a way in."""
    return replace(rules, players=rules.players if rules.players > 1 else _USUAL_PLAYERS, boxes=1, mid_shoe_entry=True)
