"""Plays one round from cards and plays that are given beforehand."""

from collections import deque
from collections.abc import Mapping, Sequence
from fractions import Fraction

from trainer.base.errors import IllegalPlayError, InputError
from trainer.base.numbers import parse_number, shown
from trainer.game.cards import Card, check_in_shoe
from trainer.game.events import Event
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, Action
from trainer.game.round import Round
from trainer.game.rules import Rules

Play = tuple[Action, Fraction | None]
_PLAYS = [action for action in Action if action not in (*INSURANCE, Action.PLAY_ON)]


class _Stacked:
    def __init__(self, player: Sequence[Card], dealer: Sequence[Card]) -> None:
        self._player, self._dealer = deque(player), deque(dealer)

    def draw(self, for_dealer: bool, events: list[Event]) -> Card:
        cards = self._dealer if for_dealer else self._player
        if not cards:
            who, where = ("dealer", "--dealer") if for_dealer else ("player", "--draws")
            raise InputError(f"the {who} needs another card: add it to {where}")
        return cards.popleft()


def parse_plays(text: str) -> list[Play]:
    plays: list[Play] = []
    for word in text.lower().replace(",", " ").split():
        name, colon, amount = word.partition(":")
        if name not in _PLAYS:
            raise IllegalPlayError(f"{word!r} is not a play: allowed are {', '.join(_PLAYS)}")
        plays.append((Action(name), parse_number(amount) if colon else None))
    return plays


def replay(
    rules: Rules,
    *,
    hands: Sequence[Sequence[Card]],
    dealer: Sequence[Card],
    draws: Sequence[Card] = (),
    plays: Sequence[Play] = (),
    bet: Fraction = Fraction(1),
    insure: bool = False,
    side_bets: Mapping[str, Fraction] | None = None,
) -> Round:
    if len(hands) != rules.differences.hands_per_box or any(len(hand) != 2 for hand in hands):
        given = "twice in Switch" if rules.differences.swaps_second_cards else "once"
        raise InputError(f"--hand is given {given}, with the first two cards; further cards go in --draws")
    for name, amount in (side_bets or {}).items():
        if name in rules.side_offers and amount > (limit := rules.side_offers[name].limit):
            raise InputError(f"the side bet {name} has a limit of {shown(limit)}")
        rules = rules.offering(name)
        if amount <= 0:
            raise InputError(f"the side bet {name} must be above 0")
    if not rules.table_min <= bet <= rules.table_max:
        limits = f"table_min {shown(rules.table_min)} to table_max {shown(rules.table_max)}"
        raise InputError(f"a bet of {shown(bet)} is outside the limits: {limits}")
    first_cards = [hand[place] for place in (0, 1) for hand in hands]
    played = Round(rules, _Stacked([*first_cards, *draws], dealer), {rules.user_seats[0]: bet}, side_bets)
    waiting, insured = deque(plays), False
    while played.decision:
        situation = played.decision.situation
        if situation.allowed == INSURANCE:
            played.act(Action.INSURE if insure else Action.DECLINE)
            insured = insure
        elif situation.allowed == EARLY_SURRENDER and not (waiting and waiting[0][0] is Action.SURRENDER):
            played.act(Action.PLAY_ON)
        elif waiting:
            played.act(*waiting.popleft())
        else:
            held = " ".join(map(str, situation.cards))
            raise IllegalPlayError(f"a play is missing for {held}: allowed are {', '.join(situation.allowed)}")
    if waiting:
        raise IllegalPlayError(f"the round is over, but a play is left over: {waiting[0][0]}")
    if insure and not insured:
        raise IllegalPlayError("cannot insure: insurance is offered only to a live hand under an ace")
    check_in_shoe(played.cards, rules.deck, rules.decks, by_suit=rules.bonuses.go_by_suit or bool(side_bets))
    return played
