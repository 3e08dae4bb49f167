"""Small charts, as the settings hold them."""

from trainer.counting.chart import Cell, Chart, Spot
from trainer.counting.chart_data import chart_to_data

TWELVE_V_2, TWELVE_V_3 = Spot("hard", 12, 2), Spot("hard", 12, 3)


def chart(title, play="H"):
    return Chart(f"own:{title}", title, {TWELVE_V_2: Cell.parse(play), TWELVE_V_3: Cell.parse("H")})


def charts(*titles, play="H"):
    return {f"own:{title}": chart_to_data(chart(title, play)) for title in titles}
