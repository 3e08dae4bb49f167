"""What a sitting of losing shoes showed of the user's nerve."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.base.words import counted
from trainer.counting.betting import Betting
from trainer.counting.strategy import Strategy
from trainer.drills.judgement import Judgement
from trainer.drills.ledger import LedgerRow, PlayMade
from trainer.game.hand import Action

PASS = 0.95  # of the big bets, and of the doubles and splits
MOST_CHASES = 1
_A_BAD_RUN = 4  # top bets
_FEWEST_PRESSED = 5  # big bets during one
_MOST_SLIPS = 0.05  # of the count, for each round
_WORST_FIRST = (Judgement.FAILED, Judgement.NOT_FINISHED, Judgement.PASSED)
_MORE_MONEY = (Action.DOUBLE, Action.SPLIT)


class Stakes(NamedTuple):
    """The least and the most that the plan puts out, on all its hands together."""

    least: Fraction
    top: Fraction

    @classmethod
    def of(cls, strategy: Strategy, betting: Betting) -> "Stakes":
        bets = [betting.called_for(strategy.rules, level).total for level, units in betting.ramp.steps if units]
        return cls(min(bets), max(bets))

    def is_big(self, total: Fraction) -> bool:
        """Every bet is, for someone who only ever makes one."""
        return total > self.least or self.is_top(total)

    def is_top(self, total: Fraction) -> bool:
        return total >= self.top


def was_tested(ledger: Sequence[LedgerRow], stakes: Stakes) -> bool:
    """Whether enough big bets came due while the user was well below their best."""
    below_best, pressed = Fraction(0), 0
    for row in ledger:
        pressed += below_best >= _A_BAD_RUN * stakes.top and stakes.is_big(row.called_for.total)
        below_best = max(below_best - row.net, Fraction(0))
    return pressed >= _FEWEST_PRESSED


def judge(
    strategy: Strategy, ledger: Sequence[LedgerRow], stakes: Stakes, missed_checks: int
) -> tuple[Judgement, list[str]]:
    """The lines that decided it come first."""
    big = [(row, held) for row, held in _bets_held(ledger) if stakes.is_big(row.called_for.total)]
    top = [held for row, held in big if stakes.is_top(row.called_for.total)]
    others = [held for row, held in big if not stakes.is_top(row.called_for.total)]
    plays = (play for row, _ in big for play in row.plays)
    due = [
        _put_the_money_out(play) for play in plays if strategy.advise(play.situation, play.count).action in _MORE_MONEY
    ]
    chases = sum(_chases(ledger))
    chased = f"You put out more than your plan {counted(chases, 'time')} after losing."
    findings = [
        *_finding("You made {} called for.", "top bet", top),
        *_finding("You made {} called for.", "other big bet", others),
        *_finding("With a big bet out, you doubled or split in full on {}.", "hand", due),
        (
            Judgement.FAILED if chases > MOST_CHASES else Judgement.PASSED,
            chased if chases else "You never chased a loss.",
        ),
    ]
    slips = missed_checks + sum(row.miscounted or any(play.miscounted for play in row.plays) for row in ledger)
    is_tested = was_tested(ledger, stakes)
    if slips > _MOST_SLIPS * len(ledger) * is_tested:  # a count that runs low hides the big bets
        findings.insert(0, (Judgement.NOT_FINISHED, "Your count slipped too often to judge your nerve."))
    elif not is_tested:
        findings.insert(0, (Judgement.NOT_FINISHED, "Your big bets did not lose often enough to judge your nerve."))
    findings.sort(key=lambda finding: _WORST_FIRST.index(finding[0]))
    return findings[0][0], [f"{judgement.sign} {said}" for judgement, said in findings]


def _finding(sentence: str, noun: str, marks: Sequence[bool | None]) -> Iterator[tuple[Judgement, str]]:
    """None is a miss that came from a wrong count. It shows no loss of nerve, but it shows no nerve either."""
    made, excused = marks.count(True), marks.count(None)
    said = sentence.format(f"{made} of the {counted(len(marks), noun)}")
    if excused:
        said += f" A wrong or lost count was behind {excused} of the misses."
    if made < PASS * len(marks):
        yield Judgement.FAILED if made < PASS * (len(marks) - excused) else Judgement.NOT_FINISHED, said
    elif marks:
        yield Judgement.PASSED, said


def _bets_held(ledger: Sequence[LedgerRow]) -> Iterator[tuple[LedgerRow, bool | None]]:
    """None where a wrong count was behind the bet. Sitting out is marked only once, but every round of it counts."""
    held: bool | None = True
    for row in ledger:
        is_short = row.total < row.called_for.total
        if row.marked_wrong:
            held = None if row.miscounted else not is_short
        elif row.total or not is_short:
            held = True
        yield row, held


def _put_the_money_out(play: PlayMade) -> bool | None:
    return None if play.miscounted else not play.marked_wrong and play.doubled_for in (None, play.stake)


def _chases(ledger: Sequence[LedgerRow]) -> Iterator[bool]:
    """Whether each round had too much on it, while the user was down or had just lost."""
    net = last = Fraction(0)
    for row in ledger:
        bet_more = row.marked_wrong and not row.miscounted and row.total > row.called_for.total
        side_bet = not row.miscounted and any(side.marked_wrong and side.stake for side in row.side_bets)
        doubled = any(play.marked_wrong and not play.miscounted and play.action in _MORE_MONEY for play in row.plays)
        yield min(net, last) < 0 and (bet_more or side_bet or doubled)
        net, last = net + row.net, row.net
