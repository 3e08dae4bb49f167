"""The course's two counted shoes, each from the shuffle to the cut card."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from trainer.base.numbers import signed
from trainer.base.words import sentences
from trainer.counting.sides import Sides
from trainer.drills.asking import KEYS, ask_about
from trainer.drills.lessons.helping import edited
from trainer.drills.script import Ask, Graded, Next, Part, Practice, Reply, Say, Script, Step, Wait
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.quiz import quiz
from trainer.drills.table.rising import RisingCount, short_shoe
from trainer.drills.table.sitting import MIDDLE_SEAT, Sitting
from trainer.game.events import DEALER, CardDealt
from trainer.game.hand import Action, is_natural
from trainer.game.round import Decision, Round
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place

_SHORT_SHOE = 42  # cards before the cut card, which is about eight rounds


def _plain_table(rules: Rules) -> Rules:
    """The user's game, without what the course has not taught."""
    plain = replace(rules, shuffler="cut-card", face_down=False, double_for_less=False, mid_shoe_entry=True)
    return replace(plain, boxes=1, seat=MIDDLE_SEAT, side_bets=())


def _share_dealt(dealer: Dealer) -> float:
    return (dealer.rules.cards - len(dealer.shoe.cards)) / cut_card_place(dealer.rules) if dealer.shoe.cards else 0


def first_shoe(shows_count: bool, practice: Practice[Any]) -> Script:
    """Only the running count is graded. The bets are placed, and the plays are told."""
    rules = _plain_table(practice.strategy.rules)
    rules = replace(rules, players=1, penetration=min(Fraction(_SHORT_SHOE, rules.cards), Fraction(3, 4)))
    dealer = Dealer(replace(practice.strategy, rules=rules), practice.rng, lambda: practice.options, practice.telling)
    practice.share_done = partial(_share_dealt, dealer)

    def with_count(step: Step) -> Step:
        running = signed(dealer.count().running)
        if isinstance(step, Ask):
            return replace(step, hint=sentences(step.hint, f"The cards so far bring the count to {running}."))
        if isinstance(step, Wait) and step.prompt:
            return replace(step, prompt=f"The count is {running}. Go on when you are ready.")
        return step

    rounds = _told_rounds(dealer, practice.betting.options.unit)
    return edited(rounds, with_count) if shows_count else rounds


def _told_rounds(dealer: Dealer, bet: Fraction) -> Script:
    def decide(decision: Decision) -> Part[tuple[Action, Fraction | None]]:
        situation = decision.situation
        hint = f"The best play here is “{KEYS[dealer.strategy.basic_play(situation)].label}”."
        picture = dealer.picture(dealer.felt.box(decision.seat) if situation.other else (decision.hand,))
        reply: Reply = yield replace(ask_about(situation, picture), hint=hint)
        return Action(str(reply.value)), None

    yield from dealer.prepare()
    yield Wait(dealer.picture(), "Go on when you are ready for the first cards.")
    while not dealer.shoe.shuffle_due:
        yield Say()
        played = yield from dealer.deal({MIDDLE_SEAT: bet}, decide, {})
        yield Say(_remark_on(played))
        yield Wait(dealer.picture(), "Count every card, and then go on.")
        yield Say()
        yield from dealer.clear(played)
        yield from quiz(dealer, "running-count")
        yield Next()


def _remark_on(played: Round) -> str:
    """A round that ends before the user's turn looks like a fault to a beginner."""
    dealt = [event for event in played.events if isinstance(event, CardDealt) and event.hand == DEALER]
    if is_natural([played.cards[event.serial] for event in dealt]):
        return "The dealer has a blackjack, and that ends the round."
    return ""


def _without_swap_grades(step: Step) -> Step:
    """The lesson on Switch teaches only the clear swaps, and a shoe deals close ones too."""
    return Say(step.verdict.reason) if isinstance(step, Graded) and step.skill is Skill.SWITCH else step


def whole_shoe(practice: Practice[Any]) -> Script:
    """A short shoe, stacked so that only someone who counts can bet it."""
    practice.options = replace(practice.options, stacked=True)
    practice.strategy = replace(practice.strategy, sides=Sides())
    sitting = Sitting(practice, short_shoe(practice.strategy, practice.betting, _plain_table(practice.strategy.rules)))
    sitting.stacker = RisingCount(practice.betting, sitting.dealer)
    practice.share_done = partial(_share_dealt, sitting.dealer)
    sitting.wagering.is_lesson, sitting.quizzes_aces = True, False
    while True:
        yield from edited(sitting.round(), _without_swap_grades)
        yield Next()
        if sitting.dealer.shoe.shuffle_due:
            return
