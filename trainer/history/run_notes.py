"""What is kept about a whole run. It is two extra keys of the run's last graded answer.

So it travels in every kind of export, and no count of answers changes.
"""

from dataclasses import dataclass

from trainer.drills.judgement import Judgement
from trainer.history.store import Store

RESULT, OPTIONS = "run_result", "run_options"


@dataclass(frozen=True)
class RunNote:
    judgement: Judgement | None = None  # None where there was nothing to pass
    options: str | None = None  # the same for runs that were set up alike; None where that is not known


def save_note(store: Store, last_answer_id: str, note: RunNote) -> None:
    keys = {RESULT: note.judgement, OPTIONS: note.options}
    store.add_extra(last_answer_id, {key: str(value) for key, value in keys.items() if value is not None})


def note_of(store: Store, run_id: str) -> RunNote:
    if not run_id:
        return RunNote()
    rows = store.query(
        f"SELECT json_extract(extra, '$.{RESULT}'), json_extract(extra, '$.{OPTIONS}')"
        " FROM answers INDEXED BY answers_by_session WHERE session = ? AND correct IS NOT NULL AND json_valid(extra)"
        " ORDER BY utc_ms DESC, number DESC LIMIT 1",
        [run_id],
    )
    if not rows:
        return RunNote()
    result, options = rows[0]
    known = result in list(Judgement)  # an imported answer may hold anything
    return RunNote(Judgement(result) if known else None, options)
