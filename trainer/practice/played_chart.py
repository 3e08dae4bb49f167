"""A chart as its user plays it, in the notation and the words of every grid that shows one."""

from collections.abc import Collection, Iterator
from copy import copy
from itertools import groupby
from typing import NamedTuple

from trainer.base.numbers import signed
from trainer.base.words import capitalised, sentences, span
from trainer.counting.advice import COUNT_LIMITS
from trainer.counting.cell_plays import CellPlays, PlayChange, always_doubles
from trainer.counting.chart import DOUBLED_CASES, LAYERS, ROWS, Index, Spot
from trainer.counting.squares import ChartSquare, PlayedHands, alike_together, square_of, squares, written
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS
from trainer.practice import hand_names, notation
from trainer.practice.examples import neutral_count

DOUBLED = "doubled"
BLOCKS = {**notation.BLOCKS, DOUBLED: "After doubling"}
_LAYER_TITLES = {"": "Any hand", "split": "After a split", "token": "With only a free bet"}
_IF_DOUBLED = {"Rs": "rescue", "Ds": "double again", "Dr": "double again, or rescue if you may not"}
_SUIT_MARKS = {"*": "in any suits", "†": "in one suit", "♠": "in spades"}


class GridRow(NamedTuple):
    title: str
    places: list[tuple[Spot, ...]]  # for each upcard. Doubled totals that are played alike share a row


