"""A number being typed."""

from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, plain
from trainer.drills.script import Ask, Show, Wait
from trainer.game.scene import Scene

LONGEST = 9
HALF = "½"
NUMBER_KEYS = frozenset([*"0123456789+-.,", HALF, "backspace", "up", "down"])


class EarlyKeys:
    """The keys of a number, typed before its question is on show. They fill the entry, and never submit it."""

    def __init__(self) -> None:
        self._keys: list[tuple[Show | Wait, str]] = []

    def add(self, during: Show | Wait, key: str) -> None:
        self._keys.append((during, key))

    def take(self, ask: Ask, before: Show | Wait | Ask | None) -> list[str]:
        """A bet is foreseen, so it gets them all. Any other number gets those of the moment just before it."""
        typed, self._keys = self._keys, []
        if ask.opens_round:
            return [key for _, key in typed]
        if ask.keys or not isinstance(before, Show):
            return []
        if isinstance(ask.picture.subject, Scene) and not before.about_verdict:
            return []  # they were meant for the bet, and a quiz came first
        return [key for during, key in typed if during is before]


class NumberEntry:
    def __init__(self, default: Fraction | None = None, step: Fraction | None = None) -> None:
        """With a `step`, the arrows raise and lower it."""
        self.text = "" if default is None else str(plain(default))
        self._step = step
        self._offered = default is not None  # the first digit replaces an offered number

    @property
    def number(self) -> Fraction | None:
        try:
            return parse_number(self.text)
        except InputError:
            return None

    def press(self, key: str) -> None:
        if key in ("up", "down") and self._step:
            stepped = (self.number or 0) + (self._step if key == "up" else -self._step)
            self.text, self._offered = str(plain(max(stepped, Fraction(0)))), True
        elif key == "backspace":
            self.text, self._offered = self.text[:-1], False
        elif key == HALF:
            whole = self.text.partition(".")[0]
            self.text = f"{whole}.5" if whole.lstrip("+-") else f"{whole}0.5"
            self._offered = False
        elif len(key) == 1 and key in "0123456789+-.,":
            self._type(key)

    def _type(self, key: str) -> None:
        if self._offered:
            self.text, self._offered = "", False
        if key in "+-":
            # The sign may come first or last, as it does in one's head.
            digits = self.text.lstrip("+-")
            self.text = digits if self.text.startswith(key) and digits else key + digits
        elif len(self.text) < LONGEST and not (key in ".," and "." in self.text):
            self.text += key.replace(",", ".")
