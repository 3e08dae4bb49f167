"""The four 60-second sprints. Their questions never follow the user's history."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from random import Random

from trainer.base.numbers import plain, shown, signed
from trainer.counting.betting import Betting
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy, Verdict, judge_running_count
from trainer.counting.system import System
from trainer.drills import asking, deviations, tags
from trainer.drills.answer import Answer
from trainer.drills.asking import token_facts
from trainer.drills.picture import Flash, Notice, Picture, Tray
from trainer.drills.questions import CardsQuestion, TrayQuestion
from trainer.drills.script import Ask, Graded, Next, Part, Play, Practice, Reply, Say, Script, Show, Timed, Wait
from trainer.drills.skills import Skill
from trainer.drills.sprints.contest import Sprint, always_open
from trainer.game.cards import Card

PENALTY = 2  # points for a wrong answer. With one, a coin would break even where there are two answers.
CORRECTION_MS = 1500  # a wrong answer stays on show, while the clock runs
FEWEST_INDICES = 9  # a shorter list is so much easier that its score would not compare
CARDS_AT_A_TIME = 4
DECKS_LEFT = tuple(Fraction(halves, 2) for halves in range(3, 12))  # one deck would need no division
TRUE_COUNTS = (-5, 9)  # from that of a neutral shoe
_MOST_DECKS_AT_FULL_RANGE = Fraction(3)  # earlier in a shoe, the true count has not strayed so far
_WIDEST_COUNT = 12  # times the largest tag

SCORING = f"A right answer earns 1 point, and a wrong one loses {PENALTY}."

Question = Part[tuple[Picture, Graded]]
Questions = Callable[[Strategy, Random], Iterator[Question]]


def _balance(right: int, wrong: int) -> int:
    return right - PENALTY * wrong


def score_of(answers: Sequence[Answer]) -> int:
    right = sum(bool(answer.correct) for answer in answers)
    return max(0, _balance(right, len(answers) - right))


def _card(system: System, rng: Random) -> Card:
    """Each tag is as likely as the next. Otherwise always saying 0 would score in a system like Ace-five."""
    tag = rng.choice(sorted({*system.black, *system.red}))
    return rng.choice([card for card in system.deck.cards if system.tag(card) == tag])


def _ask_tag(system: System, card: Card, serial: int) -> Question:
    picture = Picture(Flash((card,), serial))
    reply: Reply = yield Ask(picture, "What does this card count?", tags.keys_for(system, (1,)))
    reply = replace(reply, value=None if reply.value is None else Fraction(reply.value))
    tag = system.tag(card)
    verdict = Verdict(reply.value == tag, tag, f"That card counts {signed(tag)}.")
    return picture, Graded(Skill.TAG, CardsQuestion((card,)), reply, verdict)


def _tag_questions(strategy: Strategy, rng: Random) -> Iterator[Question]:
    for serial in count():
        yield _ask_tag(strategy.system, _card(strategy.system, rng), serial)


def _ask_running_count(system: System, cards: tuple[Card, ...], start: Fraction, serial: int) -> Question:
    picture = Picture(Flash(cards, serial), (("Count so far", signed(start)),))
    reply: Reply = yield Ask(picture, "What is the count now?", wants=Skill.RUNNING_COUNT)
    verdict = judge_running_count(start + system.count(cards), reply.number)
    return picture, Graded(Skill.RUNNING_COUNT, CardsQuestion(cards, plain(start)), reply, verdict)


def _running_count_questions(strategy: Strategy, rng: Random) -> Iterator[Question]:
    system = strategy.system
    widest = _WIDEST_COUNT * max(abs(tag) for tag in (*system.black, *system.red))
    running = Fraction(0)
    for serial in count():
        cards = tuple(_card(system, rng) for _ in range(CARDS_AT_A_TIME))
        if abs(running + system.count(cards)) > widest:  # a count that has strayed far takes longer to type
            others = [tuple(_card(system, rng) for _ in cards) for _ in range(8)]
            cards = min(others, key=lambda each: abs(running + system.count(each)))
        yield _ask_running_count(system, cards, running, serial)
        running += system.count(cards)


def _ask_true_count(strategy: Strategy, running: int, decks: Fraction) -> Question:
    given = Count(Fraction(running), int(decks * strategy.rules.deck.size))
    facts = (("Running count", signed(running)), ("Decks left", shown(decks)))
    picture = Picture(Tray.of(strategy.rules, given.unseen, marked=True), facts)
    reply: Reply = yield Ask(picture, "What is the true count?", wants=Skill.TRUE_COUNT)
    verdict = strategy.judge_true_count(given, reply.number)
    return picture, Graded(Skill.TRUE_COUNT, TrayQuestion(asking.logged_count(strategy, given)), reply, verdict)


def _true_count_questions(strategy: Strategy, rng: Random) -> Iterator[Question]:
    while divisor := strategy.system.divisor:
        decks = rng.choice(DECKS_LEFT)
        running = rng.uniform(*TRUE_COUNTS) * float(min(decks, _MOST_DECKS_AT_FULL_RANGE) / divisor)
        yield _ask_true_count(strategy, round(running - strategy.system.imbalance * decks), decks)


def _ask_deviation(strategy: Strategy, play: Play) -> Question:
    situation = play.situation
    facts = deviations.count_facts(strategy, play.count, "true") + token_facts(strategy.rules, situation)
    picture = asking.hand_picture(situation, facts)
    reply: Reply = yield asking.ask_about(situation, picture)
    return picture, asking.graded_play(strategy, play, reply)


def _deviation_questions(strategy: Strategy, rng: Random) -> Iterator[Question]:
    """Every index comes once before any comes again."""
    indices = deviations.all_indices(strategy)
    while indices:
        for spot, index in rng.sample(indices, len(indices)):
            dealt = deviations.index_question(strategy, rng, spot, index)
            if dealt is None:  # these rules never deal a hand for it
                indices.remove((spot, index))
                continue
            situation, at_count = dealt
            yield _ask_deviation(strategy, Play(situation, replace(at_count, true_given=True)))


def _needs_a_true_count(strategy: Strategy) -> str:
    if strategy.system.divisor is None:
        return f"{strategy.system.title} needs no true count, so you can skip this sprint."
    return ""


def _needs_indices(strategy: Strategy) -> str:
    known = len(deviations.all_indices(strategy))
    if known < FEWEST_INDICES:
        return f"To set a score, tick {FEWEST_INDICES} indices in Charts or learn them in the course. You play {known}."
    return ""


def _race(practice: Practice[Timed], questions: Questions, obstacle: Callable[[Strategy], str]) -> Script:
    right = wrong = 0
    for question in questions(practice.strategy, practice.rng):
        picture, graded = yield from question
        yield graded
        if graded.verdict.correct:
            right += 1
        else:
            wrong += 1
        yield Next(f"Score {shown(_balance(right, wrong))}")
        if not graded.verdict.correct:
            yield Show(picture, CORRECTION_MS, about_verdict=True)
            yield Say()
    yield Wait(Picture(Notice("There is nothing to ask", (obstacle(practice.strategy),))))


def _scoring(_system: System, _betting: Betting) -> Sequence[str]:
    return (SCORING,)


def _scoring_and_tags(system: System, betting: Betting) -> Sequence[str]:
    return (*_scoring(system, betting), f"{system.title}:  {system.legend()}")


def _sprint(
    mode_of: str,
    topic: str,
    about: str,
    *,
    questions: Questions,
    skills: tuple[Skill, ...],
    obstacle: Callable[[Strategy], str] = always_open,
) -> Sprint:
    return Sprint(
        name=f"{mode_of}-sprint",
        title=f"{topic} sprint",
        mode_of=mode_of,
        about=about,
        options=Timed(length=0, minutes=1),
        script=lambda practice: _race(practice, questions, obstacle),
        skills=skills,
        uses_chart=Skill.PLAY in skills,
        ends_on_time=True,
        primer=_scoring_and_tags if skills[0] in (Skill.TAG, Skill.RUNNING_COUNT) else _scoring,
        score=score_of,
        obstacle=obstacle,
    )


TAGS = _sprint(
    "tags",
    "Tags",
    "For 60 seconds, say what each card counts.",
    questions=_tag_questions,
    skills=(Skill.TAG,),
)
RUNNING_COUNT = _sprint(
    "running-count",
    "Running count",
    "For 60 seconds, add four cards at a time to the count.",
    questions=_running_count_questions,
    skills=(Skill.RUNNING_COUNT,),
)
TRUE_COUNT = _sprint(
    "true-count",
    "True count",
    "For 60 seconds, turn running counts into true counts.",
    questions=_true_count_questions,
    skills=(Skill.TRUE_COUNT,),
    obstacle=_needs_a_true_count,
)
DEVIATIONS = _sprint(
    "deviations",
    "Deviations",
    "For 60 seconds, play hands where the count decides.",
    questions=_deviation_questions,
    skills=(Skill.PLAY, Skill.INSURANCE),
    obstacle=_needs_indices,
)
SPRINTS = (TAGS, RUNNING_COUNT, TRUE_COUNT, DEVIATIONS)
SPRINT_OF = {sprint.mode_of: sprint for sprint in SPRINTS}
