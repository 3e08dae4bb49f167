"""The questions that the table and the drills share."""

from dataclasses import replace

from trainer.base.numbers import plain
from trainer.counting.advice import has_even_money
from trainer.counting.chart_data import spot_key
from trainer.counting.count import Count
from trainer.counting.strategy import Strategy, Verdict
from trainer.drills.picture import Facts, Matchup, Picture
from trainer.drills.questions import BetQuestion, LoggedCount, PlayQuestion, TrayQuestion
from trainer.drills.script import NO, YES, Ask, Graded, Key, Play, Reply, Script, Show, Wait
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query, Stated
from trainer.game.hand import EARLY_SURRENDER, INSURANCE, SWAP, Action, Situation, is_natural, total
from trainer.game.rules import Rules
from trainer.game.scene import Scene

GLANCE_MS = 650  # long enough to see that an answer was right

KEYS = {
    Action.HIT: Key("H", "Hit", "hit"),
    Action.STAND: Key("S", "Stand", "stand"),
    Action.DOUBLE: Key("D", "Double", "double"),
    Action.SPLIT: Key("P", "Split", "split"),
    Action.SURRENDER: Key("R", "Surrender", "surrender"),
    Action.RESCUE: Key("R", "Rescue", "rescue"),  # no hand may do both
    Action.INSURE: Key("I", "Insure", "insure", YES),
    Action.DECLINE: Key("N", "No insurance", "decline", NO),
    Action.PLAY_ON: Key("N", "Play on", "play-on", NO),
    Action.SWITCH: Key("X", "Switch", "switch", YES),
    Action.KEEP: Key("K", "Keep", "keep", NO),
}
FOR_LESS = Key("L", "Double for less", "double-for-less")
ONLY_A_TOKEN = ("This hand holds", "Only a token")
HOW_OFTEN = ("Once", "Twice", "Three times")
PROMPTS = {
    Query.PLAY: "What is your play?",
    Query.PLAY_DOUBLED: "You have doubled. What is your play?",
    Query.INSURANCE: "Do you take insurance?",
    Query.EVEN_MONEY: "Do you insure your blackjack, for even money?",
    Query.EARLY_SURRENDER: "Do you surrender early?",
    Query.SWITCH: "Do you switch the second cards?",
}


def ask_about(situation: Situation, picture: Picture, limit_ms: int = 0) -> Ask:
    scene = picture.subject
    is_even_money = isinstance(scene, Scene) and is_natural(situation.cards) and has_even_money(scene.rules)
    queries: dict[tuple[Action, ...], Query] = {
        INSURANCE: Query.EVEN_MONEY if is_even_money else Query.INSURANCE,
        EARLY_SURRENDER: Query.EARLY_SURRENDER,
        SWAP: Query.SWITCH,
    }
    query = queries.get(situation.allowed, Query.PLAY_DOUBLED if situation.doubled else Query.PLAY)
    keys = tuple(KEYS[action] for action in situation.allowed)
    if query is Query.EARLY_SURRENDER:
        keys = tuple(key._replace(said_as=key.said_as or YES) for key in keys)
    return Ask(picture, PROMPTS[query], keys, limit_ms, query=query)


def hand_picture(situation: Situation, facts: Facts = ()) -> Picture:
    """A hand away from the table, with what has been done to it so far."""
    if situation.hands > 1:
        facts += (("After splitting", f"{situation.hands} hands"),)
    if situation.doubled:
        facts += (("You have doubled", HOW_OFTEN[situation.doubled - 1]),)
    return Picture(Matchup(situation.cards, situation.up, situation.other, situation.doubled), facts)


def logged_count(strategy: Strategy, count: Count) -> LoggedCount:
    reading = strategy.reading(count)
    return LoggedCount(
        running_count=plain(count.running),
        cards_left=count.unseen,
        decks_left=plain(reading.decks),
        true_count=reading.true,
    )


def _skill_of(situation: Situation) -> Skill:
    if situation.allowed == INSURANCE:
        return Skill.INSURANCE
    return Skill.SWITCH if situation.other else Skill.PLAY


def graded_play(strategy: Strategy, play: Play, reply: Reply) -> Graded:
    situation, count = play.situation, play.count
    chosen = None if reply.value is None else Action(str(reply.value))
    spot = strategy.spot_of(situation, count, chosen)
    second = count.second if strategy.goes_by_second(situation, count) else None
    question = PlayQuestion(
        cards=situation.cards,
        up=situation.up,
        allowed=tuple(action.value for action in situation.allowed),
        hands=situation.hands,
        token=situation.token or None,
        other=situation.other or None,
        count=logged_count(strategy, count),
        unseen=play.unseen or None,
        times_doubled=situation.doubled or None,
        second_count=None if second is None else plain(second),
    )
    verdict = strategy.judge_play(situation, count, chosen)
    return Graded(_skill_of(situation), question, reply, verdict, spot_key(spot) if spot else None, play)


def ask_play(strategy: Strategy, play: Play, facts: Facts, limit_ms: int, count: Stated | None = None) -> Script:
    """One hand on its own, away from the table. `count` is what the facts say about the count."""
    situation = play.situation
    picture = hand_picture(situation, facts)
    spots = strategy.chart.spots(situation)
    stated = replace(
        count or Stated(),
        situation=situation,
        by_cards=any(spot and spot.case for spot in spots),
        by_suits=strategy.chart.goes_by_suits(situation),
        free=tuple(free_plays(strategy.rules, situation)),
    )
    reply: Reply = yield replace(ask_about(situation, picture, limit_ms), stated=stated)
    graded = graded_play(strategy, play, reply)
    yield graded if stated.decks_left is None else with_count_given_as("parts", graded)
    yield from dwell(picture, graded.verdict)


def with_count_given_as(form: str, graded: Graded) -> Graded:
    """The rating allows more time for a count that had to be worked out."""
    if isinstance(graded.question, PlayQuestion | BetQuestion):
        return replace(graded, question=replace(graded.question, count_as=form))
    return graded


def graded_decks(strategy: Strategy, count: Count, reply: Reply) -> Graded:
    verdict = strategy.judge_decks(count, reply.number)
    return Graded(Skill.TRAY, TrayQuestion(logged_count(strategy, count)), reply, verdict)


def with_decks_as_shown(strategy: Strategy, count: Count) -> Count:
    """For a question that states the decks left: the figure on show is then exactly what is left."""
    quarters = max(1, round(4 * strategy.reading(count).decks))
    return replace(count, unseen=quarters * strategy.rules.deck.size // 4)


def dwell(picture: Picture, verdict: Verdict) -> Script:
    """A plain right answer gets a glance; anything else stays until it has been read."""
    if not verdict.correct or verdict.mark:
        yield Wait(picture, about_verdict=True)
    else:
        yield Show(picture, GLANCE_MS, about_verdict=True)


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
