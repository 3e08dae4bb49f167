"""Which buttons stand under the cards, and where. An action keeps its place.

It is disabled while it does not apply, and left out where it never can.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.counting.strategy import Strategy
from trainer.drills.asking import FOR_LESS, KEYS
from trainer.drills.picture import Flash, Notice, Picture
from trainer.drills.script import LEAVE_KEY, NO_COUNT_KEY, TAKE_BACK_KEY, Ask, Key, Placing, Wait
from trainer.drills.skills import Skill
from trainer.game.hand import PLAYS, Action
from trainer.game.scene import Scene
from trainer.game.signals import signal
from trainer.practice.entry import HALF, bet_key
from trainer.practice.run import CANCEL_KEY, LOST_KEY, SIT_OUT_KEY, Run

COLUMNS, ROWS = 11, 2


@dataclass(frozen=True)
class Slot:
    """A place on the grid of `COLUMNS` by `ROWS`."""

    left: float
    top: int
    width: float = 1
    height: int = 1


@dataclass(frozen=True)
class Offer:
    key: str  # as `Run.press` takes it
    label: str
    slot: Slot
    cap: str = ""  # the key's name, where the label does not give it
    signal: str = ""  # the hand signal for a play
    play: Action | None = None  # it takes this play's colour
    enabled: bool = True
    primary: bool = False
    bet: Fraction | None = None  # it is drawn as these chips, and a click both enters and places them


ASIDE = Slot(0, 0, 2, 2)  # for the ways out of a question
MIDDLE = Slot(2, 0, 7, 2)
ONWARD = Slot(9, 0, 2, 2)  # for whatever Space or Enter does, and nothing else
START = Offer("space", "Start", Slot(4, 0, 3, 2), "Space", primary=True)

_GO_ON = Offer("space", "Go on", ONWARD, "Space", primary=True)
_CAPS = {"space": "Space", "enter": "Enter", "left": "←", "right": "→", "up": "↑", "down": "↓", "backspace": "⌫"}
_PLAY_ORDER = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT)
_COLOURED_AS: dict[str, Action] = {FOR_LESS.value: Action.DOUBLE, Action.RESCUE: Action.SURRENDER}
_MOST_IN_A_ROW = 7  # bets, where there is room for two rows


def offers_for(run: Run) -> list[Offer]:
    step = run.step
    if run.paused:
        in_the_middle = [offer for offer in _resting(run) if offer.slot.left >= MIDDLE.left]
        return [Offer("E", "End the run", ASIDE, "E"), *in_the_middle, _GO_ON]
    if not isinstance(step, Ask):
        return [*_resting(run), replace(_GO_ON, enabled=isinstance(step, Wait))]
    answers = _resting(run) if step.only_goes_on else _answers(run, step)
    return [*_ways_out(step), *answers, _onward(run, step)]


def _resting(run: Run) -> list[Offer]:
    """Between questions the last one's buttons stay, disabled. Before the first, a count's keypad waits."""
    ask = run.last_ask
    if ask is None and run.drill.skills and run.drill.skills[0] in (Skill.RUNNING_COUNT, Skill.COUNTDOWN, Skill.ACES):
        ask = Ask(Picture(Notice("")), "", wants=run.drill.skills[0])
    return [replace(offer, enabled=False) for offer in _answers(run, ask)] if ask else []


def _ways_out(ask: Ask) -> list[Offer]:
    if TAKE_BACK_KEY in ask.keys:
        return [_offer(TAKE_BACK_KEY, ASIDE)]
    if ask.can_cancel:
        return [Offer(CANCEL_KEY, "Cancel", ASIDE, CANCEL_KEY)]
    if ask.about_count and not isinstance(ask.picture.subject, Flash):  # cards that are on show cannot be lost
        return [Offer(LOST_KEY, NO_COUNT_KEY.label, ASIDE, LOST_KEY)]
    if ask.placing and ask.placing.may_lose_count:
        return [_offer(NO_COUNT_KEY, ASIDE)]
    return []


def _onward(run: Run, ask: Ask) -> Offer:
    if not ask.keys:
        key = "enter" if ask.default is None else "space"
        return Offer(key, ask.submit, ONWARD, _CAPS[key], enabled=run.entry.number is not None, primary=True)
    for each in ask.keys:
        if each.key == "space":
            return replace(_GO_ON, label=each.label)
    return replace(_GO_ON, enabled=False)


def _answers(run: Run, ask: Ask) -> list[Offer]:
    if ask.placing:  # with keys, the user is sitting out
        offers = _bets(ask.placing, run.entry.hands or ask.placing.hands)
        return [replace(each, enabled=False) if ask.keys and each.key != LEAVE_KEY.key else each for each in offers]
    if not ask.keys:
        return _keypad(run.practice.strategy, ask)
    keys = [each for each in ask.keys if each.key != "space"]
    if ask.places or not any(each.value in PLAYS for each in keys):
        return _in_rows(ask.places or keys, keys, ask.rows)
    is_lesson = run.drill.aided or run.drill.pass_mark is not None
    # A lesson leaves a place empty rather than name a play that it has not taught.
    return [offer for offer in _plays(run, ask, keys) if offer.enabled or not is_lesson]


def _spread(count: int, top: int = 0, height: int = ROWS) -> list[Slot]:
    """Equal places across the middle."""
    width = MIDDLE.width / max(count, 1)
    return [Slot(MIDDLE.left + place * width, top, width, height) for place in range(count)]


def _grid(count: int, rows: int) -> list[Slot]:
    """At least so many places, in reading order."""
    return [slot for top in range(rows) for slot in _spread(math.ceil(count / rows), top, ROWS // rows)]


def _bets(placing: Placing, hands: int) -> list[Offer]:
    """The plan's bets, and under them whatever else may be chosen before the deal."""
    others = []
    if placing.steps_by_mouse:
        others += [Offer("down", "Less", MIDDLE, "↓"), Offer("up", "More", MIDDLE, "↑")]
    if placing.most_hands > 1:
        others.append(Offer("left", "Close a box", MIDDLE, "←", enabled=hands > 1))
        others.append(Offer("right", "Open a box", MIDDLE, "→", enabled=hands < placing.most_hands))
    if placing.sits_out:
        others.append(Offer(SIT_OUT_KEY, "Sit out", MIDDLE, SIT_OUT_KEY))
    if placing.leaves:
        others.append(Offer(LEAVE_KEY.key, LEAVE_KEY.label, MIDDLE, LEAVE_KEY.key, enabled=placing.can_leave))
    count = len(placing.amounts)
    slots = _spread(count, height=1) if others else _grid(count, 1 if count <= _MOST_IN_A_ROW else ROWS)
    bets = [
        Offer(bet_key(amount), f"Bet {money_text(amount)}", slot, bet=amount)
        for amount, slot in zip(placing.amounts, slots, strict=False)
    ]
    return bets + [replace(each, slot=slot) for each, slot in zip(others, _spread(len(others), 1, 1), strict=True)]


