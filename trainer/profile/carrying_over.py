"""What a new profile takes along from the one in use. Answers and progress never go with it."""

from pathlib import Path

from trainer.history.settings import made
from trainer.history.store import Store
from trainer.profile import schema

LOOK = (schema.APPEARANCE.key, schema.WINDOW_GEOMETRY.key)
GAME_AND_CHARTS = (
    made.SETUP.key,
    schema.LENIENCY.key,
    schema.BETS.key,
    schema.LAB.key,
    made.CHARTS.key,
    made.SYSTEMS.key,
    made.TABLES.key,
    made.TABLE_IN_USE.key,
    made.TACTICS.key,
    made.TICKS.key,
    made.RAMPS.key,
    made.LAST_CHARTS.key,
    made.GAME_CHARTS.key,
)


def carry_over(source: Store, folder: Path, keys: tuple[str, ...]) -> None:
    with Store(folder) as target, target.writing():
        for key in keys:
            if (value := source.setting(key)) is not None:
                target.set_setting(key, value)
