"""Every game at the table, by keyboard."""

from fractions import Fraction
from random import Random

import pytest

from tests.ui.test_drills import begin, facts, marks, subject
from trainer.base.numbers import signed
from trainer.drills import switch
from trainer.drills.picture import Matchup
from trainer.drills.table.company import short_paid
from trainer.drills.table.play import TABLE
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.felt import Felt
from trainer.game.rules import Rules
from trainer.game.scene import Scene
from trainer.history.records import Entry
from trainer.library import catalog
from trainer.practice.replay import replay
from trainer.ui.paint.felt import printed_rules

TEN = Fraction(10)


def sit(player, preset, rounds, players=1, **options):
    player.profile.set_setup(player.profile.setup.with_game(preset, {"players": players}))
    player.set(TABLE, length=rounds, grade_bets=False, find_cause=False, **options)
    player.window.resize(1024, 700)
    player.window.go("Table")
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=60_000)
    player.watch()


def play(player, look=lambda: None):
    """Takes whatever is free, and always switches. Returns each question, and each scene of a settled round."""
    asked, settled = [], []
    while step := player.view.run.step:
        asked.append(step)
        look()
        assert player.window.minimumSizeHint().width() <= 1024
        keys = {key.label: key.key for key in step.keys}
        wanted = ("Free split", "Free double", "Switch", "Play on", "No insurance", "Stand")
        if keys:
            player.press(next(keys[label] for label in wanted if label in keys))
        else:
            player.space() if step.default is not None else player.type(1)
        scenes = [each for each in player.watch() if isinstance(each, Scene)]
        settled += [each for each in scenes if hands(each) and all(hand.net is not None for hand in hands(each))][-1:]
    return asked, settled


def hands(scene):
    return [hand for box in scene.boxes if box.user for hand in box.hands]


@pytest.mark.parametrize("preset", catalog.presets())
def test_the_felt_shows_what_every_preset_pays(player, preset):
    sit(player, preset, 3, players=3, stacked=True, bad_players=True, bust_bet=True, match_bet=True)
    _, settled = play(player)
    bets = [bet for scene in settled for box in scene.boxes for bet in box.side_bets]
    net = sum(hand.net for scene in settled for hand in hands(scene)) + sum(bet.net for bet in bets)
    assert (len(settled), len(bets)) == (3, 6 if preset == "switch" else 3)
    assert f"Net {signed(net)}" in player.view.run.status


def test_both_hands_are_marked_and_then_swap_their_second_cards(player):
    sit(player, "switch", 3)
    while not player.view.run.step.prompt.startswith("Switch"):
        player.press("N") if player.view.run.step.keys else player.space()
        player.watch()
    first, second = hands(subject(player))
    assert (first.active, second.active, first.bet, second.bet) == (True, True, 10, 10)
    player.press("X")
    swapped = next(each for each in player.watch() if each.banner == "Switched")
    (a, b), (c, d) = first.cards, second.cards
    assert [hand.cards for hand in hands(swapped)] == [(a, d), (c, b)]


def test_a_free_double_is_a_token_and_never_for_less(player):
    sit(player, "free-bet", 25)
    asked, settled = play(player)
    free = [labels for step in asked if "Free double" in (labels := [key.label for key in step.keys])]
    assert free
    assert not any("Double for less" in labels for labels in free)
    assert any(hand.tokens for scene in settled for hand in hands(scene))
    assert {sum(hand.bet for hand in hands(scene)) for scene in settled} == {10}


def test_a_free_split_hand_holds_only_tokens_and_cannot_be_taken_by_mistake():
    felt = Felt(Rules(variant="free-bet"))
    dealt = [ev.CardDealt(1, serial, Card("4")) for serial in (0, 1)]
    for event in (ev.BetPlaced(1, 1, TEN), *dealt, ev.HandSplit(1, 2, TEN, True), ev.Doubled(2, TEN, True)):
        felt.apply(event)
    assert [(hand.bet, hand.tokens) for hand in hands(felt.scene())] == [(10, 0), (0, 2)]
    push = ev.HandSettled(1, 2, ev.Outcome.PUSH, Fraction(0))
    assert (short_paid(push, TEN, felt.paid_bet(2)), short_paid(push, TEN, felt.paid_bet(1)).net) == (None, -10)


def test_a_side_bet_lies_on_its_spot_and_names_its_edge(player):
    sit(player, "switch", 1)
    player.press("M")
    player.qtbot.waitUntil(lambda: "2.55%" in player.view.bar.reason.text(), timeout=10_000)
    for amount in (10, 0):
        spots = [(bet.name, bet.amount) for bet in subject(player).boxes[0].side_bets]
        assert spots == [("bust", 0), ("super-match", amount)]
        player.press("M")


def test_the_felt_is_printed_with_the_house_rules():
    rules = Rules(variant="free-bet", charlie=5, surrender="early", triple_seven_pays=Fraction(3, 2))
    printed = " ".join(printed_rules(rules))
    assert all(words in printed for words in ("22 pushes", "5-card Charlie", "7-7-7 pays 3 to 2", "Early surrender"))
    assert len(printed_rules(Rules())) == 3


def test_the_switch_drill_needs_no_switch_game_and_its_mistakes_replay(player):
    before = player.profile.setup
    begin(player, "switch", length=12)
    strategy, shown = player.view.run.practice.strategy, []
    while player.watch() and player.view.run.step:
        shown.append(subject(player))
        player.press("K")
    assert (strategy.rules.differences.swaps_second_cards, player.profile.setup, set(marks(player))) == (
        True,
        before,
        {True, False},
    )
    for answer, matchup in zip(player.profile.store.answers(), shown, strict=True):
        frames = replay(Entry(answer))
        (a, b), (c, d) = matchup.hand, matchup.other
        assert [frame.picture.subject for frame in frames[:2]] == [matchup, Matchup((a, d), matchup.up, (c, b))]
    rng = Random(1)
    assert all(switch.is_close(strategy, switch.question(strategy, rng, close=True)) for _ in range(10))


def test_a_drill_says_when_the_hand_holds_only_a_token(player):
    player.profile.set_setup(player.profile.setup.with_game("free-bet"))
    begin(player, "basic", length=25)
    said = []
    while player.watch() and player.view.run.step:
        said.append("Only a token" in facts(player).values())
        player.press("S")
    assert said == [bool(answer.question.get("token")) for answer in player.profile.store.answers()]
    assert set(said) == {True, False}


def test_early_surrender_is_asked_once_and_first(player):
    player.profile.set_setup(player.profile.setup.with_values({"surrender": "early", "players": 2}))
    player.set(TABLE, length=8, grade_bets=False, find_cause=False, bad_players=True)
    player.window.go("Table")
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=60_000)
    player.watch()
    asked, _ = play(player)
    dangerous = [step for step in asked if step.keys and step.picture.subject.dealer.cards[0].card.value in (1, 10)]
    assert {step.prompt for step in dangerous if any(key.key == "R" for key in step.keys)} == {"Surrender early?"}


def test_a_bet_behind_in_switch_takes_the_result_of_both_hands(player):
    player.profile.set_setup(player.profile.setup.with_game("switch"))
    begin(player, "back-counting", length=2, grade_bets=False, find_cause=False, bad_players=True)
    player.watch()
    player.press("B")
    player.watch()
    player.type(30)
    boxes = [box for scene in player.watch() for box in scene.boxes if box.side_bets and box.hands]
    first, second = boxes[-1].hands
    assert f"Net {signed(3 * (first.net + second.net))} " in player.view.run.status
