"""What the user can change at the table without leaving it: the pace, and the count on show."""

from dataclasses import replace

from trainer.drills.table.options import PACE, TableOptions

FASTER, SLOWER = 0.8, 1.25


def with_count_toggled(options: TableOptions) -> TableOptions:
    return replace(options, show_count=not options.show_count)


def with_pace_changed(options: TableOptions, factor: float) -> TableOptions:
    pace = 10 * round(options.pace_ms * factor / 10)
    return replace(options, pace_ms=min(max(pace, PACE.low), PACE.high))
