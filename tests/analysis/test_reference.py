from functools import cache

import numpy as np
import pytest

from tests.support import reference, rules_of
from trainer.analysis.basic import derive_basics
from trainer.analysis.dealer import dealer_odds
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.counting.chart_data import parse_spot
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import Situation

basics_of = cache(derive_basics)  # the edges and the charts are of the same games


def test_every_hand():
    for row in reference("hands.csv"):
        rules = rules_of(row["rules"])
        situation = Situation.dealt(rules, parse_cards(row["hand"]), parse_card(row["up"]))
        values = play_values(rules, situation, Unseen.of(list(map(int, row["unseen"].split())))).values
        for action in ("stand", "hit", "double"):
            assert values.get(action) == (pytest.approx(float(row[action]), abs=1e-6) if row[action] else None), row
        if row["split_low"]:
            assert float(row["split_low"]) - 1e-6 <= values["split"] <= float(row["split_high"]) + 1e-6, row


def test_every_dealer_row():
    for row in reference("dealer.csv"):
        up = parse_card(row["upcard"]).value
        shoe = Unseen.full(rules_of(f"decks={row['decks']}")).less(up)
        (odds,) = dealer_odds(shoe, up, row["h17"] == "1", np.zeros((1, 10), int))
        expected = [float(row[key]) for key in ("p17", "p18", "p19", "p20", "p21", "bust", "blackjack")]
        assert [*odds[:5], odds[5] + odds[6], odds[7]] == pytest.approx(expected, abs=1e-6), row


@pytest.mark.parametrize("row", reference("edges.csv"), ids=lambda row: row["rules"])
def test_house_edge(row):
    assert basics_of(rules_of(row["rules"])).house_edge == pytest.approx(float(row["best_play"]), abs=0.005)


@pytest.mark.parametrize("rules", sorted({row["rules"] for row in reference("basic.csv")}))
def test_basic_strategy(rules):
    cells = basics_of(rules_of(rules)).cells
    expected = {
        parse_spot(f"{row['kind']} {row['row']} v {up}"): row[up]
        for row in reference("basic.csv")
        for up in "23456789TA"
        if row["rules"] == rules and not row[up].endswith("?")
    }
    assert {spot: cells[spot].code for spot in expected} == expected
