"""A chart as a page to print."""

from html import escape

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.practice.played_chart import BLOCKS, PlayedChart
from trainer.ui.printing import rules_line

_AXES = "Your hand is down the side, and the dealer's card is along the top."


def sheet(strategy: Strategy) -> str:
    chart = strategy.chart
    played = PlayedChart(strategy)
    counting = strategy.system.title
    if strategy.system.divisor is not None:
        counting += f", true count rounding: {chart.rounding or strategy.convention.tc_rounding}"
    rows = []
    for kind, block in played.blocks.items():
        ups = "".join(f'<th width="8.8%">{notation.upcard_title(up)}</th>' for up in UPCARDS)
        heading = f'<tr bgcolor="#10352a" style="color:white"><th width="12%">{BLOCKS[kind]}</th>{ups}</tr>'
        rows += [heading] if block else []
        for row in block:
            cells = "".join(_cell(played, places[0]) for places in row.places)
            rows.append(f'<tr><th valign="middle">{row.title}</th>{cells}</tr>')
    exceptions = " ".join(_exceptions(played, layer, title) for layer, title in played.layers().items() if layer)
    return (
        f'<body style="font-size:12px"><div style="font-size:22px"><b>{escape(chart.title)}</b></div>'
        f"<div><b>{escape(counting)}. {escape(notation.insurance_words(chart))}.</b></div>"
        f"<div>{notation.key_counts(strategy.system, strategy.rules.decks)}</div>"
        f'<div style="font-size:10px; margin-bottom:6px">{escape(rules_line(strategy.rules))}</div>'
        f'<table width="100%" cellspacing="1" cellpadding="1">{"".join(rows)}</table>'
        f'<p style="font-size:11px">{notation.code_key(played.letters())}<br>{_AXES} {escape(played.how_to_read())}</p>'
        f"<div>{escape(exceptions)}</div></body>"
    )


def _exceptions(played: PlayedChart, layer: str, title: str) -> str:
    """The squares that such hands play differently."""
    theirs = played.for_layer(layer)
    places = [places[0] for block in theirs.blocks.values() for row in block for places in row.places]
    unlike = [
        f"{place} {theirs.squares[place].written}" + "".join(f" ({line})" for line in theirs.small_print(place))
        for place in places
        if _look(theirs, place) != _look(played, place)
    ]
    return f"{title}: {'; '.join(unlike)}." if unlike else ""


def _look(played: PlayedChart, place: Spot) -> list[str]:
    return [played.squares[place].written, *played.small_print(place)]


def _cell(played: PlayedChart, place: Spot) -> str:
    written, *small_print = map(escape, _look(played, place))
    changes = "".join(f'<br><span style="font-size:8px">{each}</span>' for each in small_print)
    fill = notation.fill(played.squares[place].code)
    return f'<td align="center" valign="middle" bgcolor="{fill}"><b>{written}</b>{changes}</td>'
