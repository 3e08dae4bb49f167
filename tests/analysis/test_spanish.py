from dataclasses import replace
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from tests.support import pairs, reference
from trainer.analysis.basic import derive_basics, house_edge
from trainer.analysis.hands import PIPS, hands
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.cli import main
from trainer.counting.advice import advise
from trainer.counting.chart import Chart, Spot
from trainer.counting.count import Count, Reading
from trainer.game.cards import UPCARDS, Card, parse_card, parse_cards, value_name
from trainer.game.hand import Action, Situation, allowed_actions
from trainer.library.analyses import basics, cached_advantage
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

SPANISH = Setup.default().with_game("spanish-21")
EV = "ev --rules spanish-21"
ANY_COUNT = Reading(Fraction(0), Fraction(1), 0)


def spanish(text=""):
    return SPANISH.with_values(pairs(text)).rules


def situation(rules, cards, up, in_play=1, doubled=0):
    return Situation(tuple(cards), up, allowed_actions(rules, cards, up, in_play, doubled), in_play, doubled=doubled)


def values(rules, hand, up, in_play=1, doubled=0):
    cards, up, unseen = parse_cards(hand), parse_card(up), Unseen.full(rules)
    for card in (*cards, up):
        unseen = unseen.less(card.value)
    return play_values(rules, situation(rules, cards, up, in_play, doubled), unseen).values


def cards_of(row):
    return [Card(value_name(value).replace("T", "K")) for value in np.repeat(PIPS, hands().cards[row])]


@pytest.mark.parametrize("row", reference("spanish21-edges.csv"), ids=lambda row: row["rules"])
def test_house_edge(row):
    rules = spanish(row["rules"])
    assert house_edge(rules, Unseen.full(rules)) == pytest.approx(float(row["best_play"]), abs=0.001)


def test_every_hand_and_every_doubled_hand(ask):
    for row in reference("spanish21-hands.csv") + reference("spanish21-doubled.csv"):
        rules = " ".join(f"--set {each}" for each in row["rules"].split())
        hand, unseen = (row[key].replace(" ", ",") for key in ("hand", "unseen"))
        found = ask(f"{EV} {rules} --hand {hand} --up {row['up']} --unseen {unseen} --doubled {row.get('doubles', 0)}")
        for play in ("stand", "hit", "double", "surrender", "rescue"):
            assert found[play] == (pytest.approx(float(row[play]), abs=1e-6) if row.get(play) else None), row
        if row.get("split"):
            assert found["split"] == pytest.approx(float(row["split"]), abs=0.002), row
        assert found["best"] == row["best"]


@pytest.mark.parametrize(
    ("hand", "worth"),
    [
        ("A,K", 1.5),
        ("9,2,K", 1),
        ("2,3,4,5,7", 1.5),
        ("A,2,A,2,A,2,2", 3),
        ("6s,7h,8", 1.5),
        ("6h,7h,8h", 2),
        ("6s,7s,8", 1.5 + 1.5 / 4),
        ("7,7,7", 1.5 + (3 * 0.5 + 1.5) * 6 * 5 * 4 / (24 * 23 * 22)),
        ("9,2,K --doubled 1", 2),
        ("6s,7s,8s --doubled 1", 2),
    ],
)
def test_a_21_is_worth_its_prize(ask, hand, worth):
    assert ask(f"{EV} --up A --hand {hand}")["stand"] == pytest.approx(worth)


def test_a_suit_that_is_not_typed_is_averaged_over():
    rules = spanish()
    # With the 7s and the upcard typed, four spade sevens are left, and six of each other suit.
    typed = [values(rules, f"7s,7{suit}", "7s")["hit"] for suit in "shdc"]
    assert values(rules, "7s,7", "7s")["hit"] == pytest.approx(np.average(typed, weights=[4, 6, 6, 6]))
    typed = [values(rules, f"6{first},8{second}", "5")["hit"] for first, second in product("shdc", repeat=2)]
    assert values(rules, "6,8", "5")["hit"] == pytest.approx(np.mean(typed))


