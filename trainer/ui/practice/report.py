"""Saves a run's report as a PDF."""

from datetime import date
from html import escape

from PySide6.QtWidgets import QFileDialog, QWidget

from trainer.base.errors import InputError
from trainer.drills.script import Report
from trainer.game.rules import Rules
from trainer.practice.score import Feedback
from trainer.ui.printing import rules_line, save_pdf

MISTAKES_LISTED = 40  # what fits on the page


def report_html(heading: str, rules: Rules, report: Report) -> str:
    lines = "".join(f"<p style='font-size:16px'>{escape(line)}</p>" for line in report.lines)
    listed = [*report.mistakes[:MISTAKES_LISTED]]
    if more := len(report.mistakes) - len(listed):
        listed.append(f"… and {more} more, under Progress.")
    mistakes = "".join(f"<li>{escape(each)}</li>" for each in listed)
    return (
        f"<h1>{escape(heading)}: {escape(report.title)}</h1>"
        f"<p>Countroom, {date.today().isoformat()}. {escape(rules_line(rules))}.</p>{lines}"
        + (f"<h2>Mistakes</h2><ol>{mistakes}</ol>" if mistakes else "")
    )


def save_report(parent: QWidget, heading: str, rules: Rules, report: Report) -> Feedback:
    path, _ = QFileDialog.getSaveFileName(parent, "Save the report", f"{heading} {date.today()}.pdf", "PDF (*.pdf)")
    if not path:
        return Feedback()
    try:
        save_pdf(report_html(heading, rules, report), path)
    except InputError as error:
        return Feedback("bad", "✗ Not saved", str(error))
    return Feedback("good", "✓ Saved", path)
