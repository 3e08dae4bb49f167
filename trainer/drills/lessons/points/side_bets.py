"""The table's side bets, and the second count that the user may keep for them."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import NamedTuple

from trainer.base.numbers import signed
from trainer.base.words import capitalised, listed
from trainer.counting.sides import Trigger
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.drills.dealing import shuffled
from trainer.drills.lessons.choosing import TaughtPoint
from trainer.drills.lessons.plain_questions import ask_plainly, ask_yes_or_no
from trainer.drills.picture import Flash, Matchup, Notice, Picture
from trainer.drills.script import Ask, Script
from trainer.drills.skills import Skill
from trainer.drills.tags import keys_for
from trainer.game.cards import Card
from trainer.game.side_bets import SideOffer, odds_text

_DEALS = 500


class TaughtBet(NamedTuple):
    title: str
    offer: SideOffer | None  # None for insurance
    trigger: Trigger
    system: System  # that it goes by
    by_second: bool
    usual_levels: tuple[int, int]  # the lowest and the highest that are met now and then
    stake: Fraction = Fraction(0)
    house_edge: float = 0  # in percent

    @property
    def count_name(self) -> str:
        return f"{'second ' * self.by_second}{self.system.count_name}"

    @property
    def advice(self) -> str:
        if self.trigger.never:
            return f"{self.title} is never worth making, whatever your {self.count_name}."
        return f"By your {self.count_name}, {self.title if self.offer else 'insurance'} pays {self.trigger}."


class TaughtCount(NamedTuple):
    system: System
    uses: tuple[str, ...]  # the titles of the bets that go by it


def points(bet: TaughtBet, strategy: Strategy) -> list[TaughtPoint]:
    """What wins it, and then each side of each end of its trigger."""
    lowest, highest = bet.usual_levels
    pools = [] if bet.trigger.ends else [[highest], [lowest]]
    for end, way in bet.trigger.ends:
        pools += [[end], [end - way], [end + way, end + 2 * way], [end - 2 * way, end - 3 * way]]
    found = [TaughtPoint(1, partial(_ask_when, bet, levels)) for levels in pools]
    if bet.offer and bet.offer.bet.own_cards:
        found.append(TaughtPoint(0, partial(_ask_what_wins, strategy, bet.offer)))
    return found


def second_points(name: str, second: System, strategy: Strategy) -> list[TaughtPoint]:
    """Each rank whose tag is not the main count's is asked, and one card of each other tag."""
    cards = second.deck.cards
    differing = [card for card in cards if second.tag(card) != strategy.system.tag(card)]
    if name == "second sums":
        return [TaughtPoint(1, partial(_ask_sum, second, differing or cards, size)) for size in (2, 3, 4)]
    pools: dict[object, list[Card]] = {}
    for card in cards:
        pools.setdefault((second.tag(card), card in differing and card.value), []).append(card)
    return [TaughtPoint(0, partial(_ask_tag, second, pool)) for pool in pools.values()]


def _ask_when(bet: TaughtBet, levels: Sequence[int], rng: Random, _: bool) -> Script:
    level = rng.choice(levels)
    picture = Picture(Notice(bet.title), ((capitalised(bet.count_name), signed(level)),))
    prompt = f"Is {bet.title} worth a bet now?" if bet.offer else "Do you take insurance now?"
    return ask_yes_or_no(picture, prompt, bet.trigger.met(level), bet.advice)


def _ask_what_wins(strategy: Strategy, offer: SideOffer, rng: Random, is_helped: bool) -> Script:
    bet, rules, should_win = offer.bet, strategy.rules, rng.random() < 0.5
    for _ in range(_DEALS):
        up, *own = shuffled(rng, rules.decks, 1 + bet.own_cards, rules.deck)
        net = bet.net(offer.prizes, rules.deck, own, up, dealer_does=False)
        if (net > 0) == should_win:
            break
    picture = Picture(Matchup(tuple(own[:2]), up, tuple(own[2:])))
    outcome = f"These win {odds_text(net)}." if net > 0 else "These do not win."
    hint = bet.about if is_helped else ""
    return ask_yes_or_no(picture, f"Do these cards win {bet.title}?", net > 0, f"{bet.about} {outcome}", hint)


def _ask_tag(second: System, cards: Sequence[Card], rng: Random, _: bool) -> Script:
    card = rng.choice(cards)
    picture, tag = Picture(Flash((card,), rng.getrandbits(20))), second.tag(card)
    ask = Ask(picture, "What is this card's tag in your second count?", keys_for(second, [1]))
    return ask_plainly(ask, tag, f"In {second.title}, this card's tag is {signed(tag)}.")


def _ask_sum(second: System, telling: Sequence[Card], size: int, rng: Random, is_helped: bool) -> Script:
    first = rng.choice(telling)
    cards = (first, *rng.sample([card for card in second.deck.cards if card != first], size - 1))
    start, tags = Fraction(rng.randint(-4, 4)), listed([signed(second.tag(card)) for card in cards])
    picture = Picture(Flash(cards, rng.getrandbits(20)), (("Second count so far", signed(start)),))
    hint = f"Start from {signed(start)}, and add {tags}." if is_helped else ""
    ask, end = (
        Ask(picture, "What is your second count now?", wants=Skill.SECOND_COUNT, hint=hint),
        start + second.count(cards),
    )
    return ask_plainly(ask, end, f"Their tags are {tags}, which makes {signed(end)}.")
