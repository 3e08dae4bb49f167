"""What is in force on each part of a trial, in a line or two, so that folding its controls away hides nothing."""

from trainer.base.money import money_text
from trainer.base.options import Ratio, options_of
from trainer.base.words import counted, listed, sentences
from trainer.counting.betting import limits_in_words
from trainer.counting.ramp import Ramp
from trainer.game.penetration import PENETRATION
from trainer.game.rules import Rules
from trainer.history.settings.balance import gone_in_words
from trainer.lab.bench import Lab
from trainer.lab.words import chance
from trainer.library import table_words
from trainer.library.table import Table
from trainer.library.timing import BY_HAND
from trainer.profile.options import LabOptions

TABLE_KEYS = PENETRATION, "decks", "players"  # the rules that are tried most, and stand apart from the others
_MOST_NAMED = 2


def rules(tried: Rules, own: Rules) -> str:
    dealer = "hits" if tried.hit_soft_17 else "stands on"
    chief = sentences(table_words.variant(tried), f"Pays {Ratio().dump(tried.blackjack_pays)}, {dealer} soft 17.")
    changed = [
        f"“{option.label}”"
        for key, option in options_of(Rules).items()
        if key not in (*TABLE_KEYS, "side_bets") and getattr(tried, key) != getattr(own, key)
    ]
    if not changed:
        return chief
    return f"{chief} You changed {listed(changed) if len(changed) <= _MOST_NAMED else counted(len(changed), 'rule')}."


def bets(table: Table) -> str:
    system = table.setup.system
    count = table_words.counting(table) if system.ace_adjustment else system.title
    sits_out = "You sit out at some counts." if table.betting.ramp.sits_out else ""
    return sentences(f"{count}, {table_words.spread(table)}.", sits_out, bent_bets(table))


def bent_bets(table: Table) -> str:
    """Empty unless the table keeps the ramp from being bet as it was typed."""
    betting, rules = table.betting, table.setup.rules
    limits = f"Your bets are kept within the table's limits, {limits_in_words(rules)}."
    is_crowded = any(hands > betting.hands(rules, count) for count, hands in betting.ramp.hands)
    crowded = "The table has no room for all your hands."
    return sentences(limits if table.placed != betting.ramp else "", crowded if is_crowded else "")


def tactics(table: Table) -> str:
    kept = table.betting.tactics
    counts = f"You {listed(kept.count_phrases)}." if kept.counts else ""
    return sentences(counts, *kept.cover_sentences) or "No back-counting, leaving or cover."


def time(table: Table) -> str:
    timing = table.timing
    shuffled = (
        "" if table.setup.rules.continuous else f"Shuffled by {'hand' if timing.shuffle == BY_HAND else 'machine'}."
    )
    pace = f"The table deals {timing.rounds_per_hour:g} rounds an hour." if timing.rounds_per_hour else ""
    leaves = table.betting.tactics.leave_below is not None
    move = f"A move takes {counted(timing.move_minutes, 'minute')}." if leaves else ""
    return sentences(pace, shuffled, move) or "The usual pace."


def bankroll(lab: Lab) -> str:
    real = lab.settings.bankroll
    if not real.is_known:
        return "It is being added up."
    if real.amount is None:
        return f"{money_text(lab.bankroll)} is only {'an example' if lab.has_example_bankroll else 'on trial'}."
    own = f"You have {money_text(real.amount)}." if real.amount > 0 else gone_in_words(real.amount)
    tried = "" if lab.tried_bankroll is None else f"{money_text(lab.tried_bankroll)} is only on trial."
    return sentences(tried, own, real.earlier_in_lab)


def caveat(lab: Lab) -> str:
    """For the head of the page, since every tab goes by it."""
    if lab.on_trial or lab.tried_bankroll is not None:
        return "This is only a trial."
    if not lab.settings.bankroll.is_known:
        return ""
    if lab.has_example_bankroll:
        return f"The bankroll of {money_text(lab.bankroll)} is only an example."
    return "" if lab.bankroll else "Your bankroll is gone."


def trip(options: LabOptions) -> str:
    resized = "You resize your bets." if options.resize_at else ""
    return sentences(
        f"You take {money_text(options.trip_bankroll)} for {counted(options.trip_hours, 'hour')}.", resized
    )


def constraints(options: LabOptions, table: Table, hands: Ramp) -> str:
    """Those of the best ramp."""
    top = money_text(options.top_bet or table.top_bet)
    freedoms = {
        "change tables": options.may_leave,
        "sit out": options.sit_out and table.setup.rules.allows_sitting_out,
        "play more hands": any(number > 1 for _, number in hands.hands),
    }
    free = [name for name, has in freedoms.items() if has]
    return sentences(
        f"A risk of {chance(float(options.risk))}, and bets up to {top}.", f"You can {listed(free)}." if free else ""
    )
