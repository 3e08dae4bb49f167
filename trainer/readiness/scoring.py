"""Working out a score, and whether the last one still holds. Only `work_out` loads numpy and the simulator."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.options import values_of
from trainer.base.words import listed
from trainer.counting.betting import Betting
from trainer.counting.chart_data import chart_to_data
from trainer.counting.derived import Progress, silently
from trainer.counting.plan import Tactics
from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.readiness.measuring import sample_of
from trainer.readiness.result import METHOD, Readiness, last_result
from trainer.readiness.sample import SKILLS
from trainer.readiness.wording import game_in_words, wanted


@dataclass(frozen=True)
class Status:
    last: Readiness | None = None
    is_current: bool = False  # the game, chart and bets are still those of `last`
    missing: Mapping[str, int] = field(default_factory=dict)


def ranking(store: Store, setup: Setup, betting: Betting) -> list[str]:
    """For the plan: skills, and for insurance and leaving their drills."""
    last = last_result(store, setup.system.name)
    skills = last.ranking if last and last.game_id == _game_id(setup, betting) else []
    return [SKILLS[skill].drill if skill in (Skill.INSURANCE, Skill.LEAVE) else skill for skill in skills]


def status(store: Store, setup: Setup, betting: Betting) -> Status:
    last = last_result(store, setup.system.name)
    missing = sample_of(store, setup, betting).missing(setup, betting)
    return Status(last, last is not None and last.game_id == _game_id(setup, betting), missing)


def work_out(
    store: Store,
    setup: Setup,
    betting: Betting,
    progress: Progress = silently,
    rounds: int | None = None,
    seed: int = 0,
) -> Readiness:
    """Writes nothing to the store. One history gives one result. `rounds` is how many each simulation plays."""
    from trainer.readiness.estimate import estimate
    from trainer.readiness.runs import Runs

    setup.rules.require_dealable()
    sample = sample_of(store, setup, betting)
    if missing := sample.missing(setup, betting):
        raise InputError(f"Your readiness score needs {listed([wanted(*each) for each in missing.items()])}.")
    about = Readiness(
        day=date.today().isoformat(),
        game=game_in_words(setup, betting),
        game_id=_game_id(setup, betting),
        method=METHOD,
    )
    return estimate(about, sample, betting, Runs(strategy_for(setup), rounds, seed), progress)


def _game_id(setup: Setup, betting: Betting) -> str:
    chart = setup.chart if isinstance(setup.chart, str) else chart_to_data(setup.chart)
    values = values_of(setup.rules) | values_of(setup.convention)
    options, ticks = betting.options, setup.ticks_in_force.to_data()
    game = [METHOD, values, chart, ticks, str(betting.ramp), options.unit, options.ace_side_count]
    if betting.tactics != Tactics():  # so that a score saved for a plain ramp stays current
        game.append(betting.tactics.to_data())
    return content_id(game)