def _offer(key: Key, slot: Slot) -> Offer:
    play = Action(key.value) if key.value in PLAYS else _COLOURED_AS.get(key.value)
    cap = "" if key.key == key.label else _CAPS.get(key.key, key.key)
    return Offer(key.key, key.label, slot, cap, play=play)


def _in_rows(places: Sequence[Key], offered: Sequence[Key], rows: int) -> list[Offer]:
    slots = _grid(len(places), rows)
    return [replace(_offer(key, slot), enabled=key in offered) for key, slot in zip(places, slots, strict=False)]


def _plays(run: Run, ask: Ask, keys: Sequence[Key]) -> list[Offer]:
    """The game's plays in a row. Double is half as high where one may double for less.

    No hand may both surrender and be rescued, so the two share a place.
    """
    offered, scene = {key.value: key for key in keys}, ask.picture.subject
    rules = scene.rules if isinstance(scene, Scene) else run.practice.strategy.rules
    lacking = {Action.SPLIT: rules.max_hands == 1, Action.SURRENDER: rules.surrender == "none"}
    rescues = Action.RESCUE in offered or (rules.differences.rescues and lacking[Action.SURRENDER])
    order = (*_PLAY_ORDER, Action.RESCUE if rescues else Action.SURRENDER)
    plays = [action for action in order if action.value in offered or not lacking.get(action)]
    for_less = FOR_LESS in keys or (isinstance(scene, Scene) and rules.double_for_less and not run.practice.untaught)

    def at(key: Key, slot: Slot) -> Offer:
        return replace(_offer(offered.get(key.value, key), slot), enabled=key.value in offered)

    offers = [at(key, ASIDE) for key in keys if key.value == Action.PLAY_ON]
    for action, slot in zip(plays, _spread(len(plays)), strict=True):
        if action is Action.DOUBLE and for_less:
            slot = replace(slot, height=1)
            offers.append(at(FOR_LESS, replace(slot, top=1)))
        offers.append(replace(at(KEYS[action], slot), signal=_signal(action, ask.picture)))
    return offers


def _signal(action: Action, picture: Picture) -> str:
    """Only a table has hand signals."""
    scene = picture.subject
    if not isinstance(scene, Scene):
        return ""
    playing = (box for box in scene.boxes if any(hand.active for hand in box.hands))
    unsplit = all(len(box.hands) <= scene.rules.differences.hands_per_box for box in playing)
    return signal(action, scene.rules.face_down and unsplit)


def _keypad(strategy: Strategy, ask: Ask) -> list[Offer]:
    """It goes by the kind of question and never by its answer, which it would give away."""
    digits = [Offer(digit, digit, Slot(3 + place % 5, place // 5)) for place, digit in enumerate("1234567890")]
    erase = Offer("backspace", "Erase", Slot(8, 0, height=ROWS), "⌫")
    if ask.about_money:
        arrows = [Offer("up", "More", Slot(2, 0), "↑"), Offer("down", "Less", Slot(2, 1), "↓")]
        return [*digits, *arrows, replace(erase, slot=Slot(8, 0)), Offer(".", ".", Slot(8, 1))]
    is_signed, parts = ask.wants not in (Skill.TRAY, Skill.ACES), _grain(strategy, ask).denominator
    # Where the two ever share the column, each keeps to its own half.
    steps = [system.step for system in (strategy.system, strategy.sides.second) if system]
    height = 1 if min(steps) < 1 or (is_signed and parts > 1) else ROWS
    offers = [*digits, erase]
    if is_signed:
        offers.append(Offer("-", "−", Slot(2, 0, height=height)))
    if parts > 1:
        fraction = HALF if parts == 2 else "."
        offers.append(Offer(fraction, fraction, Slot(2, ROWS - height, height=height)))
    return offers


def _grain(strategy: Strategy, ask: Ask) -> Fraction:
    """What every right answer to such a question is a multiple of."""
    match ask.wants:
        case Skill.TRAY:
            return ask.grain or strategy.deck_step
        case Skill.TRUE_COUNT | Skill.ACES:
            return Fraction(1)
        case Skill.SECOND_COUNT if strategy.sides.second:
            return strategy.sides.second.step
        case Skill.INDEX:
            return Fraction(
                1, math.lcm(*(index.value.denominator for index in strategy.chart.keyed_indices().values()))
            )
    return strategy.system.step
