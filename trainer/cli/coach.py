"""The `coach` command."""

import argparse
from contextlib import nullcontext
from typing import Any

from trainer.cli.history import has_history
from trainer.cli.report import Report, table
from trainer.coach.findings import Finding
from trainer.session.diagnosis import findings
from trainer.session.today import plan_data
from trainer.storage.folders import data_folder
from trainer.storage.store import Store


def run(args: argparse.Namespace) -> Report:
    folder = data_folder(args.data_dir)
    with Store.for_reading(folder) if has_history(folder) else nullcontext() as store:
        found = findings(store) if store else []
        plan = plan_data(store, found)
    return Report({"findings": [each.to_data() for each in found], "plan": plan}, _text(found, plan))


def _text(found: list[Finding], plan: list[dict[str, Any]]) -> str:
    said = [f"{each.message}\n  {each.evidence}" for each in found]
    rows = [[step["title"], step["drill"], step["minutes"], step["why"]] for step in plan]
    nothing = "No habit stands out. Finding one takes about 40 running-count answers."
    return "\n\n".join([*(said or [nothing]), table([["today", "drill", "minutes", "why"], *rows])])
