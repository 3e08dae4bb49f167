"""Joining, leaving and cover in the kernel, as `counting/plan.py` has them. A `last_bet` of 0 means no round before."""

from typing import Any

from trainer.simulation.compiling import compiled
from trainer.simulation.dealing import level, shuffle

_PUSH = 1e-9  # payouts such as 6:5 are not exact as floats


@compiled
def leave_if_low(s: Any) -> None:
    if level(s, True) < s.leave_below:
        s.walks += 1
        shuffle(s)


@compiled
def planned_bet(s: Any, count: Any) -> Any:
    s.joined = not s.shut_out and level(s, True) >= (s.exit_below if s.joined else s.enter_at)
    bet = _covered_bet(s, s.units[count]) if s.joined else 0.0
    s.shut_out = s.no_entry and bet == 0
    return bet


@compiled
def _covered_bet(s: Any, wanted: Any) -> Any:
    if not s.last_bet:
        return wanted
    if s.no_raise_after_loss and s.last_net < -_PUSH:
        wanted = min(wanted, s.last_bet)
    if s.no_cut_after_win and s.last_net > _PUSH:
        wanted = max(wanted, s.last_bet)
    if s.same_after_push and abs(s.last_net) <= _PUSH:
        wanted = s.last_bet
    if s.at_most_double:
        wanted = min(wanted, 2 * s.last_bet)
    return wanted


@compiled
def tally_covered(s: Any, count: Any, bet: Any, net: Any, luck: Any) -> None:
    s.last_bet, s.last_net = bet, net
    staked = s.covered[count]
    staked[0] += bet > 0
    staked[1] += bet
    staked[2] += bet * net
    staked[3] += (bet * net) ** 2
    staked[4] += bet * luck
    s.group_covered[s.group] += bet * (net - luck)