class PlayedChart:
    def __init__(self, strategy: Strategy, awaits_indices: bool = False, layer: str = "") -> None:
        self.strategy, self.awaits_indices, self.layer = strategy, awaits_indices, layer
        ordinary = strategy.reading(neutral_count(strategy))
        self._has_true_count = ordinary.true is not None
        self.squares = squares(strategy.chart, strategy.rules, ordinary, layer)
        self.blocks = {kind: self._rows(kind) for kind in ROWS} | {DOUBLED: self._doubled_rows()}
        self._shown = self._squares_in(BLOCKS)

    def showing(self, kinds: Collection[str]) -> "PlayedChart":
        """Its key then speaks only of these blocks."""
        part = copy(self)
        part._shown = self._squares_in(kinds)
        return part

    def layers(self) -> dict[str, str]:
        """Titles by name. Empty unless some hands have a chart of their own."""
        own = {spot.layer for spot in self.strategy.chart.cells}.intersection(LAYERS)
        return {layer: title for layer, title in _LAYER_TITLES.items() if own and (layer in own or not layer)}

    def for_layer(self, layer: str) -> "PlayedChart":
        return self if layer == self.layer else PlayedChart(self.strategy, self.awaits_indices, layer)

    def is_borrowed(self, place: Spot) -> bool:
        """Whether the layer on show has nothing of its own in this square."""
        return bool(self.layer) and not any(hands.spot.layer for hands in self.squares[place].hands)

    def cells_beside(self, spot: Spot) -> dict[Spot, str]:
        """The cells that share its box of the grid, each with a name for its hands."""
        rows = self.blocks[DOUBLED if spot.doubled else spot.kind]
        places = next((places for row in rows for places in row.places if square_of(spot) in places), ())
        return {
            hands.spot: capitalised(f"{place.hand} {hand_names.in_words(hands)}")
            for place in places
            for hands in self.squares[place].hands
        }

    def small_print(self, place: Spot, narrow: bool = False) -> list[str]:
        """Such as `S from +4`, or `S≥+4` where the cells are narrow, or `3c S≥+4` if it is only for some hands."""
        square, doubled = self.squares[place], bool(place.doubled)
        lines = [f"{hand_names.in_brief(each)} {written(each.plays.code, doubled)}" for each in square.exceptions]
        groups = alike_together(square.hands)
        if len(groups) == 1:
            return [self._in_brief(change, narrow, doubled) for change in groups[0].plays.changes]
        return lines + [
            f"{hand_names.in_brief(hands)} {self._in_brief(change, True, doubled)}"
            for hands in groups
            for change in hands.plays.changes
        ]

    def look(self, place: Spot, narrow: bool = False) -> list[str]:
        """The lines of a square: its code, and then its small print."""
        return [self.squares[place].written, *self.small_print(place, narrow)]

    def insurance_in_brief(self) -> str:
        if self.strategy.sides.insurance:
            return "Insure by your second count"
        index = self.strategy.chart.insurance
        if index is None:
            return "Insurance" if self.awaits_indices else "Never insure"
        return f"Insure {notation.counts_in_brief(index, marks_running=self._has_true_count)}"

    def described(self, place: Spot) -> str:
        groups = alike_together(self.squares[place].hands)
        if len(groups) > 1:
            return sentences(f"{capitalised(str(place))}.", *map(self._about, groups))
        return sentences(f"{capitalised(str(place))}: {self._play(groups[0])}.", *self._changes(groups[0]))

    def when_it_changes(self, spot: Spot | None) -> str:
        """With the count, the number of cards and the suits. No spot: insurance."""
        groups = alike_together(self.squares[square_of(spot)].hands) if spot else []
        by_hand = [self._about(hands) for hands in groups if len(groups) > 1]
        if self.awaits_indices:
            unknown = "Whether the count changes this play is not known until the indices are worked out."
            return "\n".join([*by_hand, unknown])
        if spot is None and self.strategy.sides.insurance:
            return f"{notation.insurance_words(self.strategy)}."
        if spot is None:
            index = self.strategy.chart.insurance
            return f"Take insurance only {self._counts(index)}." if index else "Your chart never takes insurance."
        if not any(hands.plays.changes for hands in groups):
            return "\n".join(
                [*by_hand, "Your chart has no index for this hand, so the count does not change the play."]
            )
        return "\n".join(by_hand) or sentences("That is the play at an ordinary count.", *self._changes(groups[0]))

    def meaning(self, code: str, doubled: bool = False) -> str:
        if doubled and code in _IF_DOUBLED:
            return _IF_DOUBLED[code]
        return "double" if code in ("Dh", "Ds") and always_doubles(self.strategy.rules) else notation.meaning(code)

    def letters(self) -> list[tuple[str, str]]:
        """Each code in use as it is written, with its meaning."""
        used: dict[bool, set[str]] = {False: set(), True: set()}
        for square in self._shown:
            plays = [hands.plays for hands in square.hands]
            changes = [change.code for each in plays for change in each.changes]
            used[bool(square.spot.doubled)].update([square.code], changes, (each.code for each in plays))
        keys = {written(code): self.meaning(code) for code in notation.in_order(used[False])}
        for code in (code for code in _IF_DOUBLED if code in used[True]):
            letter, meaning = written(code, doubled=True), _IF_DOUBLED[code]
            if letter not in keys:
                keys[letter] = meaning
            elif code == "Rs":
                keys[letter] += "; after doubling, rescue"
        return list(keys.items())

    def how_to_read(self) -> str:
        """Explains each kind of notation that the grid uses, by one of its own squares."""
        return sentences(self.about_cards(), *self._about_small_print())

    def about_cards(self) -> str:
        """The numbers and marks. Empty if no square has one."""
        return sentences(*self._about_numbers(), self._about_marks())

    def _squares_in(self, kinds: Collection[str]) -> list[ChartSquare]:
        rows = (row for kind, block in self.blocks.items() if kind in kinds for row in block)
        return [self.squares[places[0]] for row in rows for places in row.places]

    def _rows(self, kind: str, case: str = "") -> list[GridRow]:
        """A 21 leaves no choice."""
        rows = ([Spot(kind, row, up, case) for up in UPCARDS] for row in ROWS[kind] if row != 21)
        return [
            GridRow(self._row_title(spots[0]), [(spot,) for spot in spots])
            for spots in rows
            if all(spot in self.squares for spot in spots)
        ]

    def _row_title(self, spot: Spot) -> str:
        """`A,7` would not do for a row that speaks of four cards."""
        by_totals = spot.kind == "soft" and self.strategy.rules.differences.doubles_any_cards
        return spot.row_name if by_totals else notation.row_title(spot)

    def _doubled_rows(self) -> list[GridRow]:
        """Soft totals get rows of their own only if they are not played as the hard ones are."""
        firsts = [row.places[0][0] for kind in ("hard", "soft") for row in self._rows(kind, DOUBLED_CASES[0])]
        looks = {first: [self.look(first._replace(up=up)) for up in UPCARDS] for first in firsts}
        soft_differs = any(looks.get(first._replace(kind="hard"), look) != look for first, look in looks.items())
        ordered = firsts if soft_differs else sorted(firsts, key=lambda first: first.row)
        rows = []
        for (is_soft, _), alike in groupby(
            ordered, lambda first: (soft_differs and first.kind == "soft", looks[first])
        ):
            run = list(alike)
            title = "soft " * is_soft + span(run[0].row, run[-1].row)
            # The highest total comes first, as the one that is met most.
            run.sort(key=lambda first: (first.kind, -first.row))
            rows.append(GridRow(title, [tuple(first._replace(up=up) for first in run) for up in UPCARDS]))
        return rows

    def _about_numbers(self) -> Iterator[str]:
        numbered = [square for square in self._shown if any(map(str.isdigit, square.written))]
        samples: dict[bool, str] = {}
        for square in sorted(numbered, key=lambda each: (len(each.written), each.spot.row < 12)):
            text = square.written.rstrip("".join(_SUIT_MARKS))
            runs = alike_together(
                [each._replace(plays=CellPlays(each.plays.code)) for each in square.hands if each.sizes]
            )
            said = [(self._play(each), hand_names.in_words(each)) for each in runs]
            is_usual = text[:-1].isalpha()
            if is_usual and len(said) == 2:
                samples.setdefault(True, f"“{text}” means {said[0][0]}, but {' '.join(said[1])}.")
            elif not is_usual:
                samples.setdefault(False, f"“{text}” means: {'; '.join(f'{cards}, {play}' for play, cards in said)}.")
        yield from (samples[is_usual] for is_usual in (True, False) if is_usual in samples)

    def _about_marks(self) -> str:
        marked = [square for square in self._shown if square.written[-1] in _SUIT_MARKS]
        if not marked:
            return ""
        draws = sorted({"7-7-7" if square.spot.kind == "pair" else "6-7-8" for square in marked})
        used = [
            f"{mark} {suits}" for mark, suits in _SUIT_MARKS.items() if any(mark in each.written for each in marked)
        ]
        return f"A mark means hit two cards that can still make {' or '.join(draws)}: {', '.join(used)}."

    def _about_small_print(self) -> Iterator[str]:
        printed = [
            (hands, change, len(groups) > 1)
            for groups in (alike_together(square.hands) for square in self._shown)
            for hands in groups
            for change in hands.plays.changes
        ]
        if exception := next((each for square in self._shown for each in square.exceptions), None):
            play = written(exception.plays.code, bool(exception.doubles))
            yield f"“{hand_names.in_brief(exception)} {play}” means {self._play(exception)} {_narrowed(exception)}."
        if not printed:
            return
        hands, sample, is_narrowed = min(
            printed, key=lambda each: (not each[2], not each[0].sizes, each[1].code != "S")
        )
        doubled = bool(hands.doubles)
        meaning = f"{self.meaning(sample.code, doubled)} {self._counts(sample.counts)}"
        narrow = self._in_brief(sample, True, doubled)
        yield "The large letter is the play at an ordinary count."
        if is_narrowed:
            some = hand_names.in_brief(hands)
            yield f"Small print is an index: “{some} {narrow}” means {meaning}, {_narrowed(hands)}."
        else:
            yield f"Small print is an index: “{self._in_brief(sample, False, doubled)}” or “{narrow}” means {meaning}."
        if any(
            hands.sizes[:1] == (2,) and self.squares[square_of(hands.spot)].hands[-1].suitings for hands, *_ in printed
        ):
            yield "“2c” leaves out a possible 6-7-8."
        if self._has_true_count and any(change.counts.running for _, change, _ in printed):
            yield "RC is the running count."

    def _about(self, hands: PlayedHands) -> str:
        doubled = bool(hands.doubles)
        changes = [f"{self.meaning(each.code, doubled)} {self._counts(each.counts)}" for each in hands.plays.changes]
        but = f", but {', and '.join(changes)}" if changes else ""
        return f"{capitalised(_narrowed(hands))}, {self._play(hands)}{but}."

    def _play(self, hands: PlayedHands) -> str:
        return self.meaning(hands.plays.code, bool(hands.doubles))

    def _changes(self, hands: PlayedHands) -> list[str]:
        return [
            f"{capitalised(self._counts(change.counts))}, {self.meaning(change.code, bool(hands.doubles))}."
            for change in hands.plays.changes
        ]

    def _in_brief(self, change: PlayChange, narrow: bool, doubled: bool) -> str:
        play = written(change.code, doubled)
        counts = change.counts
        if narrow:
            running = "RC" if counts.running and self._has_true_count else ""
            return f"{play}{notation.SIGNS[counts.when]}{running}{signed(counts.value)}"
        return f"{play} {notation.counts_in_brief(counts, marks_running=self._has_true_count)}"

    def _counts(self, index: Index) -> str:
        kind = "true count" if self._has_true_count and not index.running else "running count"
        return f"at a {kind} {COUNT_LIMITS[index.when].format(signed(index.value))}"


def _narrowed(hands: PlayedHands) -> str:
    return f"if {hand_names.in_words(hands)}" if hands.doubles else hand_names.in_words(hands)
