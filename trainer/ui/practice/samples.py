"""A glimpse of each drill, for the Drills page."""

from trainer.drills.picture import Flash, Matchup, Notice, Picture, Subject, Tray
from trainer.game.cards import Card, parse_card, parse_cards


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_cards(text))


def _picture(subject: Subject, label: str = "", value: str = "") -> Picture:
    return Picture(subject, ((label, value),) if label else ())


# The drills that are missing here have options enough to fill the panel.
SAMPLES = {
    "tags": _picture(Flash(_cards("Kh 5s"))),
    "countdown": _picture(Flash(_cards("2c Jd 7s Ah"))),
    "table-scan": _picture(Flash(_cards("9s 3h Kd 6c As 5d"), scattered=True)),
    "tray": _picture(Tray(130, 6)),
    "true-count": _picture(Tray(156, 6), "Running count", "+9"),
    "bets": _picture(Notice("Your bet?"), "True count", "+3"),
    "ace-side-count": _picture(Flash(_cards("As 8d Ah"))),
    "basic": _picture(Matchup(_cards("Ah 7c"), parse_card("9d"))),
    "index-recall": _picture(Matchup(_cards("Ts 6h"), parse_card("9c")), "Stand from", "?"),
    "deviations": _picture(Matchup(_cards("Td 2s"), parse_card("3h")), "True count", "+2"),
    "switch": _picture(Matchup(_cards("Ks 6d"), parse_card("7c"), _cards("5h Qc"))),
}
