"""Whether the real bankroll still carries a table's ramp, and a smaller ramp if it does not."""

from dataclasses import dataclass, replace

from trainer.base.money import estimate_text, money_text
from trainer.base.numbers import signed
from trainer.base.words import listed, sentences
from trainer.lab.best_plan import best_ramp
from trainer.lab.words import chance
from trainer.library.table import Table
from trainer.library.table_words import bet_on, bets_by_count, spread
from trainer.pricing.price import Price, Priced
from trainer.profile.options import LabOptions
from trainer.readiness.result import Readiness
from trainer.simulation.proposal import Outlook, Terms, outlook_of

_TRIES = 3


@dataclass(frozen=True)
class RampCheck:
    carried: bool
    headline: str
    risk: str
    advice: str = ""
    smaller: Table | None = None


def check_ramp(
    table: Table, bankroll: float, options: LabOptions, readiness: Readiness | None, price: Price, costs: float = 0
) -> RampCheck:
    """For a worker. The risk is that of the user as measured, where that is worse than a perfect counter's.

    `costs` are the tips and expenses of an hour, less its comps.
    """
    if bankroll <= 0:
        return RampCheck(False, "✗ Your bankroll is gone.", "Stop playing for money. No ramp is small enough.")
    table.require_a_deal()
    now, accepted = price(table), float(options.risk)
    skill = _skill(readiness, costs, now)
    # No bet is larger than today's largest, and what the user does today is allowed.
    terms = Terms(skill * bankroll, accepted, table.top_bet, options.sit_out or table.betting.ramp.sits_out)
    outlook, ramp = outlook_of(now.figures, now.table.unit, terms), f"your ramp of {spread(table)}"
    ramp += " plus your side bets" * bool(now.sides)
    if outlook in (Outlook.UNSURE, Outlook.UNBEATABLE):
        why = f"Even a perfect counter has no clear edge with {ramp} at {table.name}."
        return RampCheck(False, "✗ No bankroll carries this ramp.", why, "Look for a better game or ramp in the Lab.")
    if not skill and _skill(readiness, 0, now):
        why = f"Your costs so far come to {estimate_text(costs)} an hour, which is more than you can expect to win."
        return RampCheck(False, "✗ No bankroll carries your costs.", why, "Spend less, or find a better game.")
    if not skill:
        why = "Your readiness score says that your mistakes cost more than the game's edge."
        return RampCheck(False, "✗ No bankroll carries your play yet.", why, "Practise before you play for money.")
    perfect, own = (chance(now.walk(share * bankroll).lifetime_ruin) for share in (1, skill))
    risk = sentences(
        f"With {estimate_text(bankroll)} and {ramp} at {table.name}, a perfect counter's risk of ruin is {perfect}.",
        f"{_as_you_play(readiness, costs)} it is {own}." if own != perfect else "",
        ""
        if readiness
        else "Your own risk is higher, and you have practised too little for this table to say how much.",
        f"You accept {chance(accepted)}, which takes {money_text(round(now.walk(0).bankroll_for(accepted) / skill))}.",
    )
    if outlook is Outlook.GOOD:
        carries = "✓ Your bankroll carries your ramp" + ("." if readiness else ", if you play it perfectly.")
        return RampCheck(True, carries, risk)
    headline = "✗ Your bankroll does not carry your ramp."
    if now.sides and _is_carried(price(_without_side_bets(table)), bankroll, accepted, readiness, costs):
        advice = "Without your side bets, it would. Lower their stakes in Settings, or leave them out."
        return RampCheck(False, headline, risk, advice)
    for _ in range(_TRIES):  # the same costs take more of a smaller ramp's win
        best = best_ramp(table, terms, price)
        if best.outlook is not Outlook.GOOD or not (skill := _skill(readiness, costs, best.priced)):
            break
        terms, asked = replace(terms, bankroll=skill * bankroll), terms
        if terms.bankroll >= asked.bankroll or best.priced.walk(terms.bankroll).lifetime_ruin <= accepted:
            return RampCheck(
                False, headline, risk, _proposal(best.priced, now, terms, bool(readiness)), best.priced.table
            )
    advice = "No smaller ramp is safe enough at this table. Find a lower minimum or a better game, or save up."
    return RampCheck(False, headline, risk, advice)


def _without_side_bets(table: Table) -> Table:
    return replace(table, setup=replace(table.setup, sides=replace(table.setup.sides, stakes=())))


def _is_carried(priced: Priced, bankroll: float, risk: float, readiness: Readiness | None, costs: float) -> bool:
    terms = Terms(_skill(readiness, costs, priced) * bankroll, risk, priced.table.top_bet)
    return outlook_of(priced.figures, priced.table.unit, terms) is Outlook.GOOD


def _skill(readiness: Readiness | None, costs: float, priced: Priced) -> float:
    """A smaller win and wider swings raise the risk of ruin just as having this share of the bankroll would."""
    kept, swings = (1.0, 1.0) if readiness is None or readiness.kept is None else (readiness.kept, readiness.swings)
    spent = costs / priced.win.mean if costs > 0 and priced.win.mean > 0 else 0
    return max(0.0, min(kept, swings**2) - spent) / swings**2


def _as_you_play(readiness: Readiness | None, costs: float) -> str:
    paying = f"your costs of {estimate_text(costs)} an hour"
    if not readiness:
        return f"With {paying}"
    return f"At your measured readiness, and with {paying}," if costs > 0 else "At your measured readiness"


def _proposal(smaller: Priced, now: Priced, terms: Terms, is_measured: bool) -> str:
    (_, lowest), *higher = bets_by_count(smaller.table)
    bets = [f"{bet_on(*lowest) if lowest.amount else 'nothing'} at low counts"]
    bets += [f"{bet_on(*bet)} from {signed(count)}" for count, bet in higher]
    return (
        f"A smaller ramp bets {listed(bets)}. "
        f"{'Your' if is_measured else 'With perfect play, its'} risk of ruin is "
        f"{chance(smaller.walk(terms.bankroll).lifetime_ruin)}, and a perfect counter wins "
        f"{estimate_text(smaller.win.mean)} an hour with it instead of {estimate_text(now.win.mean)}."
    )
