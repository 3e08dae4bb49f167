"""What the words in braces in resources/lessons/ stand for."""

from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown, signed
from trainer.base.words import sentences
from trainer.coach.course.tag_groups import SIGNS, tag_sentences
from trainer.counting.betting import Betting
from trainer.counting.count import Reading
from trainer.counting.strategy import Strategy

_ROUNDING = {"floor": "down", "truncate": "toward zero", "round": "to the nearest whole number"}
_DECK_STEPS = {"full": "whole deck", "half": "half deck", "quarter": "quarter deck", "exact": "quarter deck"}
_DIVISORS = {Fraction(1): "decks", Fraction(1, 2): "half decks", Fraction(1, 4): "quarter decks"}


def lesson_words(strategy: Strategy, betting: Betting) -> dict[str, str]:
    system, rules = strategy.system, strategy.rules
    key_count = system.key_count(rules.decks) or 0
    return {
        **{f"{name}_tags": tag_sentences(system, sign) for name, sign in SIGNS.items()},
        **_division_words(strategy),
        "system": system.title,
        "shoe": "one deck" if rules.decks == 1 else f"{rules.decks} decks",
        "soft_17": "At your table the dealer also hits a soft 17." if rules.hit_soft_17 else "",
        "blackjack_win": money_text(10 * rules.blackjack_pays),
        "start": signed(system.initial_count(rules.decks)),
        "deck_total": signed(system.imbalance),
        "key_count": signed(key_count),
        "below_key": signed(key_count - 5),
        "above_key": signed(key_count + 3),
        "pivot": signed(system.pivot(rules.decks) or 0),
        "count": system.count_name,
        "unit": money_text(betting.options.unit),
        "ramp": _ramp_sentences(strategy, betting),
    }


def ramp_steps(strategy: Strategy, betting: Betting) -> list[tuple[str, Fraction]]:
    """The counts of each step in words, and its bet in money."""
    levels = [level for level, _ in betting.ramp.steps]
    grain = strategy.system.step if strategy.system.divisor is None else Fraction(1)
    steps = []
    for place, level in enumerate(levels):
        if len(levels) == 1:
            counts = "any count"
        elif place == len(levels) - 1:
            counts = f"{signed(level)} or more"
        elif place == 0:
            counts = f"below {signed(levels[1])}"
        elif levels[place + 1] - grain <= level:
            counts = signed(level)
        else:
            counts = f"{signed(level)} to {signed(levels[place + 1] - grain)}"
        steps.append((counts, betting.amount(strategy, level)))
    return steps


def _ramp_sentences(strategy: Strategy, betting: Betting) -> str:
    steps = ramp_steps(strategy, betting)
    low_counts, low_bet = steps[0]
    top_counts, top_bet = steps[-1]
    if len(steps) == 1:
        return f"It bets {money_text(low_bet)} at any count. You can give it more steps in Settings."
    waiting = f"bet {money_text(low_bet)}" if low_bet else "bet 0, which sits the round out"
    return sentences(
        f"Most of the time the count is {low_counts}, and you {waiting}.",
        f"At {top_counts}, you bet {money_text(top_bet)}.",
    )


def _division_words(strategy: Strategy) -> dict[str, str]:
    system, convention = strategy.system, strategy.convention
    half = Fraction(strategy.rules.decks, 2)
    running = 4 * half
    divisor = system.divisor or Fraction(1)
    return {
        "half": shown(half),
        "quarter": shown(half / 2),
        "three_quarters": shown(3 * half / 2),
        "deck_step": _DECK_STEPS[convention.deck_resolution],
        "divisor": _DIVISORS.get(divisor, f"lots of {shown(divisor)} decks"),
        "running": signed(running),
        "divide_by": shown(half / divisor),
        "true": signed(Reading.of(running, half, system, convention).level),
        "rounding": _ROUNDING[convention.tc_rounding],
        "rounded_up": shown(convention.rounded(Fraction(5, 2))),
        "rounded_down": shown(convention.rounded(Fraction(-5, 2))),
    }
