"""A chart as a page to print."""

from html import escape

from trainer.counting.chart import Cell
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS, value_name
from trainer.ui.charts import notation
from trainer.ui.printing import rules_line


def sheet(strategy: Strategy) -> str:
    chart = strategy.chart
    counting = strategy.system.title
    if strategy.system.divisor is not None:
        counting += f", true count rounding: {chart.rounding or strategy.convention.tc_rounding}"
    rows = []
    for kind, title in notation.BLOCKS.items():
        ups = "".join(f'<th width="8.8%">{value_name(up)}</th>' for up in UPCARDS)
        rows.append(f'<tr bgcolor="#10352a" style="color:white"><th width="12%">{title}</th>{ups}</tr>')
        for spots in notation.rows_of(chart, kind):
            cells = "".join(_cell(chart.cells[spot]) for spot in spots)
            rows.append(f'<tr><th valign="middle">{notation.row_title(spots[0])}</th>{cells}</tr>')
    exceptions = "; ".join(notation.described(spot, cell) for spot, cell in chart.cells.items() if spot.case)
    return (
        f'<body style="font-size:12px"><div style="font-size:22px"><b>{escape(chart.title)}</b></div>'
        f"<div><b>{escape(counting)}. {notation.insurance_words(chart)}.</b></div>"
        f"<div>{notation.key_counts(strategy.system, strategy.rules.decks)}</div>"
        f'<div style="font-size:10px; margin-bottom:6px">{escape(rules_line(strategy.rules))}</div>'
        f'<table width="100%" cellspacing="1" cellpadding="4">{"".join(rows)}</table>'
        f'<p style="font-size:11px">{notation.legend(chart)}</p><div>{escape(exceptions)}</div></body>'
    )


def _cell(cell: Cell) -> str:
    indices = "".join(f' <span style="font-size:10px">{escape(notation.short(each))}</span>' for each in cell.indices)
    return f'<td align="center" valign="middle" bgcolor="{notation.fill(cell.code)}"><b>{cell.code}</b>{indices}</td>'
