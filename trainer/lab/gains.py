"""What one change to the user's game is worth: the next index, a deeper cut, surrender, each cover rule."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.counting.chart import Chart, IndexKey
from trainer.counting.index_groups import group_name
from trainer.counting.plan import COVER_TITLES
from trainer.counting.sides import SidePlan, bet_title
from trainer.game.penetration import DEPTH
from trainer.library import charts
from trainer.library.ranked_groups import RankedGroup, count_played, ranked_groups
from trainer.library.ranking import ranked_indices
from trainer.library.side_advice import when
from trainer.library.sides import sides_for
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.pit.cover import cover_costs, without_and_with
from trainer.pricing.price import Hourly, Price
from trainer.profile.side_choices import with_stake

HEADINGS = SIDES, INDICES, TABLE, COVER = "Side bets", "Indices", "The table", "Cover"
_INDICES_TRIED = 3
_MOST_PITCH_DECKS = 2
_COMPARED = {">=": "{} or higher", ">": "above {}", "<": "below {}", "<=": "{} or lower"}


@dataclass(frozen=True)
class PricedChange:
    """What the user wins with a thing, less what they win without it."""

    title: str
    about: str
    hourly: Hourly
    keys: tuple[IndexKey, ...] = ()  # if it is an index to learn
    hand: str = ""  # likewise


def gains(table: Table, price: Price) -> Iterator[tuple[str, PricedChange]]:
    """Each under its heading. Surrender comes last, since it may need a new chart."""
    yield from ((SIDES, gain) for gain in _side_bets(table, price))
    yield from ((INDICES, gain) for gain in _indices(table, price))
    yield from ((TABLE, gain) for gain in _deeper_cut(table, price))
    yield from ((COVER, gain) for gain in _cover(table, price))
    yield TABLE, surrender_gain(table, price)


def without_side_bet(table: Table, name: str) -> Table:
    return replace(table, setup=with_stake(table.setup, name, Fraction(0)))


def _side_bets(table: Table, price: Price) -> Iterator[PricedChange]:
    """Each bet that the plan makes, and then the second count."""
    played = sides_for(table.setup)
    for wager in played.wagers:
        name, count = wager.offer.name, played.second if wager.by_second and played.second else table.setup.system
        now, without = price(table), price(without_side_bet(table, name))
        about = (
            f"You bet {money_text(wager.stake)} {when(wager.trigger, count)}{f' by {count.title}' * wager.by_second}."
        )
        risk = f"With its swings, your SCORE is {now.figures.score:.1f}, and without it {without.figures.score:.1f}."
        yield PricedChange(bet_title(name), f"{about} {risk}", now.beats(without))
    if played.second:
        alone = replace(table.setup, sides=SidePlan(table.setup.sides.stakes))
        about = f"This is what you gain over going by {table.setup.system.title} alone."
        hourly = price(table).beats(price(replace(table, setup=alone)))
        yield PricedChange(f"Your second count, {played.second.title}", about, hourly)


def _cover(table: Table, price: Price) -> Iterator[PricedChange]:
    for rule, cost in cover_costs(table, price).items():
        about = "You keep this rule." if rule in table.betting.tactics.cover else ""
        if cost.mean < 0 and cost.is_clear:  # it wins more by betting more
            without, kept = (price(each).figures.score for each in without_and_with(table, rule))
            risk = f"It also changes your risk: your SCORE is {kept:.1f} with it, and {without:.1f} without."
            about = f"{about} {risk}".strip()
        yield PricedChange(COVER_TITLES[rule], about, -cost)


def _indices(table: Table, price: Price) -> Iterator[PricedChange]:
    """The ranking assumes a usual ramp, so its best few are dealt with the user's own."""
    now = price(table)
    ranked = ranked_groups(ranked_indices(table.setup))
    to_learn = [each for each in ranked if not each.ticked and (each.worth or 0) > 0]

    def gain_from(ticks: Ticks) -> Hourly:
        setup = replace(table.setup, ticks=replace(ticks, owner=table.setup.list_name))
        return price(replace(table, setup=setup)).beats(now)

    ticks = table.setup.ticks_in_force
    tried = [(each, gain_from(ticks.with_ticked(each.keys))) for each in to_learn[:_INDICES_TRIED]]
    if tried:
        best, hourly = tried[0]
        for rival, its_hourly in tried[1:]:
            if its_hourly.clearly_above(hourly):
                best, hourly = rival, its_hourly
        hand = group_name(charts.listed_chart(table.setup), best.keys)
        yield PricedChange(f"The next index to learn: {hand}", _play(table, best), hourly, best.keys, hand)
    if len(to_learn) > 1:
        hourly = gain_from(ticks.with_ticked([key for each in to_learn for key in each.keys]))
        yield PricedChange(f"All {len(to_learn)} indices that you do not play", "This includes the next index.", hourly)
    if played := count_played(ranked):
        title = f"The {played} indices that you play" if played > 1 else "The index that you play"
        yield PricedChange(title, "This is what you gain over playing no index.", -gain_from(Ticks(cleared=True)))


def _play(table: Table, index: RankedGroup) -> str:
    rule = index.rule
    count = "running count" if rule.running else table.setup.system.count_name
    return f"{rule.action.capitalize()} when the {count} is {_COMPARED[rule.when].format(signed(rule.value))}."


def _deeper_cut(table: Table, price: Price) -> Iterator[PricedChange]:
    rules = table.setup.rules
    if rules.continuous:
        title, shoe = "A shoe in place of the shuffler", table.dealt_with(shuffler="cut-card")
        about = f"The dealer would deal {float(rules.penetration):.0%} of it."
        yield PricedChange(title, about, price(shoe).beats(price(table)))
        return
    decks, name = (Fraction(1, 2), "half") if rules.decks > _MOST_PITCH_DECKS else (Fraction(1, 8), "an eighth of")
    deeper = rules.penetration + decks / rules.decks
    if deeper <= DEPTH.high:
        about = f"The dealer would deal {float(deeper):.0%} of the cards instead of {float(rules.penetration):.0%}."
        hourly = price(table.dealt_with(penetration=deeper)).beats(price(table))
        yield PricedChange(f"A cut {name} a deck deeper", about, hourly)


def surrender_gain(table: Table, price: Price) -> PricedChange:
    setup, offered = table.setup, table.setup.rules.surrender != "none"
    other = "none" if offered else "late"
    about = "Your table offers it." if offered else "Your table does not offer it."
    if isinstance(setup.chart, Chart) and not offered:  # it would never say to surrender
        setup = replace(setup, chart=charts.stand_in_for(setup))
        about += " Your own chart was made without it, so this goes by a built-in one."
    table = replace(table, setup=setup)
    hourly = price(table.with_rules(surrender=other)).beats(price(table))
    title = "Early surrender" if setup.rules.surrenders_early else "Late surrender"
    return PricedChange(title, about, -hourly if offered else hourly)
