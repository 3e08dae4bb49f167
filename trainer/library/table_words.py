"""A table and its betting plan in words, the same on every page."""

import math
from fractions import Fraction
from itertools import groupby

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.words import counted, listed, sentences
from trainer.counting.plan import Bet, Presence
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC
from trainer.library.carrying import is_same_count, plan_from_deck
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.library.sides import titles_by_second
from trainer.library.table import Table


def summary(table: Table) -> str:
    """The game, the count and the plan, in one line."""
    setup, tactics = table.setup, table.betting.tactics
    parts = ["sit out"] * table.betting.ramp.sits_out + tactics.count_phrases + ["use cover"] * bool(tactics.cover)
    count = counting(table) if setup.system.ace_adjustment else setup.system.title
    plan = f"{count}, betting {spread(table)}.", f"You {listed(parts)}." if parts else ""
    return sentences(variant(setup.rules), shoe(setup.rules), *plan, side_bets(setup))


def variant(rules: Rules) -> str:
    """Empty for classic blackjack."""
    return "" if rules.differences is CLASSIC else f"{rules.differences.title}."


def side_bets(setup: Setup) -> str:
    """Empty at a table that offers none, unless a second count is kept for insurance."""
    offers, plan = setup.rules.side_offers, setup.sides
    offered = f"The table offers {listed([offer.bet.title for offer in offers.values()])}." if offers else ""
    counted_for = titles_by_second(setup)
    second = f"You keep {plan.second.title} for {listed(counted_for)}." if plan.second and counted_for else ""
    return sentences(offered, second)


def shoe(rules: Rules) -> str:
    dealt = "continuous shuffler" if rules.continuous else f"{float(rules.penetration):.0%} dealt"
    entry = "" if rules.allows_entry else ", no entry in mid-shoe"
    return f"{counted(rules.decks, 'deck')}, {dealt}, {counted(rules.players, 'player')}{entry}."


def counting(table: Table) -> str:
    """Such as "Hi-Opt II with the ace side count"."""
    system = table.setup.system
    is_on = table.betting.keeps_aces(system)
    return f"{system.title} with {'the' if is_on else 'no'} ace side count"


def timing(table: Table) -> str:
    pace, rules = table.timing, table.setup.rules
    return sentences(
        f"The table deals {pace.rounds_per_hour:g} rounds an hour." if pace.rounds_per_hour else "",
        "" if rules.continuous else f"A shuffle takes {pace.shuffle_seconds(rules):g} seconds.",
        f"A move to another table takes {counted(pace.move_minutes, 'minute')}.",
    )


def spread(table: Table) -> str:
    """Such as "$25 up to 2 hands of $200"."""
    bets = sorted((bet for _, bet in bets_by_count(table) if bet.amount), key=lambda bet: bet.total)
    return " up to ".join(dict.fromkeys(bet_on(*bet) for bet in (bets[0], bets[-1])))


def bet_on(hands: int, bet: Fraction | float) -> str:
    return f"{hands} hands of {money_text(bet)}" if hands > 1 else money_text(bet)


def bets_by_count(table: Table) -> list[tuple[Fraction, Bet]]:
    """As they are placed: a step for each change of bet, with all its hands. The first holds below its count too."""
    rules, system, placed = table.setup.rules, table.setup.system, table.placed
    first, *counts = (count for count, _ in placed.steps)
    if system.divisor is not None or system.step == 1:  # the count is whole, so a step from +1.5 begins at +2
        counts = [Fraction(math.ceil(count)) for count in counts]

    def bet(count: Fraction) -> Bet:
        hands, units = table.betting.hands(rules, count) * rules.differences.hands_per_box, placed.units(count)
        return Bet(hands if units else 0, units * table.unit)

    return [(next(alike), same) for same, alike in groupby([first - 1, *counts], bet)]


def steps(table: Table) -> list[tuple[str, str]]:
    """A back-counter's begin at the count to drop out below."""
    rows, bets = [], bets_by_count(table)
    if (line := table.betting.tactics.line_for(Presence.PLAYING)) is not None:
        held = [bet for place, (count, bet) in enumerate(bets) if not place or count <= line][-1]
        bets = [(Fraction(math.ceil(line)), held), *(step for step in bets[1:] if step[0] > line)]
    for place, (count, bet) in enumerate(bets):
        last = bets[place + 1][0] - 1 if place + 1 < len(bets) else None
        if last is None:
            counts = f"{signed(count)} and up" if place or line is not None else "Any"
        elif not place and line is None:
            counts = f"{signed(last)} and below"
        else:
            counts = signed(count) if last <= count else f"{signed(count)} to {signed(last)}"
        rows.append((counts, bet_on(*bet) if bet.amount else "Sit out"))
    return rows


def new_start(before: Table, after: Table) -> str:
    """Empty unless a change of game has moved the start of the count, in a way that bears on the betting plan."""
    old, new, betting = before.setup, after.setup, after.betting
    if not is_same_count(old.system, new.system) or old.opening_level == new.opening_level:
        return ""
    start = f"{new.system.title} now starts at {signed(new.opening_level)} instead of {signed(old.opening_level)}"
    carried = plan_from_deck(before.betting, old.rules.deck, new)
    is_kept = betting.tactics == carried.tactics and (
        betting.tactics.counts or betting.ramp == carried.ramp != usual_ramp(new)
    )
    if old.rules.deck == new.rules.deck:
        return f"{start}, and the counts of your betting plan have not moved. Check them." if is_kept else ""
    if is_kept and new.system.divisor is None and old.rules.decks != new.rules.decks:
        return f"{start}, and your betting plan was made for another number of decks. Check its counts."
    start = f"In this game, a fresh shoe has a {new.system.count_name} of {signed(new.opening_level)}"
    return f"{start}, and the counts of your betting plan go by that."


def obstacle(table: Table) -> str:
    """Why the plan cannot be played at this table, with the way out. Empty if it can."""
    if table.deals_to_nobody:
        alone = "Your plan sits out, and with nobody else at the table no cards would be dealt."
        return f"{alone} Add a player, or bet in every round."
    if table.never_joins:
        barred = "Your plan misses the first round, and this table allows no entry in mid-shoe, so you would never bet."
        return f"{barred} Play from the first round, or choose another table."
    return ""
