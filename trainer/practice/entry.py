"""A number being typed."""

from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, plain
from trainer.drills.script import Ask, Placing, Show, Wait
from trainer.game.scene import SIDE_KEYS, Scene, SideSpot
from trainer.practice.ambiguous_keys import SIX_OR_MINUS, WAS_A_PLUS

LONGEST = 9
HALF = "½"
CLEAR_KEY, TIMES_KEY = "delete", "X"
_EDITING_KEYS = (WAS_A_PLUS, CLEAR_KEY, "backspace", "up", "down", "left", "right")
NUMBER_KEYS = frozenset([*"0123456789+-.,", HALF, SIX_OR_MINUS, TIMES_KEY, *_EDITING_KEYS, *SIDE_KEYS])


def bet_key(amount: Fraction) -> str:
    """What a click on one of the plan's bets presses."""
    return f"bet {amount}"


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
    hands: int | None = None  # only a bet has them
    sides: tuple[SideSpot, ...] = ()

    def __init__(self, default: Fraction | None = None, step: Fraction | None = None, is_money: bool = False) -> None:
        """With a `step`, the arrows raise and lower it."""
        self.text = "" if default is None else str(plain(default))
        self._step, self._is_money = step, is_money
        self._may_be_six = False  # the text is a minus typed with SIX_OR_MINUS
        self._offered = default is not None  # the first digit replaces an offered number

    @property
    def number(self) -> Fraction | None:
        try:
            return parse_number("6" if self._may_be_six else self.text)
        except InputError:
            return None

    def press(self, key: str) -> None:
        if self._may_be_six and key in (".", ",", HALF):
            self.text = "6"
        self._may_be_six = key == SIX_OR_MINUS and not self.text and not self._is_money
        if key == SIX_OR_MINUS:
            self._type("-" if self._may_be_six else "6")
        elif key == WAS_A_PLUS and self.text == "1" and not self._offered:
            self.text = "+"
        elif key in ("up", "down") and self._step:
            stepped = (self.number or 0) + (self._step if key == "up" else -self._step)
            self.text, self._offered = str(plain(max(stepped, Fraction(0)))), True
        elif key == "backspace":
            self.text, self._offered = self.text[:-1], False
        elif key == CLEAR_KEY:
            self.text, self._offered = "", False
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


class BetEntry(NumberEntry):
    """An amount on a number of hands, and the side bets. `2x200` sets the first two."""

    hands: int

    def __init__(self, default: Fraction | None, step: Fraction, placing: Placing) -> None:
        super().__init__(default, step, is_money=True)
        self.hands, self.sides = placing.hands, placing.sides
        self._most_hands = placing.most_hands
        self._amounts = {bet_key(amount): amount for amount in placing.amounts}

    def press(self, key: str) -> None:
        if key in self._amounts:
            self.text, self._offered = str(exact(self._amounts[key])), True
        elif key in SIDE_KEYS:
            self.sides = tuple(spot.after(key) for spot in self.sides)
        elif key in ("left", "right"):
            self._take_hands(self.hands + (1 if key == "right" else -1))
        elif key == TIMES_KEY and not self._offered and self.text.isdigit():
            self._take_hands(int(self.text))
            self.text = ""
        else:
            super().press(key)

    def _take_hands(self, hands: int) -> None:
        if self._most_hands > 1:
            self.hands = min(max(hands, 1), self._most_hands)


def entry_for(step: Show | Wait | Ask) -> NumberEntry:
    if not isinstance(step, Ask) or not step.about_money:
        return NumberEntry()
    if step.placing:
        return BetEntry(step.default, step.step, step.placing)
    return NumberEntry(step.default, step.step, is_money=True)
