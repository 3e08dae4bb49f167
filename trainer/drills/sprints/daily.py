"""The daily shoe: the same cards for everybody on one date, dealt faster and faster."""

from collections.abc import Sequence
from datetime import date
from hashlib import sha256

from trainer.counting.betting import Betting
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.dealing import in_groups
from trainer.drills.picture import Flash, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.running_count import after_ready_signal, ask_running_count, count_question, review, start_notice
from trainer.drills.script import Next, Practice, Script, Show, Timed, tags_primer
from trainer.drills.skills import Skill
from trainer.drills.sprints.contest import DailyShoe
from trainer.game.cards import STANDARD_DECK, Card

DECKS = 6
CARDS_A_CHECK = 20
PACES_MS = (1200, 1050, 900, 800, 700, 600, 500, 430, 360, 300)  # for each card, check by check
READY_MS = 1600


def shoe_of(day: date) -> list[Card]:
    """Sorted by a hash, since Python's own shuffle may differ between its versions."""

    def place(copy_and_card: tuple[int, Card]) -> bytes:
        copy, card = copy_and_card
        return sha256(f"{day.isoformat()} {copy} {card}".encode()).digest()

    cards = [(copy, card) for copy in range(DECKS) for card in STANDARD_DECK.cards]
    return [card for _, card in sorted(cards, key=place)]


def deal(day: date, practice: Practice[Timed]) -> Script:
    system = practice.strategy.system
    running = system.initial_count(DECKS)
    groups = in_groups(shoe_of(day), CARDS_A_CHECK)
    for check, (pace_ms, cards) in enumerate(zip(PACES_MS, groups, strict=False)):
        serials = enumerate(cards, check * CARDS_A_CHECK)
        flashes = [Show(Picture(Flash((card,), serial)), pace_ms) for serial, card in serials]
        yield from after_ready_signal(start_notice(running, pace_ms), READY_MS, flashes)
        verdict = yield from ask_running_count(
            system, cards, running, count_question(0), CardsQuestion(pace_ms=pace_ms)
        )
        yield from review(system, cards, running, verdict)
        running += system.count(cards)
        yield Next()


def _primer(system: System, betting: Betting) -> Sequence[str]:
    lines = tags_primer(system.for_deck(STANDARD_DECK), betting)
    return (*lines, "Unlike your own game, this shoe has all 52 cards of each deck.") if system.deck.missing else lines


def _right_counts(answers: Sequence[Answer]) -> int:
    return sum(bool(answer.correct) for answer in answers)


DAILY_SHOE = DailyShoe(
    name="daily-shoe",
    title="Daily shoe",
    about="Everybody gets the same cards today. Keep the count as they speed up. Only your first try scores.",
    options=Timed(length=len(PACES_MS)),
    script=lambda practice: deal(date.today(), practice),
    deal=deal,
    unit="Count",
    skills=(Skill.RUNNING_COUNT,),
    uses_chart=False,
    primer=_primer,
    score=_right_counts,
    checks=len(PACES_MS),
)
