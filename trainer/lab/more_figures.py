"""The figures that a serious counter wants beyond the win and the risk."""

from trainer.base.money import estimate_text
from trainer.lab import words
from trainer.pricing.price import Priced
from trainer.simulation.proposal import SURE
from trainer.simulation.results import Figures


def more_figures(priced: Priced) -> dict[str, str]:
    """By their names, which are the same for every table."""
    figures, hour = priced.figures, priced.hour
    percent = 100 / figures.average_bet
    played = "" if figures.played_share == 1 else f", {words.chance(figures.played_share)} played"
    win = f"{100 * figures.mean:+.3f} ± {100 * figures.standard_error:.3f}".replace("-", "−")
    return {
        "SCORE": f"{figures.score:.1f} ± {max(words.score_error(figures), 0.1):.1f}" if figures.n0 else "0",
        "N0": _n0(figures),
        "Your edge": words.percent_give_or_take(figures.mean * percent, figures.standard_error * percent),
        "Average bet": estimate_text(figures.average_played_bet * hour.unit),
        "Rounds an hour": f"{hour.rounds:.0f}{played}",
        "Moves an hour": words.moves(hour),
        "Win in 100 rounds": f"{win} units",
        "Its standard deviation": f"{10 * figures.deviation:.1f} units",
        "Rounds dealt": f"{figures.rounds:,}",
    }


def _n0(figures: Figures) -> str:
    if figures.n0 is None:
        return "Never reached"
    if figures.mean <= SURE * figures.standard_error:
        return "Too close to call"
    rounds, margin = words.rounded_alike(figures.n0, figures.n0 * words.score_error(figures) / figures.score)
    return f"{rounds} ± {margin} rounds"
