"""A count: what does the user's ramp bet?"""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.numbers import plain, shown, signed
from trainer.base.options import Choice, option
from trainer.counting.betting import ACES_PER_DECK, Betting
from trainer.counting.count import Count, Reading
from trainer.counting.ramp import Ramp
from trainer.drills.asking import dwell, logged_count, with_decks_as_shown
from trainer.drills.dealing import count_at, shuffled
from trainer.drills.guessing import hard_to_guess, tray_readings
from trainer.drills.picture import Facts, Picture, RampSteps, Tray, Wager
from trainer.drills.questions import BetQuestion
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.game.cards import ACE
from trainer.game.rules import Rules

FORMS = {"true": "The count that my ramp uses", "parts": "Running count and decks", "tray": "Running count and a tray"}


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    count_as: str = option("true", Choice(FORMS), "Give the count as",
        "The decks or the tray are shown only if your system needs them. "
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


def _counts(ramp: Ramp) -> list[str]:
    """The counts at which each step holds."""
    higher = [signed(level) for level, _ in ramp.steps[1:]]
    first = f"Below {higher[0]}" if higher else "At any count"
    return [first, *(f"From {level}" for level in higher)]


def _ramp_in_chips(rules: Rules, betting: Betting) -> RampSteps:
    amounts = [betting.amount_within(rules, level) for level, _ in betting.ramp.steps]
    return RampSteps(tuple(zip(_counts(betting.ramp), amounts, strict=True)))


def _opening(rules: Rules, betting: Betting) -> Picture:
    return Picture(_ramp_in_chips(rules, betting), (("One unit is", shown(betting.options.unit)),))


def _ramp_pointing_at(level: Fraction, rules: Rules, betting: Betting) -> RampSteps:
    called_for = sum(start <= level for start, _ in betting.ramp.steps[1:])
    return replace(_ramp_in_chips(rules, betting), called_for=called_for)


def script(practice: Practice[Options]) -> Script:
    strategy, betting, rules = practice.strategy, practice.betting, practice.strategy.rules
    with_aces = betting.options.ace_side_count and bool(strategy.system.ace_adjustment)
    stakes = (
        f"One unit is {shown(betting.options.unit)}, "
        f"and the table takes {shown(rules.table_min)} to {shown(rules.table_max)}. "
        "Enter an amount, or 0 to sit out."
    )
    while True:
        count = _question(practice, with_aces)
        subject = Tray(rules.cards - count.unseen, rules.decks) if count.estimated else Wager()
        picture = Picture(subject, _facts(practice, count))
        yield Say(stakes)
        reply: Reply = yield Ask(
            picture,
            "How much do you bet?",
            limit_ms=practice.options.limit_ms,
            step=betting.options.unit,
            submit="Bet",
            wants=Skill.BET,
        )
        verdict = betting.judge(strategy, count, reply.number)
        question = BetQuestion(
            count=logged_count(strategy, count),
            ramp=str(betting.ramp),
            unit=plain(betting.options.unit),
            aces_left=count.aces_unseen if with_aces else None,
        )
        yield Graded(Skill.BET, question, reply, verdict)
        if not verdict.correct:
            picture = replace(
                picture, subject=_ramp_pointing_at(betting.reading(strategy, count).level, rules, betting)
            )
        elif not count.estimated:
            picture = replace(picture, subject=Wager(reply.number))
        yield from dwell(picture, verdict)
        yield Next()


DRILL = Drill(
    "bets",
    "Bets",
    "You see a count. Make the bet that your ramp calls for.",
    Options(),
    script,
    primer=None,
    opening=_opening,
    uses_chart=False,
    skills=(Skill.BET,),
)
