"""The one window: a rail, and the page that it points to."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from trainer.history import short_rail
from trainer.history.buffered import BufferedStore
from trainer.profile import schema
from trainer.profile.people import Profile
from trainer.profile.settings import Change
from trainer.ui.context import Context
from trainer.ui.files.drop import FileDropHandler
from trainer.ui.files.offered import FileKind
from trainer.ui.jobs import Jobs
from trainer.ui.keyboard import press_shortcut
from trainer.ui.notices import Notices
from trainer.ui.pages import Page
from trainer.ui.rail import Rail
from trainer.ui.theme import apply_theme, zoom
from trainer.ui.transfers import Transfer
from trainer.ui.zoom import zoom_for

if TYPE_CHECKING:
    from trainer.coach.plan import Item
    from trainer.drills.script import Drill
    from trainer.ui.keys import KeysPage


_FRAME = QSize(16, 40)  # the title bar and the borders, which Qt cannot measure until the window is shown
SMALLEST = QSize(1024, 600 - _FRAME.height())  # it fits a screen of 1024 by 600
USUAL = QSize(1280, 800)


def opening_size(free_screen: QSize) -> QSize:
    return USUAL.boundedTo(free_screen - _FRAME).expandedTo(SMALLEST)


class Window(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.setMinimumSize(SMALLEST)
        self.resize(opening_size(self.screen().availableSize()))
        if geometry := schema.WINDOW_GEOMETRY.read(context.store):
            self.restoreGeometry(QByteArray(geometry))
        self._apply_appearance()  # before any widget is made, so that none is styled twice
        self.current = Page.TODAY
        self.rail, self.stack = Rail(short_rail.is_short(context.store)), QStackedWidget()
        self._pages: dict[Page, Any] = {}
        self._keys: KeysPage | None = None
        self._awaited: Transfer | None = None  # the window closes when this ends
        self._next_profile: Profile | None = None
        self.stack.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(0)
        columns.addWidget(self.rail)
        self.notices, rows = Notices(context), QVBoxLayout()
        rows.addWidget(self.notices)
        rows.addWidget(self.stack, 1)
        columns.addLayout(rows, 1)
        self.rail.chosen.connect(self._choose)
        self.rail.glossary_requested.connect(self._show_glossary)
        self.rail.menu_requested.connect(self._show_menu)
        QShortcut(QKeySequence("F11"), self, autoRepeat=False).activated.connect(self.toggle_full_screen)
        self._connect_sound()
        for number, page in enumerate(Page, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(partial(self._choose, page))
        for key in ("?", "F1"):
            QShortcut(QKeySequence(key), self).activated.connect(self.toggle_keys)
        FileDropHandler(self, context).imported.connect(self._show_imported)
        context.navigator.drill_wanted.connect(self.open_drill)
        context.navigator.item_wanted.connect(self._begin_item)
        context.navigator.learning.connect(self._follow_course)
        context.navigator.page_wanted.connect(self.go)
        context.navigator.indices_wanted.connect(self._show_indices)
        context.navigator.counting_settings_wanted.connect(partial(self._show_settings, "counting"))
        context.navigator.trip_settings_wanted.connect(partial(self._show_settings, "betting"))
        context.navigator.plan_wanted.connect(self._show_plan)
        context.navigator.readiness_wanted.connect(self._show_readiness)
        context.navigator.rivals_wanted.connect(self._show_rivals)
        context.navigator.news.connect(self.notices.news.say)
        self.notices.restored.connect(self._refresh_page)
        context.settings.on_change(Change.APPEARANCE, self._apply_appearance)
        context.navigator.full_screen_wanted.connect(self.set_full_screen)
        context.navigator.profile_wanted.connect(self.switch_profile)
        context.navigator.profiles_changed.connect(self._name_profile)
        self._name_profile()

    def page(self, page: Page) -> Any:
        if page not in self._pages:
            module, _, name = page.widget.partition(":")
            self._pages[page] = getattr(import_module(f"trainer.ui.{module}"), name)(self.context)
            self.stack.addWidget(self._pages[page])
        return self._pages[page]

    def go(self, page: Page) -> None:
        widget = self.page(page)
        self.current = page
        if self.rail.is_short and self.isVisible():  # the page that is left may have saved a table or a session
            self.rail.set_short(short_rail.is_short(self.context.store))
        self.rail.select(page)
        self.stack.setCurrentWidget(widget)
        widget.enter()
        widget.setFocus()

    def open_drill(self, drill: Drill[Any]) -> None:
        self.go(Page.DRILLS)
        self.page(Page.DRILLS).open(drill)

    def toggle_keys(self) -> None:
        if self._keys is None:
            from trainer.ui.keys import KeysPage  # the first frame needs no list of keys

            self._keys = KeysPage()
            self._keys.closed.connect(self.toggle_keys)
            self.stack.addWidget(self._keys)
        elif self.stack.currentWidget() is self._keys:
            self.go(self.current)
            return
        self.stack.setCurrentWidget(self._keys)
        self._keys.setFocus()

    def toggle_full_screen(self) -> None:
        self.set_full_screen(not self.isFullScreen())

    def set_full_screen(self, wanted: bool) -> None:
        if wanted != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def switch_profile(self, profile: Profile) -> None:
        """Closes this window, so that unsaved answers get the same care. Whoever opened it opens the next."""
        self._next_profile = profile
        self.close()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowUnblocked and isinstance(self.context.store, BufferedStore):
            self.context.store.renew_locks()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if zoom_for(self.size()) != zoom():
            self._apply_appearance()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_shortcut(self, event):
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self.context.navigator.full_screen_changed.emit(self.isFullScreen())
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._waits_for_transfer():
            event.ignore()
            return
        profile, self._next_profile = self._next_profile, None
        self._awaited = None
        for transfer in self.findChildren(Transfer):
            transfer.stop()
        if not self.notices.may_close(partial(self.switch_profile, profile) if profile else self.close):
            event.ignore()
            return
        if profile:
            self.context.profiles.wanted = profile
            self.context.profiles.remember(profile)
        for jobs in self.findChildren(Jobs):
            jobs.cancel()
        self.context.runs.close()
        self.context.sound.close()
        schema.WINDOW_GEOMETRY.write(self.context.store, bytes(self.saveGeometry().data()))

    def _waits_for_transfer(self) -> bool:
        """The first attempt to close waits for an export, an import or a restore. The second stops it."""
        running = next((each for each in self.findChildren(Transfer) if each.busy), None)
        if running is None or running is self._awaited:
            return False
        self._awaited = running
        running.ended.connect(self._close_after_transfer, Qt.ConnectionType.SingleShotConnection)
        self.notices.news.say(
            f"Countroom will close as soon as the {running.name} is finished. "
            f"If you close again now, the {running.name} is cancelled and nothing is changed."
        )
        return True

    def _close_after_transfer(self, failure: str) -> None:
        awaited, self._awaited = self._awaited, None
        if awaited and failure:
            self._next_profile = None
            self.notices.news.say(f"The {awaited.name} failed, so Countroom has stayed open. {failure}")
        elif awaited:
            self.notices.news.say("")
            self.close()

    def _connect_sound(self) -> None:
        sound = self.context.sound
        QShortcut(QKeySequence("F6"), self).activated.connect(sound.turn_down)
        QShortcut(QKeySequence("F7"), self).activated.connect(sound.turn_up)
        QShortcut(QKeySequence("F8"), self, autoRepeat=False).activated.connect(sound.toggle_mute)
        self.rail.sound_requested.connect(self._mend_sound)
        sound.failed.connect(self.notices.news.say)
        sound.changed.connect(self._show_volume)
        self._show_volume()

    def _show_volume(self) -> None:
        options = self.context.settings.sound
        self.rail.show_volume(0 if options.muted else options.volume, self.context.sound.trouble)

    def _mend_sound(self) -> None:
        if self.context.settings.sound.gain and self.context.sound.trouble:
            self._show_settings("sound")
        else:
            self.context.sound.toggle_mute()

    def _follow_course(self, is_learning: bool) -> None:
        short_rail.follow_course(self.context.store, is_learning)
        self.rail.set_short(short_rail.is_short(self.context.store))

    def _show_menu(self) -> None:
        from trainer.ui.rail_menu import RailMenu  # the first frame needs no menu

        menu = RailMenu(self.rail.menu_button, self.context)
        menu.keys.triggered.connect(self.toggle_keys)
        menu.sound_settings.triggered.connect(partial(self._show_settings, "sound"))
        menu.profiles.triggered.connect(partial(self._show_settings, "profiles"))
        menu.open()

    def _refresh_page(self) -> None:
        if shown := self._pages.get(self.current):
            shown.enter()

    def _choose(self, page: Page) -> None:
        """Choosing the page on show goes back to that page's first screen."""
        chosen = self._pages.get(page)
        if chosen is self.stack.currentWidget() and (go_home := getattr(chosen, "go_home", None)):
            go_home()
        self.go(page)

    def _name_profile(self) -> None:
        profiles = self.context.profiles
        name = profiles.at(self.context.store.folder).name if len(profiles.all()) > 1 else ""
        self.rail.show_profile(name)
        self.setWindowTitle(f"{name} – Countroom" if name else "Countroom")

    def _begin_item(self, item: Item) -> None:
        self.go(Page.TODAY)
        self.page(Page.TODAY).begin(item)

    def _show_glossary(self) -> None:
        from trainer.ui.glossary.dialog import show_glossary  # the first frame needs no glossary

        show_glossary(self)

    def _show_settings(self, tab: str, _checked: bool = False) -> None:
        self.go(Page.SETTINGS)
        settings = self.page(Page.SETTINGS)
        settings.show_tab(getattr(settings, tab))

    def _show_indices(self) -> None:
        self.go(Page.CHARTS)
        self.page(Page.CHARTS).side.show_indices()

    def _show_plan(self) -> None:
        self.go(Page.LAB)
        self.page(Page.LAB).show_tactics()

    def _show_readiness(self) -> None:
        self.go(Page.PROGRESS)
        self.page(Page.PROGRESS).show_readiness()

    def _show_rivals(self) -> None:
        self.go(Page.LAB)
        self.page(Page.LAB).show_rivals()

    def _show_imported(self, kind: FileKind, outcome: str) -> None:
        self.go(Page.CHARTS if kind is FileKind.CHART else Page.SETTINGS)
        self.page(self.current).show_imported(kind, outcome)

    def _apply_appearance(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        appearance = self.context.settings.appearance
        apply_theme(app, appearance.theme, appearance.text_size, zoom_for(self.size()))
