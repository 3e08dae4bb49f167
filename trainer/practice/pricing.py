"""Puts a price on a wrong play or bet, after the verdict has been told. `cost` imports numpy: call it on a worker."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import percent
from trainer.counting.count import Count
from trainer.counting.derived import Progress, silently
from trainer.counting.side_verdict import outlook_of
from trainer.counting.strategy import Strategy
from trainer.drills.questions import BetQuestion, SideBetQuestion
from trainer.drills.script import Graded, Play
from trainer.game.hand import Action
from trainer.library.analyses import cached_advantage, prepare_advantages

_LEAST_MONEY = 0.005
LEAST_COST = 0.005  # in percent of the bet: less does not show in the figures
NEARLY_A_TIE = 2.0  # likewise


@dataclass(frozen=True)
class WrongPlay:
    answer_id: str
    graded: Graded
    strategy: Strategy
    play: Play

    def cost(self, progress: Progress = silently) -> float:
        """In percent of the bet."""
        from trainer.practice.explaining import cost_of

        expected, chosen = Action(str(self.graded.verdict.expected)), Action(str(self.graded.reply.value))
        return cost_of(self.strategy, self.play, expected, chosen)

    def in_words(self, cost: float) -> str:
        return play_price_in_words(cost)


@dataclass(frozen=True)
class WrongBet:
    answer_id: str
    graded: Graded
    strategy: Strategy
    count: Count
    unit: float
    too_little: float  # the bet called for, less the bet made, over all the boxes

    def cost(self, progress: Progress = silently) -> float:
        """In percent of one betting unit. It is negative where the bet wins more than the ramp's."""
        rules = self.strategy.rules
        advantage = cached_advantage(rules, self.strategy.system, float(self.strategy.per_deck(self.count)), progress)
        return self.too_little / self.unit * advantage * rules.differences.hands_per_box

    def in_words(self, cost: float) -> str:
        return bet_price_in_words(cost, self.unit, self.too_little)


@dataclass(frozen=True)
class WrongSideBet:
    answer_id: str
    graded: Graded
    reader: Strategy  # of the count that it goes by
    name: str
    level: float
    unit: float
    too_little: float  # over all the boxes

    def cost(self, progress: Progress = silently) -> float:
        """In percent of one betting unit."""
        return 100 * self.too_little / self.unit * outlook_of(self.reader, self.name).mean_at(self.level)

    def in_words(self, cost: float) -> str:
        return side_bet_price_in_words(cost, self.unit, self.too_little)


def prepare_bet_prices(strategy: Strategy, progress: Progress) -> None:
    """Does the slow part of the bets' prices and of a sitting's worth ahead of time. Call it on a worker."""
    for name in strategy.rules.side_offers:  # first, since the verdict on one that the plan lacks needs this too
        for reader in (strategy, strategy.by_second) if strategy.sides.second else (strategy,):
            outlook_of(reader, name)
    prepare_advantages(strategy.rules, strategy.system, progress)


Mistake = WrongPlay | WrongBet | WrongSideBet


def mistake_in(answer_id: str, graded: Graded, strategy: Strategy) -> Mistake | None:
    """None where there is nothing to price."""
    if graded.verdict.correct is not False or graded.reply.value is None:
        return None
    if graded.play:
        return WrongPlay(answer_id, graded, strategy, graded.play)
    question, bet = graded.question, graded.reply.number
    if isinstance(question, SideBetQuestion):
        return _wrong_side_bet(answer_id, graded, question, strategy)
    if not isinstance(question, BetQuestion) or bet is None or not question.unit:
        return None
    running, unseen = question.count.running_count, question.count.cards_left
    if running is None or unseen is None:
        return None
    too_little = question.too_little(float(bet), float(graded.verdict.expected), strategy.rules.boxes)
    return WrongBet(answer_id, graded, strategy, Count(Fraction(running), round(unseen)), question.unit, too_little)


def _wrong_side_bet(answer_id: str, graded: Graded, asked: SideBetQuestion, strategy: Strategy) -> Mistake | None:
    level = asked.count.running_count if asked.count.true_count is None else asked.count.true_count
    if not (asked.name and asked.unit) or level is None:
        return None
    too_little = asked.too_little(float(graded.reply.number or 0), float(graded.verdict.expected))
    reader = strategy.by_second if asked.system else strategy
    return WrongSideBet(answer_id, graded, reader, asked.name, level, asked.unit, too_little)


def play_price_in_words(cost: float) -> str:
    """`cost` is in percent of the bet. Where the cards favoured a wrong play, it is called free but never better."""
    if cost >= LEAST_COST:
        return f"On average, this costs you {percent(cost)} of the bet."
    if cost > -NEARLY_A_TIE:
        return "It is nearly a tie here, so this cost you nothing."
    return "This time it cost you nothing, but your chart's play is the one to learn."


def bet_price_in_words(cost: float, unit: float, too_little: float) -> str:
    """`cost` is in percent of a unit. A wrong bet is never said to win more."""
    if not too_little:
        return "You staked the same in all, but the risk is not the one that you planned."
    bet_too_much = too_little < 0
    money = cost / 100 * unit
    if abs(money) < _LEAST_MONEY:
        return "The game is about even at this count, so this bet costs next to nothing."
    if money > 0 and bet_too_much:
        return f"The house has the edge at this count, so the extra chips lose {money_text(money)} on average."
    if money > 0:
        return f"You have the edge at this count, so the smaller bet gives up {money_text(money)} on average."
    if bet_too_much:
        return f"That puts {money_text(-too_little)} more at risk than your ramp allows."
    return "This time it cost you nothing, but it is not the bet that you planned."


def side_bet_price_in_words(cost: float, unit: float, too_little: float) -> str:
    """`cost` is in percent of a unit."""
    money = cost / 100 * unit
    if money < _LEAST_MONEY or not too_little:
        return "The bet is about even at this count, so this costs next to nothing."
    if too_little > 0:
        return f"Letting it go by gives up {money_text(money)} on average."
    return f"At this count it loses {money_text(money)} on average, or {money / -too_little:.0%} of the stake."


def about_unfinished_round(bets_cost: float | None) -> str:
    """It has no result, so a sitting's figures leave it out. Its mistakes are scored and priced like any others."""
    if bets_cost is None:
        return ""
    if bets_cost < _LEAST_MONEY:
        return "These figures leave out the round that you did not finish, and your mistakes in it."
    return f"Your wrong bets in the round that you did not finish cost another {money_text(bets_cost)}."
