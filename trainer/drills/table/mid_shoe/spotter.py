"""Count a table for a team, call the big player in, and pass the count by its code word."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import plain, signed
from trainer.base.options import Flag, option
from trainer.base.words import sentences
from trainer.counting.betting import IN, count_statement
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Presence
from trainer.drills.asking import logged_count
from trainer.drills.picture import Notice, Picture
from trainer.drills.questions import JoinQuestion
from trainer.drills.script import Ask, Drill, Graded, Key, Next, Part, Practice, Reply, Say, Script, Wait, length
from trainer.drills.skills import Skill
from trainer.drills.table import back_counting
from trainer.drills.table.mid_shoe import passing
from trainer.drills.table.mid_shoe.visit import Visit
from trainer.drills.table.options import DEALING
from trainer.drills.table.sitting import SITTING_SKILLS
from trainer.drills.weakness import Suspect, about, first_of

CALL, WAIT = Key("C", "Call in", "call", ("yes", "call")), Key("space", "Not yet", "wait", ("no", "wait"))
_COLD_ROUNDS = (0, 0, 0, 1, 1, 2, 4)  # before a stacked shoe begins to warm, drawn by lot


@dataclass(frozen=True)
class Options(back_counting.Options):
    # fmt: off
    length: int = length(24, "Rounds")
    plays: bool = option(False, Flag(), "Play for the minimum",
        "You then have a hand to play in each round. Otherwise you only watch.", DEALING)
    # fmt: on


def _walk_up(visit: Visit) -> Script:
    visit.walk_up(visit.near(visit.join_from, -visit.rng.randint(1, 2)), least_depth=0.1, rounds_to_come=5)
    lines = ("This is a new table. You have counted its shoe so far.",)
    yield Say(visit.about_the_shoe)
    yield Wait(Picture(Notice(f"Count from {signed(visit.dealer.counter.running)}", lines)))
    yield Say()


def _round(visit: Visit, plays: bool) -> Script:
    sitting = visit.sitting
    played = yield from sitting.play(sitting.rules.table_min if plays else Fraction(0))
    yield from sitting.collect(sitting.won(played) if plays else None)
    yield from sitting.clear(played)


def _graded_call(visit: Visit, reply: Reply, count: Count) -> Graded:
    strategy, line = visit.strategy, visit.join_from
    verdict = visit.betting.judge_joining(strategy, count, Presence.WATCHING, is_in=reply.value == CALL.value)
    is_due = verdict.expected == IN
    reason = sentences(
        "Call the big player in." if is_due else "It is too soon to call.",
        f"{count_statement(strategy.reading(count), count)}, and your team comes in from {signed(line)}.",
        "A fair estimate of the tray allows your choice." if verdict.mark else "",
    )
    verdict = replace(verdict, expected=(CALL if is_due else WAIT).value, reason=reason)
    return Graded(Skill.CALL, JoinQuestion(logged_count(strategy, count), line=plain(line)), reply, verdict)


def _calls(visit: Visit) -> Part[bool]:
    """Whether the big player comes. A call that was too soon is waved off."""
    dealer = visit.dealer
    rule = f"Your team comes in from {visit.in_words(visit.join_from)}."
    reply: Reply = yield Ask(dealer.picture(), "Do you call the big player in?", (CALL, WAIT), hint=rule)
    called = reply.value == CALL.value

    def graded(count: Count) -> Graded:
        return _graded_call(visit, reply, count)

    def explains(reading: Reading) -> bool:
        return (reading.level >= visit.join_from) == called

    is_right = dealer.by_either_count(graded).verdict.correct
    yield from visit.sitting.tell(graded, dealer.picture(), explains)
    if not is_right:
        yield Say()  # its advice is not about the next round
    return called and bool(is_right)


def _pass_the_count(practice: Practice[Options], visit: Visit) -> Script:
    """The count is checked first, so that a wrong word is not put down to a wrong count."""
    dealer = visit.dealer
    yield from visit.check_the_count()
    if not dealer.count_is_lost:
        ask = Ask(dealer.picture(banner="The big player sits down"), "", limit_ms=practice.options.limit_ms)
        yield Say()
        yield from passing.say_the_count(
            practice.code_words, dealer.counter.running, visit.strategy.system, visit.rng, ask
        )


def script(practice: Practice[Options]) -> Script:
    visit, rng = Visit(practice), practice.rng
    yield from passing.learn_the_words(practice.code_words, visit.strategy.system)
    while True:
        yield from _walk_up(visit)
        cold_rounds, has_called = rng.choice(_COLD_ROUNDS), False
        while not (has_called or visit.is_over):
            visit.aim = visit.near(visit.join_from, -2 if cold_rounds > 0 else 3)
            cold_rounds -= 1
            yield from _round(visit, practice.options.plays)
            has_called = not visit.is_over and (yield from _calls(visit))
            if has_called:
                yield from _pass_the_count(practice, visit)
            yield Next()


DRILL = Drill(
    "spotter",
    "Spotter",
    "Count a table for your team. Call the big player in when the count is good, and pass it by its code word.",
    Options(),
    script,
    "Round",
    skills=(Skill.CALL, Skill.CODE_WORD, *SITTING_SKILLS),
    weakness=first_of(
        passing.COUNT_SLIPS,
        Suspect("You let good shoes go by", "You missed {} to call.", "chance", about(Skill.CALL, expected=CALL.value)),
        Suspect("You call too soon", "You called after {}.", "poor round", about(Skill.CALL, expected=WAIT.value)),
        passing.WORDS_SLIP,
        passing.PLAYS_SLIP,
    ),
    primer=passing.primer,
)
