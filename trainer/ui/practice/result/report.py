"""Saves a run's report as a PDF."""

from collections.abc import Callable
from datetime import date
from functools import partial
from html import escape

from PySide6.QtWidgets import QFileDialog, QWidget

from trainer.base.errors import InputError
from trainer.base.words import sentences
from trainer.practice.pricing import about_unfinished_round
from trainer.practice.result import money as words
from trainer.practice.result.shoes import caption, stretches
from trainer.practice.result.worth import Worth, worth_of
from trainer.practice.run import Run
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.plot import plot_html
from trainer.ui.printing import rules_line, save_pdf

MISTAKES_LISTED = 40  # what fits on the page
_STRETCHES_PLOTTED = 3


def report_html(run: Run, worth: Worth | None) -> str:
    report = run.report
    assert report
    said = filter(None, (*report.lines, words.about_leaving(run.score.answers)))
    lines = "".join(f"<p style='font-size:16px'>{escape(line)}</p>" for line in said)
    listed = [*report.mistakes[:MISTAKES_LISTED]]
    if more := len(report.mistakes) - len(listed):
        listed.append(f"… and {more} more, under Progress.")
    mistakes = "".join(f"<li>{escape(each)}</li>" for each in listed)
    return (
        f"<h1>{escape(run.drill.title)}: {escape(report.title)}</h1>"
        f"<p>Countroom, {date.today().isoformat()}. {escape(rules_line(run.practice.strategy.rules))}.</p>{lines}"
        + (_money_html(run, worth) if worth and run.practice.ledger else "")
        + (f"<h2>Mistakes</h2><ol>{mistakes}</ol>" if mistakes else "")
    )


def _money_html(run: Run, worth: Worth) -> str:
    figures = words.figures(worth)
    titles = "".join(f"<td>{escape(title)}</td>" for title in figures)
    amounts = "".join(f"<td style='font-size:20px'><b>{escape(amount)}</b></td>" for amount in figures.values())
    ledger, plots = run.practice.ledger, ""
    for stretch in stretches(ledger)[-_STRETCHES_PLOTTED:]:
        plot = plot_html(ledger, stretch, run.practice.strategy.system)
        plots += f"<p>{plot}<br>{escape(caption(ledger, stretch))}</p>"
    method = words.method_note(ledger)
    return (
        f"<h2>What your play was worth</h2><table width='100%'><tr>{titles}</tr><tr>{amounts}</tr></table>"
        f"<p>{escape(sentences(words.verdict(worth), about_unfinished_round(run.unfinished_cost), method))}</p>{plots}"
    )


def save_report(parent: QWidget, run: Run, jobs: Jobs, tell: Callable[[str], None]) -> None:
    """The file is written once a worker has priced the play."""
    name = f"{run.drill.title} {date.today()}.pdf"
    path, _ = QFileDialog.getSaveFileName(parent, "Save the report", name, "PDF (*.pdf)")
    if not path:
        return

    def write(worth: Worth | None) -> None:
        try:
            save_pdf(report_html(run, worth), path)
        except InputError as error:
            tell(f"✗ Not saved: {error}")
        else:
            tell(f"✓ Saved: {path}")

    tell("Saving the report…")
    jobs.add(partial(worth_of, run.practice.strategy, tuple(run.practice.ledger)), write, lambda _: write(None))
