"""Sits at the window's keyboard, with a clock that the test moves."""

from dataclasses import replace

from PySide6.QtCore import Qt

from tests.support import FakeClock
from trainer.drills.script import Ask, Show
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.practice.pad import PadButton
from trainer.ui.window import Window


class Player:
    def __init__(self, qtbot, folder):
        self.qtbot, self.clock = qtbot, FakeClock()
        self.context = Context.of(Store(folder), 7)
        self.context.runs.clock = self.clock
        self.window = Window(self.context)
        qtbot.addWidget(self.window)
        self.window.show()
        self.window.activateWindow()
        qtbot.waitActive(self.window)

    def close(self):
        if self.window.isVisible():
            self.window.close()
        self.context.store.close()

    def set(self, drill, **options):
        self.context.settings.set_options(drill, replace(self.context.settings.options(drill), **options))

    @property
    def view(self):
        return self.window.focusWidget()

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.clock.now += 0.4
        self.qtbot.keyClick(self.view, key, modifier)

    def buttons(self):
        """Those under the cards, from the left."""
        on_show = [each for each in self.view.findChildren(PadButton) if each.isVisible()]
        return sorted(on_show, key=lambda each: each.x())

    def button(self, key):
        return next(each for each in self.buttons() if each.offer.key == key)

    def click(self, *keys):
        for key in keys:
            self.clock.now += 0.4
            self.qtbot.mouseClick(self.button(key), Qt.MouseButton.LeftButton)

    def space(self):
        self.press(Qt.Key.Key_Space)

    def type(self, number):
        for character in f"{float(number):g}":
            self.press(character, Qt.KeyboardModifier.KeypadModifier)
        self.press(Qt.Key.Key_Enter, Qt.KeyboardModifier.KeypadModifier)

    def watch(self):
        """Everything that is shown until the next question, or the end."""
        subjects = []
        while (run := self.view.run).step:
            subjects.append(self.view.stage.picture.subject)
            if isinstance(run.step, Ask):
                break
            if isinstance(run.step, Show):
                self.clock.now += run.time_left() + 0.001
                self.view.tick()
            else:
                self.space()
        return subjects
