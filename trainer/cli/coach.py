"""The `coach` command."""

import argparse
from contextlib import nullcontext
from typing import Any

from trainer.cli.history import has_history, profile_folder, tell_of_damage
from trainer.cli.output import Output, table
from trainer.coach.findings import Finding
from trainer.coach.review import findings
from trainer.coach.today import plan_data
from trainer.history.store import Store
from trainer.profile.settings import Settings


def run(args: argparse.Namespace) -> Output:
    folder = profile_folder(args)
    with Store.for_reading(folder) if has_history(folder) else nullcontext() as store:
        found = _findings(store) if store else []
        plan = plan_data(store, found)
        tell_of_damage(store.damaged.values() if store else ())
    return Output({"findings": [each.to_data() for each in found], "plan": plan}, _text(found, plan))


def _findings(store: Store) -> list[Finding]:
    """Habits in other systems are listed too, since a history may be imported only to be looked at."""
    system = Settings(store).setup.system
    return [finding for finding in findings(store) if not finding.is_moot_in(system)]


def _text(found: list[Finding], plan: list[dict[str, Any]]) -> str:
    said = [f"{each.message}\n  {each.evidence}" for each in found]
    rows = [[step["title"], step["drill"], step["minutes"], step["why"]] for step in plan]
    nothing = "No habit stands out. Finding one takes about 40 running-count answers."
    return "\n\n".join([*(said or [nothing]), table([["today", "drill", "minutes", "why"], *rows])])
