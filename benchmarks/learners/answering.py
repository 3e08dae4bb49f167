"""Works out the keys that answer a question, from what is on show."""

from fractions import Fraction
from typing import NamedTuple

from learners.choices import choice_for
from learners.mind import Mind, Stake
from learners.watching import Watcher
from trainer.base.numbers import parse_number
from trainer.counting.betting import LEAVE, OUT
from trainer.counting.plan import Presence
from trainer.drills.asking import ONLY_A_TOKEN
from trainer.drills.picture import Flash, Matchup
from trainer.drills.placing import BEHIND, JOIN
from trainer.drills.script import LEAVE_KEY, Ask
from trainer.drills.skills import Skill
from trainer.game.hand import SWAP, Action, Situation
from trainer.game.scene import Scene
from trainer.practice.entry import CLEAR_KEY
from trainer.practice.run import LOST_KEY, Run

_ACTIONS = {action.value: action for action in Action}
_TURNING_A_CARD = 0.35  # of the time of a decision


class Response(NamedTuple):
    keys: list[str]  # none lets the time run out
    seconds: float = 0.5
    stuck: bool = False


def typed(number: float) -> list[str]:
    return [CLEAR_KEY, *f"{number + 0.0:.4f}".rstrip("0").rstrip("."), "enter"]


class Answerer:
    def __init__(self, mind: Mind, run: Run, watcher: Watcher) -> None:
        self._mind, self._run, self._watcher = mind, run, watcher
        self._strategy = run.practice.strategy  # the charts that the learner has studied
        self._chosen: Stake | None = None  # on joining, before the bet is asked for
        self._just_decided = False  # a question about the count is then about that decision

    def table_moved(self) -> None:
        self._just_decided = False

    def answer(self, ask: Ask) -> Response:
        mind, values = self._mind, {key.value for key in ask.keys}
        has_count = mind.now.at_table
        if not mind.now.at_table and ask.picture.facts:
            has_count = self._watcher.take_facts(ask.picture)
        if values & _ACTIONS.keys():
            return self._play(ask, has_count)
        if ask.wants is Skill.BET:
            return self._bet(ask)
        if ask.placing or OUT in values:
            return self._join(ask)
        if isinstance(ask.picture.subject, Flash):
            return self._cards(ask, ask.picture.subject)
        if ask.keys:
            return Response([ask.keys[-1].key])  # a payout
        return self._number(ask, ask.wants) if ask.wants else Response(typed(0))

    def _cards(self, ask: Ask, flash: Flash) -> Response:
        mind = self._mind
        if ask.only_goes_on:
            mind.now.pace, _ = mind.hesitate(Skill.COUNTDOWN, share=_TURNING_A_CARD)
            return Response(["space"], mind.now.pace)
        tag = sum(map(mind.tag, flash.cards))
        nearest = min(ask.keys, key=lambda key: abs(Fraction(key.value) - tag))
        seconds, stuck = mind.hesitate(Skill.TAG)
        return Response([(mind.now.rng.choice(ask.keys) if stuck else nearest).key], seconds, stuck)

    def _play(self, ask: Ask, has_count: bool) -> Response:
        mind, strategy = self._mind, self._strategy
        choice = choice_for(strategy, strategy.chart if has_count else strategy.basic, _situation(ask))
        if has_count and "True count" not in dict(ask.picture.facts):
            mind.read()
        seconds, stuck = mind.hesitate(Skill.INSURANCE if choice.is_insurance else Skill.PLAY, choice)
        action = choice.guess(mind.now.rng) if stuck else mind.play(choice)
        self._just_decided = True
        return Response([key.key for key in ask.keys if key.value == action], seconds, stuck)

    def _stake(self, ask: Ask, may_leave: bool) -> tuple[Stake, float, bool]:
        mind = self._mind
        if mind.now.at_table:
            mind.look_at_tray()
        if "True count" not in dict(ask.picture.facts):
            mind.read(for_bet=True)
        seconds, stuck = mind.hesitate(Skill.BET)
        self._just_decided = True
        return mind.guessed_stake() if stuck else mind.stake(may_leave), seconds, stuck

    def _bet(self, ask: Ask) -> Response:
        mind, placing = self._mind, ask.placing
        assert placing
        chosen, self._chosen = self._chosen, None
        stake, seconds, stuck = (chosen, 0.8, False) if chosen else self._stake(ask, placing.can_leave)
        if stake.leaves:
            return Response([LEAVE_KEY.key], seconds)
        if mind.now.at_table:
            mind.place(stake.units)
        more = min(stake.hands, placing.most_hands) - placing.hands if placing.most_hands > 1 and stake.units else 0
        arrows = ["right" if more > 0 else "left"] * abs(more)
        return Response([*arrows, *typed(round(stake.units * float(mind.table.unit), 2))], seconds, stuck)

    def _join(self, ask: Ask) -> Response:
        """While sitting out, or as a back-counter."""
        mind, keys = self._mind, {key.value: key.key for key in ask.keys}
        if not ask.placing:
            mind.presence = Presence.WATCHING if keys[OUT] == "space" else Presence.PLAYING
        stake, seconds, stuck = self._stake(ask, LEAVE in keys)
        if stake.leaves:
            return Response([keys[LEAVE]], seconds)
        ways_in = [keys[way] for way in (JOIN, BEHIND, *keys) if way in keys and way not in (OUT, LEAVE)]
        in_the_game = stake.units or (not ask.placing and stake.hands and _ramp_sits_out(mind))
        in_time = not ask.limit_ms or (not stuck and 1000 * seconds < ask.limit_ms)
        if in_the_game and ways_in and in_time:
            self._chosen = stake
            return Response(ways_in[:1], seconds, stuck)
        mind.place(0)
        return Response([keys[OUT]] if OUT in keys else [], seconds, stuck)

    def _number(self, ask: Ask, skill: Skill) -> Response:
        mind, now = self._mind, self._mind.now
        if skill in (Skill.TRAY, Skill.TRUE_COUNT):
            if now.at_table and not self._just_decided:
                mind.look_at_tray()
            if not (now.at_table and self._just_decided) or mind.for_aces:
                mind.read()
        seconds, stuck = mind.hesitate(skill)
        if now.lost and skill in (Skill.RUNNING_COUNT, Skill.TRUE_COUNT):
            return Response([LOST_KEY], seconds, stuck)
        if skill is Skill.INDEX:
            number = self._index(ask)
        elif skill is Skill.TRAY:
            number = mind.decks_in(mind.size - mind.seen + mind.tray_error, _step_asked(ask, mind.deck_size))
        else:
            number = {Skill.RUNNING_COUNT: now.running, Skill.TRUE_COUNT: now.level, Skill.ACES: mind.aces}[skill]
        if stuck and skill in (Skill.INDEX, Skill.TRUE_COUNT):
            number += now.rng.choice((-1, 0, 1))
        return Response(typed(number), seconds, stuck)

    def _index(self, ask: Ask) -> float:
        name, action = dict(ask.picture.facts)["Index for"].lower(), ask.prompt.split()[0].lower()
        indices = self._strategy.chart.keyed_indices()
        key = next(key for key in indices if key.action == action and str(key.spot or "insurance").lower() == name)
        known = self._mind.remembered(key, indices[key])
        return float(known.value if known else indices[key].value + self._mind.now.rng.randint(-4, 4))


