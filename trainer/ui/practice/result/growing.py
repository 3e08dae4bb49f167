"""The result screen's type is larger than the window's, and its padding grows with it."""

from trainer.ui.practice.result.medal import GOLD
from trainer.ui.theme import zoom

_TYPE_SIZES = {
    "QWidget": 1,
    'QLabel[role="title"]': 2,
    'QLabel[role="heading"]': 1.3,
    "RatingView, QLabel#change": 1.6,
    "QLabel#rank": 1.75,
}


def stylesheet(growth: float, points: float) -> str:
    rules = [f"{of} {{ font-size: {growth * points * size:.1f}pt; }}" for of, size in _TYPE_SIZES.items()]
    scale = growth * zoom()
    rules += [
        "QLabel#rank { font-weight: 700; }",
        f'RatingCard[role="promoted"] {{ border: {2 * scale:.0f}px solid {GOLD}; }}',
        f"QProgressBar {{ min-height: {6 * scale:.0f}px; max-height: {6 * scale:.0f}px; }}",
        f"QProgressBar, QProgressBar::chunk {{ border-radius: {int(3 * scale)}px; }}",
        f"Panel, QListView, QPushButton {{ border-radius: {8 * scale:.0f}px; }}",
        f"QPushButton {{ padding: {7 * scale:.0f}px {16 * scale:.0f}px; }}",
        f"QListView::item {{ padding: {6 * scale:.0f}px {8 * scale:.0f}px; }}",
        f"QSlider::groove {{ height: {4 * scale:.0f}px; background: palette(mid); }}",
        f"QSlider::handle {{ width: {12 * scale:.0f}px; margin: {-6 * scale:.0f}px 0;"
        f" border-radius: {4 * scale:.0f}px; background: palette(highlight); }}",
        f"QSlider {{ min-height: {18 * scale:.0f}px; }}",
    ]
    return "\n".join(rules)
