"""Reads the user's answers into a sample. One mistake is charged to one skill."""

from collections.abc import Iterator, Mapping, Sequence

from trainer.counting.betting import IN, LEAVE, Betting
from trainer.counting.plan import Presence
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.plain_data import number
from trainer.drills.questions import (
    CardsQuestion,
    CauseQuestion,
    JoinQuestion,
    LeaveQuestion,
    PlayQuestion,
    TrayQuestion,
)
from trainer.drills.skills import Skill
from trainer.drills.sprints.minute import SPRINTS
from trainer.game.cards import DECK_SIZE
from trainer.game.hand import INSURANCE, Action, Situation, allowed_actions, total
from trainer.game.rules import Rules
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.readiness.logged_bets import logged_bet
from trainer.readiness.sample import (
    SKILLS,
    TABLE_PACE_MS,
    CountCheck,
    Division,
    Joining,
    Leaving,
    Played,
    Sample,
    TrayEstimate,
)

# The latest answers that are read. Of two at the same moment, a decision comes before the check that follows it.
WINDOWS = {
    Skill.PLAY: 1500,
    Skill.INSURANCE: 150,
    Skill.BET: 800,
    Skill.LEAVE: 200,
    Skill.JOIN: 400,
    Skill.CAUSE: 800,
    Skill.RUNNING_COUNT: 400,
    Skill.TRUE_COUNT: 150,
    Skill.TRAY: 100,
}
# Beyond these an answer is more likely mistyped than believed.
LARGEST_SLIP = 8
LARGEST_TRAY_ERROR = 2  # decks
_DRILLS_WITHOUT_A_TABLE = ("basic", "deviations", "bets")
_DECISIONS = (Skill.PLAY, Skill.INSURANCE, Skill.BET, Skill.LEAVE, Skill.JOIN)
_ACTIONS = {action.value: action for action in Action}


def sample_of(store: Store, table: Table) -> Sample:
    # A sprint is a race on easier questions than a table asks, so it says little about play there.
    sprints = tuple(sprint.name for sprint in SPRINTS)
    latest: list[Answer] = []
    for skill, limit in WINDOWS.items():
        wanted = Filter(skill=skill, system=table.setup.system.name, except_drills=sprints)
        latest += [entry.answer for entry in store.latest(wanted, limit)]
    return measure(sorted(latest, key=lambda answer: answer.time), table)


def measure(answers: Sequence[Answer], table: Table) -> Sample:
    """`answers` are one system's, oldest first. Those that say too little are left out."""
    sample, setup, betting = Sample(), table.setup, table.betting
    usable = [answer for answer in answers if not answer.aided and _was_answered(answer)]
    for answer in usable:
        if answer.skill in (Skill.RUNNING_COUNT, Skill.CAUSE):
            _add_count(sample, answer)
        elif answer.skill == Skill.TRAY and setup.system.divisor:
            _add_tray(sample, answer)
        elif answer.skill == Skill.TRUE_COUNT and setup.system.divisor:
            _add_division(sample, answer)
    unhurried = [check for check in sample.counts if check.pace_ms >= TABLE_PACE_MS]
    if len(unhurried) >= SKILLS[Skill.RUNNING_COUNT].fewest:
        sample.counts = unhurried  # a drill that adapts pushes everybody until they slip
    for answer, after_lost_count in _decisions(usable):
        at_table = answer.drill not in _DRILLS_WITHOUT_A_TABLE
        if answer.skill == Skill.LEAVE:
            if not after_lost_count:
                _add_leaving(sample, answer, betting)
        elif answer.skill == Skill.JOIN:
            if not after_lost_count:
                _add_joining(sample, answer, betting)
        elif answer.skill != Skill.BET:
            _add_play(sample, answer, setup.rules, at_table, after_lost_count)
        elif not after_lost_count and (bet := logged_bet(answer, setup.rules, betting, at_table)):
            sample.bets.append(bet)
    return sample


def _was_answered(answer: Answer) -> bool:
    return answer.given is not None or answer.mark == Mark.LOST_COUNT


def _within(value: float, most: float) -> float:
    return min(max(value, -most), most)