def _ramp_sits_out(mind: Mind) -> bool:
    """A back-counter then stays in the game, and bets nothing."""
    return mind.tactics.plays_at(mind.now.level, mind.presence) and not mind.planned(mind.now.level).units


def _step_asked(ask: Ask, deck_size: int) -> float:
    """In decks. 0 leaves it to the learner's own convention."""
    step = dict(ask.picture.facts).get("Estimate to", "0").split()[0]
    return 1 / deck_size if step == "card" else float(parse_number(step))


def _situation(ask: Ask) -> Situation:
    allowed = tuple(_ACTIONS[key.value] for key in ask.keys if key.value in _ACTIONS)
    subject, facts = ask.picture.subject, ask.picture.facts
    if isinstance(subject, Matchup):
        hands = int(dict(facts).get("After splitting", "1").split()[0])
        return Situation(subject.hand, subject.up, allowed, hands, ONLY_A_TOKEN in facts, subject.other)
    assert isinstance(subject, Scene)
    box = next(box for box in subject.boxes if any(hand.active for hand in box.hands))
    active = [hand for hand in box.hands if hand.active]
    cards = [tuple(each.card for each in hand.cards if each.card) for hand in active]
    up = next(each.card for each in subject.dealer.cards if each.card)
    hands = len(box.hands) + 1 - subject.rules.differences.hands_per_box
    return Situation(cards[0], up, allowed, hands, not active[0].bet, cards[1] if allowed == SWAP else ())
