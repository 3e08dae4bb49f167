"""What Free Bet adds to a question."""

from trainer.drills.picture import Facts
from trainer.game.hand import Action, Situation, total
from trainer.game.rules import Rules

ONLY_A_TOKEN = ("This hand holds", "Only a token")


def free_plays(rules: Rules, situation: Situation) -> list[Action]:
    free = {
        Action.DOUBLE: rules.doubles_free(*total(situation.cards)),
        Action.SPLIT: rules.splits_free(situation.cards[0].value),
    }
    return [action for action in situation.allowed if free.get(action)]


def token_facts(rules: Rules, situation: Situation) -> Facts:
    facts = []
    if situation.token:
        facts.append(ONLY_A_TOKEN)
    if free := free_plays(rules, situation):
        facts.append(("Free", " or ".join(free).capitalize()))
    return tuple(facts)
