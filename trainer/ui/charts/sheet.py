"""A chart as pages to print: one, unless that could not be read."""

from html import escape

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.game.cards import UPCARDS
from trainer.game.variants import CLASSIC
from trainer.practice import notation
from trainer.practice.played_chart import BLOCKS, PlayedChart
from trainer.ui.printing import PAGE_BREAK, rules_line

_AXES = "Your hand is down the side, and the dealer's card is along the top."
_MOST_LINES = 100  # of the grid on one page, beyond which its small print could not be read
_MOST_EXCEPTIONS = 20  # for split or free hands, beyond which they get a grid of their own


def sheet(strategy: Strategy) -> str:
    played = PlayedChart(strategy)
    notes, pages = [], []
    for layer, title in played.layers().items():
        theirs = played.for_layer(layer)
        unlike = [place for place in _places(theirs) if theirs.look(place) != played.look(place)]
        if len(unlike) > _MOST_EXCEPTIONS:
            pages += _pages(theirs, f"{strategy.chart.title}: {title.lower()}", [])
        elif unlike:
            notes.append(f"{title}: {'; '.join(_exception(theirs, place) for place in unlike)}.")
    return PAGE_BREAK.join([*_pages(played, strategy.chart.title, notes), *pages])


def _pages(played: PlayedChart, title: str, notes: list[str]) -> list[str]:
    strategy = played.strategy
    counting = strategy.system.title
    if strategy.rules.differences is not CLASSIC:
        title = f"{strategy.rules.differences.title}: {title}"
    if strategy.system.divisor is not None:
        counting += f", true count rounding: {strategy.chart.rounding or strategy.convention.tc_rounding}"
    rows = (row for block in played.blocks.values() for row in block)
    lines = sum(max(len(played.look(places[0])) for places in row.places) for row in rows)
    hard, *others = (_block(played, kind) for kind, block in played.blocks.items() if block)
    return [
        f'<body style="font-size:12px"><div style="font-size:22px"><b>{escape(title)}</b></div>'
        f"<div><b>{escape(counting)}. {escape(notation.insurance_words(strategy))}.</b></div>"
        f"<div>{notation.key_counts(strategy.system, strategy.rules.decks)}</div>"
        f'<div style="font-size:10px; margin-bottom:6px">{escape(rules_line(strategy.rules))}</div>'
        f'<table width="100%" cellspacing="1" cellpadding="1">{"".join(blocks)}</table>'
        f'<p style="font-size:11px">{notation.code_key(played.letters())}<br>{_AXES} {escape(played.how_to_read())}</p>'
        f"<div>{escape(' '.join(notes))}</div></body>"
        for blocks in ([[hard], others] if lines > _MOST_LINES else [[hard, *others]])
    ]


def _block(played: PlayedChart, kind: str) -> str:
    ups = "".join(f'<th width="8.8%">{notation.upcard_title(up)}</th>' for up in UPCARDS)
    rows = [f'<tr bgcolor="#10352a" style="color:white"><th width="12%">{BLOCKS[kind]}</th>{ups}</tr>']
    for row in played.blocks[kind]:
        cells = "".join(_cell(played, places[0]) for places in row.places)
        rows.append(f'<tr><th valign="middle">{row.title}</th>{cells}</tr>')
    return "".join(rows)


def _cell(played: PlayedChart, place: Spot) -> str:
    written, *small_print = map(escape, played.look(place))
    changes = "".join(f'<br><span style="font-size:8px">{each}</span>' for each in small_print)
    fill = notation.fill(played.squares[place].code)
    return f'<td align="center" valign="middle" bgcolor="{fill}"><b>{written}</b>{changes}</td>'


def _places(played: PlayedChart) -> list[Spot]:
    return [places[0] for block in played.blocks.values() for row in block for places in row.places]


def _exception(played: PlayedChart, place: Spot) -> str:
    written, *small_print = played.look(place)
    return f"{place} {written}" + "".join(f" ({line})" for line in small_print)
