"""Watch a table, and join, bet behind, or leave at the right count."""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.options import Flag, Whole, option
from trainer.counting.betting import count_statement
from trainer.counting.count import Count, Reading
from trainer.counting.plan import LastRound
from trainer.counting.ramp import count_like_hi_lo
from trainer.counting.strategy import Mark, Verdict
from trainer.drills.asking import logged_count
from trainer.drills.questions import JoinQuestion
from trainer.drills.script import Ask, Drill, Graded, Key, Next, Part, Practice, Reply, Say, Script, length
from trainer.drills.skills import Skill
from trainer.drills.table.options import REALISM, SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting

OUT, JOIN, BEHIND = "out", "join", "behind"
_JOIN, _BEHIND, _LEAVE = Key("J", "Join", JOIN), Key("B", "Bet behind", BEHIND), Key("L", "Leave", OUT)
_LIMITS = Whole(-10, 10)


@dataclass(frozen=True)
class Options(SittingOptions):
    # fmt: off
    length: int = length(20, "Rounds")
    stacked: bool = option(True, Flag(), "Stack the shoe",
        "High counts come more often, so that you get to play.", REALISM)
    join_at: int = option(2, _LIMITS, "Join from",
        "Give it as a Hi-Lo true count. It is converted for other systems.")
    leave_below: int = option(0, _LIMITS, "Leave below",
        "Give it as a Hi-Lo true count. It is converted for other systems.")
    # fmt: on


def _advice(line: Fraction, playing: bool, wanted: bool) -> str:
    if playing and wanted:
        return f"You leave below {signed(line)}, so play on."
    if playing:
        return f"You leave below {signed(line)}, so leave."
    if wanted:
        return f"You join from {signed(line)}, so get in."
    return f"You join from {signed(line)}, so watch."


def _judge(sitting: Sitting, count: Count, line: Fraction, playing: bool, plays_on: bool) -> Verdict:
    """Getting in is a bet, so it goes by the count for betting, aces and all."""
    strategy, betting = sitting.strategy, sitting.practice.betting
    reading = betting.reading(strategy, count)
    wanted = reading.level >= line
    reason = f"{count_statement(reading, count)}. {_advice(line, playing, wanted)}"
    fair = (betting.reading(strategy, count, each) for each in strategy.fair_readings(count))
    if plays_on != wanted and any((each.level >= line) == plays_on for each in fair):
        return Verdict(True, "in" if wanted else OUT, f"{reason} Yours is a fair estimate.", Mark.CLOSE_CALL)
    return Verdict(plays_on == wanted, "in" if wanted else OUT, reason)


def _choose(sitting: Sitting, place: str, line: Fraction, seat_free: bool) -> Part[str]:
    dealer, playing = sitting.dealer, place != OUT
    keys = [_LEAVE, Key("space", "Play on", place)]
    if not playing:
        keys = [_BEHIND, Key("space", "Watch", OUT)]
        if seat_free:
            keys.insert(0, _JOIN)
    prompt = "Do you stay in the game?" if playing else "Do you get into the game?"
    reply: Reply = yield Ask(dealer.picture(), prompt, tuple(keys), aid=dealer.aid(), places=(_JOIN, _BEHIND, _LEAVE))
    plays_on = reply.value != OUT

    def graded(count: Count) -> Graded:
        verdict = _judge(sitting, count, line, playing, plays_on)
        question = JoinQuestion(logged_count(sitting.strategy, count), playing=playing, place=str(reply.value))
        return Graded(Skill.JOIN, question, replace(reply, value="in" if plays_on else OUT), verdict)

    def explains(reading: Reading) -> bool:
        for_betting = sitting.practice.betting.reading(sitting.strategy, dealer.count(), reading)
        return (for_betting.level >= line) == plays_on

    yield from sitting.tell(graded, dealer.picture(), explains)
    return str(reply.value)


def script(practice: Practice[Options]) -> Script:
    rules, options, system = practice.strategy.rules, practice.options, practice.strategy.system
    sitting = Sitting(practice, replace(rules, players=max(rules.players, 4), boxes=1))
    dealer, box = sitting.dealer, sitting.rules.other_seats[-1]
    join = count_like_hi_lo(options.join_at, system, rules.decks)
    leave = min(join, count_like_hi_lo(options.leave_below, system, rules.decks))
    place, seat_free = OUT, True
    while True:
        if dealer.shoe.shuffle_due:
            place, seat_free = OUT, practice.rng.random() < 0.6
            yield from dealer.prepare()
            entry = (
                "There is a free seat." if seat_free else "You may not join this shoe, but you may bet behind a player."
            )
            start = f"The count starts at {signed(dealer.counter.start)}."
            yield Say(
                f"{start} Join from a {system.count_name} of {signed(join)}, and leave below {signed(leave)}. {entry}"
            )
        place = yield from _choose(sitting, place, join if place == OUT else leave, seat_free)
        bet = Fraction(0) if place == OUT else (yield from sitting.wagering.bet_on_one_box())
        dealer.behind = (box, bet) if place == BEHIND and bet else None
        played = yield from sitting.play(bet if place == JOIN else Fraction(0))
        won = played.nets[box] * bet / rules.table_min if place == BEHIND else sitting.won(played) if bet else 0
        sitting.wagering.last_round = LastRound(bet, Fraction(won)) if bet else None
        yield from sitting.collect(Fraction(won) if bet else None)
        dealer.behind = None
        yield from sitting.clear(played)
        yield Next(
            f"Net {money_text(sitting.net, signed=True)}  ·  Join from {signed(join)}, leave below {signed(leave)}"
        )


DRILL = Drill(
    "back-counting",
    "Back-counting",
    "Watch a table. Join or bet behind when the count is good, and leave when it is not.",
    Options(),
    script,
    "Round",
    skills=(Skill.JOIN, *SITTING_SKILLS),
)
