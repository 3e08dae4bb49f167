"""The commands and their flags."""

import argparse
import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from trainer import __version__
from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.game.cards import parse_card, parse_cards
from trainer.game.side_bets import parse_pays

T = TypeVar("T")
MOST_ROUNDS = 10**13
_WITHOUT_A_VALUE = ("--json", "--version")


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.add_argument("--version", action="version", version=f"countroom {__version__}", help="print the version")

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _plays(text: str) -> Sequence[object]:
    from trainer.game.replay import parse_plays  # the dealing engine would slow every start

    return parse_plays(text)


def _typed(read: Callable[[str], T]) -> Callable[[str], T]:
    """argparse would replace the reader's message with one of its own."""

    def checked(text: str) -> T:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return checked


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[+-]?\d[\d_]{0,30}(?<!_)", text) or not low <= int(text.replace("_", "")) <= high:
            raise InputError(f"{text!r} is not a whole number from {low} to {high}")
        return int(text.replace("_", ""))

    return _typed(read)


def _ten_counts(text: str) -> list[int]:
    counts = list(map(_whole(0, 1_000_000), text.replace(",", " ").split()))
    if len(counts) != 10:
        raise argparse.ArgumentTypeError(f"expected ten counts, for A, 2 ... 9 and T, but got {len(counts)}")
    return counts


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{text!r} is not KEY=VALUE")
    return key.strip(), value


CARD, CARDS, NUMBER, PAIR = _typed(parse_card), _typed(parse_cards), _typed(parse_number), _typed(_pair)


