from fractions import Fraction

from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics, parse_cover
from trainer.counting.ramp import Ramp
from trainer.formats.files import write_plan


def test_an_exported_plan_is_simulated_whole(ask, tmp_path):
    tactics = Tactics(Fraction(-1), parse_cover("at-most-double"))
    write_plan(Betting(Ramp.parse("0:1,2:2x4"), tactics=tactics), tmp_path / "plan.csv")
    command = "simulate --rounds 20000 --seed 1 --ramp"
    from_file = ask(f"{command} '{tmp_path / 'plan.csv'}'")
    typed = ask(f"{command} 0:1,2:2x4 --leave-below -1 --cover at-most-double")
    assert from_file["win_per_100"] == typed["win_per_100"] != ask(f"{command} 0:1,2:2x4")["win_per_100"]
