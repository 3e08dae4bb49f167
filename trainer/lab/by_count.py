"""Where the win comes from: how often each count comes, its edge, its bet and its part of an hour's win."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import signed
from trainer.base.words import capitalised
from trainer.pricing.price import Priced
from trainer.simulation.proposal import usual_counts

HEADINGS = "Rounds", "Edge", "Bet", "An hour"
_RARE_LOW, _RARE_HIGH = 0.03, 0.005  # the counts within these shares of the rounds at each end share a row
_ALWAYS = 0.999


@dataclass(frozen=True)
class CountRow:
    count: int  # the rows at the ends also hold all that lie beyond
    counts: str
    share: float  # of all rounds
    edge: float  # in percent of the first bet
    edge_error: Callable[[], float]  # slow, and only the copy has it
    played: float  # the share of these rounds that the user bets in
    hands: float  # the user's, and the money on each: averages over those rounds
    bet: float
    varies: bool  # with cover, or over the steps of several counts
    win: float  # money an hour, with that of the side bets

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """Under `HEADINGS`."""
        edge = f"{round(self.edge, 2) + 0.0:+.2f}%".replace("-", "−")
        return f"{self.share:.1%}", edge, self._bet_in_words, estimate_text(self.win, signed=True)

    @property
    def reading(self) -> str:
        share, edge, _, win = self.cells
        return f"{self.counts}: {share} of rounds, at an edge of {edge}, for {win} an hour."

    @property
    def _bet_in_words(self) -> str:
        if not self.played:
            return "Sit out"
        hands = round(self.hands) if abs(self.hands - round(self.hands)) < 1e-6 else 1
        each = self.bet * self.hands / hands
        amount = f"about {money_text(round(each))}" if self.varies else money_text(each)
        bet = f"{hands} × {amount}" if hands > 1 else capitalised(amount)
        return bet if self.played > _ALWAYS else f"{bet}, in {max(self.played, 0.01):.0%} of them"


def count_rows(priced: Priced) -> list[CountRow]:
    """From the lowest count up. Their shares add up to 1, and their wins to that of the table."""
    results, ramp = priced.results, priced.table.placed
    staked = results.staked(ramp, priced.table.unit)
    usual = usual_counts(results, _RARE_LOW, _RARE_HIGH)
    groups: dict[int, list[int]] = {}
    for count in sorted(results.by_count):
        groups.setdefault(min(max(count, usual[0]), usual[-1]), []).append(count)
    rows = []
    for count, counts in groups.items():
        title = signed(count)
        if len(counts) > 1:
            title = (
                "Any" if len(groups) == 1 else f"From {title}" if count == usual[-1] else f"Below {signed(count + 1)}"
            )
        rounds, played = sum(results.by_count[at].rounds for at in counts), sum(staked[at].played for at in counts)
        met = [at for at in counts if staked[at].played]
        hands = sum(staked[at].played * results.hands_at(at) for at in counts)
        money = priced.hour.unit * sum(staked[at].bets * results.hands_at(at) for at in counts)
        row = CountRow(
            count=count,
            counts=title,
            share=rounds / results.rounds,
            edge=results.advantage(*counts),
            edge_error=partial(results.advantage_error, *counts),
            played=played / rounds,
            hands=played and hands / played,
            bet=played and money / hands,
            varies=bool(results.covered_ramp) or len({(ramp.units(at), results.hands_at(at)) for at in met}) > 1,
            win=priced.hour.win(sum(staked[at].won for at in counts) / results.rounds),
        )
        rows.append(row)
    return rows


def as_cells(rows: list[CountRow], count_name: str) -> str:
    """For the clipboard: plain numbers between tabs, which a spreadsheet can add up."""
    lines = [
        [count_name, "Share of rounds", "Edge", "Error of the edge", "Played", "Hands", "Bet on each", "Win an hour"]
    ]
    for row in rows:
        shares = [f"{share:.3f}%" for share in (100 * row.share, row.edge, row.edge_error(), 100 * row.played)]
        figures = [f"{round(row.hands, 2):g}", f"{row.bet:.2f}", f"{row.win:.2f}"]
        lines.append([row.counts.replace("−", "-").removeprefix("+"), *shares, *figures])
    return "".join("\t".join(line) + "\n" for line in lines)
