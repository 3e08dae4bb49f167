"""A chart as a page to print."""

from html import escape

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.charts.played import PlayedChart
from trainer.ui.printing import rules_line

_AXES = "Your hand is down the side, and the dealer's card is along the top."


def sheet(strategy: Strategy) -> str:
    chart = strategy.chart
    played = PlayedChart(strategy)
    counting = strategy.system.title
    if strategy.system.divisor is not None:
        counting += f", true count rounding: {chart.rounding or strategy.convention.tc_rounding}"
    rows = []
    for kind, title in notation.BLOCKS.items():
        ups = "".join(f'<th width="8.8%">{notation.upcard_title(up)}</th>' for up in UPCARDS)
        rows.append(f'<tr bgcolor="#10352a" style="color:white"><th width="12%">{title}</th>{ups}</tr>')
        for spots in notation.rows_of(chart, kind):
            cells = "".join(_cell(played, spot) for spot in spots)
            rows.append(f'<tr><th valign="middle">{notation.row_title(spots[0])}</th>{cells}</tr>')
    exceptions = " ".join(played.described(spot) for spot in chart.cells if spot.case)
    return (
        f'<body style="font-size:12px"><div style="font-size:22px"><b>{escape(chart.title)}</b></div>'
        f"<div><b>{escape(counting)}. {escape(notation.insurance_words(chart))}.</b></div>"
        f"<div>{notation.key_counts(strategy.system, strategy.rules.decks)}</div>"
        f'<div style="font-size:10px; margin-bottom:6px">{escape(rules_line(strategy.rules))}</div>'
        f'<table width="100%" cellspacing="1" cellpadding="1">{"".join(rows)}</table>'
        f'<p style="font-size:11px">{notation.code_key(played.codes())}<br>{_AXES} {escape(played.how_to_read())}</p>'
        f"<div>{escape(exceptions)}</div></body>"
    )


def _cell(played: PlayedChart, spot: Spot) -> str:
    code = played.cells[spot].code
    changes = "".join(f'<br><span style="font-size:8px">{escape(each)}</span>' for each in played.small_print(spot))
    fill, written = notation.fill(code), notation.written(code)
    return f'<td align="center" valign="middle" bgcolor="{fill}"><b>{written}</b>{changes}</td>'
