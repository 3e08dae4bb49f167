from trainer.game.cards import parse_cards
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC, VARIANTS
from trainer.ui.paint.printed_rules import printed_rules
from trainer.ui.practice.samples import SAMPLES


def test_the_felt_names_every_game_but_blackjack():
    for name, variant in VARIANTS.items():
        assert (variant.title.upper() in printed_rules(Rules().as_variant(name))[0]) == (variant is not CLASSIC)


def test_a_tile_shows_only_cards_that_every_game_has():
    shown = {card for sketch in SAMPLES.values() for card in parse_cards(sketch.cards)}
    assert all(shown <= set(variant.deck.cards) for variant in VARIANTS.values())
