"""The list of keys that ? shows."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from trainer.ui.keyboard import key_names
from trainer.ui.widgets import Panel, button, label, scrolling

KEYS = (
    ("Space", "Deal, start, or go on"),
    ("H  S  D  P  R", "Hit, stand, double, split, and surrender or rescue"),
    ("L  X", "Double for less, or cancel that"),
    ("L", "When you are asked for a count: I lost count"),
    ("I  N", "Insure, or no insurance"),
    ("R  N", "Surrender early, or play on"),
    ("X  K", "In Switch: switch the second cards, or keep them"),
    ("B  M  A …", "Before the deal: place or take back a side bet. Each spot on the felt shows its key"),
    ("0–9  −  .  Enter", "Type a count or a bet, on the number pad too"),
    ("↑  ↓", "Raise or lower the bet"),
    ("←  →", "Before the deal: close or open a box. Typing 2x200 bets 200 on each of two"),
    ("Del  O  L", "Before the deal: clear the bet, sit out, or leave for a fresh shoe"),
    ("L  N", "I lost count: L when the dealer asks for it, and at the Casino level N before the deal"),
    ("W", "Why? What each play of the last hand was worth"),
    ("X", "Call out a wrong payout, if the dealer makes errors"),
    ("S  Y  O", "On a drill's tile: its sprint, eyes-free, or its options"),
    ("←  ↓  →", "In the tags drill: −1, 0, +1; other tags are on A to L"),
    ("R  D  P", "On Today: the reviews, the daily shoe and the placement test"),
    ("C", "Show or hide the count at the table. On its result: what the pit sees"),
    ("M  D  N", "On a result: your mistakes, the money or report, and the suggested step"),
    ("V", "Go to the table's next level: learning, practice or casino"),
    ("F  G", "Deal faster, or slower"),
    ("E  Z", "Stop at the table, or reset the play money"),
    ("Tab", "In a drill or at the table: have a screen reader read all the cards"),
    ("Esc", "Pause; then E ends the run and shows its result"),
    ("Esc  E  Z", "In a lesson: leave it for now, skip from the try to the test, or start over"),
    ("Ctrl+1, Ctrl+2 …", "Go to a page"),
    ("Ctrl+T", "On the Table, in the Lab and in Progress: change to another saved table"),
    ("F6  F7  F8", "Make the sound quieter, make it louder, or mute it"),
    ("F9", "In a drill or at the table: turn the microphone on or off, to say your answers"),
    ("Y", "Eyes-free, in Running count, True count, Deviations and Index recall"),
    ("*  /", "Eyes-free: hear it again; pause, and a second time to stop"),
    ("1  2  3  4  5", "Eyes-free: hit, stand, double, split, and surrender or rescue"),
    ("6  0", "Eyes-free: insure; no insurance, or play on"),
    ("F11", "Fill the whole screen, or go back to a window"),
    ("Ctrl+O  Ctrl+V", "Import a chart, ramp or system from a file, or from the clipboard; in the Journal, sessions"),
    ("Enter  Del  Ctrl+Z", "In the Journal: add a session or open a row, delete it, or undo"),
    ("F1", "On an option: explain it"),
    ("?  F1", "This list"),
)


class KeysPage(QWidget):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(1, 1)
        grid.setColumnMinimumWidth(0, 220)
        for row, (keys, meaning) in enumerate(KEYS):
            grid.addWidget(label(key_names(keys), "heading"), row, 0)
            grid.addWidget(label(meaning), row, 1)
        panel, back = Panel(), button("Back", primary=True)
        panel.body.addLayout(grid)
        back.clicked.connect(self.closed)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(24, 20, 24, 20)
        rows.addWidget(label("Keys", "title"))
        rows.addWidget(scrolling(panel), 1)
        rows.addWidget(back, alignment=Qt.AlignmentFlag.AlignLeft)
        self.setFocusProxy(back)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.closed.emit() if event.key() == Qt.Key.Key_Escape else super().keyPressEvent(event)
