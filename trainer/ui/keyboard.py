"""What a key means on any keyboard layout, and what it is called on this computer. Text fields do not come here.

A Latin letter is itself wherever its key lies, as on Dvorak and AZERTY. A letter of another alphabet is the Latin
letter of its key on a US keyboard. The top row gives its digits without Shift.
"""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractButton, QWidget

from trainer.practice.ambiguous_keys import SIX_OR_MINUS

_MODIFIER = Qt.KeyboardModifier
_COMMAND = _MODIFIER.ControlModifier | _MODIFIER.MetaModifier
_OTHER_CHARACTER = _MODIFIER.ShiftModifier | _MODIFIER.AltModifier | _MODIFIER.GroupSwitchModifier

_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,."}  # by the scan code of the first key
_BY_SCAN_CODE = {code: key for first, row in _ROWS.items() for code, key in enumerate(row, first)}
_LINUX_OFFSET = 8
_BY_MAC_CODE = {code: key for code, key in enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K  , NM.") if key != " "}
# For a key that comes without its place, as from a keyboard on the screen.
_RUSSIAN = dict(zip("ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮ", "QWERTYUIOPASDFGHJKLZXCVBNM,.", strict=True))
_GREEK = dict(zip("ςΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "WERTYUIOPASDFGHJKLZXCVBNM", strict=True))
_SIGNS = {"−": "-", "–": "-", "٫": ",", "،": ",", "؟": "?"}


def typed(event: QKeyEvent) -> str:
    """The letter in upper case, the digit or the sign that a key stands for. Empty for what may be a shortcut."""
    key = _meaning(event, event.text())
    held = event.modifiers()
    return "" if held & _COMMAND or (held & _MODIFIER.AltModifier and key.isalpha()) else key


class PlusKey:
    """The Czech and Slovak `+` lies on the 1. Someone who means 13 types both digits without Shift, or both with it.

    So it was meant as a plus if the next digit is typed as those layouts have it: with Shift, or on the number pad.
    """

    def __init__(self) -> None:
        self._came_last = False

    def was_a_plus(self, event: QKeyEvent) -> bool:
        """Takes each key in turn, and speaks of the one before it."""
        if event.key() == Qt.Key.Key_Shift or event.isAutoRepeat():
            return False
        came_last, self._came_last = self._came_last, (event.text(), typed(event)) == ("+", "1")
        return came_last and event.text().isdecimal()


def press_shortcut(window: QWidget, event: QKeyEvent) -> bool:
    """For a key that nothing took: presses the shortcut that it stands for, as the French Ctrl+& does for Ctrl+1."""
    if not 0 < event.key() <= sys.maxunicode or event.isAutoRepeat():
        return False
    key = _meaning(event, chr(event.key())).replace(SIX_OR_MINUS, "6")
    if len(key) != 1 or ord(key) == event.key():
        return False
    held = _MODIFIER.NoModifier if key == "?" else event.modifiers()
    wanted = QKeySequence(held.value | ord(key))
    for shortcut in window.findChildren(QShortcut):
        owner = shortcut.parent()
        if wanted in shortcut.keys() and isinstance(owner, QWidget) and owner.isVisible() and owner.isEnabled():  # noqa: SIM118
            shortcut.activated.emit()
            return True
    for button in window.findChildren(QAbstractButton):
        if button.shortcut() == wanted and button.isVisible():
            button.click()
            return True
    return False


def key_names(text: str) -> str:
    """A sentence of ours with its keys named as on this computer. Qt takes a Mac's Command key for Ctrl."""
    return text.replace("Ctrl+", "⌘").replace("Alt+", "⌥") if sys.platform == "darwin" else text


def _meaning(event: QKeyEvent, text: str) -> str:
    if not text or not text.isprintable():
        return ""
    character, place = text[0], _place(event)
    if character.isdecimal():
        return str(int(character))
    if place.isdigit() and not event.modifiers() & _OTHER_CHARACTER:
        if character != "-":
            return place
        if place == "6":
            return SIX_OR_MINUS
    if (character, place) == ("'", "W"):  # Hebrew has no letter there
        return place
    if _is_of_another_alphabet(character) and not place.isdigit():
        return place or _GREEK.get(character) or (_RUSSIAN | _GREEK).get(character.upper(), "")
    return _SIGNS.get(character, character.upper())


def _is_of_another_alphabet(character: str) -> bool:
    is_letter = unicodedata.category(character)[0] in "LM"  # Thai and Hindi type marks as letters
    return is_letter and "LATIN" not in unicodedata.name(character, "")


def _place(event: QKeyEvent) -> str:
    """What a US keyboard has on this key, or nothing."""
    if sys.platform == "darwin":
        is_known = event.nativeVirtualKey() or event.spontaneous()  # the code of A is 0
        return _BY_MAC_CODE.get(event.nativeVirtualKey(), "") if is_known else ""
    return _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if sys.platform == "win32" else _LINUX_OFFSET), "")
