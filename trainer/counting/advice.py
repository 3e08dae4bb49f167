"""What a chart says to do with a hand at a count, and why."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import signed
from trainer.counting.chart import Chart, Index, Spot
from trainer.counting.count import Reading
from trainer.counting.swap import pairings, swap_values
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation
from trainer.game.rules import Rules

VERBS = {
    Action.HIT: "hits",
    Action.STAND: "stands",
    Action.DOUBLE: "doubles",
    Action.SPLIT: "splits",
    Action.SURRENDER: "surrenders",
    Action.RESCUE: "is rescued",
}
COUNT_LIMITS = {">=": "of {} or higher", ">": "above {}", "<": "below {}", "<=": "of {} or lower"}


@dataclass(frozen=True)
class Advice:
    action: Action
    reason: str
    spot: Spot | None = None  # the cell that decided
    indices: tuple[Index, ...] = ()  # those that had a say


def advise(chart: Chart, rules: Rules, situation: Situation, reading: Reading) -> Advice:
    if situation.allowed == INSURANCE:
        return _insurance(chart, rules, reading)
    if situation.allowed == SWAP:
        return _swap(chart, situation)
    if situation.allowed == EARLY_SURRENDER:
        advice = advise(chart, rules, Situation.dealt(rules, situation.cards, situation.up), reading)
        return advice if advice.action is Action.SURRENDER else replace(advice, action=Action.PLAY_ON)
    pair, whole = chart.spots(situation)
    if situation.allowed == (Action.STAND, Action.SPLIT):
        # The pair's cell weighs splitting against hitting, and a split ace cannot hit.
        return Advice(Action.SPLIT, "A split ace cannot hit and would be left on 12, so split again.", pair)
    consulted: list[tuple[Spot, Index]] = []
    barred: list[Action] = []
    action, decided = Action.HIT if Action.HIT in situation.allowed else Action.STAND, pair or whole
    for asked, spot in questions(chart, rules, pair, whole):
        cell = chart.cells[spot]
        index = cell.index(asked)
        taken = index.met(reading) if index else cell.basic(asked, rules.double_after_split)
        if asked not in situation.allowed:
            if taken:
                barred.append(asked)
            continue
        if index:
            consulted.append((spot, index))
        if taken:
            action, decided = asked, spot
            break
    if not consulted:
        if pair and Action.SPLIT in situation.allowed:
            decided = pair  # the row in which the player looks this hand up, even where it plays as its total
        named = chart.plainly(decided)
        # A table without surrender is no news to the player.
        news = [each for each in barred if each is not Action.SURRENDER or rules.may_surrender(whole.up)]
        if news:
            return Advice(action, f"By the chart, {named} {VERBS[action]} when you may not {news[0]}.", decided)
        return Advice(action, f"By the chart, {named} {VERBS[action]}.", decided)
    indices = [index for _, index in consulted]
    clauses = [f"With {chart.name_of(spot)}, you {index.action} {_when(index, reading)}" for spot, index in consulted]
    reason = f"{_counts(reading, indices)}. {'. '.join(clauses)}, so {action}."
    last_spot, _ = consulted[-1]
    return Advice(action, reason, last_spot, tuple(indices))


def _counts(reading: Reading, indices: list[Index]) -> str:
    if reading.true_given and reading.true is not None and any(index.running for index in indices):
        return f"{reading}, running count {signed(reading.running)}"
    return str(reading)


def _when(index: Index, reading: Reading) -> str:
    count = "running count" if index.running and reading.true is not None else "count"
    limit = COUNT_LIMITS[index.when].format(signed(index.value))
    return f"at a {count} {limit}" if index.met(reading) else f"only at a {count} {limit}"


def questions(chart: Chart, rules: Rules, pair: Spot | None, whole: Spot) -> list[tuple[Action, Spot]]:
    """Each play in the order of asking, with the cell that answers for it."""
    rest = (Action.RESCUE if whole.doubled else Action.SURRENDER, Action.DOUBLE, Action.STAND)
    if pair is None:
        return [(action, whole) for action in rest]
    own, by_total = chart.cells[pair], chart.cells[whole]
    questions = [(Action.SURRENDER, pair), (Action.SPLIT, pair)]
    for action in rest:
        # An unsplit pair shares its total's indices, unless its own row plays it differently (7,7 v T).
        differs = own.stand is not None and (
            own.basic(action, rules.double_after_split) != by_total.basic(action, rules.double_after_split)
        )
        if action is not Action.SURRENDER:
            questions.append((action, pair if own.index(action) or differs else whole))
        elif not own.index(action) and (by_total.index(action) or own.stand is None):
            questions.append((action, whole))
    return questions


def _swap(chart: Chart, situation: Situation) -> Advice:
    values = swap_values(chart.hand_values, situation)
    action = Action.SWITCH if values[Action.SWITCH] > values[Action.KEEP] else Action.KEEP
    kept, switched = (
        f"{' and '.join(a.rank + ',' + b.rank for a, b in hands)} are worth {signed(round(100 * values[each]))}%"
        for each, hands in pairings(situation).items()
    )
    return Advice(action, f"If you keep, {kept} of a bet. If you switch, {switched}, so {action}.")


def has_even_money(rules: Rules) -> bool:
    """Whether an insured blackjack nets one bet, whatever the dealer holds."""
    return rules.blackjack_pays == Fraction(3, 2) and not rules.differences.every_21_wins


def _insurance(chart: Chart, rules: Rules, reading: Reading) -> Advice:
    index = chart.insurance
    if index is None:
        return Advice(Action.DECLINE, f"This chart never takes insurance{' or even money' * has_even_money(rules)}.")
    action = Action.INSURE if index.met(reading) else Action.DECLINE
    return Advice(
        action, f"{_counts(reading, [index])}. You take insurance {_when(index, reading)}, so {action}.", None, (index,)
    )
