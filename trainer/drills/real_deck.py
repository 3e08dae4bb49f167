"""The user counts down their own cards. The few that were put aside unseen tell what the count had to be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import plain, signed
from trainer.base.options import Whole, option
from trainer.base.words import counted
from trainer.counting.strategy import Verdict
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.countdown import DECK_SECONDS, QUICKEST_DECK, seconds_a_deck
from trainer.drills.logged import deck_of
from trainer.drills.picture import RANK_NAMES, Aside, Notice, Picture
from trainer.drills.questions import RealDeckQuestion
from trainer.drills.running_count import count_question
from trainer.drills.script import (
    TAKE_BACK_KEY,
    YES,
    Ask,
    Drill,
    Graded,
    Key,
    Next,
    Part,
    Practice,
    Reply,
    Say,
    Script,
    Timed,
    Wait,
    length,
)
from trainer.drills.skills import Skill
from trainer.drills.weakness import Suspect, Weakness, about
from trainer.game.cards import SUITS, Card

_STOP, _CHECK = Key("space", "Stop the clock", "stop"), Key("space", "Check my count", "check", YES)
_COLOURS = Key("R", "Red", "h"), Key("B", "Black", "s")  # each with a suit that stands for it
_TEN_AS_TYPED = "0"  # the 1 before it is no key
_SLIPS = Suspect("Your count slips with real cards", "It was wrong in {}.", "countdown", about(Skill.REAL_DECK))


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    length: int = length(3, "Countdowns")
    decks: int = option(1, Whole(1, 8), "Decks", "Shuffle them together. Times are compared per deck.")
    aside: int = option(6, Whole(5, 12, "cards"), "Put aside",
        "The more there are, the harder the count is to guess.")
    # fmt: on


def _instructions(system: System, options: Options) -> Notice:
    decks, missing = options.decks, system.deck.missing
    pack = "your deck" if decks == 1 else f"{decks} decks together"
    without = f"the jokers and the {RANK_NAMES[missing[0].rank]}s" if missing else "the jokers"
    return Notice(
        f"Shuffle {pack}",
        (
            f"Leave out {without}. Put {options.aside} cards aside without looking at them.",
            f"Then press Space, and count the other {decks * system.deck.size - options.aside} cards "
            f"from {signed(system.initial_count(decks))}.",
        ),
    )


def _time_the_count(start: Fraction, cards: int) -> Part[int]:
    """In ms. The clock cannot be stopped before anyone could have seen the cards."""
    picture, ms = Picture(Notice(f"Count from {signed(start)}")), 0
    while True:
        reply: Reply = yield Ask(picture, "Stop the clock after the last card", (_STOP,), stopwatch_ms=ms)
        ms += reply.ms
        if seconds_a_deck(ms, cards) >= QUICKEST_DECK:
            yield Say()
            return ms
        yield Say(f"Nobody counts {cards} cards so quickly, so the clock runs on.")


def _rank_key(rank: str) -> Key:
    return Key(rank, RANK_NAMES.get(rank, rank).capitalize(), rank)


def _next_card(system: System, decks: int, entered: tuple[Card, ...], picture: Picture) -> Part[Card | None]:
    """None takes the last one back. It has a suit only where its colour changes its tag."""
    places = tuple(map(_rank_key, system.deck.ranks))
    ranks = [card.rank for card in entered]
    keys = [key for key in places if ranks.count(key.value) < decks * len(SUITS)]
    keys += [key._replace(key=_TEN_AS_TYPED) for key in keys if key.value == "T"]
    prompt = "Which is the next card?" if entered else "Turn over the cards that you put aside. Which is the first?"
    while True:
        reply: Reply = yield Ask(picture, prompt, (*keys, *[TAKE_BACK_KEY] * bool(entered)), places=places, rows=2)
        if reply.value == TAKE_BACK_KEY.value:
            return None
        rank = str(reply.value)
        if len({system.tag(Card(rank, key.value)) for key in _COLOURS}) == 1:
            return Card(rank)
        left = [key for key in _COLOURS if entered.count(Card(rank, key.value)) < decks * len(SUITS) // 2]
        colour = f"Is that {RANK_NAMES.get(rank, rank)} red or black?"
        reply = yield Ask(picture, colour, (*left, TAKE_BACK_KEY), places=_COLOURS)
        if reply.value != TAKE_BACK_KEY.value:
            return Card(rank, str(reply.value))


def _cards_put_aside(system: System, options: Options) -> Part[tuple[Card, ...]]:
    entered: tuple[Card, ...] = ()
    while True:
        picture, card = Picture(Aside(entered, options.aside - len(entered))), None
        if len(entered) < options.aside:
            card = yield from _next_card(system, options.decks, entered, picture)
        else:
            places = tuple(map(_rank_key, system.deck.ranks))
            reply: Reply = yield Ask(picture, "Are these the cards?", (_CHECK, TAKE_BACK_KEY), places=places, rows=2)
            if reply.value == _CHECK.value:
                return entered
        entered = (*entered, card) if card else entered[:-1]


def script(practice: Practice[Options]) -> Script:
    system = practice.strategy.system
    while True:
        options = practice.options
        start, cards = system.initial_count(options.decks), options.decks * system.deck.size - options.aside
        yield Say()
        yield Wait(Picture(_instructions(system, options)))
        ms = yield from _time_the_count(start, cards)
        reply: Reply = yield count_question(options.limit_ms)
        aside = yield from _cards_put_aside(system, options)
        end, of_those = start + options.decks * system.imbalance, system.count(aside)
        reason = (
            f"The whole pack ends on {signed(end)} and the cards put aside count {signed(of_those)}, "
            f"so the count was {signed(end - of_those)}."
        )
        verdict = Verdict(reply.number == end - of_those, end - of_those, reason)
        question = RealDeckQuestion(aside, cards, plain(start), options.decks)
        yield Graded(Skill.REAL_DECK, question, replace(reply, ms=ms), verdict)
        tags = tuple(signed(system.tag(card)) for card in aside)
        facts = (("Seconds a deck", f"{seconds_a_deck(ms, cards, system.deck):.1f}"),)
        yield Wait(Picture(Aside(aside, tags=tags), facts), about_verdict=True)
        yield Next()


def _times(answers: Sequence[Answer]) -> list[float]:
    """Of the right counts, in seconds a deck."""
    return [
        seconds_a_deck(each.response_ms, each.asked.counted, deck_of(each))
        for each in answers
        if each.correct and not each.paused and isinstance(each.asked, RealDeckQuestion) and each.asked.counted
    ]


def summary(_: Practice[Options], answers: Sequence[Answer]) -> list[str]:
    times = _times(answers)
    return [f"Your quickest right count took {min(times):.1f} seconds a deck."] if times else []


def weakness(answers: Sequence[Answer]) -> Weakness | None:
    if slips := _SLIPS.found_in(answers):
        return slips
    if len(answers) > 1 and len({answer.given for answer in answers}) == 1:
        alike = f"All {counted(len(answers), 'count')} came out the same, so one lucky guess would have done as well."
        return Weakness("This run proves little", alike)
    if (quickest := round(min(_times(answers), default=0), 1)) > DECK_SECONDS:
        return Weakness("Right, but too slow", f"Your quickest took {quickest} seconds a deck. Aim for {DECK_SECONDS}.")
    return None


DRILL: Drill[Options] = Drill(
    "real-deck",
    "Real cards",
    "Count down your own deck against the clock. A few cards that you put aside tell whether you were right.",
    Options(),
    script,
    "Countdown",
    skills=(Skill.REAL_DECK,),
    summary=summary,
    weakness=weakness,
    uses_chart=False,
    spoken=False,
)
