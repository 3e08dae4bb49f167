"""A hand and a count on either side of its index, mixed with hands where basic strategy holds."""

from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from trainer.base.options import Choice, Whole, option
from trainer.counting.chart import INSURANCE_SPOT, Index, Spot
from trainer.counting.convention import WITH_TRUE_COUNT
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy
from trainer.drills.asking import ask_play, token_facts, with_decks_as_shown
from trainer.drills.choosing import Targets
from trainer.drills.dealing import count_at, dressed, situation_for, some_count
from trainer.drills.picture import Facts
from trainer.drills.script import Drill, Next, Play, Practice, Say, Script, Timed
from trainer.drills.skills import Skill
from trainer.drills.spoken import Stated
from trainer.drills.usual_hands import usual_hand
from trainer.game.cards import ACE, VALUES
from trainer.game.hand import INSURANCE, Situation

HandAtCount = tuple[Situation, Count]

_TRIES = 20
_NO_INDICES = "Your chart has no indices yet, so play every hand by basic strategy, whatever the count."
# These words suit every system, since some have no true count.
_COUNT_FORMS = {"true": "The count that I play by", "parts": "Running count and decks"}


@dataclass(frozen=True)
class Options(Timed):
    # fmt: off
    basic_percent: int = option(25, Whole(0, 90, "%", step=5), "Hands without an index",
        "This share of the hands is played by basic strategy, so that leaving the chart is not always right.")
    count_as: str = option("true", Choice(_COUNT_FORMS), "Give the count as",
        "You can be given the count ready to use, or only what you would know at a table.", requires=WITH_TRUE_COUNT)
    # fmt: on


def index_question(strategy: Strategy, rng: Random, spot: Spot | None, index: Index) -> HandAtCount | None:
    """A hand for which the index matters (no spot: insurance); None if these rules have none."""
    level = index.value + rng.choice((-2, -1, -1, 0, 0, 1))
    if spot is None:
        offer = _insurance_offer(strategy, rng)
        return offer, count_at(strategy, rng, level, index.running, [*offer.cards, offer.up])
    sizes = (3, 4, 2) if rng.random() < 0.3 else (2, 3, 4)
    for size in (*sizes, 5, 6):
        if situation := situation_for(strategy, rng, spot, [size]):
            sides = (count_at(strategy, rng, index.value + side, index.running) for side in (-1, 1))
            advices = [strategy.advise(situation, side) for side in sides]
            if any(index in advice.indices for advice in advices) and advices[0].action is not advices[1].action:
                return situation, count_at(strategy, rng, level, index.running, [*situation.cards, situation.up])
    return None


def _insurance_offer(strategy: Strategy, rng: Random) -> Situation:
    *hand, up = dressed(rng, [*rng.choices(VALUES[1:], k=2), ACE], strategy.rules.deck)
    return Situation(tuple(hand), up, INSURANCE)


def basic_question(strategy: Strategy, rng: Random) -> HandAtCount:
    for _ in range(200):
        question = _at_some_count(strategy, rng, usual_hand(strategy, rng))
        if not strategy.advise(*question).indices:
            return question
    *hand, up = dressed(rng, [10, 7, 7], strategy.rules.deck)  # for a chart with an index in nearly every cell
    return _at_some_count(strategy, rng, Situation.dealt(strategy.rules, hand, up))


def cell_question(strategy: Strategy, rng: Random, spot: Spot) -> HandAtCount | None:
    if spot == INSURANCE_SPOT:
        if strategy.chart.insurance:
            return index_question(strategy, rng, None, strategy.chart.insurance)
        return _at_some_count(strategy, rng, _insurance_offer(strategy, rng))
    indices = strategy.chart.cells[spot].indices
    if indices and (question := index_question(strategy, rng, spot, rng.choice(indices))):
        return question
    situation = situation_for(strategy, rng, spot)
    return _at_some_count(strategy, rng, situation, 0.5) if situation else None


def _at_some_count(strategy: Strategy, rng: Random, situation: Situation, spread: float = 1.5) -> HandAtCount:
    """Avoids a count at which an index that the user has yet to learn would change the play."""
    expert = replace(strategy, chart=strategy.full or strategy.chart)
    for _ in range(_TRIES):
        count = some_count(strategy, rng, spread, [*situation.cards, situation.up])
        if expert.advise(situation, count).action is strategy.advise(situation, count).action:
            break
    return situation, count


def all_indices(strategy: Strategy) -> list[tuple[Spot | None, Index]]:
    """Those that go by the main count. Insurance has no spot."""
    insurance = None if strategy.sides.insurance else strategy.chart.insurance
    return [*strategy.chart.indices(), *([(None, insurance)] if insurance else [])]


def _stated_count(strategy: Strategy, count: Count, count_as: str) -> Stated:
    reading = strategy.reading(count)
    if count_as == "parts":
        return Stated(running=reading.running, decks_left=reading.decks)
    needs_running = reading.true is None or any(index.running for index in strategy.chart.keyed_indices().values())
    return Stated(true=reading.true, running=reading.running if needs_running else None)


def count_facts(strategy: Strategy, count: Count, count_as: str) -> Facts:
    return _stated_count(strategy, count, count_as).count_facts


def script(practice: Practice[Options]) -> Script:
    strategy, rng = practice.strategy, practice.rng
    indices = all_indices(strategy)
    indices += [(None, strategy.sides.insurance)] if strategy.sides.insurance else []
    indexed = {spot or INSURANCE_SPOT for spot, _ in indices}
    targets = Targets(practice, {*strategy.chart.cells, INSURANCE_SPOT}, indexed)
    waiting: list[tuple[Spot | None, Index]] = []
    while True:
        question = None
        if spot := targets.pick():
            question = cell_question(strategy, rng, spot)
        elif rng.randrange(100) >= practice.options.basic_percent:
            waiting = waiting or rng.sample(indices, len(indices))
            while waiting and not question:
                question = index_question(strategy, rng, *waiting.pop())
        situation, count = question or basic_question(strategy, rng)
        reader, facts = strategy, token_facts(strategy.rules, situation)
        if by_second := situation.allowed == INSURANCE and strategy.sides.insurance:
            reader = strategy.by_second
            situation, count = index_question(reader, rng, None, by_second) or (situation, count)
            facts = (("Counted by", reader.system.title),)
        if practice.options.count_as == "parts":
            count = with_decks_as_shown(reader, count)
        else:
            count = replace(count, true_given=True)
        stated = _stated_count(reader, count, practice.options.count_as)
        facts = stated.count_facts + facts
        if by_second:  # the main count is not shown, and plays no part
            count = replace(count, running=Fraction(round(strategy.neutral_count(count.unseen))), second=count.running)
        yield Say("" if indices else _NO_INDICES)
        yield from ask_play(strategy, Play(situation, count), facts, practice.options.limit_ms, stated)
        yield Next()


DRILL = Drill(
    "deviations",
    "Deviations",
    "Some hands are played differently at a high or a low count. Look at the count, then choose your play.",
    Options(),
    script,
    primer=None,
    eyes_free=True,
    skills=(Skill.PLAY, Skill.INSURANCE),
)
