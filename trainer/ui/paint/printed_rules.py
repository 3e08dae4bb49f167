"""The words that are printed on the felt."""

from fractions import Fraction

from trainer.game.rules import Rules


def _odds(pays: Fraction) -> str:
    return f"{pays.numerator} to {pays.denominator}"


def _house_rules(rules: Rules) -> list[str]:
    bonuses = {
        "7-7-7": rules.triple_seven_pays,
        "6-7-8": rules.six_seven_eight_pays,
        "Five-card 21": rules.five_card_21_pays,
    }
    printed = {
        f"{rules.charlie}-card Charlie wins": rules.charlie,
        **{f"{name} pays {_odds(pays)}": True for name, pays in bonuses.items() if pays},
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
    return (
        f"Blackjack pays {_odds(rules.blackjack_pays)}".upper(),
        "  ·  ".join([dealer, *push, "Insurance pays 2 to 1"]),
        *("  ·  ".join(line) for line in _threes(_house_rules(rules))),
    )


def _threes(items: list[str]) -> list[list[str]]:
    return [items[place : place + 3] for place in range(0, len(items), 3)]
