"""The day's plan as a list of rows that can be pressed. The lessons share one row, and the reviews always have one."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.coach.agenda import AgendaLine, lines_of
from trainer.coach.plan import Item
from trainer.coach.today import Today
from trainer.ui.today.parts import Badge, LaidOutButton
from trainer.ui.widgets import Panel, label, one_line


class PlanRow(LaidOutButton):
    def __init__(self, line: AgendaLine, badge: Badge) -> None:
        row = QHBoxLayout()
        super().__init__(row)
        self.line = line
        self.setAccessibleName(", ".join(filter(None, [line.title, line.note, "done" * line.is_done])))
        self.setAccessibleDescription(line.why)
        self.setStyleSheet("PlanRow:!focus { border-color: transparent; }")
        self.setEnabled(line.item is not None)
        words = QVBoxLayout()
        words.setSpacing(1)
        words.addStretch()
        words.addWidget(label(line.title, "heading"))
        words.addWidget(label(line.why, "muted"))
        words.addStretch()
        row.setContentsMargins(8, 5, 8, 5)
        row.setSpacing(12)
        row.addWidget(badge)
        row.addLayout(words, 1)
        row.addWidget(one_line(line.note, "good" if line.is_due else "muted"))


class PlanList(Panel):
    chosen = Signal(object)  # an Item

    def __init__(self, today: Today) -> None:
        super().__init__()
        self.setAccessibleName("Today's plan")
        self.body.setContentsMargins(10, 8, 10, 8)
        self.body.setSpacing(0)
        self.rows: list[PlanRow] = []
        for number, line in enumerate(lines_of(today), 1):
            is_next = today.next is not None and line.item is today.next
            row = PlanRow(line, Badge(str(number) if line.is_planned else "+", line.is_done, is_next, 2))
            if line.item:
                row.clicked.connect(partial(self._choose, line.item))
            self.rows.append(row)
            self.body.addWidget(row, 1)

    def _choose(self, item: Item, _checked: bool = False) -> None:
        self.chosen.emit(item)
