"""Recomputes published figures from the analysis, and prints both as the table in docs/published.md.

The published ones are from the German Wikipedia article "Black Jack", whose rule table is Wizard of Odds'.
Those for Spanish 21 are Wikipedia's, at second hand.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from trainer.analysis.basic import derive_basics
from trainer.analysis.dealer import BUST, dealer_odds
from trainer.analysis.hands import one_card
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import SPLIT, Upcard
from trainer.counting.chart import Spot
from trainer.game.cards import ACE, TEN, VALUES
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.library.sides import house_edge

Line = tuple[str, str, float]  # the figure, as published, as computed
NO_LIMIT = 8  # hands


def game(preset: str = "shoe-s17", /, **values: object) -> Rules:
    return Setup.default().with_game(preset, values).rules


@cache
def edge(rules: Rules) -> float:
    return derive_basics(rules).house_edge


def split_stake(upcard: Upcard, value: int) -> float:
    """The bets that a split ends with, on an infinite deck."""
    rules, hands, chance = upcard.rules, upcard.hands, upcard.shoe.counts / upcard.shoe.counts.sum()
    may_double = value != ACE or (rules.hit_split_aces and rules.double_split_aces)
    bets = 1 + may_double * upcard.values(SPLIT).doubles[hands.after[hands.row((value,))]]
    most = rules.max_hands if value != ACE or rules.resplit_aces else 2
    pair, any_card = float(chance[value - 1]), float(chance @ bets)
    other_card = any_card - pair * float(bets[value - 1])

    def rest(made: int, waiting: int) -> float:
        if made == most or not waiting:
            return waiting * any_card
        return pair * rest(made + 1, waiting + 1) + other_card + (1 - pair) * rest(made, waiting - 1)

    return rest(2, 2)


def average_stake(rules: Rules) -> float:
    """Per first bet, on an infinite deck without a hole card, where every hand is played out."""
    shoe, cells, total = Unseen.full(rules), derive_basics(rules).cells, 0.0
    chance = shoe.counts / shoe.counts.sum()
    for up in VALUES:
        upcard = Upcard(rules, shoe, up)
        rows = [[upcard.hands.row((first, second)) for second in VALUES] for first in VALUES]
        bets = 1.0 + upcard.values().doubles[np.array(rows)]
        for value in VALUES:
            if cells[Spot("pair", value, up)].split:
                bets[value - 1, value - 1] = split_stake(upcard, value)
        total += float(chance[up - 1] * (chance @ bets @ chance))
    return total


def chances() -> Iterator[Line]:
    for name, decks, published in (("1 deck", 1, "4.83"), ("8 decks", 8, "4.75")):
        ace_then_ten = Unseen.full(game(decks=decks)).chance(np.array([one_card(ACE) + one_card(TEN)]))
        yield f"Blackjack dealt, {name}, %", published, 200 * float(ace_then_ten[0])
    rules = game(decks="infinite")
    shoe, nothing = Unseen.full(rules), np.zeros((1, 10), np.intp)
    chance = shoe.next_card(nothing)[0]
    yield "Insurance edge, infinite deck, %", "7.692", 100 * (1 - 3 * float(chance[TEN - 1]))
    busts = [dealer_odds(shoe, up, rules.hit_soft_17, nothing)[0, BUST] for up in VALUES]
    yield "Dealer busts, infinite deck, %", "28.16", 100 * float(chance @ busts)
    yield "`bust` edge, infinite deck, %", "1.44", house_edge(rules.offering("bust"), "bust")


def games() -> Iterator[Line]:
    austrian = game("austrian", decks="infinite", max_hands=NO_LIMIT)
    stake = average_stake(austrian)
    yield "`austrian`, infinite deck: loss per 100 of first bet", "0.53", edge(austrian)
    yield "`austrian`: the same, no limit on resplits", "0.532", edge(austrian)
    yield "`austrian`: the same, four hands", "0.537", edge(game("austrian", decks="infinite"))
    yield "`austrian`: average stake per 100", "111.67", 100 * stake
    yield "`austrian`: edge on the stake, %", "0.475", edge(austrian) / stake
    yield "`super-match` edge, %", "2.55", house_edge(game("switch").offering("super-match"), "super-match")
    yield "`switch` edge per hand, %", "0.58", edge(game("switch"))
    yield "`switch`, dealer stands on soft 17, %", "0.28", edge(game("switch", hit_soft_17=False))
    yield "`free-bet` edge, %", "1.04", edge(game("free-bet"))
    yield "`spanish-21` edge, %", "0.78", edge(game("spanish-21"))
    yield "`spanish-21`, dealer stands on soft 17, %", "0.37", edge(game("spanish-21", hit_soft_17=False))
    yield "`spanish-21` with three doubles, %", "0.42", edge(game("spanish-21", max_doubles=3))


def rule_changes() -> Iterator[Line]:
    def cost(**values: object) -> float:
        return edge(game("shoe-s17", **values)) - edge(game())

    yield "Cost of 6:5, 1 deck", "1.39", cost(decks=1, blackjack_pays="6:5") - cost(decks=1)
    yield "Cost of 6:5, 6 decks", "1.36", cost(blackjack_pays="6:5")
    yield "Cost of hitting soft 17", "0.22", cost(hit_soft_17=True)
    yield "Cost of no hole card", "0.11", cost(hole_card="none")
    yield "Cost of no resplit, aces included", "0.10", cost(max_hands=2) - cost(resplit_aces=True)
    yield "Cost of no double after split", "0.14", cost(double_after_split=False)
    yield "Cost of doubling 9 to 11 only", "0.09", cost(double_on="9-11")
    yield "Gain from late surrender", "0.07", -cost(surrender="late")
    yield "Gain from hitting split aces", "0.19", -cost(hit_split_aces=True)
    yield "Gain from hitting and doubling split aces", "0.19", -cost(hit_split_aces=True, double_split_aces=True)
    yield "Gain from the five-card Charlie", "1.46", -cost(charlie=5)
    yield "Gain from five-card 21 paying 2:1", "0.24", -cost(five_card_21_pays="2:1")
    for decks, published in {6: "0.02", 5: "0.03", 4: "0.06", 2: "0.19", 1: "0.48"}.items():
        yield f"Gain from {decks} against 8 decks", published, cost(decks=8) - cost(decks=decks)


def main() -> None:
    print("| figure | published | computed | difference |\n|---|--:|--:|--:|")
    for part in (chances, games, rule_changes):
        for name, published, computed in part():
            difference = round(computed - float(published), 3) + 0.0  # no "-0"
            print(f"| {name} | {published} | {computed:.3f} | {difference:+.3f} |", flush=True)


if __name__ == "__main__":
    main()
