"""Deals long sittings for the pit's test, round by round, which the kernel cannot report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from random import Random

from trainer.counting.betting import Betting
from trainer.counting.counter import Counter
from trainer.counting.plan import Bet, LastRound, Presence
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.game.events import Event
from trainer.game.round import Round
from trainer.game.shoe import Shoe

_ONE = Fraction(1)


def dealt_rounds(strategy: Strategy, betting: Betting, rng: Random) -> Iterator[LedgerRow]:
    """Endless rounds, with the plan's hands and leaving, and a bet of 1 on each hand. `with_bets` stakes them."""
    shoe, counter = Shoe(strategy.rules, rng), Counter(strategy.rules, strategy.system)
    with_boxes = cache(lambda boxes: replace(strategy.rules, boxes=boxes))
    basic_play = cache(strategy.basic_play)

    def see(events: Sequence[Event]) -> None:
        for event in events:
            counter.apply(event)

    while True:
        count, left_at = counter.count(), None
        level = betting.reading(strategy, count).level
        if not shoe.shuffle_due and betting.tactics.leaves_at(level, len(counter.seen)):
            left_at, shoe.shuffle_due = count, True
        if opens_shoe := shoe.shuffle_due:
            see(shoe.prepare())
            count = counter.count()
            level = betting.reading(strategy, count).level
        rules = with_boxes(betting.hands(strategy.rules, level))
        played = Round(rules, shoe, dict.fromkeys((*rules.user_seats, *rules.other_seats), _ONE))
        seen = 0
        while decision := played.decision:
            if decision.seat in rules.user_seats:
                see(played.events[seen:])
                seen = len(played.events)
                played.act(strategy.advise(decision.situation, counter.count()).action)
            else:
                played.act(basic_play(decision.situation))
        see([*played.events[seen:], *shoe.collect(played.cards)])
        bet, net = Bet(rules.boxes, _ONE), sum((played.nets[seat] for seat in rules.user_seats), Fraction(0))
        yield LedgerRow(count, level, bet, net, bet, opens_shoe=opens_shoe, left_at=left_at)


def with_bets(strategy: Strategy, betting: Betting, dealt: Sequence[LedgerRow]) -> list[LedgerRow]:
    """The same cards under the plan's amounts, joining and cover rules."""
    wanted = cache(partial(betting.amount, strategy))
    ledger, last, presence = [], None, Presence.WATCHING
    for row in dealt:
        if row.opens_shoe:
            last, presence = None, Presence.WATCHING
        is_in = betting.tactics.plays_at(row.level, presence)
        amount = betting.tactics.covered(wanted(row.level), last) if is_in else Fraction(0)
        presence = betting.presence_after(strategy.rules, presence, row.level, amount)
        bet, net = Bet(row.bet.hands, amount), row.net * amount
        ledger.append(LedgerRow(row.count, row.level, bet, net, bet, opens_shoe=row.opens_shoe, left_at=row.left_at))
        last = LastRound(amount, net) if amount else None
    return ledger
