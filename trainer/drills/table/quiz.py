"""The dealer stops and asks."""

from trainer.base.numbers import plain
from trainer.drills.asking import ask_decks_left, ask_true_count, dwell
from trainer.drills.running_count import ask_running_count, recount
from trainer.drills.script import Ask, Say, Script
from trainer.drills.table.dealer import Dealer


def quiz(dealer: Dealer, kind: str) -> Script:
    strategy, rules = dealer.strategy, dealer.rules
    if kind == "mixed":
        # Without a divisor the tray does not matter, and a machine that reloads every round has none.
        has_tray = strategy.system.divisor and not (rules.continuous and not rules.csm_reload)
        kind = dealer.rng.choices(("running-count", "true-count", "tray"), (3, 2, 1) if has_tray else (1, 0, 0))[0]
    yield Say()
    picture = dealer.picture(banner="Count check")
    ask = Ask(picture, "Running count?", limit_ms=dealer.options.limit_ms, aid=dealer.aid())
    if kind == "tray":
        verdict = yield from ask_decks_left(strategy, dealer.count(), ask)
    elif kind == "true-count" and strategy.system.divisor:
        cards, start = dealer.confirm_count()  # the verdict tells the running count too
        verdict = yield from ask_true_count(strategy, dealer.count(), ask, tuple(cards), plain(start))
    else:
        cards, start = dealer.confirm_count()
        verdict = yield from ask_running_count(strategy.system, cards, start, ask)
        if not verdict.correct and cards:
            picture = recount(strategy.system, cards, start)
    yield from dwell(picture, verdict)
