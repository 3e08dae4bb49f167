from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from tests.support import reference
from trainer.analysis.side_bets.deals import nets
from trainer.counting.count import Reading
from trainer.counting.sides import ALWAYS, SidePlan, Trigger
from trainer.game.cards import TEN
from trainer.game.rules import Rules
from trainer.game.side_bets import SIDE_BETS, parse_pays
from trainer.library.catalog import find_system
from trainer.library.setup import Setup
from trainer.library.sides import house_edge, outlook, sides_for

TRIGGERS = reference("side-bet-triggers.csv")


def offering(name, pays="", game="shoe-s17", **rules):
    setup = Setup.default().with_game(game, rules)
    return replace(setup, rules=setup.rules.offering(name, prizes=parse_pays(pays) if pays else ()))


def planned(setup, name, stake=10, second=None):
    by_second = frozenset([name] if second else [])
    return sides_for(
        replace(setup, sides=SidePlan(((name, Fraction(stake)),), second and find_system(second), by_second))
    )


@pytest.mark.parametrize("row", reference("side-bet-edges.csv"), ids=lambda row: f"{row['bet']} {row['decks']}")
def test_reference_edges(ask, row):
    name = row["bet"].removesuffix("-spanish")
    game = "shoe-s17" if name == row["bet"] else "spanish-21"
    found = ask(f"edge --rules {game} --set decks={row['decks']} --side {name} --pays {row['pays_to_one']}")
    assert found["house_edge_percent"] == pytest.approx(float(row["exact_edge_percent"]), abs=6e-5)


def test_an_infinite_deck(ask):
    pairs = (25 + 12 + 2 * 6 - 48) / 52
    assert ask("edge --set decks=infinite --side perfect-pairs")["house_edge_percent"] == pytest.approx(-100 * pairs)


@pytest.mark.parametrize("row", [row for row in TRIGGERS if row["system"] != "perfect"], ids=lambda row: row["bet"])
def test_reference_triggers(row):
    setup = offering(row["bet"], row["pays_to_one"])
    setup = setup.with_values({"burn_cards": 0, "deck_resolution": "exact"})
    above, below = outlook(setup, row["bet"], find_system(row["system"])).best_trigger
    assert [f">={above}"] * (above is not None) + [f"<={below}"] * (below is not None) == (
        [] if row["trigger"] == "none" else [row["trigger"]]
    )


@pytest.mark.parametrize("row", [row for row in TRIGGERS if row["system"] == "perfect"], ids=lambda row: row["bet"])
def test_what_knowing_every_unseen_card_wins(row):
    """Shoes that are dealt deep are drawn more often, and weighed back, since the whole win lies there."""
    rules, rng, cut = offering(row["bet"], row["pays_to_one"]).rules, np.random.default_rng(1), int(row["cut_card"])
    offer, cards = rules.side_offers[row["bet"]], rules.deck.cards
    plain, won = nets(offer, cards), 0.0
    to_blackjack, ace_or_ten = nets(offer, cards, True) - plain, [[card.value == v for card in cards] for v in (1, TEN)]
    for seen in range(cut - 5, 0, -9):
        shoes = 20 + int((4000 if plain.ndim == 3 else 12000) * (seen / cut) ** 4)
        left = rng.multivariate_hypergeometric([rules.decks] * len(cards), rules.cards - seen, shoes, method="count")
        left, size = left.astype(float), rules.cards - seen
        worth = over_draws(plain, left) / np.prod(size - np.arange(plain.ndim))
        if to_blackjack.any():
            aces, tens = (left @ each for each in ace_or_ten)
            worth += over_draws(to_blackjack, left) * 2 * aces * (tens - 2) / np.prod(size - np.arange(4))
        won += np.maximum(worth, 0).mean() * 9 / cut
    assert 100 * won == pytest.approx(float(row["win_per_100"]), rel=0.1)


