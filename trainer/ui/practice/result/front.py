"""What the result screen shows first: the score, a headline, the rating, and what to do next."""

from collections.abc import Iterable, Mapping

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
_MEDAL, _LEAST_MEDAL = 12, 6  # its height; with less room it stands beside the words
_CARD = (28, 6.8)
_GAP = 0.7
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
        words = self._column((self.headline, self.sentence), width, 0)
        rest = self._column((self.card, self.advice), width, round(_GAP * line))
        medal = min(room.height() - _height(words) - _height(rest) - line // 2, _MEDAL * line)
        indent = 0
        if self.medal.isHidden():
            medal = 0
        elif medal < _LEAST_MEDAL * line:
            medal, indent = 0, min(width // 4, _MEDAL * line)
            words = self._column((self.headline, self.sentence), width - indent, 0)
        upper = max(medal + _height(words), min(indent, room.height() - _height(rest)))
        left, top = (room.width() - width) // 2, (room.height() - upper - _height(rest)) // 2
        self.medal.setGeometry(QRect(left, top, indent, upper) if indent else QRect(0, top, room.width(), medal))
        for part, place in words.items():
            part.setGeometry(place.translated(left + indent, top + (upper + medal - _height(words)) // 2))
        for part, place in rest.items():
            part.setGeometry(place.translated(left, top + upper))

    def _column(self, parts: Iterable[QWidget], width: int, gap: int) -> dict[QWidget, QRect]:
        """The places of those that are on show, with a gap above each."""
        line, places = self.fontMetrics().height(), dict[QWidget, QRect]()
        for part in parts:
            if not part.isHidden():
                across = min(width, round(_CARD[0] * line)) if part is self.card else width
                height = round(_CARD[1] * line) if part is self.card else part.heightForWidth(width)
                places[part] = QRect((width - across) // 2, _height(places) + gap, across, height)
        return places


def _height(places: Mapping[QWidget, QRect]) -> int:
    return max((place.bottom() + 1 for place in places.values()), default=0)