def _add_count(sample: Sample, answer: Answer) -> None:
    """A cause tells the user the count, so no later quiz covers its cards."""
    asked = answer.asked
    pace_ms: float = TABLE_PACE_MS
    if isinstance(asked, CauseQuestion):
        expected, given = asked.count.running_count, asked.their_running_count
    elif isinstance(asked, CardsQuestion):
        expected, given = number(answer.expected), number(answer.given)
        if asked.pace_ms and asked.pace_ms >= 1:
            pace_ms = asked.pace_ms
    else:
        return
    if expected is None or not asked.cards:
        return
    if given is not None:
        slip = 0 if answer.correct else _within(given - expected, LARGEST_SLIP)
        sample.counts.append(CountCheck(len(asked.cards), slip, pace_ms))
    elif answer.mark == Mark.LOST_COUNT:
        # To leave it out would flatter. It counts as going on without these cards, and as at least a point.
        slip = _within((asked.start or 0) - expected, LARGEST_SLIP) or 1
        sample.counts.append(CountCheck(len(asked.cards), slip, pace_ms))


def _add_tray(sample: Sample, answer: Answer) -> None:
    expected, given = number(answer.expected), number(answer.given)
    if expected is not None and given is not None:
        # Rounding as the convention asks is no error: the perfect counter rounds too.
        exact = answer.correct and not answer.mark
        sample.trays.append(TrayEstimate(expected, 0 if exact else _within(given - expected, LARGEST_TRAY_ERROR)))


def _add_division(sample: Sample, answer: Answer) -> None:
    asked, given = answer.asked, number(answer.given)
    if not isinstance(asked, TrayQuestion) or answer.correct is None or given is None:
        return
    count = asked.count
    cards_left = count.cards_left or DECK_SIZE * (count.decks_left or 0)
    if count.running_count is not None and cards_left >= 1:
        wrong_answer = None if answer.correct else given
        sample.divisions.append(Division(count.running_count, round(cards_left), len(asked.cards or ()), wrong_answer))


def _decisions(answers: Sequence[Answer]) -> Iterator[tuple[Answer, bool]]:
    """Each with whether it was missed while the count was lost. Misses known to have another cause are left out."""
    causes: dict[str, object] = {}
    lost: dict[str, bool] = {}
    for answer in reversed(answers):
        run_id, asked = answer.run_id, answer.asked
        if isinstance(asked, CauseQuestion):
            causes[run_id] = answer.given
            lost[run_id] = asked.their_running_count != asked.count.running_count
        elif answer.skill in (Skill.RUNNING_COUNT, Skill.TRUE_COUNT):
            lost[run_id] = bool(run_id) and answer.correct is False
        elif answer.skill in _DECISIONS and answer.correct is not None:
            cause = None if answer.correct else causes.pop(run_id, None)
            if cause in (None, "index"):
                in_doubt = cause is None and answer.drill not in _DRILLS_WITHOUT_A_TABLE
                yield answer, not answer.correct and in_doubt and lost.get(run_id, False)


def _add_leaving(sample: Sample, answer: Answer, betting: Betting) -> None:
    asked, leave_below = answer.asked, betting.tactics.leave_below
    if not isinstance(asked, LeaveQuestion) or leave_below is None or answer.mark == Mark.CLOSE_CALL:
        return
    if asked.leave_below == float(leave_below):
        left = answer.given == LEAVE
        sample.leavings.append(Leaving(left if answer.correct else not left, left))


def _add_joining(sample: Sample, answer: Answer, betting: Betting) -> None:
    asked = answer.asked
    if not isinstance(asked, JoinQuestion) or answer.mark == Mark.CLOSE_CALL:
        return
    line = betting.tactics.line_for(Presence.PLAYING if asked.playing else Presence.WATCHING)
    if line is not None and asked.line == float(line):
        sample.joinings.append(Joining(bool(asked.playing), answer.expected == IN, answer.given == IN))


def _add_play(sample: Sample, answer: Answer, rules: Rules, at_table: bool, after_lost_count: bool) -> None:
    made, right, asked = _ACTIONS.get(str(answer.given)), _ACTIONS.get(str(answer.expected)), answer.asked
    if not (made and right and isinstance(asked, PlayQuestion) and asked.up and asked.cards):
        return
    then = answer.setup.get("rules")
    of_another_game = isinstance(then, Mapping) and then.get("variant", rules.variant) != rules.variant
    if of_another_game or len(asked.cards) < 2 or total(asked.cards)[0] > 21:
        return
    if answer.correct:
        made = right  # a close call, or a play that the full indices prefer, is no mistake
    hands = asked.hands or 1
    is_insurance = right in INSURANCE
    allowed = INSURANCE if is_insurance else allowed_actions(rules, asked.cards, asked.up, hands)
    situation = Situation(asked.cards, asked.up, allowed, hands, bool(asked.token))
    played = Played(situation, right, made, at_table, after_lost_count)
    (sample.insurances if is_insurance else sample.plays).append(played)
