"""Keep the counts of two tables from behind, and join the better one if either is good."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product, zip_longest
from random import Random
from typing import Any, cast

from trainer.base.numbers import plain, signed
from trainer.base.options import Flag, Whole, option
from trainer.base.words import sentences
from trainer.counting.betting import Betting
from trainer.counting.strategy import Mark, Verdict, judge_running_count
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.picture import SIDES, Picture, TwoTables
from trainer.drills.questions import CardsQuestion, TablesQuestion
from trainer.drills.running_count import recount
from trainer.drills.script import (
    Ask,
    Drill,
    Graded,
    Key,
    Next,
    Part,
    Practice,
    Reply,
    Reveal,
    Say,
    Script,
    Show,
    Tell,
    Timed,
    Wait,
    length,
)
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import LEAST_LOOK_MS
from trainer.drills.table.mid_shoe.visit import Visit
from trainer.drills.table.options import PACE, SittingOptions
from trainer.drills.telling import Telling
from trainer.drills.weakness import Suspect, Weakness, about
from trainer.game.scene import Scene

NEITHER = "neither"
_CHOICES = Key("left", "Left table", SIDES[0]), Key("down", "Neither", NEITHER), Key("right", "Right table", SIDES[1])
# Where the two counts are led, in Hi-Lo counts from the one to join at. Each comes once before any comes again.
_FATES = ((3, -2), (-2, 3), (-2, -2), (-3, -2), (4, 0), (0, 4))
_BOTH_SLIP = Suspect("Both counts slip", "They were wrong in {}.", "check", about(Skill.TWO_COUNTS))
_HABITS = {NEITHER: "You let good tables go by"} | {side: f"You favour the {side} table" for side in SIDES}
_OTHER_HABIT = "You misjudge which table to join"
_ROOM = 1.5  # rounds' worth of cards before the cut card, for one more round


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    length: int = length(6, "Choices")
    pace_ms: int = option(700, PACE, "Each card takes", "This is the time from one card to the next.")
    rounds: int = option(3, Whole(1, 8), "Rounds before a choice", "Each table deals this many, if its shoe lasts.")
    players: int = option(2, Whole(1, 3), "Players at each table", "More players mean more cards in a round.")
    together: bool = option(False, Flag(), "Both deal at once", "Otherwise the tables take turns, a round each.")
    # fmt: on


def _picture(tables: Sequence[Visit], captions: Sequence[str] = ("", ""), pointed: int | None = None) -> Picture:
    return Picture(TwoTables(tuple(table.dealer.felt.scene() for table in tables), tuple(captions), pointed))


def _has_room(table: Visit) -> bool:
    return (table.dealer.felt.scene().to_cut_card or 0) > _ROOM * table.cards_a_round


def _dealt(table: Visit) -> list[Scene]:
    """A whole round, as the table looks after each card."""
    dealer, script, scenes = table.dealer, table.sitting.play(Fraction(0)), list[Scene]()
    cards = dealer.felt.in_shoe, len(dealer.counter.seen)
    while True:
        try:
            next(script)
        except StopIteration as over:
            for _cleared in dealer.clear(over.value):
                pass
            return scenes
        if cards != (cards := (dealer.felt.in_shoe, len(dealer.counter.seen))):
            scenes.append(dealer.felt.scene())


def _round(tables: Sequence[Visit], options: Options, rng: Random) -> Script:
    """The cards of both stay until both are done."""
    scenes = [table.dealer.felt.scene() for table in tables]
    first, second = ([(side, scene) for scene in _dealt(tables[side])] for side in rng.sample(range(2), 2))
    by_turns = [each for pair in zip_longest(first, second) for each in pair if each]
    for side, scene in by_turns if options.together else first + second:
        scenes[side] = scene
        yield Show(Picture(TwoTables(tuple(scenes))), options.pace_ms)
    yield Show(Picture(TwoTables(tuple(scenes))), max(2 * options.pace_ms, LEAST_LOOK_MS))


def _best(levels: Sequence[Fraction | None], line: Fraction) -> list[str]:
    good = {side: level for side, level in zip(SIDES, levels, strict=True) if level is not None and level >= line}
    return [side for side, level in good.items() if level == max(good.values())] or [NEITHER]


def _levels(table: Visit) -> list[Fraction | None]:
    """The exact one, and then those of fair estimates. None at a shoe that is over."""
    count, strategy = table.dealer.real_count(), table.strategy
    return (
        [None] if table.is_over else [each.level for each in (strategy.reading(count), *strategy.fair_readings(count))]
    )


def _standing(table: Visit) -> str:
    reading = table.strategy.reading(table.dealer.real_count())
    true = "" if reading.true is None else f", true {signed(reading.true)}"
    return "" if table.is_over else f"Running {signed(reading.running)}{true}"


def _graded_choice(tables: Sequence[Visit], reply: Reply) -> Graded:
    line, levels = tables[0].join_from, [_levels(table) for table in tables]
    best = _best([each[0] for each in levels], line)
    is_fair = any(reply.value in _best(pair, line) for pair in product(*levels))
    mark = Mark.CLOSE_CALL if is_fair and reply.value not in best else Mark.PLAIN
    advice = (
        "Keep watching." if best == [NEITHER] else f"Join the {best[0]} table." if len(best) == 1 else "Join either."
    )
    left, right = ("is over" if each[0] is None else f"is at {signed(each[0])}" for each in levels)
    reason = sentences(
        advice,
        f"By the {tables[0].strategy.system.count_name}, the left shoe {left} and the right {right}.",
        f"You join from {signed(line)}.",
        "A fair estimate of the trays allows your choice." if mark else "",
    )
    counts = [table.dealer.real_count() for table in tables]
    question = TablesQuestion(
        tuple(plain(count.running) for count in counts), tuple(count.unseen for count in counts), plain(line)
    )
    expected = str(reply.value) if reply.value in best else best[0]
    return Graded(Skill.TABLE_CHOICE, question, reply, Verdict(is_fair, expected, reason, mark))


def _graded_count(table: Visit, side: str, reply: Reply) -> tuple[Graded, list[Say | Wait]]:
    """With the steps that explain a miss."""
    dealer = table.dealer
    cards, start = dealer.since_confirmed(dealer.real_count())
    verdict = judge_running_count(dealer.counter.running, reply.number)
    graded = Graded(Skill.TWO_COUNTS, CardsQuestion(cards, plain(start), table=side), reply, verdict)
    dealer.confirm_count()
    cards_again = Wait(recount(table.strategy.system, cards, start), f"✗ You missed the {side} table's count")
    return graded, [] if verdict.correct else [Say(f"These were its cards. {verdict.reason}"), cards_again]


def _rule(table: Visit) -> str:
    return f"Join from {table.in_words(table.join_from)}. If both tables have that, take the higher."


def _choose(tables: Sequence[Visit], limit_ms: int) -> Part[bool]:
    """Whether to go on watching these two. No verdict comes until all is answered, since each would help."""
    choice: Reply = yield Ask(_picture(tables), "Which table do you join?", _CHOICES, limit_ms, hint=_rule(tables[0]))
    graded = replace(_graded_choice(tables, choice), tell=Tell.RIGHT_OR_WRONG)
    counts: list[Graded] = []
    misses: list[Say | Wait] = []
    for place, side in enumerate(SIDES):
        if not tables[place].is_over:
            prompt = f"What is the {side} table's running count?"
            ask = Ask(_picture(tables, pointed=place), prompt, limit_ms=limit_ms, wants=Skill.RUNNING_COUNT)
            reply: Reply = yield replace(ask, unlogged=(*counts, graded))
            count, explanation = _graded_count(tables[place], side, reply)
            counts, misses = [*counts, count], misses + explanation
    yield from (*counts, graded)  # all are saved before the user can stop at a verdict
    yield from misses
    yield Reveal("")
    expected = str(graded.verdict.expected)
    goes_on = expected == NEITHER and all(map(_has_room, tables))
    picture = _picture(
        tables, [_standing(each) for each in tables], SIDES.index(expected) if expected in SIDES else None
    )
    yield Wait(picture, "Count on from here" if goes_on else "", about_verdict=True)
    return goes_on


def _fates(rng: Random) -> Iterator[tuple[int, int]]:
    while True:
        yield from rng.sample(_FATES, len(_FATES))


def script(practice: Practice[Options]) -> Script:
    options, rng = practice.options, practice.rng
    unattended = replace(cast(Practice[Any], practice), options=SittingOptions(stacked=True), telling=Telling())
    tables, goes_on = [Visit(unattended, players=options.players + 1) for _ in SIDES], False
    line = tables[0].join_from
    for fate in _fates(rng):
        if not goes_on:
            for table in tables:
                table.walk_up(table.near(line, -1), least_depth=0.15, rounds_to_come=2 * options.rounds)
            yield Say(sentences(_rule(tables[0]), tables[0].about_the_shoe))
            starts = [f"Count from {signed(table.dealer.counter.running)}" for table in tables]
            yield Wait(_picture(tables, starts), "Here are two new tables")
        yield Say()
        for table, counts in zip(tables, fate, strict=True):
            table.aim = table.near(line, counts)
        for _ in range(options.rounds):
            yield from _round(tables, options, rng)
            if not all(map(_has_room, tables)):
                break
        goes_on = yield from _choose(tables, options.limit_ms)
        yield Next()


def _slips_at(side: str) -> Suspect:
    def shown_by(answer: Answer) -> bool:
        return isinstance(answer.asked, CardsQuestion) and answer.asked.table == side

    return Suspect(f"You lose the {side} table's count", "It was wrong in {}.", "check", shown_by)


def weakness(answers: Sequence[Answer]) -> Weakness | None:
    slips = [found for side in SIDES if (found := _slips_at(side).found_in(answers))]
    if slips:
        return slips[0] if len(slips) == 1 else _BOTH_SLIP.found_in(answers)
    misses = {answer.given for answer in answers if answer.skill == Skill.TABLE_CHOICE and not answer.correct}
    headline = _HABITS.get(misses.pop(), _OTHER_HABIT) if len(misses) == 1 else _OTHER_HABIT
    return Suspect(headline, "You got {} wrong.", "choice", about(Skill.TABLE_CHOICE)).found_in(answers)


def _primer(system: System, _: Betting) -> Sequence[str]:
    return (
        "You stand behind two tables, and keep a running count for each.",
        f"Every few rounds, choose the one to join by its {system.count_name}, or neither. Then give both counts.",
        "The shoes are stacked, so that good counts come often.",
    )


DRILL = Drill(
    "two-tables",
    "Two tables",
    "Keep the counts of two tables at once, and join the right one.",
    Options(),
    script,
    "Choice",
    skills=(Skill.TABLE_CHOICE, Skill.TWO_COUNTS),
    weakness=weakness,
    uses_indices=False,
    spoken=False,
    primer=_primer,
)
