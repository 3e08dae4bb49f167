"""What a new profile takes along from the one in use. Answers and progress never go with it."""

from pathlib import Path

from trainer.history.store import Store
from trainer.profile import schema

LOOK = (schema.APPEARANCE.key, schema.WINDOW_GEOMETRY.key)
GAME_AND_CHARTS = (
    schema.SETUP.key,
    schema.LENIENCY.key,
    schema.BETS.key,
    schema.LAB.key,
    schema.OWN_CHARTS.key,
    schema.OWN_SYSTEMS.key,
    schema.RULE_SETS.key,
    schema.TABLES.key,
    schema.TABLE_IN_USE.key,
    schema.TACTICS.key,
    schema.TICKS.key,
    schema.RAMPS.key,
    schema.CURRENT_RAMPS.key,
    schema.LAST_CHARTS.key,
    schema.GAME_CHARTS.key,
)


def carry_over(source: Store, folder: Path, keys: tuple[str, ...]) -> None:
    with Store(folder) as target, target.writing():
        for key in keys:
            if (value := source.setting(key)) is not None:
                target.set_setting(key, value)