def over_draws(table, left):
    """The sum of the table over all ways to draw two or three different cards from each row of unseen ones."""
    if table.ndim == 2:
        return ((left @ table) * left).sum(axis=1) - left @ np.diag(table)
    any_three = ((left @ table.reshape(len(table), -1)).reshape(len(left), len(table), -1) @ left[..., None])[..., 0]
    repeated = sum(np.einsum(each, table) for each in ("iij->ij", "iji->ij", "jii->ij"))
    return ((any_three - left @ repeated) * left).sum(axis=1) + 2 * left @ np.einsum("iii->i", table)


@pytest.mark.parametrize("name", [name for name, bet in SIDE_BETS.items() if bet.own_cards == 2])
def test_the_table_of_deals_is_what_the_dealer_pays(name):
    rules = Rules().offering(name)
    offer, cards = (
        rules.side_offers[name],
        [card for card in rules.deck.cards if card.rank in "A9QK" and card.suit != "c"],
    )
    for blackjack in (False, True):
        table = nets(offer, cards, blackjack)
        for places in product(range(len(cards)), repeat=table.ndim):
            dealt = [cards[place] for place in places]
            assert table[places] == offer.bet.net(offer.prizes, rules.deck, dealt[:2], dealt[-1], blackjack)


@pytest.mark.parametrize(
    ("name", "game", "system"),
    [
        ("lucky-ladies", "double-deck", "red-7"),
        ("match-the-dealer", "spanish-21", "halves"),
        ("bust", "shoe-h17", "ko"),
        ("21+3", "continuous", "hi-lo"),
    ],
)
def test_over_all_counts_a_bet_has_its_house_edge(name, game, system):
    setup = offering(name, game=game).with_system(system)
    found = outlook(setup, name)
    assert found.share_bet(ALWAYS) == pytest.approx(1)
    assert -100 * found.win(ALWAYS) == pytest.approx(house_edge(setup.rules, name), abs=1e-4)


def test_the_worth_at_each_count_is_that_of_shuffled_shoes():
    setup = offering("over-13", game="spanish-21", decks=2).with_system("zen")
    rules, system, rng = setup.rules, setup.system, np.random.default_rng(2)
    table, tags = nets(rules.side_offers["over-13"], rules.deck.cards), list(map(system.tag, rules.deck.cards))
    by_level = defaultdict(list)
    for seen in range(3, 71):
        gone = rng.multivariate_hypergeometric([2] * 48, seen, 150)
        worth = over_draws(table, 2.0 - gone) / (96 - seen) / (95 - seen)
        decks = setup.convention.decks_left(96 - seen, rules.deck)
        for running, each in zip((gone @ np.array(tags, int)).tolist(), worth, strict=True):
            by_level[Reading.of(system.initial_count(2) + running, decks, system, setup.convention).true].append(each)
    found = outlook(setup, "over-13")
    for level in (-14, -11, -4, -2, 2):
        assert found.mean_at(level) == pytest.approx(np.mean(by_level[level]), abs=0.012)


@pytest.mark.parametrize("name", ["21+3", "perfect-pairs", "royal-match", "match-the-dealer"])
def test_a_bet_that_pays_next_to_nothing_is_left_out_of_the_plan(name):
    assert planned(offering(name), name).wagers == ()


def test_a_wager_keeps_to_the_limit_and_goes_by_its_own_count():
    sides = planned(offering("over-13"), "over-13", 100, "snyder-over-under")
    assert [(each.stake, each.trigger, each.by_second) for each in sides.wagers] == [(25, Trigger(3), True)]
    assert sides.second.name == "snyder-over-under"


def test_a_bet_that_the_table_does_not_offer_needs_no_second_count():
    sides = planned(Setup.default(), "over-13", second="crush")
    assert (sides.wagers, sides.second) == ((), None)


def test_a_bet_that_always_pays():
    assert outlook(offering("over-13", "2"), "over-13").trigger == ALWAYS


def test_a_ten_count_insures_once_more_than_a_third_of_the_cards_are_tens():
    assert str(planned(Setup.default(), "insurance", second="archer").insurance) == "from +1"
