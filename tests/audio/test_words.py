from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.audio import voice, words
from trainer.base.folders import resource
from trainer.game.cards import STANDARD_DECK, parse_card, parse_cards
from trainer.game.hand import Action
from trainer.library.catalog import find_system


def spoken(clips):
    return " ".join(words.CLIPS[name] for name in clips)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "zero"),
        ("7", "plus seven"),
        ("-20", "minus twenty"),
        ("21", "plus twenty-one"),
        ("-1/2", "minus a half"),
        ("5/2", "plus two and a half"),
        ("-7/4", "minus one and three quarters"),
        ("100", "plus one hundred"),
        ("-413", "minus four hundred thirteen"),
        ("1048", "plus one thousand forty eight"),
        ("1/3", "plus zero point three three"),
        ("2.05", "plus two point zero five"),
        ("2.1", "plus two point one"),
    ],
)
def test_a_count_is_said_as_people_say_it(value, text):
    assert spoken(words.signed_number(Fraction(value))) == text


@given(st.fractions(-(10**7), 10**7, max_denominator=200))
def test_every_number_has_its_clips(value):
    assert set(words.signed_number(value)) <= set(words.CLIPS)


@pytest.mark.parametrize("name", ["hi-lo", "red-7", "kiss-2", "kiss-3", "halves"])
def test_cards_that_sound_alike_have_the_same_tag(name):
    system = find_system(name)
    heard = {(spoken(words.card(card, system)), system.tag(card)) for card in STANDARD_DECK.cards}
    assert len(heard) == len({text for text, _ in heard}) == (14 if system.red != system.black else 13)


@pytest.mark.parametrize(
    ("hand", "up", "text"),
    [
        ("K 6", "Q", "hard sixteen against ten"),
        ("A 7", "A", "soft eighteen against ace"),
        ("A 7 9", "2", "hard seventeen against two"),
        ("K J", "6", "a pair of tens against six"),
        ("A A", "9", "a pair of aces against nine"),
        ("A K", "A", "blackjack against ace"),
    ],
)
def test_a_hand_is_named_as_in_a_chart(hand, up, text):
    assert spoken(words.matchup(parse_cards(hand), parse_card(up))) == text


def test_every_play_has_a_clip_of_its_own():
    assert len({spoken(words.play(action)) for action in Action}) == len(Action)


def test_the_shipped_clips_are_the_vocabulary_and_stay_small():
    shipped = list(resource("voice").glob("*.ogg"))
    assert {path.stem for path in shipped} == set(words.CLIPS)
    assert sum(path.stat().st_size for path in shipped) < 3_000_000


def test_every_clip_is_audible_and_none_is_clipped():
    peaks = {name: np.abs(voice.speech([name]).astype(int)).max() for name in words.CLIPS}
    assert {name: peak for name, peak in peaks.items() if not 6000 < peak < 32767} == {}


def test_speech_lasts_as_long_as_it_is_said_to():
    clips = words.score(8, 10)
    assert len(voice.speech(clips)) == round(voice.seconds(clips) * voice.RATE) > voice.RATE
    assert len(voice.speech(())) == 0
