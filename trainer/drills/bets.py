"""A count: what does the user's ramp bet?"""

from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.options import Choice, option
from trainer.base.words import sentences
from trainer.counting.betting import ACES_PER_DECK, LEAVE, OUT, Betting
from trainer.counting.count import Count, Reading
from trainer.counting.plan import Bet, LastRound, Presence
from trainer.counting.ramp import Ramp
from trainer.counting.sides import Sides
from trainer.drills.asking import dwell, with_count_given_as, with_decks_as_shown
from trainer.drills.choosing import hard_to_guess, tray_readings
from trainer.drills.dealing import count_at, shuffled
from trainer.drills.picture import Facts, Picture, RampSteps, Tray, Wager
from trainer.drills.placing import graded_bet, graded_joining, graded_leaving, hangs_on_joining, planned_placing
from trainer.drills.script import Ask, Drill, Graded, Next, Practice, Reply, Say, Script, Timed
from trainer.drills.side_bets import ask_side_bet, count_facts, wagers_to_drill
from trainer.drills.skills import Skill
from trainer.game.cards import ACE
from trainer.game.rules import Rules

FORMS = {"true": "The count that my ramp uses", "parts": "Running count and decks", "tray": "Running count and a tray"}
_SIDE_BETS_SHARE = 1 / 3  # of the questions, where the plan has any


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    count_as: str = option("true", Choice(FORMS), "Give the count as",
        "The decks or the tray are shown only if your system needs them. "
        "With an ace side count you always get the running count, since the aces adjust it.")
    # fmt: on


def _count(practice: Practice[Options], with_aces: bool, from_tray: bool) -> Count:
    """Near a step of the ramp, where the bet changes, or near one of the plan's other counts."""
    strategy, rng = practice.strategy, practice.rng
    levels = [*(level for level, _ in practice.betting.ramp.steps), *practice.betting.tactics.counts.values()]
    level = rng.choice(levels) + rng.choice((-2, -1, 0, 0, 0, 1))
    count = replace(count_at(strategy, rng, level), estimated=from_tray)
    if not from_tray:
        count = with_decks_as_shown(strategy, count)
    if not with_aces:
        return count
    unseen = shuffled(rng, strategy.rules.decks, count.unseen, strategy.rules.deck)
    return replace(count, aces_unseen=sum(card.value == ACE for card in unseen))


def _question(practice: Practice[Options], with_aces: bool) -> Count:
    strategy, betting, form = practice.strategy, practice.betting, practice.options.count_as
    from_tray = form == "tray" and (with_aces or strategy.system.divisor is not None)
    blind_decks = tray_readings(strategy) if from_tray else set()

    def guesses(count: Count) -> set[tuple[str, object]]:
        """The same bet every time, or the same number of decks."""

        def bet(decks: Fraction) -> Bet | str:
            plain = Reading.of(count.running, decks, strategy.system, strategy.convention)
            level = betting.reading(strategy, count, plain).level
            if betting.tactics.leaves_at(level, 1):
                return LEAVE
            return (
                betting.called_for(strategy.rules, level) if betting.tactics.plays_at(level, Presence.PLAYING) else OUT
            )

        accepted = {bet(reading.decks) for reading in strategy.fair_readings(count)}
        lucky: set[tuple[str, object]] = {("decks", decks) for decks in blind_decks if bet(decks) in accepted}
        return lucky | {("bet", amount) for amount in accepted}

    count = hard_to_guess(practice.rng, lambda: _count(practice, with_aces, from_tray), guesses)
    return replace(count, true_given=form == "true" and not with_aces)


def _facts(practice: Practice[Options], count: Count) -> Facts:
    facts, aces = count_facts(practice.strategy, count), ACES_PER_DECK * practice.strategy.rules.decks
    if count.aces_unseen is None:
        return facts
    return (*facts, ("Aces seen", f"{aces - count.aces_unseen} of {aces}"))


def _counts(ramp: Ramp) -> list[str]:
    """The counts at which each step holds."""
    higher = [signed(level) for level, _ in ramp.steps[1:]]
    first = f"Below {higher[0]}" if higher else "At any count"
    return [first, *(f"From {level}" for level in higher)]


def _ramp_in_chips(rules: Rules, betting: Betting) -> RampSteps:
    steps = []
    for counts, (level, _) in zip(_counts(betting.ramp), betting.ramp.steps, strict=True):
        hands, amount = betting.called_for(rules, level)
        steps.append((counts, hands if betting.ramp.hands and amount else 1, amount))
    return RampSteps(tuple(steps))


