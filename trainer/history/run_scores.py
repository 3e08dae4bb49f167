"""The scores of a drill's earlier runs, from the `runs` rollup."""

from trainer.history.store import Store
from trainer.history.tally import Tally, unpack


def unaided_scores(store: Store, drill: str, system: str, fewest: int) -> dict[str, Tally]:
    """By run id, newest first, for the runs with at least `fewest` graded answers given without help."""
    rows = store.query(
        "SELECT session, sum(answers), sum(graded), sum(right_answers), sum_times(times) FROM runs"
        " WHERE drill = ? AND system = ? AND NOT aided AND session != '' AND graded > 0"
        " GROUP BY +session HAVING sum(graded) >= ? ORDER BY max(last_ms) DESC",
        [drill, system, fewest],
    )
    return {run_id: Tally(answers, graded, right, unpack(times)) for run_id, answers, graded, right, times in rows}