def test_one_deck_has_no_suited_sevens():
    rules = spanish("decks=1")
    assert values(rules, "7,7", "8")["hit"] == pytest.approx(values(rules, "7s,7h", "8")["hit"])
    assert not [spot for spot in derive_basics(rules).cells if spot.case in ("7-7 suited", "7-7 spades")]


def test_split_spades_are_worth_more_while_split_hands_earn_bonuses():
    def gain(rules):
        return values(rules, "8s,8s", "9")["split"] - values(rules, "8h,8d", "9")["split"]

    # Each hand needs a six and a seven of its suit, in either order, and spades pay one bet more.
    assert gain(spanish()) == pytest.approx(2 * 2 * (6 / 285) * (6 / 284), rel=0.02)
    assert gain(spanish("bonus_after_split=false")) == 0


def test_a_split_hand_that_may_not_double_cannot_do_so_later():
    free, barred = (values(spanish(text), "A,2", "6", in_play=2)["hit"] for text in ("", "double_split_aces=false"))
    assert barred < free
    assert barred == pytest.approx(values(spanish("double_after_split=false"), "A,2", "6", in_play=2)["hit"])


@pytest.mark.parametrize("command", ["ev", "advise --running-count -24 --cards-left 280"])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--hand 5,4,3 --doubled 1", "variant=spanish"),
        ("--rules spanish-21 --hand 5,4,3,2 --doubled 2", "max_doubles=1"),
        ("--rules spanish-21 --hand 5,4 --doubled 1", "3 cards"),
    ],
)
def test_a_hand_that_cannot_have_been_doubled_is_refused(refuse, command, flags, cause):
    assert cause in refuse(f"{command} --up 9 {flags}")


@pytest.mark.parametrize("text", ["", "decks=1 max_doubles=3 bonus_after_split=false max_hands=2"])
def test_every_hand_has_a_cell_however_it_came_about(text):
    rules = spanish(text)
    chart = Chart("", "", basics(rules).cells)
    possible = (hands().size >= 2) & (hands().cards <= rules.deck.by_value(rules.decks)).all(axis=1)
    kinds = {(hands().total[row], hands().soft[row], hands().size[row]): row for row in np.flatnonzero(possible)}
    for cards, up in product(map(cards_of, kinds.values()), (Card("A"), Card("2"))):
        for in_play, doubled in product((1, 2), range(min(rules.max_doubles, len(cards) - 2) + 1)):
            asked = situation(rules, cards, up, in_play, doubled)
            assert advise(chart, rules, asked, ANY_COUNT).action in asked.allowed


def test_the_chart_differs_from_the_published_one_only_where_that_is_no_better():
    rules = SPANISH.rules
    chart = Chart("", "", basics(rules).cells)
    plays = {"H": Action.HIT, "S": Action.STAND, "D": Action.DOUBLE, "P": Action.SPLIT, "R": Action.SURRENDER}
    compared, differing = 0, []
    for line, up in product(reference("spanish21-charts.csv"), map(value_name, UPCARDS)):
        kind, code = line["kind"].removeprefix("doubled-"), line[up]
        doubled = int(kind != line["kind"])
        if line["chart"] != "h17" or code == "-":
            continue
        rows = hands().of_row(kind, parse_card(line["hand"]).value if kind == "pair" else int(line["hand"]))
        for size in range(2 + doubled, 7):
            for cards in [cards_of(row) for row in rows if hands().size[row] == size][-1:]:
                asked = situation(rules, cards, Card(up), doubled=doubled)
                ours = advise(chart, rules, asked, ANY_COUNT).action
                theirs = Action.HIT if code[1:2].isdigit() and size >= int(code[1]) else plays[code[0]]
                theirs = Action.RESCUE if doubled and code == "R" else theirs
                is_special = Action.SPLIT in asked.allowed and kind != "pair"
                if theirs in asked.allowed and not is_special and chart.spots(asked)[1].case[1:2] != "-":
                    compared += 1
                    if ours is not theirs:
                        worth = values(rules, " ".join(map(str, cards)), up, doubled=doubled)
                        differing.append(worth[theirs] - worth[ours])
    assert compared > 1500
    assert len(differing) <= 8
    assert max(differing) < 0.003