def plan_picture(rules: Rules, betting: Betting, sides: Sides) -> Picture:
    facts: Facts = (("One unit is", money_text(betting.options.unit)),)
    facts += tuple((title, signed(count)) for title, count in betting.tactics.counts.items())
    for wager in sides.wagers:
        ends = [("from" if way > 0 else "up to", signed(end)) for end, way in wager.trigger.ends]
        facts += tuple((f"{wager.offer.bet.title} {word}", count) for word, count in ends or [("at", "any count")])
    return Picture(_ramp_in_chips(rules, betting), facts)


def _correction(level: Fraction, rules: Rules, betting: Betting, last: LastRound | None) -> RampSteps | None:
    """The ramp, pointing at its step. Where cover holds the bet, that step would be the wrong thing to show."""
    if betting.called_for(rules, level, last) != betting.called_for(rules, level):
        return None
    place = sum(start <= level for start, _ in betting.ramp.steps[1:])
    return replace(_ramp_in_chips(rules, betting), called_for=place)


def _last_round(practice: Practice[Options]) -> LastRound | None:
    """For a plan with cover. It is drawn apart from the count, so it gives no hint."""
    betting, rng = practice.betting, practice.rng
    if not betting.tactics.cover:
        return None
    amount = betting.amount(practice.strategy, rng.choice([level for level, units in betting.ramp.steps if units]))
    return LastRound(amount, amount * rng.choice((-1, -1, 0, 1, 1)))


def _facts_about(last: LastRound) -> Facts:
    result = "Won" if last.net > 0 else "Lost" if last.net < 0 else "Pushed"
    return ("Last bet", money_text(last.amount)), ("Last round", result)


def _instructions(betting: Betting) -> str:
    return sentences(
        "" if betting.tactics.enter_at is None else "You have joined the game.",
        "Choose your hands first, and then the bet on each." if betting.ramp.hands else "",
    )


def _graded(practice: Practice[Options], count: Count, reply: Reply, last: LastRound | None) -> Graded:
    """A bet where the plan leaves is one mistake, which is to have stayed."""
    strategy, betting = practice.strategy, practice.betting
    if betting.tactics.leave_below is not None:
        leaving = graded_leaving(betting, strategy, count, reply)
        if reply.value == LEAVE or not leaving.verdict.correct:
            return leaving
    if reply.number is not None and hangs_on_joining(betting, strategy, count):
        joining = graded_joining(betting, strategy, count, reply, Presence.PLAYING)
        if not (reply.number and joining.verdict.correct):
            return joining
    return graded_bet(betting, strategy, count, reply, last)


def script(practice: Practice[Options]) -> Script:
    strategy, betting, rules = practice.strategy, practice.betting, practice.strategy.rules
    with_aces = betting.keeps_aces(strategy.system)
    placing = planned_placing(betting, rules)
    if not betting.ramp.hands:
        placing = replace(placing, hands=1)
    while True:
        if (wagers := wagers_to_drill(practice)) and practice.rng.random() < _SIDE_BETS_SHARE:
            options = practice.options
            yield from ask_side_bet(practice, practice.rng.choice(wagers), options.limit_ms, options.count_as)
            yield Next()
            continue
        count, last = _question(practice, with_aces), _last_round(practice)
        subject = Tray.of(rules, count.unseen) if count.estimated else Wager()
        picture = Picture(subject, _facts(practice, count) + (_facts_about(last) if last else ()))
        yield Say(_instructions(betting))
        reply: Reply = yield Ask(
            picture,
            "How much do you bet?",
            limit_ms=practice.options.limit_ms,
            step=betting.options.unit,
            submit="Bet",
            wants=Skill.BET,
            placing=placing,
        )
        graded = _graded(practice, count, reply if betting.ramp.hands else replace(reply, hands=None), last)
        is_ready_to_use = practice.options.count_as == "true" or strategy.system.divisor is None
        yield graded if is_ready_to_use else with_count_given_as(practice.options.count_as, graded)
        if not graded.verdict.correct and graded.skill is Skill.BET:
            ramp = _correction(betting.reading(strategy, count).level, rules, betting, last)
            picture = replace(picture, subject=ramp or Wager(reply.number, reply.hands or 1))
        elif graded.verdict.correct and not count.estimated:
            picture = replace(picture, subject=Wager(reply.number, reply.hands or 1))
        yield from dwell(picture, graded.verdict)
        yield Next()


DRILL = Drill(
    "bets",
    "Bets",
    "You see a count. Make the bet that your ramp calls for.",
    Options(),
    script,
    primer=None,
    opening=plan_picture,
    uses_chart=False,
    skills=(Skill.BET, Skill.LEAVE, Skill.JOIN, Skill.SIDE_BET),
)
