"""What the user can change at the table without leaving it: side bets, the pace, and the count on show."""

from dataclasses import replace

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.options import with_values
from trainer.drills.picture import Picture
from trainer.drills.table.options import PACE, TableOptions
from trainer.drills.table.sides import chosen, with_spots
from trainer.game.rules import Rules
from trainer.game.scene import Scene
from trainer.game.side_bets import SideBetRules
from trainer.library import sides
from trainer.practice.offers import ASIDE, Offer
from trainer.practice.run import Run

FASTER, SLOWER = 0.8, 1.25


def with_count_toggled(options: TableOptions) -> TableOptions:
    return replace(options, show_count=not options.show_count)


def with_pace_changed(options: TableOptions, factor: float) -> TableOptions:
    pace = 10 * round(options.pace_ms * factor / 10)
    return replace(options, pace_ms=min(max(pace, PACE.low), PACE.high))


def open_side_bets(run: Run) -> list[SideBetRules]:
    """Those that can be placed or taken back at this moment. No lesson teaches them, so a newcomer is offered none."""
    bets = []  # TEMPORARY
    return [bet for bet in bets if not run.practice.untaught or is_placed(bet, run.practice.options)]


def side_bet_offers(run: Run) -> list[Offer]:
    offers = []
    for row, bet in enumerate(open_side_bets(run)):
        label = f"✓ {bet.title}" if is_placed(bet, run.practice.options) else bet.title
        offers.append(Offer(bet.key, label, replace(ASIDE, top=row, height=1), bet.key))
    return offers


def is_placed(bet: SideBetRules, options: TableOptions) -> bool:
    return bool(getattr(options, bet.setting))


def with_side_bet_toggled(options: TableOptions, bet: SideBetRules) -> TableOptions:
    return with_values(options, {bet.setting: not is_placed(bet, options)})


def about_side_bet(bet: SideBetRules, rules: Rules, options: TableOptions) -> str:
    if not is_placed(bet, options):
        return f"You no longer make the side bet {bet.title}."
    return f"The side bet {bet.title} stakes {money_text(rules.table_min)} on each of your boxes in every round."


def about_side_bet_edge(bet: SideBetRules, rules: Rules) -> str:
    """This imports numpy, so call it from a worker."""
    return f"The house edge on it is {shown(round(sides.house_edge(rules, bet.name), 2))}% from a full shoe."


def table_picture(run: Run) -> Picture:
    """The run's picture, with the spots for side bets and the chips that wait on them."""
    picture = run.picture
    if not isinstance(picture.subject, Scene):
        return picture
    waiting = chosen(picture.subject.rules, run.practice.options) if run.waits_for_bet else {}
    return replace(picture, subject=with_spots(picture.subject, waiting))