@pytest.mark.parametrize(
    ("hand", "up", "action"),
    [
        ("9,5", "5", "stand"),
        ("6s,8h", "5", "stand"),
        ("6h,8h", "5", "hit"),
        ("6h,8h", "6", "stand"),
        ("6s,8s", "6", "hit"),
        ("2,3,4,2", "5", "double"),
        ("2,3,2,2,2", "5", "hit"),
        ("2,3,2,4,3,3", "9", "hit"),
        ("5,6,4 --doubled 1", "9", "rescue"),
        ("5,6,4 --doubled 1", "6", "stand"),
    ],
)
def test_the_chart_goes_by_suits_sizes_and_doubles(ask, hand, up, action):
    flags = f"--rules spanish-21 --chart basic --running-count -24 --cards-left 280 --up {up} --hand {hand}"
    assert ask(f"advise {flags}")["action"] == action


def test_a_draw_to_a_bonus_never_borrows_the_index_of_its_row():
    chart = strategy_for(replace(SPANISH, chart="generated")).chart
    draws = {13: "6-7", 14: "6-8", 15: "7-8"}
    indexed = [spot for spot, _ in chart.indices() if spot.kind == "hard" and spot.row in draws and not spot.case]
    assert len(indexed) > 15
    assert [spot for spot in indexed if spot._replace(case=f"{draws[spot.row]} mixed") not in chart.cells] == []
    assert Spot("hard", 13, 7, "6-7 mixed") not in chart.cells


@pytest.mark.parametrize(
    ("hand", "up", "action"),
    [("K,6", "K", "surrender"), ("9,3,2", "3", "stand"), ("3,4,2,2", "2", "double"), ("6s,8h", "4", "stand")],
)
def test_an_index_lies_where_the_exact_values_cross(hand, up, action):
    rules, strategy = SPANISH.rules, strategy_for(replace(SPANISH, chart="generated"))
    asked = situation(rules, parse_cards(hand), parse_card(up))
    index = strategy.chart.cells[strategy.chart.spots(asked)[1]].index(Action(action))
    for level, is_met in ((index.value - 1.5, False), (index.value + 1.5, True)):
        # Four decks are left. At Walker's -4 they are neutral, and each count trades half a low card a deck.
        traded = 2 * float(level + 4)
        unseen = Unseen.of([16 + traded / 4, *[16 - traded / 5] * 5, 16, 16, 16, 48 + traded * 3 / 4])
        assert (play_values(rules, asked, unseen).best == action) is is_met
        assert (strategy.advise(asked, Count(Fraction(4 * level), 192)).action == action) is is_met


def test_the_player_has_the_edge_from_about_minus_three():
    system = SPANISH.system
    at = {count: cached_advantage(SPANISH.rules, system, system.per_deck_at(count)) for count in (-4, -3, -2)}
    assert at[-4] == pytest.approx(-basics(SPANISH.rules).house_edge, abs=0.1)
    assert at[-3] < 0 < at[-2]


@pytest.mark.parametrize("decks", ["6", "infinite"])
def test_the_text_of_the_chart_is_folded_as_published_ones_are(capsys, decks):
    main(["chart", "--rules", "spanish-21", "--set", f"decks={decks}", "--chart", "basic"])
    blocks = {block.split()[0]: block.splitlines()[1:] for block in capsys.readouterr().out.split("\n\n")}
    assert " ".join(blocks["hard"][13].split()) == "17 S S S S S S S6 S6 S6 R"
    assert blocks["doubled"][0].split()[1:] == [*"SSSSSS", *"RRRR"]
