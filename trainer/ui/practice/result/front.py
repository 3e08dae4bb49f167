"""What the result screen shows first: the score, a headline, the rating, and what to do next."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.history.store import Store
from trainer.practice.result.words import Lead
from trainer.ui.glossary.terms import explained
from trainer.ui.practice.result.medal import Medal
from trainer.ui.practice.result.rating_card import RatingCard
from trainer.ui.widgets import label

# In lines of text.
_MEDAL, _LEAST_MEDAL = 11, 6  # its height; with less room it stands beside the words
_CARD = (27, 6.8)
_WORDS = 36  # their width at most


class ResultFront(QWidget):
    """It places its parts itself, since the score takes whatever room the wrapped words leave."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.medal = Medal()
        self.headline = label("", "title")
        self.sentence = explained("", "muted")
        self.card = RatingCard(store)
        self.advice = explained("")
        for each in (self.headline, self.sentence, self.advice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for part in (self.medal, self.headline, self.sentence, self.card, self.advice):
            part.setParent(self)

    def display(self, lead: Lead, advice: str) -> None:
        self.medal.display(lead)
        self.medal.setVisible(bool(lead.figure))
        for each, text in ((self.headline, lead.headline), (self.sentence, lead.sentence), (self.advice, advice)):
            each.setText(text)
            each.setVisible(bool(text))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        self.ensurePolished()
        line, room = self.fontMetrics().height(), self.rect()
        self.card.body.setContentsMargins(line, round(0.6 * line), line, round(0.6 * line))
        width = min(room.width(), _WORDS * line)
        places, height = self._column(width)
        medal = 0 if self.medal.isHidden() else min(room.height() - height - line // 2, _MEDAL * line)
        if self.medal.isHidden() or medal >= _LEAST_MEDAL * line:
            left, top = (room.width() - width) // 2, (room.height() - height - medal) // 2 + medal
            self.medal.setGeometry(0, top - medal, room.width(), medal)
        else:
            medal = min(room.width() // 4, _MEDAL * line)
            width = min(room.width() - medal, width)
            places, height = self._column(width)
            left, top = (room.width() - width - medal) // 2 + medal, (room.height() - height) // 2
            self.medal.setGeometry(left - medal, 0, medal, room.height())
        for part, place in places.items():
            part.setGeometry(place.translated(left, top))

    def _column(self, width: int) -> tuple[dict[QWidget, QRect], int]:
        """The places of all but the score, and their height."""
        line, places, top = self.fontMetrics().height(), {}, 0
        for part, gap in ((self.headline, 0), (self.sentence, 0.1), (self.card, 0.7), (self.advice, 0.7)):
            if part.isHidden():
                continue
            top += round(gap * line)
            across = min(width, round(_CARD[0] * line)) if part is self.card else width
            height = round(_CARD[1] * line) if part is self.card else part.heightForWidth(width)
            places[part] = QRect((width - across) // 2, top, across, height)
            top += height
        return places, top
