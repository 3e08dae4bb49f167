"""Is it luck, or is it me? Holds real results against a perfect counter's, and against the user's readiness.

People look after every session, and an ordinary test that is repeated so accuses everybody sooner or later. This is
Robbins's mixture test, whose chance of ever raising a false alarm holds however often it is consulted.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from enum import Enum, auto
from statistics import NormalDist

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import counted, sentences
from trainer.readiness.result import Readiness

FALSE_ALARMS = 0.05  # the share of perfect counters who are ever told that it is them, at most
WORRYING = 2.0  # standard deviations
_TUNING_HOURS = 30  # the test is at its keenest from about ten times this
_HALVINGS = 50
_MOST_HOURS = 1e7


@dataclass(frozen=True)
class Record:
    """Sessions added up, each of which has an expected win and a standard deviation. In money."""

    hours: float
    result: float
    expected: float
    variance: float
    edge: float  # the expected wins without their signs: what mistakes take a share of

    @property
    def deviation(self) -> float:
        return math.sqrt(self.variance)

    @classmethod
    def joined(cls, records: Iterable["Record"]) -> "Record":
        return cls(*map(math.fsum, zip(*map(astuple, records), strict=True)))


@dataclass(frozen=True)
class AfterCosts:
    """The whole journal's, which the test leaves aside but the words must not."""

    result: float
    costs: float
    expected: float | None  # only if every session has one


@dataclass(frozen=True)
class Yardstick:
    """What some player would have won in the same sessions."""

    expected: float
    deviation: float

    def share_below(self, result: float) -> float:
        return NormalDist(self.expected, self.deviation).cdf(result)


class LuckFinding(Enum):
    NOT_LUCK = auto()  # too far below a perfect counter
    NO_EDGE = auto()  # even a perfect counter expects to lose
    WORRYING = auto()  # far below, but some perfect counters pass through this
    WINNER = auto()  # too far ahead for someone without an edge
    TOO_FEW_HOURS = auto()
    UNDECIDED = auto()  # many hours, and a result between the two


@dataclass(frozen=True)
class Luck:
    record: Record
    scored: Sequence[tuple[Record, Readiness]] = ()  # the sessions at each table that has a score
    takings: AfterCosts | None = None  # if there are tips, expenses or comps

    @property
    def perfect(self) -> Yardstick:
        return Yardstick(self.record.expected, self.record.deviation)

    @property
    def as_measured(self) -> Yardstick | None:
        """In the scored sessions, for someone who makes the mistakes that the user makes in practice."""
        if not self.scored:
            return None
        expected = sum(each.expected - max(0.0, 1 - (score.kept or 0)) * each.edge for each, score in self.scored)
        return Yardstick(expected, math.hypot(*(each.deviation * score.swings for each, score in self.scored)))

    @property
    def finding(self) -> LuckFinding:
        record = self.record
        if self.falls_short_of(self.perfect):
            return LuckFinding.NOT_LUCK
        if record.expected <= 0:
            return LuckFinding.NO_EDGE
        if record.result < record.expected - WORRYING * record.deviation:
            return LuckFinding.WORRYING
        if _beyond_luck(record.result / record.deviation, record.hours):
            return LuckFinding.WINNER
        return (
            LuckFinding.TOO_FEW_HOURS if record.hours < self.hours_to_show(record.expected) else LuckFinding.UNDECIDED
        )

    def falls_short_of(self, other: Yardstick) -> bool:
        return _beyond_luck((other.expected - self.record.result) / other.deviation, self.record.hours)

    def hours_to_show(self, gap: float) -> float:
        """When a gap that has opened at this rate so far stands clear of luck, for half of all players."""
        record = self.record
        in_an_hour = gap / record.deviation / math.sqrt(record.hours)
        low, high = 1.0, _MOST_HOURS
        if not _beyond_luck(in_an_hour * math.sqrt(high), high):
            return math.inf
        for _ in range(_HALVINGS):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if _beyond_luck(in_an_hour * math.sqrt(middle), middle) else (middle, high)
        return high


def _beyond_luck(deviations: float, hours: float) -> bool:
    if deviations <= 0:
        return False
    weight = hours / (hours + _TUNING_HOURS)
    shrunk = deviations * math.sqrt(weight)
    log_odds = shrunk**2 / 2 + math.log(2 * math.sqrt(1 - weight) * NormalDist().cdf(shrunk))
    return log_odds >= -math.log(FALSE_ALARMS)


_A_LIFETIME = 50_000  # hours
_HEADLINES = {
    LuckFinding.NOT_LUCK: ("✗ It is very unlikely to be luck alone.", "bad"),
    LuckFinding.NO_EDGE: ("✗ It is the game: even a perfect counter expects to lose here.", "bad"),
    LuckFinding.WORRYING: ("It may be you. This is a warning, but not yet proof.", "warn"),
    LuckFinding.WINNER: ("✓ You are winning by more than luck alone explains.", "good"),
    LuckFinding.TOO_FEW_HOURS: ("You have played too few hours to tell.", ""),
    LuckFinding.UNDECIDED: ("Your results still do not settle it.", ""),
}


