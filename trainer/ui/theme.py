"""The window's look, light and dark: Fusion, a palette and one stylesheet."""

import re
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QAbstractItemDelegate, QApplication, QComboBox, QWidget


@dataclass(frozen=True)
class Colors:
    dark: bool
    window: str
    surface: str
    text: str
    muted: str
    border: str
    accent: str
    good: str
    bad: str
    warn: str
    outline: str  # a control's edge, stronger than a panel's
    hover: str
    tint: str  # behind what is selected
    on_accent: str
    accent_hover: str
    disabled: str
    rail: str
    rail_text: str = "#c5d6cd"
    gold: str = "#e6c36a"


# fmt: off
LIGHT = Colors(
    dark=False, window="#f3f4f1", surface="#ffffff", text="#1a221e", muted="#59655f", border="#dde1db",
    accent="#136c48", good="#17703a", bad="#b3261e", warn="#855a00", outline="#b7c0b9", hover="#ebeee9",
    tint="#dcede3", on_accent="#ffffff", accent_hover="#0e5739", disabled="#98a19b", rail="#10352a",
)
DARK = Colors(
    dark=True, window="#141917", surface="#1d2421", text="#e8ede9", muted="#9eaba4", border="#2e3834",
    accent="#55c596", good="#6fd38f", bad="#ff8f85", warn="#e6c36a", outline="#4a5751", hover="#29322e",
    tint="#224234", on_accent="#0b1f16", accent_hover="#76d6ac", disabled="#68746e", rail="#0c211a",
)
# fmt: on
_SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def colors() -> Colors:
    """The colours in force. Read them when painting, since the theme can change at any time."""
    return DARK if QApplication.palette().window().color().lightness() < 128 else LIGHT


def zoom() -> float:
    """How much everything is enlarged to fill a large window."""
    return _Theme.zoom


def zoomed(pixels: float) -> int:
    return round(pixels * _Theme.zoom)


def apply_theme(app: QApplication, mode: str, text_size: int = 100, zoom: float = 1) -> None:
    """`mode` is "system", "light" or "dark", and `text_size` is a percentage."""
    theme = app.findChild(_Theme, options=Qt.FindChildOption.FindDirectChildrenOnly) or _Theme(app)
    theme.choose(mode, text_size, zoom)


class _Theme(QObject):
    zoom = 1.0

    def __init__(self, app: QApplication) -> None:
        super().__init__(app)
        self._app = app
        self._mode = ""
        self._text_size = 100
        self._shown: tuple[Colors, int, float] | None = None
        # Some desktops name no colour scheme, but do hand over a dark palette.
        self._desktop = colors()
        app.setStyle("Fusion")
        self._usual_points = max(app.font().pointSizeF(), 10.5)
        app.styleHints().colorSchemeChanged.connect(self._follow)

    def choose(self, mode: str, text_size: int, zoom: float) -> None:
        if (mode, text_size, zoom) != (self._mode, self._text_size, self.zoom):
            scheme = _SCHEMES[mode]
            self._mode = mode
            self._text_size, _Theme.zoom = text_size, zoom
            self._app.styleHints().setColorScheme(scheme)  # so that the title bar matches
            self._follow(self._app.styleHints().colorScheme())

    def _follow(self, system: Qt.ColorScheme) -> None:
        scheme = system if self._mode == "system" else _SCHEMES[self._mode]
        wanted = {Qt.ColorScheme.Light: LIGHT, Qt.ColorScheme.Dark: DARK}.get(scheme, self._desktop)
        if (wanted, self._text_size, self.zoom) != self._shown:
            self._shown = wanted, self._text_size, self.zoom
            font = self._app.font()
            font.setPointSizeF(self._usual_points * self.zoom * self._text_size / 100)
            if font != self._app.font():
                self._set_font(font)
            self._app.setPalette(_palette(wanted))
            self._app.setStyleSheet(type_sizes(font.pointSizeF()) + _with_zoom(_stylesheet(wanted)))

    def _set_font(self, font: QFont) -> None:
        """Qt passes a new font to no widget under a stylesheet, and to some, such as tab bars, not even after one."""
        self._app.setStyleSheet("")
        self._app.setFont(font)
        for window in self._app.topLevelWidgets():
            for widget in window.findChildren(QWidget):
                if not widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
                    widget.setFont(QFont())
            # Without the stylesheet, and again with it, Qt gives a list a new delegate and keeps the old one.
            for box in window.findChildren(QComboBox):
                for delegate in box.findChildren(QAbstractItemDelegate):
                    if delegate is not box.itemDelegate():
                        delegate.deleteLater()


