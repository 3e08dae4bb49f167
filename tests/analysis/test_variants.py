from fractions import Fraction
from random import Random

import pytest

from tests.support import play, reference, rules_of
from trainer.analysis.basic import derive_basics
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.counting.chart import Spot
from trainer.counting.count import Count
from trainer.counting.strategy import Leniency
from trainer.game.cards import UPCARDS, parse_card, parse_cards, value_name
from trainer.game.hand import EARLY_SURRENDER, SWAP, Action, Situation
from trainer.game.round import Round
from trainer.game.shoe import Shoe
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup


def preset(name):
    return strategy_for(Setup.default().with_game(name), Leniency())


@pytest.mark.parametrize("row", reference("variant-edges.csv"), ids=lambda row: row["rules"])
def test_infinite_deck_edges(row):
    assert derive_basics(rules_of(row["rules"])).house_edge == pytest.approx(float(row["best_play"]), abs=0.001)


def test_published_edges_at_six_decks(ask):
    def edge(options):
        return ask(f"edge {options}")["house_edge_percent"]

    assert edge("--rules switch") == pytest.approx(0.58, abs=0.05)
    assert edge("--rules free-bet") == pytest.approx(1.04, abs=0.03)
    assert edge("") - edge("--rules five-card-charlie") == pytest.approx(1.46, abs=0.05)
    assert edge("--rules switch --side super-match") == pytest.approx(2.55, abs=0.006)
    assert edge("--set decks=infinite --side bust") == pytest.approx(1.44, abs=0.006)


def test_the_charts_are_close_to_the_published_ones():
    free, switch = preset("free-bet").basic.cells, preset("switch").basic.cells
    same = []
    for row in reference("variant-charts.csv"):
        low, _, high = row["hand"].replace("T", "10").replace("A", "1").partition("-")
        for total in range(int(low), int(high or low) + 1):
            for up in UPCARDS:
                spot = Spot(row["kind"], total, up, "token" if "free hand" in row["chart"] else "")
                cell = (switch if "Switch" in row["chart"] else free)[spot]
                same.append(cell.code[0] == row[value_name(up)].lstrip("FR")[0].upper())
    assert sum(same) / len(same) > 0.97


@pytest.mark.parametrize(
    ("game", "hand", "up", "action"),
    [
        ("five-card-charlie", "T,6", "6", "stand"),
        ("five-card-charlie", "2,3,4,5", "6", "hit"),
        ("five-card-charlie", "A,2,3,4", "6", "hit"),
        ("five-card-charlie", "2,3,4,5,6", "T", "stand"),
        ("home", "T,4", "2", "stand"),
        ("home", "7,6", "2", "hit"),
        ("home", "2,3,4,4", "2", "hit"),
    ],
)
def test_the_play_follows_the_cards(game, hand, up, action):
    assert play(preset(game), hand, up) == action


def test_a_token_has_its_own_chart(ask):
    advise = "advise --rules free-bet --hand T,7 --up 8 --running-count 0 --cards-left 200"
    assert [ask(advise + token)["action"] for token in ("", " --token")] == ["stand", "hit"]
    assert ask(advise.replace("T,7 --up 8", "A,6 --up 6") + " --token")["action"] == "double"


def test_the_swap_is_graded_and_priced(ask):
    strategy, count = preset("switch"), Count(Fraction(0), 200)

    def verdict(first, second, action):
        situation = Situation(tuple(parse_cards(first)), parse_card("7"), SWAP, other=tuple(parse_cards(second)))
        return strategy.judge_play(situation, count, action).correct

    assert [verdict("T,6", "5,T", action) for action in SWAP] == [True, False]
    assert [verdict("T,6", "5,6", action) for action in SWAP] == [True, True]  # it changes nothing
    values = ask("ev --rules switch --hand T,6 --hand 5,T --up 7")
    assert (values["best"], values["switch"] > values["keep"] + 1) == ("switch", True)


def test_early_surrender_is_judged_before_the_peek(ask):
    values = ask("ev --set surrender=early --hand T,2 --up A")
    assert (values["best"], values["surrender"], values["hit"] > -0.5) == ("surrender", -0.5, True)
    strategy = strategy_for(Setup.default().with_values({"surrender": "early"}))
    asked = [Situation(tuple(parse_cards(hand)), parse_card("A"), EARLY_SURRENDER) for hand in ("T,5", "T,8")]
    assert [strategy.advise(each, Count(Fraction(0), 200)).action for each in asked] == list(EARLY_SURRENDER)


@pytest.mark.parametrize("game", ["five-card-charlie", "free-bet", "austrian", "switch"])
def test_the_chart_never_strays_far_from_the_exact_best_play(game):
    strategy, rng, costs = preset(game), Random(5), []
    rules, shoe = strategy.rules, Shoe(strategy.rules, rng)

    def choose(situation):
        unseen = Unseen.full(rules)
        for card in (*situation.cards, *situation.other, situation.up):
            unseen = unseen.less(card.value)
        values = play_values(rules, situation, unseen).values
        costs.append((max(values.values()) - values[strategy.basic_play(situation)], situation))
        # Splitting and hitting too often reaches the rarer cases.
        wishes = [Action.SPLIT, *[Action.HIT] * rng.randint(0, 1), strategy.basic_play(situation)]
        return next(action for action in wishes if action in situation.allowed)

    while len(costs) < 500:
        shoe.prepare()
        played = Round(rules, shoe, {1: Fraction(1)})
        played.play_out(choose)
        shoe.collect(played.cards)
    assert [each for each in costs if each[0] > 0.02] == []
