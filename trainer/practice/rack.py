"""The buttons for a bet: chips above, and the boxes and the ways out of a round below."""

from dataclasses import replace

from trainer.base.numbers import shown
from trainer.drills.script import LEAVE_KEY, Ask, Placing
from trainer.practice.entry import CLEAR_KEY, chip_key
from trainer.practice.run import SIT_OUT_KEY, Run
from trainer.practice.slots import Offer, Slot

_WIDE = 1.5


def rack_offers(run: Run, ask: Ask, placing: Placing) -> list[Offer]:
    hands = run.entry.hands or placing.hands
    offers = [Offer("up", "More", Slot(2, 0), "↑"), Offer("down", "Less", Slot(2, 1), "↓")]
    for place, chip in enumerate(placing.rack):
        offers.append(Offer(chip_key(chip), f"Chip of {shown(chip)}", Slot(3 + place, 0), chip=chip))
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
