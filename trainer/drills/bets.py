"""A count: what does the user's ramp bet?"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import plain, shown, signed
from trainer.base.options import Choice, option
from trainer.base.words import counted
from trainer.counting.betting import ACES_PER_DECK, Betting
from trainer.counting.count import Count, Reading
from trainer.counting.ramp import Ramp
from trainer.counting.system import System
from trainer.drills.asking import dwell, logged_count, with_decks_as_shown
from trainer.drills.dealing import count_at, shuffled
from trainer.drills.guessing import hard_to_guess, tray_readings
from trainer.drills.picture import Facts, Notice, Picture, Tray
from trainer.drills.questions import BetQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.game.cards import ACE

FORMS = {"true": "True count", "parts": "Running count and decks", "tray": "Running count and a tray"}


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    count_as: str = option("true", Choice(FORMS), "Give the count as",
        "With an ace side count you always get the running count, since the aces adjust it.")
    # fmt: on


def _count(practice: Practice[Options], with_aces: bool, from_tray: bool) -> Count:
    """Near a step of the ramp, where the bet changes."""
    strategy, rng = practice.strategy, practice.rng
    level = rng.choice(practice.betting.ramp.steps)[0] + rng.choice((-2, -1, 0, 0, 0, 1))
    count = replace(count_at(strategy, rng, level), estimated=from_tray)
    if not from_tray:
        count = with_decks_as_shown(strategy, count)
    if not with_aces:
        return count
    return replace(
        count, aces_unseen=sum(card.value == ACE for card in shuffled(rng, strategy.rules.decks, count.unseen))
    )


def _question(practice: Practice[Options], with_aces: bool) -> Count:
    strategy, betting, form = practice.strategy, practice.betting, practice.options.count_as
    from_tray = form == "tray" and (with_aces or strategy.system.divisor is not None)
    blind_decks = tray_readings(strategy) if from_tray else set()

    def guesses(count: Count) -> set[tuple[str, Fraction]]:
        """The same bet every time, or the same number of decks."""

        def bet(decks: Fraction) -> Fraction:
            plain = Reading.of(count.running, decks, strategy.system, strategy.convention)
            return betting.amount(strategy, betting.reading(strategy, count, plain).level)

        accepted = {bet(reading.decks) for reading in strategy.fair_readings(count)}
        lucky = {("decks", decks) for decks in blind_decks if bet(decks) in accepted}
        return lucky | {("bet", amount) for amount in accepted}

    count = hard_to_guess(practice.rng, lambda: _count(practice, with_aces, from_tray), guesses)
    return replace(count, true_given=form == "true" and not with_aces)


def _facts(practice: Practice[Options], count: Count) -> Facts:
    reading, decks = practice.strategy.reading(count), practice.strategy.rules.decks
    if count.true_given and reading.true is not None:
        return (("True count", signed(reading.true)),)
    facts = [("Running count", signed(count.running))]
    if count.estimated:
        facts.append(("Decks in play", str(decks)))
    elif reading.true is not None or count.aces_unseen is not None:
        facts.append(("Decks left", shown(reading.decks)))
    if count.aces_unseen is not None:
        facts.append(("Aces seen", f"{ACES_PER_DECK * decks - count.aces_unseen} of {ACES_PER_DECK * decks}"))
    return tuple(facts)


def _steps(ramp: Ramp, bet: Callable[[Fraction, Fraction], str]) -> tuple[str, ...]:
    """`bet` words a step, from its count and its units."""
    lowest, *higher = ramp.steps
    first = f"Below {signed(higher[0][0])}" if higher else "At any count"
    return (f"{first}: {bet(*lowest)}", *(f"From {signed(level)}: {bet(level, units)}" for level, units in higher))


def _primer(_: System, betting: Betting) -> tuple[str, ...]:
    def bet(_: Fraction, units: Fraction) -> str:
        return counted(units, "unit") if units else "sit out"

    return (f"One unit is {shown(betting.options.unit)}.", *_steps(betting.ramp, bet))


def _amounts(practice: Practice[Options]) -> tuple[str, ...]:
    def bet(level: Fraction, _: Fraction) -> str:
        amount = practice.betting.amount(practice.strategy, level)
        return f"bet {shown(amount)}" if amount else "sit out"

    return _steps(practice.betting.ramp, bet)


def script(practice: Practice[Options]) -> Script:
    strategy, betting, rules = practice.strategy, practice.betting, practice.strategy.rules
    with_aces = betting.options.ace_side_count and bool(strategy.system.ace_adjustment)
    stakes = (
        f"One unit is {shown(betting.options.unit)}, "
        f"and the table takes {shown(rules.table_min)} to {shown(rules.table_max)}. "
        "Type the amount; 0 sits out. Your ramp is in Settings › Betting."
    )
    while True:
        count = _question(practice, with_aces)
        subject = Tray(rules.cards - count.unseen, rules.decks) if count.estimated else Notice("Your bet?")
        picture = Picture(subject, _facts(practice, count))
        yield Say(stakes)
        reply: Reply = yield Ask(picture, "Your bet?", limit_ms=practice.options.limit_ms, wants=Skill.BET)
        verdict = betting.judge(strategy, count, reply.number)
        question = BetQuestion(
            count=logged_count(strategy, count),
            ramp=str(betting.ramp),
            unit=plain(betting.options.unit),
            aces_left=count.aces_unseen if with_aces else None,
        )
        yield Graded(Skill.BET, question, reply, verdict)
        ramp = replace(picture, subject=Notice("Your ramp", _amounts(practice)))
        yield from dwell(picture if verdict.correct else ramp, verdict)
        yield Next()


DRILL = Drill(
    "bets",
    "Bets",
    "Turn a count into the bet of your own ramp.",
    Options(),
    script,
    primer=_primer,
    uses_chart=False,
    skills=(Skill.BET,),
)
