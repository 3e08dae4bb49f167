"""A chart as its user plays it, in the notation and the words of the Charts page and the printed sheet."""

from trainer.base.numbers import signed
from trainer.base.words import capitalised, sentences
from trainer.counting.advice import COUNT_LIMITS
from trainer.counting.cell_plays import PlayChange, cell_plays
from trainer.counting.chart import Index, Spot
from trainer.counting.strategy import Strategy
from trainer.practice import notation
from trainer.practice.examples import neutral_count


class PlayedChart:
    def __init__(self, strategy: Strategy, awaits_indices: bool = False) -> None:
        self.strategy, self.awaits_indices = strategy, awaits_indices
        self._ordinary = strategy.reading(neutral_count(strategy))
        self._has_true_count = self._ordinary.true is not None
        chart = strategy.chart
        self.cells = {spot: cell_plays(chart, strategy.rules, spot, self._ordinary) for spot in chart.cells}

    def codes(self) -> set[str]:
        usual = {plays.code for plays in self.cells.values()}
        return usual | {change.code for plays in self.cells.values() for change in plays.changes}

    def small_print(self, spot: Spot, narrow: bool = False) -> list[str]:
        """Such as `S from +4`, or `S≥+4` where the cells are narrow."""
        return [self._in_brief(change, narrow) for change in self.cells[spot].changes]

    def insurance_in_brief(self) -> str:
        index = self.strategy.chart.insurance
        if index is None:
            return "Insurance" if self.awaits_indices else "Never insure"
        return f"Insure {notation.counts_in_brief(index, marks_running=self._has_true_count)}"

    def described(self, spot: Spot) -> str:
        usual = f"{capitalised(str(spot))}: {notation.meaning(self.cells[spot].code)}."
        return sentences(usual, *map(self._in_words, self.cells[spot].changes))

    def when_it_changes(self, spot: Spot | None) -> str:
        """No spot: insurance."""
        if self.awaits_indices:
            return "Whether the count changes this play is not known until the indices are worked out."
        if spot is None:
            index = self.strategy.chart.insurance
            return f"Take insurance only {self._counts(index)}." if index else "Your chart never takes insurance."
        if changes := self.cells[spot].changes:
            return sentences("That is the play at an ordinary count.", *map(self._in_words, changes))
        return "Your chart has no index for this hand, so the count does not change the play."

    def how_to_read(self) -> str:
        """Explains the small print by one of the chart's own cells. Empty if it has none."""
        changes = [change for plays in self.cells.values() for change in plays.changes]
        if not changes:
            return ""
        sample = next((each for each in changes if each.code == "S"), changes[0])
        meaning = f"{notation.meaning(sample.code)} {self._counts(sample.counts)}"
        wide = self._in_brief(sample)
        narrow = self._in_brief(sample, narrow=True)
        mixed = self._has_true_count and any(each.counts.running for each in changes)
        return sentences(
            "The large letter is the play at an ordinary count.",
            f"Small print is an index: “{wide}” or “{narrow}” means {meaning}.",
            "RC is the running count." if mixed else "",
        )

    def _in_brief(self, change: PlayChange, narrow: bool = False) -> str:
        play = notation.written(change.code)
        counts = change.counts
        if narrow:
            running = "RC" if counts.running and self._has_true_count else ""
            return f"{play}{notation.SIGNS[counts.when]}{running}{signed(counts.value)}"
        return f"{play} {notation.counts_in_brief(counts, marks_running=self._has_true_count)}"

    def _in_words(self, change: PlayChange) -> str:
        return f"{capitalised(self._counts(change.counts))}, {notation.meaning(change.code)}."

    def _counts(self, index: Index) -> str:
        kind = "true count" if self._has_true_count and not index.running else "running count"
        return f"at a {kind} {COUNT_LIMITS[index.when].format(signed(index.value))}"
