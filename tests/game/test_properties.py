from collections import Counter as Multiset
from fractions import Fraction
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.support import HI_LO, any_rules, rules_of
from trainer.counting.counter import Counter
from trainer.game import events as ev
from trainer.game.felt import Felt
from trainer.game.hand import Action
from trainer.game.round import Round
from trainer.game.shoe import Shoe
from trainer.library.catalog import systems


def rounds(rules, seed, how_many=25):
    """Wild play: every split is taken, and everything else is chance."""
    rng = Random(seed)
    shoe = Shoe(rules, rng)
    for _ in range(how_many):
        before = shoe.prepare()
        bets = {seat: Fraction(rng.randint(1, 99), 4) for seat in [*rules.user_seats, *rules.other_seats]}
        played = Round(rules, shoe, bets, dict.fromkeys(list(rules.side_offers) * rng.randint(0, 1), Fraction(2)))
        played.play_out(lambda s: Action.SPLIT if Action.SPLIT in s.allowed else rng.choice(s.allowed))
        yield shoe, played, before + played.events
        yield shoe, None, shoe.collect(played.cards)


@given(any_rules(), st.integers())
def test_no_card_is_lost_or_doubled(rules, seed):
    felt = Felt(rules)
    for shoe, played, events in rounds(rules, seed):
        on_felt = played.cards if played else []
        assert Multiset(shoe.cards + shoe.tray + on_felt) == Multiset(rules.deck.cards * rules.decks)
        for event in events:
            felt.apply(event)
        scene = felt.scene()
        hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
        painted = sum(len(hand.cards) for hand in hands)
        assert (scene.in_shoe, scene.in_tray, painted) == (len(shoe.cards), len(shoe.tray), len(on_felt))


@given(any_rules(), st.integers())
def test_the_count_is_the_tags_of_the_cards_that_were_painted_face_up(rules, seed):
    felt, counter, in_tray = Felt(rules), Counter(rules, systems()["hi-lo"]), []
    for _, _, events in rounds(rules, seed, 12):
        face_up = []
        for event in events:
            if isinstance(event, ev.Cleared):
                in_tray += visible(felt)
            if isinstance(event, ev.Shuffled | ev.Refilled | ev.Reloaded):
                in_tray = []
            felt.apply(event)
            counter.apply(event)
        face_up = in_tray + visible(felt)
        assert counter.running == sum(HI_LO[card.rank] for card in [*face_up, *rules.deck.missing * rules.decks])
        assert counter.count().unseen == sum(counter.unseen()) == rules.cards - len(face_up)


def visible(felt):
    scene = felt.scene()
    hands = [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]
    return [each.card for hand in hands for each in hand.cards if each.card]


@given(any_rules(), st.integers())
def test_money_balances(rules, seed):
    for _, played, events in rounds(rules, seed):
        if played is None:
            continue
        staked, insured, paid = {}, {}, dict.fromkeys(played.nets, 0)
        for event in events:
            match event:
                case ev.BetPlaced(_, hand, amount) | ev.HandSplit(_, hand, amount):
                    staked[hand] = amount
                case ev.Doubled(hand, amount):
                    staked[hand] += amount
                case ev.Insured(seat, amount):
                    insured[seat] = amount
                case ev.InsuranceSettled(seat, net):
                    assert net / insured.pop(seat) in (-1, 0, 2)
                    paid[seat] += net
                case ev.HandSettled(seat, hand, _, net):
                    bonuses = (*rules.bonuses.triple_seven, *rules.bonuses.six_seven_eight, *rules.bonuses.long_21)
                    assert net / staked.pop(hand) in (-1, Fraction(-1, 2), 0, 1, rules.blackjack_pays, *bonuses)
                    paid[seat] += net
                case ev.SideBetSettled(seat, name, net):
                    prizes = rules.side_offers[name].prizes
                    twice = [one + other for one in prizes for other in prizes] if name == "match-the-dealer" else []
                    assert net / 2 in (-1, 0, *prizes, *twice)
                    paid[seat] += net
        assert (staked, insured, paid) == ({}, {}, played.nets)
        assert all(isinstance(net, Fraction) for net in played.nets.values())


def test_a_shoe_that_runs_out_finishes_the_round_and_is_then_shuffled():
    refills, refilled = 0, False
    for _, played, events in rounds(rules_of("decks=1 players=7 penetration=0.98"), 1, 60):
        if played:
            assert isinstance(events[0], ev.Shuffled) or not refilled
            refilled = ev.Refilled() in events
            refills += refilled
    assert refills > 10


def test_with_every_card_on_the_felt_open_bets_go_back():
    rules = rules_of("decks=1 burn_cards=0")
    shoe = Shoe(rules, Random(1))
    shoe.prepare()
    del shoe.cards[3:]
    assert Round(rules, shoe, {1: Fraction(5)}).events[-1] == ev.HandSettled(1, 1, ev.Outcome.VOID, 0)


def test_returned_cards_stay_behind_the_buffer():
    shoe = Shoe(rules_of("shuffler=continuous decks=1"), Random(3))
    shoe.prepare()
    for _ in range(50):
        dealt = [shoe.draw(False, []) for _ in range(10)]
        chute = shoe.cards[-16:]
        shoe.collect(dealt)
        assert shoe.cards[-16:] == chute


def test_other_players_cards_stay_hidden_in_a_pitch_game_until_settled():
    rules = rules_of("face_down=true players=3")
    shoe = Shoe(rules, Random(2))
    shoe.prepare()
    played = Round(rules, shoe, dict.fromkeys((1, 2, 3), Fraction(1)))
    assert [bool(e.card) for e in played.events if isinstance(e, ev.CardDealt)] == [1, 0, 0, 1, 1, 0, 0, 0]
    played.play_out(lambda situation: situation.allowed[1])
    assert Multiset(filter(None, map(ev.card_seen, played.events))) == Multiset(played.cards)