@dataclass(frozen=True)
class LuckWords:
    headline: str
    role: str
    meaning: str
    perfect: str
    readiness: str


def luck_in_words(luck: Luck) -> LuckWords:
    (headline, role), eaten = _HEADLINES[luck.finding], _eaten(luck.takings)
    if eaten and luck.finding is LuckFinding.WINNER:
        headline, role = "You are beating the tables, but your costs are too high.", "warn"
    return LuckWords(headline, role, sentences(_meaning(luck), eaten), _against_perfect(luck), _against_readiness(luck))


def hours_played(hours: float) -> str:
    return f"{hours_figure(hours)} {'hour' if hours == 1 else 'hours'}"


def hours_figure(hours: float) -> str:
    return f"{hours:,.0f}" if hours >= 100 else shown(hours)


def _meaning(luck: Luck) -> str:
    record = luck.record
    match luck.finding:
        case LuckFinding.NOT_LUCK:
            return (
                "You are too far behind a perfect counter for bad luck to explain it. Either your play is costing you, "
                "or the real tables are worse or slower than the ones that you saved. Check both before you play again."
            )
        case LuckFinding.NO_EDGE:
            return "With these tables and these bets, any win is luck. Look for a better game or ramp in the Lab."
        case LuckFinding.WORRYING:
            return (
                "Few perfect counters are this far behind, though many pass through such a stretch at some time. "
                "Test your play in the drills now, and check that your saved tables match the real ones."
            )
        case LuckFinding.WINNER:
            surplus = record.result - record.expected
            lucky = f"Even so, {money_text(round(surplus))} of your win is good luck, so do not count on it again."
            return sentences("Someone without an edge would hardly be this far ahead.", lucky if surplus > 0 else "")
        case LuckFinding.TOO_FEW_HOURS:
            return (
                f"It takes {_roughly(luck.hours_to_show(record.expected))} at these tables to tell a perfect counter "
                f"from someone with no edge, and this rests on {hours_played(record.hours)}. "
                + ("Being ahead proves nothing yet." if record.result > 0 else "The drills can tell you far sooner.")
            )
        case LuckFinding.UNDECIDED:
            return "They lie between a perfect counter's and those of someone with no edge. You may be either."


def _eaten(takings: AfterCosts | None) -> str:
    if takings is None:
        return ""
    costs = f"Your costs of {money_text(round(takings.costs))}"
    if 0 < takings.result <= takings.costs:
        return f"{costs} took all that you won."
    if takings.expected is not None and 0 < takings.expected <= takings.costs:
        return f"{costs} would take all that a perfect counter expects to win."
    return ""


def _against_perfect(luck: Luck) -> str:
    record = luck.record
    return sentences(
        f"In {hours_played(record.hours)}, you {'won' if record.result >= 0 else 'lost'} "
        f"{money_text(abs(record.result))}{' at the table' if luck.takings else ''}.",
        f"A perfect counter would expect {_expectation(luck.perfect)}.",
        _standing(luck.perfect, record.result, "perfect counters"),
    )


def _against_readiness(luck: Luck) -> str:
    measured, all_hours = luck.as_measured, luck.record.hours
    if measured is None:
        return (
            "You have no readiness score at these tables yet. "
            "With one, your results are also held against how you play in practice."
        )
    luck = Luck(record := Record.joined(each for each, _ in luck.scored))
    where = "" if math.isclose(record.hours, all_hours) else f" in the {hours_played(record.hours)} at scored tables"
    gap = record.expected - measured.expected
    if luck.falls_short_of(measured):
        verdict = "The mistakes that you make in practice do not explain a result this bad."
    elif gap <= 0:
        verdict = ""
    elif luck.finding is LuckFinding.NOT_LUCK:
        verdict = "The mistakes that you make in practice, with some bad luck, could explain your result."
    elif (needed := luck.hours_to_show(gap)) > record.hours:
        verdict = f"Results alone would take {_roughly(needed)} to show that gap."
    else:
        verdict = ""
    if measured.expected <= 0 < record.expected:
        verdict = sentences("Your practice says that you have no edge yet, whatever your results.", verdict)
    return sentences(
        f"At your measured readiness, you would expect {_expectation(measured)}{where}.",
        _standing(measured, record.result, "such players"),
        verdict,
    )


def _expectation(other: Yardstick) -> str:
    way = "win" if other.expected >= 0 else "lose"
    return f"to {way} {money_text(round(abs(other.expected)))}, give or take {money_text(round(other.deviation))}"


def _standing(other: Yardstick, result: float, players: str) -> str:
    below = other.share_below(result)
    share, side = (below, "worse") if below <= 0.5 else (1 - below, "better")
    if share < 0.001:
        return f"Fewer than 1 in 1,000 {players} would do {side} than you did."
    odds = f"1 in {_two_digits(1 / share):,}" if share < 0.01 else f"{round(100 * share)} in 100"
    return f"About {odds} {players} would do {side} than you did."


def _roughly(hours: float) -> str:
    return "more hours than a lifetime holds" if hours > _A_LIFETIME else f"about {counted(_two_digits(hours), 'hour')}"


def _two_digits(number: float) -> int:
    return int(round(number, min(0, 1 - math.floor(math.log10(number)))))
