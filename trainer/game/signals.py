"""The hand signals by which a player tells the dealer a play."""

from trainer.game.hand import Action

_FACE_UP = {
    Action.HIT: "tap",
    Action.STAND: "wave",
    Action.DOUBLE: "one finger",
    Action.SPLIT: "two fingers",
    Action.SURRENDER: "draw a line",
    Action.RESCUE: "say so",
}
_IN_HAND = {
    Action.HIT: "scratch",
    Action.STAND: "tuck",
    Action.DOUBLE: "turn up",
    Action.SPLIT: "turn up",
    Action.SURRENDER: "say so",
    Action.RESCUE: "say so",
}


def signal(action: Action, in_hand: bool) -> str:
    """Empty for a choice that has none. Cards are `in_hand` in a face-down game, until a split turns them up."""
    return (_IN_HAND if in_hand else _FACE_UP).get(action, "")
