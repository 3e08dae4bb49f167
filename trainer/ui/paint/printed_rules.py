"""The words that are printed on the felt."""

from fractions import Fraction

from trainer.game.bonuses import Bonuses
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC


def _odds(pays: Fraction) -> str:
    return f"{pays.numerator} to {pays.denominator}"


def _bonus_lines(bonuses: Bonuses) -> list[list[str]]:
    """Of a variant's own, a line for each rising row of prizes."""
    assert bonuses.six_seven_eight == bonuses.triple_seven  # or each would need a line
    rows = [
        (("5-card 21 pays", "6 cards", "7 or more"), bonuses.long_21),
        (("6-7-8 or 7-7-7 pays", "suited", "in spades"), bonuses.triple_seven),
    ]
    lines = ([f"{hand} {_odds(pays)}" for hand, pays in zip(*row, strict=False)] for row in rows)
    return [line for line in lines if line]


def _house_rules(rules: Rules) -> list[str]:
    bonuses = {
        "7-7-7": rules.triple_seven_pays,
        "6-7-8": rules.six_seven_eight_pays,
        "Five-card 21": rules.five_card_21_pays,
    }
    printed = {
        f"{rules.charlie}-card Charlie wins": rules.charlie,
        **{f"{name} pays {_odds(pays)}": True for name, pays in bonuses.items() if pays},
        f"Double up to {rules.max_doubles} times": rules.max_doubles > 1,
        "No bonus after a split": bool(rules.differences.bonuses) and not rules.split_hands_earn_bonuses,
        "Early surrender": rules.surrender == "early",
        "Early surrender, not against an ace": rules.surrender == "early-not-ace",
        "No hole card": rules.hole_card == "none",
        "No hole card: original bets only": rules.hole_card == "none-original-only",
    }
    return [*rules.differences.printed, *(words for words, holds in printed.items() if holds)]


def printed_rules(rules: Rules) -> tuple[str, ...]:
    """Two lines, then as many as the house rules take."""
    dealer = "Dealer must hit soft 17" if rules.hit_soft_17 else "Dealer must stand on all 17s"
    push = ["Dealer's 22 pushes"] if rules.differences.dealer_22_pushes else []
    game = [] if rules.differences is CLASSIC else [rules.differences.title]
    return (
        "  ·  ".join([*game, f"Blackjack pays {_odds(rules.blackjack_pays)}"]).upper(),
        "  ·  ".join([dealer, *push, "Insurance pays 2 to 1"]),
        *("  ·  ".join(line) for line in [*_threes(_house_rules(rules)), *_bonus_lines(rules.differences.bonuses)]),
    )


def _threes(items: list[str]) -> list[list[str]]:
    return [items[place : place + 3] for place in range(0, len(items), 3)]
