"""The figures that show how the user's game differs from blackjack."""

from collections.abc import Sequence

from trainer.base.money import money_text
from trainer.base.words import capitalised, listed
from trainer.coach.course.figures import ChartRows, Listing
from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.drills.lessons.points.changes import SheetRow, SheetSquare
from trainer.drills.lessons.points.swaps import worth_of_hands
from trainer.drills.picture import SUITINGS
from trainer.game.bonuses import FEWEST_IN_A_LONG_21, Bonuses, Suiting
from trainer.game.cards import UPCARDS
from trainer.game.hand import Action
from trainer.game.side_bets import odds_text
from trainer.practice import notation


def row_title(spot: Spot) -> str:
    """A beginner is also told what a soft hand adds up to."""
    title = notation.row_title(spot)
    return f"{title} ({spot.row})" if spot.kind == "soft" and title != str(spot.row) else title


def sheet_figure(rows: Sequence[SheetRow]) -> ChartRows:
    """Its key explains each letter once, and each kind of change by the number of cards with one example."""
    key: dict[object, tuple[str, str]] = {}
    for square in (square for row in rows for square in row.squares.values()):
        key.setdefault((square.play, square.later and square.later[1]), (_code(square), square.in_words))
    cells = [[row.squares.get(up) for up in UPCARDS] for row in rows]
    return ChartRows(
        tuple(
            (_title(row.spots), tuple(_code(each) if each else "" for each in squares))
            for row, squares in zip(rows, cells, strict=True)
        ),
        tuple(key.values()),
        frozenset(
            (row, column)
            for row, squares in enumerate(cells)
            for column, each in enumerate(squares)
            if each and not each.is_new
        ),
    )


def bonus_figure(bonuses: Bonuses) -> Listing:
    """It takes 7-7-7 to be paid as 6-7-8 is."""
    rows = []
    for place, prize in enumerate(bonuses.long_21):
        more = " or more" * (place + 1 == len(bonuses.long_21))
        rows.append((f"{FEWEST_IN_A_LONG_21 + place} cards{more}", odds_text(prize)))
    for suiting, prize in zip(Suiting, bonuses.six_seven_eight, strict=False):
        rows.append((f"6-7-8 or 7-7-7 {SUITINGS[suiting]}", odds_text(prize)))
    return Listing("A 21 made with", tuple(rows))


def worth_figure(strategy: Strategy) -> Listing:
    worth = worth_of_hands(strategy).items()
    return Listing(
        "On $100, a hand is worth", tuple((kind, money_text(round(100 * each), signed=True)) for kind, each in worth)
    )


def _code(square: SheetSquare) -> str:
    letter = notation.LETTERS[square.play]
    if not square.later:
        return letter
    size, play = square.later
    return f"{letter}{size}{'' if play is Action.HIT else notation.LETTERS[play]}"


def _title(spots: Sequence[Spot]) -> str:
    first, last = spots[0], spots[-1]
    if first.two_cards:
        cards, suitings = first.two_cards.replace("-", ","), [spot.suiting for spot in spots if spot.suiting]
        if len(suitings) == len(Suiting):
            return cards
        return f"{cards} {'suited' if suitings == [Suiting.SUITED, Suiting.SPADES] else listed(suitings, 'or')}"
    if first.doubled:
        return capitalised(f"{first.hand}–{last.row}" if spots[1:] else first.hand)
    return row_title(first)
