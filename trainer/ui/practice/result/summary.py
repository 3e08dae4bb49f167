"""The half of the result screen that says how the run went, and how that compares."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.drills.judgement import Judgement
from trainer.history.tally import seconds_text
from trainer.practice.result import words as words
from trainer.practice.result.comparison import Comparison, compare
from trainer.practice.result.outcome import RunResult
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.figures import FigureTile, ScoreRing
from trainer.ui.practice.result.money import ResultMoney
from trainer.ui.widgets import Panel, label


class ResultSummary(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.jobs = Jobs(self)
        self.ring = ScoreRing()
        self.headline = label("", "title")
        self.sentence = label("")
        self.highlight = label("", "heading")
        self.more_highlights = explained("")
        self.score = FigureTile("Right answers")
        self.speed = FigureTile("Typical time")
        self.note = label("", "muted")
        self.details = explained("")
        self.money = ResultMoney()
        self._highlights = Panel()
        self._highlights.body.setSpacing(4)
        self._highlights.body.addWidget(self.highlight)
        self._highlights.body.addWidget(self.more_highlights)
        titles = QVBoxLayout()
        titles.addStretch()
        titles.addWidget(self.headline)
        titles.addWidget(self.sentence)
        titles.addStretch()
        top = QHBoxLayout()
        top.setSpacing(16)
        top.addWidget(self.ring)
        top.addLayout(titles, 1)
        tiles = QHBoxLayout()
        tiles.addWidget(self.score, 1)
        tiles.addWidget(self.speed, 1)
        rows = self._rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(10)
        rows.addStretch(1)
        rows.addLayout(top)
        rows.addWidget(self._highlights)
        rows.addWidget(self.details)
        rows.addWidget(self.money)
        rows.addLayout(tiles)
        rows.addWidget(self.note)
        rows.addStretch(1)

    def display(self, result: RunResult) -> None:
        heading = words.heading(result)
        motion = self._context.settings.appearance.motion
        is_check_out = result.run.report is not None
        if is_check_out and result.judgement:  # it can be failed with 99% right, so the ring shows no score
            self.ring.display(1, result.judgement.sign, heading.mood, motion)
        else:
            self.ring.display(result.whole.accuracy or 0, words.whole_percent(result.whole), heading.mood, motion)
        self.ring.setVisible(is_check_out or result.whole.graded > 0)
        self.headline.setText(heading.text)
        self.sentence.setText(words.score_sentence(result))
        highlights = words.highlights(result)
        self.highlight.setText("".join(highlights[:1]))
        self.more_highlights.setText("\n".join(highlights[1:]))
        self.more_highlights.setVisible(len(highlights) > 1)
        self._highlights.setVisible(bool(highlights))
        self.show_details(result)
        self._show_money(result, is_check_out)
        self.score.rename(words.score_title(result))
        self.score.show_value(words.whole_percent(result.unaided))
        self.speed.show_value(seconds_text(result.unaided.median_ms))
        for tile in (self.score, self.speed):
            tile.setVisible(result.is_long_enough if is_check_out else result.unaided.graded > 0)
        self.note.setVisible(result.is_long_enough or not is_check_out)
        self._compare(result)

    def _show_money(self, result: RunResult, is_check_out: bool) -> None:
        """A check-out is about its marks, so they come first."""
        self._rows.removeWidget(self.money)
        details = self._rows.indexOf(self.details)
        self._rows.insertWidget(details + 1 if is_check_out else details, self.money)
        self.money.display(result.run)

    def show_details(self, result: RunResult) -> None:
        lines = words.details(result)
        self.details.setText("\n".join(lines))
        self.details.setVisible(bool(lines))

    def _compare(self, result: RunResult) -> None:
        like = result.likeness
        if like is None:
            self.jobs.cancel()
            self.note.setText(words.why_not_compared(result))
            return
        open_store = self._context.store.for_worker()
        run_id, now = result.run.id, result.unaided

        def work(_: object) -> Comparison:
            with open_store() as store:
                return compare(store, run_id, now, like)

        self.note.setText("")
        self.jobs.replace(work, lambda found: self._show_comparison(result, found), self.note.setText)

    def _show_comparison(self, result: RunResult, comparison: Comparison) -> None:
        self.note.setText(words.comparison_note(comparison))
        if not comparison.recent:
            return
        fell_short = result.judgement in (Judgement.FAILED, Judgement.NOT_FINISHED)
        with_best = not (result.has_own_records or fell_short)
        runs = (*comparison.recent, comparison.now)
        scores = [each.accuracy or 0 for each in runs]
        self.score.show_comparison(scores, words.score_lines(comparison, with_best), comparison.score_record)
        times = [each.median_ms or 0 for each in runs]
        slowest = max(*times, 1)
        shares = [ms / slowest for ms in times]
        self.speed.show_comparison(shares, words.speed_lines(comparison, with_best), comparison.speed_record)
