"""The `readiness` command."""

import argparse
import sys
from collections.abc import Mapping

from trainer.cli.choices import setup_from
from trainer.cli.history import has_history, profile_folder, tell_of_damage
from trainer.cli.output import Output, table
from trainer.counting.betting import Betting
from trainer.history.store import Store
from trainer.library.charts import usual_ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.profile.settings import Settings
from trainer.readiness.answers.sample import SKILLS, Sample
from trainer.readiness.scoring import status, work_out
from trainer.readiness.words import FINISH_THESE, PARTS, ReadinessWords, share_in_words, wanted

_FIGURES = ("kept", "low", "high", "verdict", "win_per_hour", "perfect_per_hour", "rounds_per_hour")
_LISTS = ("skills", "parts", "unproven")


def run(args: argparse.Namespace) -> Output:
    folder = profile_folder(args)
    if not has_history(folder):
        setup = _dealable(setup_from(args))
        return _too_little(Sample().missing(Table(setup, Betting(usual_ramp(setup)))))
    with Store.for_reading(folder) as store:
        settings = Settings(store)
        if news := settings.override_setup(_dealable(setup_from(args, settings.setup))):
            print(f"countroom: {news}", file=sys.stderr)
        own = settings.table
        tell_of_damage(store.damaged.values())
        if missing := status(store, own).missing:
            return _too_little(missing)
        return _report(ReadinessWords(work_out(store, own, settings.lab_options.rounds)))


def _dealable(setup: Setup) -> Setup:
    setup.rules.require_dealable()
    return setup


def _too_little(missing: Mapping[str, int]) -> Output:
    rows = [[wanted(skill, more), f"countroom drill {SKILLS[skill].drill}"] for skill, more in missing.items()]
    data = {**dict.fromkeys((*_FIGURES, *_LISTS)), "missing": dict(missing)}
    return Output(data, f"{FINISH_THESE}\n\n{table(rows)}")


def _report(words: ReadinessWords) -> Output:
    result = words.result
    has_edge = result.kept is not None

    def hourly(units_per_100: float) -> float | None:
        return result.money(units_per_100) if result.rounds_per_hour else None

    skills = [
        {
            "skill": gain.skill,
            "share": gain.share,
            "cost_per_hour": hourly(gain.share * result.perfect),
            "clear": gain.is_clear,
            "evidence": gain.evidence,
        }
        for gain in result.gains
    ]
    data: dict[str, object] = {
        "kept": result.kept,
        "low": result.low if has_edge else None,
        "high": result.high if has_edge else None,
        "skills": skills,
        "verdict": result.verdict,
        "win_per_hour": hourly(result.win),
        "perfect_per_hour": hourly(result.perfect),
        "rounds_per_hour": result.own_rounds_per_hour,
        "parts": [
            {"what": part.what, "share": part.share, "state": part.proof, "loss": part.loss, "evidence": part.evidence}
            for part in result.parts
        ],
        "unproven": [{"what": part.what, "share": part.share} for part in result.untested],
        "missing": {},
    }
    rows = [[part.proof, share_in_words(part.share), part.what, words.part(part)] for part in result.parts]
    paragraphs = [
        "\n".join([words.verdict(), words.money(), words.caution()]),
        f"{PARTS}\n{table(rows)}" if rows else "",
        words.basis(),
    ]
    return Output(data, "\n\n".join(filter(None, paragraphs)))