def _number(low: int, high: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not low <= (number := parse_number(text)) <= high:
            raise InputError(f"it must be from {low} to {high:,}")
        return float(number)

    return _typed(parse)


def _add_shared(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("options of every command").add_argument
    add("--rules", metavar="NAME|FILE", help="a preset or a TOML file")
    add(
        "--set",
        metavar="KEY=VALUE",
        type=PAIR,
        action="append",
        default=[],
        help="change one rule; repeatable",
    )
    add("--system", metavar="NAME|FILE", help="the count system (default hi-lo)")
    add("--chart", metavar="NAME|FILE", help="the strategy chart; short-list unless given")
    add("--seed", metavar="N", type=_whole(-(2**63), 2**64), help="the same seed gives the same cards")
    add("--data-dir", metavar="DIR", type=Path, help="where the history lives")
    add("--profile", metavar="NAME", help="whose history to use, of those in that folder")
    add("--json", action="store_true", help="print one JSON object")


def _parser(with_commands: bool) -> argparse.ArgumentParser:
    about = "A trainer for blackjack card counters. Without a command, it opens the window."
    parser = _Parser(prog="countroom", description=about, allow_abbrev=False)
    parser.set_defaults(handler="window:run", name=None)
    if not with_commands:
        _add_shared(parser)
        return parser
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, handler: str, help: str) -> Callable[..., object]:
        made = commands.add_parser(name, help=help, description=help, allow_abbrev=False)
        made.set_defaults(handler=handler)
        _add_shared(made)
        return made.add_argument

    add = command("drill", "window:run", "open the window on a drill")
    add("name", metavar="NAME")
    add("--cards", metavar="N", help="cards before each question")
    add("--pace-ms", metavar="MS", help="how long each card is shown")

    add = command("count", "table:count", "the count after some cards of a fresh shoe")
    add("--cards", type=CARDS, required=True)

    add = command("advise", "table:advise", "the play that the drills grade by")
    add("--hand", metavar="CARDS", type=CARDS, action="append", required=True)
    add("--up", metavar="CARD", type=CARD, required=True)
    add("--token", action="store_true", help="in Free Bet: a split hand that holds only a token")
    add("--doubled", metavar="N", type=_whole(0, 3), default=0, help="in Spanish 21: how often the hand was doubled")
    add("--running-count", metavar="N", type=NUMBER, required=True, help="with the hand and the upcard")
    add("--cards-left", metavar="N", type=_whole(1, 416), required=True, help="cards not yet seen")

    add = command("replay", "table:replay", "play one round from given cards")
    add("--hand", metavar="CARDS", type=CARDS, action="append", required=True)
    add("--dealer", metavar="CARDS", type=CARDS, required=True, help="upcard, second card, draws")
    add("--draws", metavar="CARDS", type=CARDS, default=[], help="the player's draws, in order")
    add("--plays", metavar="A,B,...", type=_typed(_plays), default=[], help="double:N doubles for less")
    add("--bet", metavar="N", type=NUMBER, default=Fraction(1))
    add("--insure", action="store_true")
    add("--side", metavar="NAME=N", type=PAIR, action="append", default=[], help="a side bet; repeatable")

    add = command("deal", "table:deal", "deal rounds, played by basic strategy")
    add("--rounds", metavar="N", type=_whole(1, 1_000_000), required=True)

    add = command("ev", "analysis:ev", "the exact value of each play")
    add("--hand", metavar="CARDS", type=CARDS, action="append", required=True)
    add("--up", metavar="CARD", type=CARD, required=True)
    add("--token", action="store_true", help="in Free Bet: a split hand that holds only a token")
    add("--doubled", metavar="N", type=_whole(0, 3), default=0, help="in Spanish 21: how often the hand was doubled")
    add("--unseen", metavar="COUNTS", type=_ten_counts, help="ten counts, A to T, the hole card among them")

    add = command("edge", "analysis:edge", "the house edge off the top of a full shoe")
    add("--side", metavar="NAME", type=str.lower, help="of a side bet, such as lucky-ladies")
    add("--pays", metavar="A/B/...", type=_typed(parse_pays), help="the side bet's prizes, to 1, the best first")

    command("chart", "analysis:chart", "the chart and its indices")
    add = command("simulate", "simulate:run", "what the game is worth to a counter")
    add("--rounds", metavar="N", type=_whole(1, MOST_ROUNDS), help="how many rounds to deal")
    add("--error", metavar="X", type=NUMBER, help="or deal until the standard error per 100 rounds is at most this")
    add("--ramp", metavar="SPEC|FILE", help="such as 0:1,2:4,4:2x12, where 2x12 is two hands; flat by default")
    add("--leave-below", metavar="N", type=NUMBER, help="go to a fresh shoe when the count is below this")
    add("--enter-at", metavar="N", type=NUMBER, help="watch each shoe, and join from this count")
    add("--exit-below", metavar="M", type=NUMBER, help="having joined, drop out below this count; N unless given")
    add("--ace-side-count", action="store_true", help="adjust the bets for aces, if the system does")
    add("--side", metavar="NAME", type=str.lower, help="also bet one unit on this side bet wherever it pays")
    add("--pays", metavar="A/B/...", type=_typed(parse_pays), help="the side bet's prizes, to 1, the best first")
    add("--side-system", metavar="NAME|FILE", help="a second count for the side bet, such as snyder-over-under")
    add("--move-minutes", metavar="M", type=_number(0, 600), help="from leaving to a fresh shoe; 3 by default")
    add("--shuffle-seconds", metavar="S", type=_number(0, 3600), help="15 a deck by default, and at least 30")
    add("--rounds-per-hour", metavar="R", type=_number(1, 3600), help="the pace of someone who never leaves")
    add("--cover", metavar="A,B", default="", help="rules that limit each bet, such as no-raise-after-loss")
    add("--threads", metavar="N", type=_whole(1, 256), help="all cores by default")

    add = command("record", "record:run", "write a spoken running-count drill to a sound file")
    add("--out", metavar="FILE.wav", type=Path, required=True)
    add("--questions", metavar="N", help="10 by default")
    add("--cards", metavar="N", help="cards before each question; 20 by default")
    add("--pace-ms", metavar="MS", help="the time for each card, unless it takes longer to say; 900 by default")
    add("--pause-seconds", metavar="S", help="the time to answer; 4 by default")

    add = command("hear", "hear:run", "what the recogniser of spoken answers makes of a recording")
    add("file", metavar="FILE.wav", type=Path)
    add("--expect", choices=("number", "play"), help="listen only for this; for both unless given")
    add("--model", metavar="DIR", type=Path, help="a folder that holds the speech model")

    add = command("history", "history:run", "the answers that you have given")
    add("--export", metavar="FILE", type=Path, help="write them to a .countroom, .jsonl or .csv file")
    add("--import", metavar="FILE", type=Path, dest="import_", help="add those of such a file")

    add = command("journal", "journal:run", "your sessions in casinos")
    add("--import", metavar="FILE", type=Path, dest="import_", help="add those of a CSV, xlsx or ods spreadsheet")
    add("--column", metavar="HEADING=ROLE", action="append", default=[], help="what a column holds; repeat it for more")
    add("--row", metavar="N=KIND", action="append", default=[], help="a row is a session, transfer, expense or ignore")
    add("--rate", metavar="CODE=X", action="append", default=[], help="one of that currency is X in your own money")
    add("--dates", choices=("day-first", "month-first"), help="how to read a date such as 06/03/2026")
    add("--first-year", metavar="YEAR", type=int, help="the year of the first row, where dates have none")
    add("--player", metavar="NAME", help="take only this player's rows")
    add("--code-page", metavar="NAME", help="such as cp1250, if names look wrong")
    add("--replace", action="store_true", help="put the file in the place of an earlier import of the same log")
    add("--add", action="store_true", help="rows that nearly repeat an earlier import are other sessions")
    add("--undo-import", action="store_true", help="take back the latest import")
    add("--export", metavar="FILE", type=Path, help="write the journal to a .csv file")
    add("--year", metavar="YEAR", type=int, help="export that year's log instead, to a .pdf or .csv file")

    command("coach", "coach:run", "the habits that cost you most, and today's plan")
    command("readiness", "readiness:run", "what you would win at a real table, and whether you are ready")
    return parser


def parse(argv: Sequence[str]) -> argparse.Namespace:
    words: list[str] = []
    for word in argv:
        # argparse takes a value such as -1/2 or -1:0,2:4 for a flag.
        if words and re.fullmatch(r"--[a-z-]+", words[-1]) and re.match(r"-[\d.½]", word):
            words[-1] += f"={word}"
        else:
            words.append(word)
    # The shared options may also come before the command.
    place = 0
    while place < len(words) and words[place].startswith("--") and words[place] != "--help":
        place += 1 if "=" in words[place] or words[place] in _WITHOUT_A_VALUE else 2
    if place < len(words):
        words.insert(0, words.pop(place))
    return _parser(with_commands=place < len(words)).parse_args(words)
