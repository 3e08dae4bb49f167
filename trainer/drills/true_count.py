"""A running count and a discard tray: what is the true count?"""

from dataclasses import replace

from trainer.base.numbers import signed
from trainer.drills.asking import ask_true_count, dwell
from trainer.drills.dealing import some_count
from trainer.drills.picture import Picture, Tray
from trainer.drills.script import Ask, Drill, Next, Practice, Say, Script, Timed
from trainer.drills.skills import Skill


def script(practice: Practice[Timed]) -> Script:
    strategy = practice.strategy
    rules, system = strategy.rules, strategy.system
    while True:
        count = replace(some_count(strategy, practice.rng), estimated=True)
        tray = Tray(rules.cards - count.unseen, rules.decks)
        facts = (("Running count", signed(count.running)), ("Decks in play", str(rules.decks)))
        yield Say("" if system.divisor else f"{system.title} needs no true count, so only the tray is asked.")
        ask = Ask(Picture(tray, facts), "", limit_ms=practice.options.limit_ms)
        verdict = yield from ask_true_count(strategy, count, ask)
        yield from dwell(Picture(replace(tray, marked=True), facts), verdict)
        yield Next()


DRILL = Drill(
    "true-count",
    "True count",
    "Judge the tray, and divide the running count.",
    Timed(),
    script,
    primer=None,
    uses_chart=False,
    skills=(Skill.TRUE_COUNT, Skill.TRAY),
)
