"""What a sitting shows that gives a counter away, apart from the test of its bets. Each tell is a sentence or two."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from trainer.base.words import counted, listed
from trainer.counting.advice import advise
from trainer.counting.side_verdict import the_bet
from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow, PlayMade
from trainer.game.cards import TEN, value_name
from trainer.game.hand import SWAP, Action, is_pair, total
from trainer.game.side_bets import SIDE_BETS

_MOST_NAMED = 4
Numbered = list[tuple[int, PlayMade]]


def tells(strategy: Strategy, ledger: Sequence[LedgerRow]) -> list[str]:
    plays = [(number, play) for number, row in enumerate(ledger, 1) for play in row.plays]
    return [*_play_tells(strategy, plays), *_seat_tells(strategy, ledger), *_side_bet_tells(ledger)]


def _play_tells(strategy: Strategy, plays: Numbered) -> Iterator[str]:
    departures = [(number, play) for number, play in plays if _follows_the_count(strategy, play)]
    if insured := [number for number, play in departures if play.action is Action.INSURE]:
        yield f"You took insurance at a high count, in {_rounds(insured)}. Insuring only then marks a counter."
    if split := [number for number, play in departures if _splits_tens(play)]:
        yield f"You split tens at a high count, in {_rounds(split)}. Hardly anyone but a novice or a counter does."
    stood, hit = (
        [(number, play) for number, play in plays if _is_16_v_ten(play) and play.action is action]
        for action in (Action.STAND, Action.HIT)
    )
    by_index = any(each in departures for each in stood + hit)
    both_ways = by_index and stood and hit and _mean_count(strategy, stood) > _mean_count(strategy, hit)
    if both_ways:
        stands, hits = (_rounds([number for number, _ in each]) for each in (stood, hit))
        yield f"You played 16 v T both ways: you stood in {stands}, and hit at a lower average count in {hits}."
    others = [
        (number, play)
        for number, play in departures
        if not (play.action is Action.INSURE or _splits_tens(play) or (both_ways and (number, play) in stood + hit))
    ]
    if others:
        named = _first_few([f"{_name(play)} in round {number}" for number, play in others])
        yield f"You left basic strategy just as the count called for: {named}."


def _seat_tells(strategy: Strategy, ledger: Sequence[LedgerRow]) -> Iterator[str]:
    spread, sat_out, left = [], [], []
    for number, (before, row) in enumerate(pairwise(ledger), 2):
        count = strategy.per_deck(row.count)
        if row.left_at and strategy.per_deck(row.left_at) < 0:
            left.append(number - 1)
        if row.bet.amount and before.bet.amount and row.bet.hands > before.bet.hands and count > 0:
            spread.append(number)
        if not row.bet.amount and count < 0:
            sat_out.append(number)
    if spread:
        yield f"You spread to more hands when the cards favoured you more than usual, in {_rounds(spread)}."
    if sat_out:
        yield f"You sat out at a low count, in {_rounds(sat_out)}."
    if left:
        yield f"You left the shoe at a low count, after {_rounds(left)}."


def _side_bet_tells(ledger: Sequence[LedgerRow]) -> Iterator[str]:
    """A gambler makes one round after round, or never."""
    played = sum(bool(row.bet.amount) for row in ledger)
    made = [(number, side) for number, row in enumerate(ledger, 1) for side in row.side_bets if side.stake]
    for name in dict.fromkeys(side.name for _, side in made):
        due = {number: side.called_for for number, side in made if side.name == name}
        if len(due) < played and all(due.values()):
            yield f"You made {the_bet(SIDE_BETS[name])} only when the count favoured it, in {_rounds(list(due))}."


def _follows_the_count(strategy: Strategy, play: PlayMade) -> bool:
    """A departure that no index calls for is only a mistake, and looks like one."""
    if play.situation.allowed == SWAP or play.action is strategy.basic_play(play.situation):
        return False
    if strategy.goes_by_second(play.situation, play.count):
        return strategy.advise(play.situation, play.count).action is play.action
    reading = strategy.reading(play.count)
    charts = filter(None, (strategy.chart, strategy.full))
    advice = (advise(chart, strategy.rules, play.situation, reading) for chart in charts)
    return any(each.indices and each.action is play.action for each in advice)


def _splits_tens(play: PlayMade) -> bool:
    return play.action is Action.SPLIT and play.situation.cards[0].value == TEN


def _is_16_v_ten(play: PlayMade) -> bool:
    return total(play.situation.cards) == (16, False) and play.situation.up.value == TEN


def _mean_count(strategy: Strategy, plays: Numbered) -> float:
    return fmean(strategy.per_deck(play.count) for _, play in plays)


def _name(play: PlayMade) -> str:
    cards = play.situation.cards
    points, soft = total(cards)
    hand = f"soft {points}" if soft else str(points)
    if is_pair(cards) and Action.SPLIT in play.situation.allowed:
        hand = ",".join(value_name(card.value) for card in cards)
    return f"{play.action.replace('-', ' ')} with {hand} v {value_name(play.situation.up.value)}"


def _rounds(numbers: Sequence[int]) -> str:
    named = [str(number) for number in dict.fromkeys(numbers)]
    return f"round {named[0]}" if len(named) == 1 else f"rounds {_first_few(named)}"


def _first_few(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return listed([*items[:_MOST_NAMED], counted(more, "other")] if more > 0 else items)
