"""Whether the rail shows only what a beginner needs. The answer is saved, so that the first frame has it right."""

import time

from trainer.history.settings import keys, made
from trainer.history.settings.kinds import WholeSetting
from trainer.history.store import Store

OWN_HISTORY = 100  # answers, which is more than a look at a drill or the placement test gives
_LONG = 0
_SHORT_SINCE = WholeSetting(keys.RAIL, lambda ms: min(max(int(ms), 0), 2**62), int)  # a time as answers have it


def is_short(store: Store) -> bool:
    since = _SHORT_SINCE.read(store)
    return since != _LONG and not _has_own_work(store, since or _now())


def follow_course(store: Store, is_learning: bool) -> None:
    def since(saved: int | None) -> int:
        ms = saved or _now()
        return ms if is_learning and not _has_own_work(store, ms) else _LONG

    _SHORT_SINCE.update(store, since)


def _now() -> int:
    return time.time_ns() // 1_000_000


def _has_own_work(store: Store, since: int) -> bool:
    """Answers from before the rail was shortened come from earlier use or an import, and not from the lessons."""
    if store.setting(made.TABLES.key) or store.setting(made.BANKROLL.key):
        return True
    earlier = "SELECT 1 FROM answers WHERE utc_ms < ? LIMIT 1 OFFSET ?"
    return bool(
        store.query(f"SELECT 1 WHERE EXISTS (SELECT 1 FROM journal) OR EXISTS ({earlier})", [since, OWN_HISTORY - 1])
    )
