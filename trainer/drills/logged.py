"""What a logged answer was about, as the game's own records. An imported answer may hold anything, or nothing."""

from collections.abc import Mapping

from trainer.counting.chart import DOUBLED_CASES
from trainer.drills.answer import Answer
from trainer.drills.questions import PlayQuestion
from trainer.game.cards import Deck
from trainer.game.hand import INSURANCE, SWAP, Action, Situation, allowed_actions, total
from trainer.game.rules import Rules
from trainer.game.variants import CLASSIC, VARIANTS, Variant

MOST_IN_A_HAND, MOST_HANDS = 21, 8
_ACTIONS = {action.value: action for action in Action}


def variant_of(answer: Answer) -> Variant:
    rules = answer.setup.get("rules")
    return VARIANTS.get(str(rules.get("variant")), CLASSIC) if isinstance(rules, Mapping) else CLASSIC


def deck_of(answer: Answer) -> Deck:
    return variant_of(answer).deck


def action_of(logged: object) -> Action | None:
    return _ACTIONS.get(str(logged))


def situation_of(answer: Answer, rules: Rules | None = None) -> Situation | None:
    """With the plays that were logged, or those that `rules` allow. None if no such hand can be played."""
    asked, right = answer.asked, action_of(answer.expected)
    if not isinstance(asked, PlayQuestion) or asked.up is None or not 0 < len(asked.cards or ()) <= MOST_IN_A_HAND:
        return None
    cards, other = asked.cards or (), asked.other or ()
    hands = asked.hands if asked.hands and 0 < asked.hands <= MOST_HANDS else 1
    doubled = asked.times_doubled or 0
    if not 0 <= doubled <= min(len(DOUBLED_CASES), max(0, len(cards) - 2)):
        return None
    if right in SWAP and not len(cards) == len(other) == 2:
        return None
    if rules and (len(cards) < 2 or total(cards)[0] > 21 or doubled > rules.max_doubles * rules.differences.rescues):
        return None
    allowed: tuple[Action, ...]
    if right in INSURANCE or right in SWAP:
        allowed = INSURANCE if right in INSURANCE else SWAP
    elif rules:
        allowed = allowed_actions(rules, cards, asked.up, hands, doubled)
    else:
        allowed = tuple(_ACTIONS[name] for name in asked.allowed or () if name in _ACTIONS)
    return Situation(cards, asked.up, allowed, hands, bool(asked.token), other, doubled)
