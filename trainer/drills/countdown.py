"""A deck or a shoe at the user's own pace, with a few cards held back so that the count is not known."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.base.numbers import plain, signed
from trainer.base.options import Whole, option
from trainer.base.words import sentences
from trainer.counting.strategy import judge_running_count
from trainer.drills.answer import Answer
from trainer.drills.dealing import in_groups, shuffled
from trainer.drills.picture import Flash, Notice, Picture
from trainer.drills.questions import CardsQuestion
from trainer.drills.running_count import count_question, recount
from trainer.drills.script import Ask, Drill, Graded, Key, Next, Practice, Reply, Say, Script, Timed, Wait, length
from trainer.drills.skills import Skill
from trainer.game.cards import STANDARD_DECK, Deck

_NEXT = (Key("space", "Next card", "next"),)
DECK_SECONDS = 30  # to keep up with a dealer
QUICKEST_DECK = 8  # seconds. A deck that went by faster was not counted, and its answer was a guess.


@dataclass(frozen=True)
class Options(Timed):
    length: int = length(3, "Countdowns")
    decks: int = option(1, Whole(1, 8), "Decks", "Times are compared per deck.")
    held_back: int = option(
        3, Whole(1, 8, "cards"), "Held back", "If you saw every card, you would know the final count."
    )
    group: int = option(1, Whole(1, 3), "Cards at a time", "Each press of Space turns this many cards.")


def seconds_a_deck(ms: int, cards: int, deck: Deck = STANDARD_DECK) -> float:
    """Records and ratings go by the standard deck, so that they hold from game to game."""
    return ms / 1000 * deck.size / cards


def summary(practice: Practice[Options], answers: Sequence[Answer]) -> list[str]:
    deck = practice.strategy.rules.deck
    times = [
        seconds_a_deck(each.response_ms, len(each.asked.cards), deck)
        for each in answers
        if each.correct and not each.paused and isinstance(each.asked, CardsQuestion) and each.asked.cards
    ]
    times = [seconds for seconds in times if seconds >= QUICKEST_DECK * deck.size / STANDARD_DECK.size]
    if not times:
        return []
    record = practice.fastest_deck()
    fastest = record * deck.size / STANDARD_DECK.size if record else times[0]
    quickest, best = f"{min(times):.1f}", f"{min(*times, fastest):.1f}"
    compared = "That is your best." if quickest == best else f"Your best is {best}."
    return [f"Your quickest right count took {quickest} seconds a deck. {compared}"]


def script(practice: Practice[Options]) -> Script:
    system = practice.strategy.system
    while True:
        options = practice.options
        shoe = shuffled(practice.rng, options.decks, options.decks * system.deck.size, system.deck)
        start = system.initial_count(options.decks)
        held, cards = shoe[: options.held_back], shoe[options.held_back :]
        how = f"Press Space or click to turn each of the {len(cards)} cards. The clock starts with the first."
        yield Say()
        yield Wait(Picture(Notice(f"Count from {signed(start)}", (how,))))
        ms = 0
        for serial, group in enumerate(in_groups(cards, options.group)):
            so_far = f"Card {serial * options.group + len(group)} of {len(cards)}"
            turned: Reply = yield Ask(Picture(Flash(group, serial)), so_far, _NEXT, stopwatch_ms=ms)
            ms += turned.ms
        reply: Reply = yield count_question(options.limit_ms)
        verdict = judge_running_count(start + system.count(cards), reply.number)
        seconds = seconds_a_deck(ms, len(cards), system.deck)
        verdict = replace(verdict, reason=sentences(verdict.reason, f"You took {seconds:.1f} seconds a deck."))
        question = CardsQuestion(tuple(cards), plain(start), decks=options.decks)
        yield Graded(Skill.COUNTDOWN, question, replace(reply, ms=ms), verdict)
        facts = ("Seconds a deck", f"{seconds:.1f}"), ("These were held back", signed(system.count(held)))
        yield Wait(Picture(Flash(tuple(held)), facts) if verdict.correct else recount(system, cards, start))
        yield Next()


DRILL: Drill[Options] = Drill(
    "countdown",
    "Countdown",
    "Count down a deck or a shoe as fast as you can. Aim for 30 seconds a deck, and then for 25.",
    Options(),
    script,
    "Countdown",
    summary=summary,
    uses_chart=False,
    spoken=False,
    skills=(Skill.COUNTDOWN,),
)
