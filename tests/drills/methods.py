"""What a simulated player knows by heart: our chart, or a book as the reference files have it."""

from dataclasses import replace
from fractions import Fraction

from tests.support import pairs, reference, rules_of
from trainer.counting.advice import advise
from trainer.counting.count import Reading
from trainer.drills.deviations import all_indices
from trainer.game.cards import value_name
from trainer.game.hand import INSURANCE, Action, is_pair, total

_OTHER_SIDE = {">=": "<", ">": "<=", "<": ">=", "<=": ">"}
# No source confirms the file's -2 for this row, and books.toml says that it takes the computed index there.
_UNCONFIRMED = {("true", "hard 13", "3"): {"index": "-3"}}


class ChartMethod:
    def __init__(self, strategy, chart=None):
        self.strategy = strategy
        self.chart = chart or strategy.chart

    def play(self, situation, running, true):
        return advise(self.chart, self.strategy.rules, situation, Reading(running, Fraction(1), true)).action

    def basic_play(self, situation):
        return self.strategy.basic_play(situation)

    def index(self, hand, action):
        named = {
            (self.chart.name_of(spot).lower() if spot else "insurance", index.action): index
            for spot, index in all_indices(replace(self.strategy, chart=self.chart))
        }
        return named[hand.lower(), action].value


def wrong_side_method(strategy):
    """Knows every index, and has each the wrong way round."""
    chart = strategy.chart
    turned = [(spot, replace(index, when=_OTHER_SIDE[index.when])) for spot, index in chart.indices()]
    insurance = replace(chart.insurance, when=_OTHER_SIDE[chart.insurance.when])
    return ChartMethod(strategy, replace(chart.with_indices(turned), insurance=insurance))


class BookMethod:
    """Basic strategy from basic.csv, with a book's indices over it. It never sees one of our charts."""

    def __init__(self, book, rules):
        self.basic = {(row["kind"], row["row"]): row for row in reference("basic.csv") if _is_game(row["rules"], rules)}
        assert self.basic, "basic.csv has no chart for these rules"
        self.indices = {(row["hand"], row["up"], Action(row["at_or_above"])): row for row in _rows(book, rules)}

    def play(self, situation, running, true):
        def by_index(hand, action):
            row = self.indices.get((hand, value_name(situation.up.value), action))
            if row is None:
                return None
            return (running if row.get("by") == "running" else true) >= int(row["index"])

        if situation.allowed == INSURANCE:
            return Action.INSURE if by_index("insurance", Action.INSURE) else Action.DECLINE
        return self._first_play(situation, by_index)

    def basic_play(self, situation):
        return self._first_play(situation, lambda hand, action: None)

    def index(self, hand, action):
        named = {(_name(row, up), play): each for (row, up, play), each in self.indices.items()}
        return int(named[hand.lower(), action]["index"])

    def _first_play(self, situation, by_index):
        points, soft = total(situation.cards)
        whole = ("soft" if soft else "hard", str(points))
        questions = [(whole, action) for action in (Action.SURRENDER, Action.DOUBLE, Action.STAND)]
        pair = ("pair", value_name(situation.cards[0].value)) if is_pair(situation.cards) else None
        if pair:
            questions = [(pair, Action.SURRENDER), (pair, Action.SPLIT), *questions]
        for hand, action in questions:
            taken = by_index(" ".join(hand), action)
            if taken is None:
                unsplit = pair and not self._basic_takes(pair, situation, Action.SPLIT)
                taken = self._basic_takes(pair if unsplit else hand, situation, action)
            if taken and action in situation.allowed:
                return action
        return Action.HIT if Action.HIT in situation.allowed else Action.STAND

    def _basic_takes(self, hand, situation, action):
        if hand not in self.basic:  # the file leaves out the totals that need no thought
            return action is Action.STAND and int(hand[1]) > 17
        code = self.basic[hand][value_name(situation.up.value)].lower()
        return {Action.SURRENDER: "r", Action.SPLIT: "p", Action.DOUBLE: "d", Action.STAND: "s"}[action] in code


def _is_game(text, rules):
    if "infinite" in text:
        return False
    listed = rules_of(text)
    keys = ("decks", "hit_soft_17", "double_after_split", "double_on", "surrender", "hole_card")
    return all(getattr(listed, key) == getattr(rules, key) for key in keys)


def _rows(book, rules):
    soft_17 = str(rules.hit_soft_17).lower()
    if book == "illustrious-18":
        rows = [row for row in reference("hi-lo-indices.csv") if row["hit_soft_17"] == soft_17]
        return [{**row, **_UNCONFIRMED.get((soft_17, row["hand"], row["up"]), {})} for row in rows]

    def fits(row):
        named = pairs(row["rules"])
        if book == "apprenticeship":
            return named.get("hit_soft_17", "false") == soft_17
        return named["decks"] == str(rules.decks)

    return [row for row in reference("book-charts.csv") if row["chart"] == book and fits(row)]


def _name(hand, up):
    """As the screen writes it, in lower case."""
    if hand == "insurance":
        return hand
    kind, row = hand.split()
    written = {"hard": row, "soft": hand, "pair": f"{row},{row}"}[kind]
    return f"{written} v {up}".lower()
