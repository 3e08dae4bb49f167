"""What the words in braces in resources/lessons/ stand for."""

from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import shown, signed
from trainer.base.words import counted, listed, sentences
from trainer.coach.course.tag_groups import tag_sentences
from trainer.counting.betting import Betting
from trainer.counting.strategy import Strategy
from trainer.drills.lessons.points.dividing import ROUNDING, WorkedSum
from trainer.drills.lessons.points.side_bets import TaughtCount
from trainer.drills.lessons.points.tags import SIGNS
from trainer.drills.lessons.points.trays import as_taught
from trainer.game.cards import STANDARD_DECK
from trainer.game.rules import Rules

_BELOW_ZERO = {
    "floor": "Below zero, that takes the number further from zero.",
    "truncate": "So just drop what is after the point.",
    "round": "A half goes up, so −2.5 becomes −2.",
}
_DECK_STEPS = {"full": "whole deck", "half": "half deck", "quarter": "quarter deck"}
_DIVISORS = {Fraction(1): "decks", Fraction(1, 2): "half decks", Fraction(1, 4): "quarter decks"}


def lesson_words(strategy: Strategy, betting: Betting) -> dict[str, str]:
    system, rules = strategy.system, strategy.rules
    key_count = system.key_count(rules.decks) or 0
    return {
        **{f"{name}_tags": tag_sentences(system, sign) for name, sign in SIGNS.items()},
        **_tray_words(strategy),
        **_game_words(rules),
        "system": system.title,
        "usual_start": signed(system.for_deck(STANDARD_DECK).initial_count(rules.decks)),
        "fresh_count": signed(strategy.reading(strategy.fresh_shoe).level),
        "shoe": "one deck" if rules.decks == 1 else f"{rules.decks} decks",
        "soft_17": "At your table the dealer also hits a soft 17." if rules.hit_soft_17 else "",
        "blackjack_win": money_text(10 * rules.blackjack_pays),
        "other_blackjack_win": "$10" if rules.blackjack_pays == Fraction(3, 2) else "$15",
        "start": signed(system.initial_count(rules.decks)),
        "deck_total": signed(system.imbalance),
        "key_count": signed(key_count),
        "far_below_key": signed(key_count - 5),
        "below_key": signed(key_count - 2),
        "above_key": signed(key_count + 2),
        "far_above_key": signed(key_count + 5),
        "pivot": signed(system.pivot(rules.decks) or 0),
        "count": system.count_name,
        "unit": money_text(betting.options.unit),
        "ramp": _ramp_sentences(strategy, betting),
    }


def second_count_words(second: TaughtCount, decks: int) -> dict[str, str]:
    system = second.system
    reading = "Go by it as it stands, without dividing."
    if system.divisor is not None:
        reading = f"To use it, divide it by the {_divisor_name(system.divisor)} left, as for any true count."
    return {
        "second": system.title,
        "second_start": signed(system.initial_count(decks)),
        "second_uses": listed(second.uses),
        "second_reading": reading,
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


def division_words(strategy: Strategy, example: WorkedSum) -> dict[str, str]:
    """For a page that works through this example."""
    exact = signed(round(example.exact, 1))
    return {
        "running": signed(example.running),
        "decks_left": counted(example.decks, "deck"),
        "sum": f"{signed(example.running)} ÷ {shown(example.by)}",
        "doubled": f"{signed(2 * example.running)} ÷ {shown(2 * example.by)}",
        "exact": exact if round(example.exact, 1) == example.exact else f"about {exact}",
        "true": signed(strategy.reading(example.count).level),
    }


def _game_words(rules: Rules) -> dict[str, str]:
    variant, bonuses = rules.differences, rules.bonuses
    prizes = {f"{5 + place}_cards": prize for place, prize in enumerate(bonuses.long_21)}
    prizes |= dict(zip(("mixed", "suited", "spades"), bonuses.six_seven_eight, strict=False))
    return {
        **{f"win_{name}": money_text(10 * prize) for name, prize in prizes.items()},
        "game": variant.title,
        "usual_game": f"a blackjack shoe in which the dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17",
        "deck_size": str(rules.deck.size),
        "free_totals": listed([str(total) for total in variant.free_doubles], "or"),
        "most_doubles": "twice" if rules.max_doubles == 2 else f"{rules.max_doubles} times",
    }


def _divisor_name(divisor: Fraction) -> str:
    return _DIVISORS.get(divisor, f"lots of {shown(divisor)} decks")


def _tray_words(strategy: Strategy) -> dict[str, str]:
    half, divisor = Fraction(strategy.rules.decks, 2), strategy.system.divisor or Fraction(1)
    return {
        "half": shown(half),
        "quarter": shown(half / 2),
        "three_quarters": shown(3 * half / 2),
        "deck_step": _DECK_STEPS[as_taught(strategy).convention.deck_resolution],
        "divisor": _divisor_name(divisor),
        "rounding": ROUNDING[strategy.convention.tc_rounding],
        "below_zero": _BELOW_ZERO[strategy.convention.tc_rounding],
    }