def _palette(c: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(c.surface), QColor(c.window))
    lettering = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for color, roles in (
        (c.text, lettering),
        (c.surface, (role.Base, role.ToolTipBase)),
        (c.window, (role.AlternateBase,)),
        (c.muted, (role.PlaceholderText,)),
        (c.border, (role.Mid,)),
        (c.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (c.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(color))
    for each in lettering:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(c.disabled))
    return palette


def _glyph(name: str) -> str:
    return f'url("{(Path(__file__).parent / "glyphs" / name).as_posix()}.svg")'


def _with_zoom(stylesheet: str) -> str:
    return re.sub(r"(\d+)px", lambda size: f"{zoomed(int(size[1]))}px", stylesheet) if zoom() > 1 else stylesheet


def type_sizes(points: float) -> str:
    field_height, tick = round(points * 1.9), round(points * 4 / 3)
    return f"""
QLabel[role="title"] {{ font-size: {points * 1.9:.0f}pt; font-weight: 700; }}
QLabel[role="heading"] {{ font-size: {points * 1.15:.0f}pt; font-weight: 600; }}
QLabel[role="figure"] {{ font-size: {points * 2.3:.0f}pt; font-weight: 600; }}
QLabel[role="help"], QLabel[role="note"] {{ font-size: {points * 0.9:.1f}pt; }}
QLineEdit, QComboBox, QAbstractSpinBox {{ min-height: {field_height}px; }}
QAbstractSpinBox {{ max-height: {field_height}px; }}
QCheckBox::indicator, QRadioButton::indicator {{ width: {tick}px; height: {tick}px; }}
QTabBar {{ font-size: {points:.2f}pt; }}
"""


def _stylesheet(c: Colors) -> str:
    # A focus ring is a pixel thicker than the edge it replaces, so each gives back a pixel of padding.
    return f"""
QLabel[role="name"] {{ font-weight: 600; }}
QLabel[role="muted"], QLabel[role="help"] {{ color: {c.muted}; }}
QLabel[role="good"] {{ color: {c.good}; font-weight: 600; }}
QLabel[role="bad"] {{ color: {c.bad}; font-weight: 600; }}
QLabel[role="warn"], QLabel[role="note"] {{ color: {c.warn}; }}
Panel {{ background: {c.surface}; border: 1px solid {c.border}; border-radius: 10px; }}
QToolTip {{ background: {c.surface}; color: {c.text}; border: 1px solid {c.outline}; padding: 5px 7px; }}

QPushButton {{ background: {c.surface}; border: 1px solid {c.outline}; border-radius: 7px;
    padding: 7px 16px; font-weight: 500; outline: 0; }}
QPushButton:hover {{ background: {c.hover}; }}
QPushButton:pressed, QPushButton:checked {{ background: {c.tint}; border-color: {c.accent}; }}
QPushButton:focus {{ border: 2px solid {c.accent}; padding: 6px 15px; }}
QPushButton[role="primary"] {{ background: {c.accent}; color: {c.on_accent}; border-color: {c.accent}; }}
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:pressed {{ background: {c.accent_hover}; }}
QPushButton[role="primary"]:focus {{ border: 3px solid {c.text if c.dark else "#c9971c"};
    padding: 5px 14px; }}
QPushButton:disabled, QPushButton[role="primary"]:disabled {{ background: transparent;
    color: {c.disabled}; border-color: {c.border}; }}
FoldHead, FoldHead:checked, QPushButton[role="view"] {{ background: transparent; border-color: transparent; }}
FoldHead:checked {{ background: {c.hover}; }}
FoldHead:focus {{ border-color: {c.accent}; }}
QPushButton[role="view"] {{ padding: 4px 12px; }}
QPushButton[role="view"]:hover {{ border-color: {c.outline}; }}
QPushButton[role="view"]:checked {{ background: {c.tint}; border-color: {c.accent}; }}
QPushButton[role="view"]:focus {{ border-color: {c.accent}; padding: 3px 11px; }}
DrillCard {{ border-color: {c.border}; border-radius: 9px; }}

SideCard:!focus {{ border-color: {c.border}; }}
SideCard {{ border-radius: 10px; }}
SideCard:disabled {{ background: {c.surface}; }}

QLineEdit, QComboBox, QAbstractSpinBox {{ background: {c.surface}; border: 1px solid {c.outline};
    border-radius: 6px; padding: 4px 8px; }}
QLineEdit:hover, QComboBox:hover, QAbstractSpinBox:hover {{ border-color: {c.muted}; }}
QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus {{ border: 2px solid {c.accent};
    padding: 3px 7px; }}
QLineEdit:disabled, QComboBox:disabled, QAbstractSpinBox:disabled {{ background: {c.window};
    border-color: {c.border}; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down {{ border: 0; width: 24px; subcontrol-origin: border; }}
QAbstractSpinBox::up-button, QAbstractSpinBox::down-button {{ border: 0; width: 24px;
    subcontrol-origin: border; }}
QAbstractSpinBox::up-button {{ subcontrol-position: top right; margin-top: 3px; }}
QAbstractSpinBox::down-button {{ subcontrol-position: bottom right; margin-bottom: 3px; }}
QComboBox::down-arrow {{ image: {_glyph("down")}; width: 12px; height: 12px; }}
QAbstractSpinBox::down-arrow {{ image: {_glyph("down")}; width: 10px; height: 10px; }}
QAbstractSpinBox::up-arrow {{ image: {_glyph("up")}; width: 10px; height: 10px; }}
QComboBox QAbstractItemView {{ border: 1px solid {c.outline}; border-radius: 0; padding: 2px;
    selection-background-color: {c.tint}; selection-color: {c.text}; }}

QCheckBox, QRadioButton {{ spacing: 8px; outline: 0; border: 2px solid transparent; border-radius: 7px;
    padding: 2px; }}
QCheckBox:focus, QRadioButton:focus {{ border-color: {c.accent}; }}
QCheckBox::indicator, QRadioButton::indicator {{ padding: 1px;
    background: {c.surface}; border: 1px solid {c.muted}; border-radius: 4px; }}
QRadioButton::indicator {{ border-radius: 9px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked {{ background: {c.accent};
    border-color: {c.accent}; image: {_glyph("tick-dark" if c.dark else "tick-light")}; }}
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled {{ background: {c.outline};
    border-color: {c.outline}; }}

QTabWidget::pane {{ border: 0; border-top: 1px solid {c.border}; top: -1px; }}
QTabBar {{ outline: 0; qproperty-drawBase: 0; }}
QTabBar::tab {{ color: {c.muted}; padding: 8px 14px; border-bottom: 2px solid transparent;
    border-top-left-radius: 6px; border-top-right-radius: 6px; font-weight: 500; }}
QTabBar::tab:hover {{ color: {c.text}; }}
QTabBar::tab:selected {{ color: {c.text}; border-bottom-color: {c.accent}; }}
QTabBar::tab:selected:focus {{ background: {c.tint}; }}

QListView, QTreeView, QTableView, QTextEdit, QPlainTextEdit {{ background: {c.surface};
    border: 1px solid {c.border}; border-radius: 8px; padding: 3px; }}
QListView:focus, QTreeView:focus, QTableView:focus, QTextEdit:focus, QPlainTextEdit:focus {{
    border: 2px solid {c.accent}; padding: 2px; }}
QListView {{ outline: 0; }}
QListView::item {{ padding: 6px 8px; border-radius: 5px; }}
QListView::item:hover {{ background: {c.hover}; }}
QListView::item:selected {{ background: {c.tint}; color: {c.text}; }}
QTableView, QTreeView {{ gridline-color: {c.border}; selection-background-color: {c.tint};
    selection-color: {c.text}; }}
QHeaderView {{ background: {c.surface}; }}
QHeaderView::section, QTableCornerButton::section {{ background: {c.surface}; color: {c.muted};
    border: 0; border-bottom: 1px solid {c.border}; padding: 5px 6px; font-weight: 600; }}

QScrollArea {{ border: 0; }}
QAbstractScrollArea::corner {{ background: transparent; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {c.outline}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 32px; }}
QScrollBar::handle:horizontal {{ min-width: 32px; }}
QScrollBar::handle:hover {{ background: {c.muted}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}

QProgressBar {{ background: {c.border}; border: 0; border-radius: 3px; min-height: 6px; max-height: 6px;
    color: transparent; }}
QProgressBar::chunk {{ background: {c.accent}; border-radius: 3px; }}
QMenu {{ background: {c.surface}; border: 1px solid {c.outline}; padding: 4px; }}
QMenu::item {{ padding: 6px 18px; border-radius: 5px; }}
QMenu::item:selected {{ background: {c.tint}; color: {c.text}; }}

Rail {{ background: {c.rail}; }}
Rail QPushButton {{ background: transparent; border: 2px solid transparent; padding: 0; }}
Rail QPushButton:hover {{ background: rgba(255, 255, 255, 16); }}
Rail QPushButton:checked, Rail QPushButton:pressed {{ background: rgba(255, 255, 255, 30);
    border-color: transparent; }}
Rail QPushButton:focus {{ border-color: {c.gold}; padding: 0; }}
"""
