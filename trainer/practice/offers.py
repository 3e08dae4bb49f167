"""Which buttons stand under the cards, and where. An action keeps its place, and is disabled when it does not apply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.money import money_text
from trainer.drills.asking import FOR_LESS, KEYS
from trainer.drills.picture import Notice, Picture
from trainer.drills.script import LEAVE_KEY, Ask, Key, Placing, Wait
from trainer.drills.skills import Skill
from trainer.game.hand import PLAYS, Action
from trainer.game.scene import Scene
from trainer.game.signals import signal
from trainer.practice.entry import CLEAR_KEY, HALF, chip_key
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
    enabled: bool = True
    primary: bool = False
    chip: Fraction | None = None  # it is drawn as this chip


ASIDE = Slot(0, 0, 2, 2)  # for the ways out of a question
MIDDLE = Slot(2, 0, 7, 2)
ONWARD = Slot(9, 0, 2, 2)  # for whatever Space or Enter does, and nothing else
_WIDE = 1.5


def rack_offers(run: Run, ask: Ask, placing: Placing) -> list[Offer]:
    hands = run.entry.hands or placing.hands
    offers = [Offer("up", "More", Slot(2, 0), "↑"), Offer("down", "Less", Slot(2, 1), "↓")]
    for place, chip in enumerate(placing.rack):
        offers.append(Offer(chip_key(chip), f"Chip of {money_text(chip)}", Slot(3 + place, 0), chip=chip))
    offers += [
        Offer(CLEAR_KEY, "Clear", Slot(8, 0), "Del"),
        Offer("left", "Close a box", _below(0), "←", enabled=placing.most_hands > 1 and hands > 1),
        Offer("right", "Open a box", _below(1), "→", enabled=hands < placing.most_hands),
        Offer(SIT_OUT_KEY, "Sit out", _below(2), SIT_OUT_KEY),
    ]
    if ask.keys:  # the user is sitting out
        offers = [replace(offer, enabled=False) for offer in offers]
    return [*offers, Offer(LEAVE_KEY.key, LEAVE_KEY.label, _below(3), LEAVE_KEY.key, enabled=placing.can_leave)]


def _below(place: int) -> Slot:
    return Slot(3 + place * _WIDE, 1, _WIDE)


START = Offer("space", "Start", Slot(4, 0, 3, 2), "Space", primary=True)

_GO_ON = Offer("space", "Go on", ONWARD, "Space", primary=True)
_CAPS = {"space": "Space", "enter": "Enter", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_PLAY_ORDER = (Action.HIT, Action.STAND, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
_PLAY_WIDTH = MIDDLE.width / len(_PLAY_ORDER)
# The rarer choices stand under a play, or to one side.
_UNDER = {Action.DOUBLE: FOR_LESS, Action.SPLIT: KEYS[Action.INSURE], Action.SURRENDER: KEYS[Action.DECLINE]}
_ROWS_ASIDE = {Action.SWITCH.value: 0, Action.KEEP.value: 1, Action.PLAY_ON.value: 1}
_ABOUT_A_HAND = {*(action.value for action in KEYS), FOR_LESS.value}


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
        ask = Ask(Picture(Notice("")), "")
    return [replace(offer, enabled=False) for offer in _answers(run, ask)] if ask else []


def _ways_out(ask: Ask) -> list[Offer]:
    if ask.can_cancel:
        return [Offer(CANCEL_KEY, "Cancel", ASIDE, CANCEL_KEY)]
    if ask.about_count:
        return [Offer(LOST_KEY, "I lost count", ASIDE, LOST_KEY)]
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
    if ask.placing:
        return rack_offers(run, ask, ask.placing)
    if not ask.keys:
        return _keypad(run, ask)
    keys = [each for each in ask.keys if each.key != "space"]
    about_a_hand = all(each.value in _ABOUT_A_HAND for each in keys)
    if ask.places or not about_a_hand or Skill.PLAY not in run.drill.skills:
        return _in_a_row(ask.places or keys, keys)
    is_lesson = run.drill.aided or run.drill.pass_mark is not None
    if not is_lesson:
        return _plays(run, ask, keys)
    if not any(each.value in PLAYS for each in keys) and not isinstance(ask.picture.subject, Scene):
        return _in_a_row(keys, keys)
    # A lesson leaves a place empty rather than name a play that it has not taught.
    return [offer for offer in _plays(run, ask, keys) if offer.enabled]


def _offer(key: Key, slot: Slot) -> Offer:
    return Offer(key.key, key.label, slot, _CAPS.get(key.key, key.key))


def _in_a_row(places: Sequence[Key], offered: Sequence[Key]) -> list[Offer]:
    width = MIDDLE.width / len(places)
    offers = []
    for place, key in enumerate(places):
        slot = Slot(MIDDLE.left + place * width, 0, width, ROWS)
        offers.append(replace(_offer(key, slot), enabled=key in offered))
    return offers


def _plays(run: Run, ask: Ask, keys: Sequence[Key]) -> list[Offer]:
    """All five plays in a row. One is half as high where a rarer choice may come up beneath it."""
    offered = {key.value: key for key in keys}
    may_come_up = {*offered, *_rarer_choices(run, ask)}

    def at(key: Key, slot: Slot) -> Offer:
        return replace(_offer(offered.get(key.value, key), slot), enabled=key.value in offered)

    offers = [at(key, replace(ASIDE, top=_ROWS_ASIDE[key.value], height=1)) for key in keys if key.value in _ROWS_ASIDE]
    for place, action in enumerate(_PLAY_ORDER):
        slot = Slot(MIDDLE.left + place * _PLAY_WIDTH, 0, _PLAY_WIDTH, ROWS)
        beneath = _UNDER.get(action)
        if beneath and beneath.value in may_come_up:
            slot = replace(slot, height=1)
            offers.append(at(beneath, replace(slot, top=1)))
        offers.append(replace(at(KEYS[action], slot), signal=_signal(action, ask.picture)))
    return offers


def _rarer_choices(run: Run, ask: Ask) -> list[str]:
    choices = [Action.INSURE.value, Action.DECLINE.value] if Skill.INSURANCE in run.drill.skills else []
    scene = ask.picture.subject
    if isinstance(scene, Scene) and scene.rules.double_for_less:
        choices.append(FOR_LESS.value)
    return choices


def _signal(action: Action, picture: Picture) -> str:
    """Only a table has hand signals."""
    scene = picture.subject
    if not isinstance(scene, Scene):
        return ""
    playing = (box for box in scene.boxes if any(hand.active for hand in box.hands))
    unsplit = all(len(box.hands) <= scene.rules.differences.hands_per_box for box in playing)
    return signal(action, scene.rules.face_down and unsplit)


def _keypad(run: Run, ask: Ask) -> list[Offer]:
    offers = [Offer(digit, digit, Slot(3 + place % 5, place // 5)) for place, digit in enumerate("1234567890")]
    offers += [Offer("backspace", "Erase", Slot(8, 0), "⌫"), Offer(".", ".", Slot(8, 1))]
    if ask.about_money:
        return [*offers, Offer("up", "More", Slot(2, 0), "↑"), Offer("down", "Less", Slot(2, 1), "↓")]
    if run.practice.strategy.system.step < 1 or Skill.TRAY in run.drill.skills:
        return [*offers, Offer("-", "−", Slot(2, 0)), Offer(HALF, HALF, Slot(2, 1))]
    return [*offers, Offer("-", "−", Slot(2, 0, height=ROWS))]
