"""What the tabs that deal games of their own are built from."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from trainer.lab.pricing import Price, sharpening_answers
from trainer.ui.lab.tab import LabTab

WORKING = "The figures are on their way."


class AskingTab(LabTab):
    needs_results = False
    _subject: object = None

    def ask(self, subject: object, question: Callable[[Price], Iterable[Any]]) -> None:
        """The answer to another subject stays in its place, greyed out, until this one has begun to come."""
        options, rounds = self.lab.options, self.lab.rounds
        subject = subject, options.rounds_per_hour, rounds
        if subject != self._subject:
            self._subject = subject
            self.findings.setEnabled(False)
        self.work.follow(subject, partial(sharpening_answers, question, options, rounds), self._take)

    def show_answer(self, parts: list[Any]) -> None:
        raise NotImplementedError

    def _take(self, parts: list[Any]) -> None:
        self.findings.setEnabled(True)
        self.show_findings(True)
        self.show_answer(parts)
