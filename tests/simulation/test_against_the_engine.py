"""The kernel and the table's engine, on the same cards, round by round."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import any_rules, pairs, rules_of
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import DOUBLED_CASES, Cell, Index, Spot
from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.counter import Counter
from trainer.counting.plan import CoverRule, LastRound, Presence, Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.counting.sides import Sides, SideWager, Trigger
from trainer.game import events as ev
from trainer.game.bonuses import BONUS_DRAWS, Suiting
from trainer.game.cards import STANDARD_DECK, Deck
from trainer.game.hand import INSURANCE, Action
from trainer.game.round import Round
from trainer.game.shoe import Shoe
from trainer.game.side_bets import SIDE_BETS
from trainer.game.variants import SPANISH, VARIANTS, Variant
from trainer.library.catalog import presets, second_systems, systems
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.simulation.encoding import card_code, encode
from trainer.simulation.game import Game
from trainer.simulation.machine_code import play_rounds
from trainer.simulation.runner import seeded
from trainer.simulation.state import CARDS_MASK, REACH, RUNNING_SHIFT

CODES = {card: card_code(card) for card in STANDARD_DECK.cards}


class Steered(Shoe):
    """A real shoe, with each card brought to the front as the kernel drew it."""

    def burn(self, codes):
        self.cards, self.tray = self.cards + self.tray, []
        self.tray = [self.cards.pop(self._find(code)) for code in codes]

    def draw(self, for_dealer, events):
        self.cards.append(super().draw(for_dealer, events))
        return self.cards.pop(self._find(self.coming.pop(0)))

    def _find(self, code):
        return next(place for place, card in enumerate(self.cards) if CODES[card] == code)


def second_reading(strategy, count):
    return Reading.of(count.second, strategy.decks_left(count.unseen), strategy.sides.second, strategy.convention)


def side_bets_at(strategy, count):
    return {
        wager.offer.name: wager.stake
        for wager in strategy.sides.wagers
        if wager.trigger.met((second_reading(strategy, count) if wager.by_second else strategy.reading(count)).level)
    }


def own_play(strategy, situation, count):
    if situation.allowed == INSURANCE and (index := strategy.sides.insurance):
        return Action.INSURE if index.met(second_reading(strategy, count)) else Action.DECLINE
    return strategy.advise(situation, count).action


def compare(game, rounds, events=None):
    """Adds the engine's events to `events`."""
    strategy, betting, rules = game.strategy, game.betting, game.strategy.rules
    records = seeded(encode(game), 1, 0)
    kernel, shoe, counter = (
        records[0],
        Steered(rules, Random(1)),
        Counter(rules, strategy.system, strategy.sides.second),
    )
    last, walks, shuffles, presence, turns = None, 0, 0, Presence.WATCHING, set()
    for _ in range(rounds):
        kernel["results"], kernel["covered"], kernel["watched"], shoes = 0, 0, 0, kernel["shoes"]
        kernel["sides"], kernel["side_products"] = 0, 0
        play_rounds(records, 1)
        if kernel["void"]:
            return None
        before = shoe.prepare()
        if not before and betting.tactics.leaves_at(betting.reading(strategy, counter.count()).level, 1):
            shoe = Steered(rules, Random(1))
            before = shoe.prepare()
            walks += 1
        assert bool(before) == (kernel["shoes"] > shoes)
        assert kernel["walks"] == walks
        dealt = kernel["cards"][kernel["start"] : kernel["place"]].tolist()
        if before:
            last, presence, shuffles = None, Presence.WATCHING, shuffles + 1
            if kernel["start"] != rules.burn_cards:
                return None  # it ran out in its first round, which leaves no trace of the burn cards
            shoe.burn(kernel["cards"][: rules.burn_cards].tolist())
        for event in before:
            counter.apply(event)
        level = betting.reading(strategy, counter.count()).level
        is_in = betting.tactics.plays_at(level, presence)
        bet = betting.tactics.covered(betting.ramp.units(level), last) if is_in else 0
        assert kernel["watched"][level // 1 + REACH, 0] == (not is_in)
        assert kernel["shoes"] == shuffles
        was, presence = presence, betting.presence_after(strategy.rules, presence, level, bet)
        turns.add((was, presence))
        rules = replace(strategy.rules, boxes=betting.hands(strategy.rules, level))
        sits_out = not bet and rules.players > 1
        seats = rules.other_seats if sits_out else [*rules.user_seats, *rules.other_seats]
        shoe.coming = dealt
        side_bets = side_bets_at(strategy, counter.count()) if is_in and (bet or not betting.tactics.cover) else {}
        played, read = Round(rules, shoe, dict.fromkeys(seats, Fraction(1)), side_bets), 0
        while True:
            for event in played.events[read:]:
                counter.apply(event)
            read = len(played.events)
            if not (decision := played.decision):
                break
            own = decision.seat in rules.user_seats
            situation = decision.situation
            played.act(own_play(strategy, situation, counter.count()) if own else strategy.basic_play(situation))
        assert shoe.coming == []
        assert ev.Outcome.VOID not in [getattr(event, "outcome", None) for event in played.events]
        tallied = kernel["results"][level // 1 + REACH]
        assert tallied[0] == 1
        settled = [event for event in played.events if isinstance(event, ev.SideBetSettled)]
        on_the_side = sum(event.net for event in settled)
        net = 0 if sits_out else sum(played.nets[seat] for seat in rules.user_seats) - on_the_side
        for sums, wager in zip(kernel["sides"][level // 1 + REACH], strategy.sides.wagers, strict=False):
            nets = [event.net for event in settled if event.name == wager.offer.name]
            assert sums[:3].tolist() == pytest.approx([min(len(nets), 1), len(nets) * wager.stake, sum(nets)], abs=1e-4)
        products = [on_the_side**2, on_the_side * net * (bet if betting.tactics.cover else 1)]
        assert kernel["side_products"][level // 1 + REACH, :2].tolist() == pytest.approx(products, abs=1e-3)
        if events is not None:
            events += played.events
        if not sits_out:
            assert tallied[1] == pytest.approx(float(net))
        if betting.tactics.cover:
            staked = [bet > 0, bet, bet * net, (bet * net) ** 2]
            assert kernel["covered"][level // 1 + REACH, :4].tolist() == pytest.approx(list(map(float, staked)))
        last = LastRound(bet, net) if bet else None
        assert kernel["initial"] + round(kernel["count"] / 2**RUNNING_SHIFT) * kernel["tick"] == counter.running
        assert kernel["count"] & CARDS_MASK == len(counter.seen)
        for event in shoe.collect(played.cards):
            counter.apply(event)
    return walks, turns


@pytest.mark.parametrize(
    ("preset", "table", "cover"),
    [
        ("shoe-s17", "players=1", "no-raise-after-loss"),
        ("shoe-s17", "players=4 seat=7 boxes=2", "no-cut-after-win"),
        ("single-deck", "players=3 seat=2", "same-after-push"),
        ("switch", "players=6 seat=6", "at-most-double"),
        ("shoe-s17", "players=3 seat=2", ",".join(CoverRule)),
        ("shoe-s17", "players=1", ""),
    ],
)
def test_a_plan_that_changes_hands_leaves_and_covers(preset, table, cover):
    setup = Setup.default().with_game(preset).with_values(pairs(table))
    betting = Betting(Ramp.parse("-2:0,-1:1,0:1x1.5,1:2x4,2:3x12"), tactics=Tactics(Fraction(-2), parse_cover(cover)))
    assert compare(Game(strategy_for(setup), betting), 400)[0] > 0


@pytest.mark.parametrize(
    ("preset", "table", "ramp", "counts", "cover"),
    [
        ("shoe-s17", "players=3 seat=2", "0:1,2:4", (1, None, None), ""),
        ("shoe-s17", "players=4 seat=7", "0:1,2:2x4", (1, -1, -2), "no-cut-after-win"),
        ("shoe-s17", "players=1", "0:1,2:4", (1, 0, -1), ""),
        ("shoe-s17", "players=2", "0:0,1:2", (2, -1, None), ""),  # the ramp sits out without dropping out
        ("single-deck", "players=2 seat=2", "0:1,2:4", (2, 0, -4), ",".join(CoverRule)),
        ("switch", "players=3 seat=2", "0:1,2:4", (1, 0, None), "at-most-double"),
        ("continuous", "players=3 csm_reload=104 mid_shoe_entry=false", "0:1", (1, 0, None), ""),
    ],
)
def test_a_plan_that_joins_and_drops_out(preset, table, ramp, counts, cover):
    setup = Setup.default().with_game(preset).with_values(pairs(table))
    enter_at, exit_below, leave_below = (None if each is None else Fraction(each) for each in counts)
    betting = Betting(Ramp.parse(ramp), tactics=Tactics(leave_below, parse_cover(cover), enter_at, exit_below))
    _, turns = compare(Game(strategy_for(setup), betting), 600)
    assert {(Presence.WATCHING, Presence.PLAYING), (Presence.PLAYING, Presence.WATCHING)} <= turns


@pytest.mark.parametrize(
    ("ramp", "tactics"),
    [("-1:0,0:1,2:4", Tactics()), ("0:1,2:4", Tactics(Fraction(-3), enter_at=Fraction(0), exit_below=Fraction(-1)))],
)
def test_a_table_with_no_entry_in_mid_shoe(ramp, tactics):
    setup = Setup.default().with_values(pairs("players=3 mid_shoe_entry=false"))
    _, turns = compare(Game(strategy_for(setup), Betting(Ramp.parse(ramp), tactics=tactics)), 600)
    assert (Presence.PLAYING, Presence.SHUT_OUT) in turns
    assert (Presence.SHUT_OUT, Presence.PLAYING) not in turns


@pytest.mark.parametrize("preset", presets())
def test_every_preset(preset):
    setup = Setup.default().with_game(preset).with_values(pairs("players=3 seat=2"))
    compare(Game(strategy_for(setup), Betting(Ramp.parse("-2:0,-1:1,2:4"))), 1500)


def special_spots(chart, rng):
    """Those of every doubled hand, and some that go by suits or by the number of cards."""
    totals = [spot for spot in chart.cells if spot.kind != "pair" and not spot.case]
    yield from (spot._replace(case=case) for spot in totals for case in DOUBLED_CASES)
    yield from (spot._replace(case=f"{rng.randint(3, 6)} cards") for spot in totals)
    for (low, high), suiting, up in product(BONUS_DRAWS, Suiting, range(1, 11)) if rng.random() < 0.7 else ():
        if rng.random() < 0.7:
            yield Spot(*(("pair", low) if low == high else ("hard", low + high)), up, f"{low}-{high} {suiting}")


def wild(chart, rng, indexed=0.5):
    """Any chart at all, so that rare plays are made often."""
    cells = {}
    spots = [*chart.cells, *special_spots(chart, rng)]
    for spot in spots:
        codes = ["H", "H", "H", "S", "Dh", "Ds", "Rh"] + ["P", "P", "Rp", "Ph", "N"] * 2 * (spot.kind == "pair")
        cell, gives_up = Cell.parse(rng.choice(codes)), Action.RESCUE if spot.doubled else Action.SURRENDER
        if rng.random() < indexed:
            action = rng.choice([Action.STAND, Action.DOUBLE, gives_up, *[Action.SPLIT] * (spot.kind == "pair")])
            when = rng.choice([">=", ">", "<", "<="])
            cell = cell.with_index(Index(action, Fraction(rng.randint(-4, 4), 2), when, rng.random() < 0.3))
        cells[spot] = cell
        if spot.kind != "pair" and not spot.case and rng.random() < 0.2:
            cells[spot._replace(case=rng.choice(["3 cards", "6 cards", "token", "split", "6-8"]))] = Cell.parse("H")
    return replace(chart, cells=cells, insurance=Index(Action.INSURE, Fraction(0)) if indexed else None)


def wild_sides(rules, rng):
    """The rules with some side bets, and a plan that makes each of them often."""
    second = rng.choice([None, *second_systems().values(), systems()["archer"], systems()["red-7"]])
    wagers = []
    for name, bet in SIDE_BETS.items():
        if bet.suits(rules.differences) and rng.random() < 0.6:
            rules = rules.offering(name, prizes=tuple(Fraction(rng.randint(0, 60), 2) for _ in bet.prizes))
            trigger = Trigger(rng.choice([None, -9, -4, 0, 1]), rng.choice([None, -5, -1]))
            by_second = bool(second) and rng.random() < 0.5
            wagers.append(SideWager(rules.side_offers[name], Fraction(rng.randint(1, 50), 2), trigger, by_second))
    insurance = second and rng.choice(
        [None, Index(Action.INSURE, Fraction(-2)), Index(Action.INSURE, Fraction(0), "<")]
    )
    return rules, Sides(tuple(wagers), second and second.for_deck(rules.deck), insurance)


def wild_strategy(rules, rng, **parts):
    base = strategy_for(replace(Setup.default().with_game("switch"), chart="basic"))
    rules, sides = wild_sides(rules, rng) if rng.random() < 0.5 else (rules, Sides())
    charts = {"chart": wild(base.chart, rng), "basic": wild(base.chart, rng, indexed=0)}
    return replace(base, rules=rules, sides=sides, **charts, **parts)


@settings(max_examples=8)
@given(any_rules(("spanish",)), st.integers())
def test_any_spanish_rules(rules, seed):
    compare(Game(wild_strategy(rules, Random(seed))), 150)


@pytest.mark.parametrize(
    ("ranks", "prizes"),
    [("678", {(3, 1.5), (3, 2), (3, 3)}), ("A234", {(5, 1.5), (6, 2), (7, 3), ("rescued", -1), ("rescued", -2)})],
)
def test_every_spanish_prize_and_rescue(ranks, prizes, monkeypatch):
    """A deck of few ranks makes the rare ones common."""
    monkeypatch.setitem(VARIANTS, SPANISH.name, replace(SPANISH, deck=Deck(tuple(ranks))))
    rules = Setup.default().with_game("spanish-21", pairs("max_doubles=3 boxes=3 decks=8")).rules
    strategy, events = replace(wild_strategy(rules, Random(3)), sides=Sides()), []
    hitting = {
        spot: Cell(split=spot.kind == "pair" and spot.up == 7) for spot in strategy.chart.cells if not spot.doubled
    }
    compare(Game(replace(strategy, chart=replace(strategy.chart, cells=strategy.chart.cells | hitting))), 400, events)
    compare(Game(strategy), 150, events)
    met, sizes = set(), {}
    for event in events:
        if isinstance(event, ev.BetPlaced):
            sizes[event.hand] = 0
        elif isinstance(event, ev.CardDealt):
            sizes[event.hand] = sizes.get(event.hand, 0) + 1
        elif isinstance(event, ev.HandSettled) and event.outcome in (ev.Outcome.BONUS, ev.Outcome.RESCUE):
            met.add((sizes[event.hand] if event.net > 0 else "rescued", event.net))
    assert met >= prizes


@pytest.mark.parametrize(
    ("table", "ramp", "tactics"),
    [
        ("players=3 seat=2 hole_card=none", "-2:0,-1:1,1:2x4", Tactics(enter_at=Fraction(0), exit_below=Fraction(-3))),
        ("players=2 variant=switch", "-1:0,0:1,1:2x4", Tactics(cover=parse_cover("no-cut-after-win"))),
        ("decks=1 penetration=0.98 show_hole_card=when-needed", "-1:0,0:3x1", Tactics(Fraction(-4))),
    ],
)
def test_side_bets_in_a_plan(table, ramp, tactics):
    rng, events = Random(table), []
    rules, sides = wild_sides(rules_of(table), rng)
    strategy = replace(wild_strategy(rules, rng), rules=rules, sides=sides)
    compare(Game(strategy, Betting(Ramp.parse(ramp), tactics=tactics)), 150, events)
    assert any(isinstance(event, ev.SideBetSettled) and event.net > 0 for event in events)


@settings(max_examples=30)
@given(
    any_rules(),
    st.sampled_from(["hi-lo", "ko", "red-7", "halves", "hi-opt-2", "mentor", "victor-apc"]),
    st.builds(
        Convention,
        st.sampled_from(["full", "half", "quarter", "exact"]),
        st.sampled_from(["nearest", "up"]),
        st.sampled_from(["floor", "truncate", "round"]),
    ),
    st.integers(),
)
def test_any_rules_system_convention_and_chart(rules, system, convention, seed):
    strategy = wild_strategy(rules, Random(seed), system=systems()[system], convention=convention)
    compare(Game(strategy, Betting(Ramp.parse("-3:0,-2:1"), BetOptions(ace_side_count=True))), 150)


@pytest.mark.parametrize(
    "variant",
    [
        Variant("new", "New", free_doubles=(8, 12, 16)),
        Variant("new", "New", free_splits=(2, 7, 10)),
        Variant("new", "New", dealer_22_pushes=True),
        Variant("new", "New", doubles_any_cards=True),
        Variant("new", "New", rescues=True),
        Variant("new", "New", every_21_wins=True),
    ],
)
def test_the_kernel_plays_a_new_variant_from_its_record(variant, monkeypatch):
    monkeypatch.setitem(VARIANTS, variant.name, variant)
    base = strategy_for(Setup.default())
    rules = replace(base.rules, variant=variant.name)
    compare(Game(replace(base, rules=rules, chart=wild(base.chart, Random(2)))), 1000)


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "surrender=late hit_soft_17=true resplit_aces=true max_hands=3",
        "shuffler=continuous csm_reload=40 show_hole_card=when-needed",
        "decks=1 penetration=0.98",
    ],
)
def test_a_lone_player_in_a_plain_game(rules):
    base = strategy_for(Setup.default())
    strategy = replace(base, rules=rules_of(rules), chart=wild(base.chart, Random(1)) if rules else base.chart)
    compare(Game(strategy), 1500)
