"""Deals shoes to a mind that nobody corrects, and books what each round is worth in place of what it won."""

from collections.abc import Callable
from functools import cache

from learners.choices import Choice, choice_for
from learners.costs import Costs
from learners.faults import SITTING_MINUTES
from learners.mind import Mind
from learners.shoes import Shoe
from trainer.drills.skills import Skill
from trainer.game.cards import ACE, STANDARD_DECK, TEN
from trainer.game.hand import INSURANCE, Action, Situation, allowed_actions, total_of
from trainer.game.shoe import cut_card_place
from trainer.game.variants import CLASSIC
from trainer.library.charts import strategy_for
from trainer.library.table import Table
from trainer.library.timing import SECONDS_A_HAND

FREE_SECONDS = 3  # of a decision, which the table's pace allows for
Edge = Callable[[float, float], float]  # of a perfect counter's round, by their level and the shoe's richness
Values = tuple[int, ...]
_CARDS = STANDARD_DECK.cards  # it deals only plain blackjack
_VALUES = [card.value for card in _CARDS]
_NATURALS = (ACE, TEN), (TEN, ACE)
_SURRENDERED, _BLACKJACK = -1, 0  # in place of a total
_BIG_BET, _TRIES = 3, 3  # with so many units out, a play is charged as the mean of so many tries at it
_total = cache(total_of)


class Game:
    """What all who sit at one table share."""

    def __init__(self, table: Table) -> None:
        self.table, self.rules = table, table.setup.rules
        rules = self.rules
        is_plain = rules.differences is CLASSIC and not (rules.charlie or rules.bonuses or rules.surrenders_early)
        if rules.continuous or table.timing.rounds_per_hour or not is_plain:
            raise ValueError("the casino deals only plain blackjack from a shoe, at the usual pace")
        table.require_a_deal()
        self._strategy, self.costs = strategy_for(table.setup), Costs(table)
        self.choice = cache(self._choice)

    def _choice(self, held: Values, up: int, hands: int) -> Choice | None:
        """None where there is nothing to choose. No `hands` asks about insurance."""
        cards, upcard = tuple(_CARDS[value - 1] for value in held), _CARDS[up - 1]
        allowed = allowed_actions(self.rules, cards, upcard, hands) if hands else INSURANCE
        situation = Situation(cards, upcard, allowed, hands or 1)
        return choice_for(self._strategy, self._strategy.chart, situation) if len(allowed) > 1 else None


class Casino:
    def __init__(self, game: Game, mind: Mind, edge: Edge) -> None:
        self._game, self._rules, self._mind, self._edge = game, game.rules, mind, edge
        self._others = game.rules.players - 1
        self._first_seat = sum(seat < game.rules.seat for seat in game.rules.other_seats)
        self._cut, self._pays = cut_card_place(game.rules), float(game.rules.blackjack_pays)
        self._peeks = game.rules.peeks
        mind.sit_down()

    def deal(self, shoe: Shoe) -> tuple[float, float]:
        """The expected win in units, and the seconds up to the first round of the next shoe."""
        mind, timing = self._mind, self._game.table.timing
        self._cards, self._place = shoe.cards * 2, self._rules.burn_cards  # a last round never runs out
        self._won = self._seconds = 0.0
        mind.shuffled()
        while self._place <= self._cut:
            mind.look_at_tray()
            mind.read(for_bet=True)
            stuck = mind.takes_time and self._think(Skill.BET, None)
            units, boxes, leaves = mind.guessed_stake() if stuck else mind.stake(mind.now.rounds > 0)
            if leaves:
                self._spend(60 * timing.move_minutes)
                return self._won, self._seconds
            if not units and not self._others:
                units, boxes = mind.least, 1
            boxes = min(boxes, 3, 7 - self._others) if units else 0
            mind.place(units)
            self._won += units * boxes * self._edge(mind.real_level(for_bet=True), shoe.rich[self._place])
            mind.settle(units, units * self._round(boxes))
            self._spend(SECONDS_A_HAND * (1 + self._others + boxes))
        self._spend(timing.shuffle_seconds(self._rules))
        return self._won, self._seconds

    def _spend(self, seconds: float) -> None:
        self._seconds += seconds
        self._mind.now.minutes += seconds / 60

    def _think(self, skill: Skill, choice: Choice | None) -> bool:
        seconds, stuck = self._mind.hesitate(skill, choice)
        if seconds > FREE_SECONDS:
            self._spend(seconds - FREE_SECONDS)
        return stuck

    def _draw(self) -> int:
        card = self._cards[self._place]
        self._place += 1
        self._mind.see(_CARDS[card])
        return _VALUES[card]

    def _draw_hidden(self) -> int:
        self._hidden.append(card := self._cards[self._place])
        self._place += 1
        return _VALUES[card]

    def _round(self, boxes: int) -> float:
        """The learner's result in bets, which only their faults go by."""
        mind, rules = self._mind, self._rules
        if mind.now.minutes >= SITTING_MINUTES:
            units = mind.now.units
            mind.sit_down()
            mind.place(units)
        self._hidden: list[int] = []
        own = range(self._first_seat, self._first_seat + boxes)
        theirs = self._draw_hidden if rules.face_down else self._draw
        draws = [self._draw if seat in own else theirs for seat in range(self._others + boxes)]
        dealt = [(draw(), draw()) for draw in draws]
        up = self._draw()
        dealer: Values = (up, self._draw_hidden()) if self._peeks else (up,)
        insured = sum(self._insures(dealt[seat]) for seat in own) if up == ACE else 0
        ended: list[tuple[int, int, bool]] = []  # each hand's total and bets, and whether it is the learner's
        for seat, held in enumerate(dealt):
            if held in _NATURALS:
                ended.append((_BLACKJACK, 1, seat in own))
            elif dealer in _NATURALS:
                ended.append((22, 1, seat in own))
            else:
                self._play_out(held, up, seat in own, ended)
        for card in self._hidden:
            mind.see(_CARDS[card])
        is_live = any(_BLACKJACK < points <= 21 for points, _, _ in ended)
        points, soft = _total(dealer)
        while is_live and (points < 17 or (points == 17 and soft and rules.hit_soft_17)):
            dealer += (self._draw(),)
            points, soft = _total(dealer)
        natural = dealer in _NATURALS
        net = insured * (1 if natural else -0.5)
        for total, bets, is_own in ended:
            if is_own:
                net += bets * self._paid(total, points, natural)
        return net

    def _paid(self, total: int, dealers: int, natural: bool) -> float:
        if total == _BLACKJACK:
            return 0 if natural else self._pays
        if total > 21 or natural:
            return -1
        if total == _SURRENDERED:
            return -0.5
        return 1 if dealers > 21 else (total > dealers) - (total < dealers)

    def _play_out(self, first: Values, up: int, is_own: bool, ended: list[tuple[int, int, bool]]) -> None:
        waiting, hands = [first], 1
        while waiting:
            held, bets, action = waiting.pop(), 1, Action.HIT
            while action is not Action.STAND:
                if len(held) == 1:
                    held += (self._draw(),)
                choice = self._game.choice(held, up, hands)
                action = Action.STAND if not choice else self._decide(choice) if is_own else choice.basic
                if action is Action.HIT:
                    held = tuple(sorted((*held, self._draw())))
                elif action is Action.DOUBLE:
                    held, bets, action = (*held, self._draw()), 2, Action.STAND
                elif action is Action.SPLIT:
                    held, hands = held[:1], hands + 1
                    waiting.append(held)
                elif action is Action.SURRENDER:
                    break
            ended.append((_SURRENDERED if action is Action.SURRENDER else _total(held)[0], bets, is_own))

    def _insures(self, held: Values) -> bool:
        choice = self._game.choice(held, ACE, 0)
        assert choice
        return self._decide(choice) is Action.INSURE

    def _decide(self, choice: Choice) -> Action:
        mind = self._mind
        now, right = mind.now, choice.otherwise
        if choice.steps:
            right = choice.by_chart(mind.real_running, mind.real_level())
        tries = _TRIES if now.units >= _BIG_BET and mind.errs_in_play else 1
        for left in range(tries, 0, -1):
            if choice.steps or mind.errs_in_play or mind.takes_time:
                mind.read()
            stuck = False
            if mind.takes_time:
                skill = Skill.INSURANCE if choice.is_insurance else Skill.PLAY
                stuck = self._think(skill, choice) if left == 1 else mind.hesitate(skill, choice)[1]
            made = choice.guess(now.rng) if stuck else mind.play(choice)
            if made is not right:
                self._won -= now.units * self._cost(choice, right, made) / tries
        return made

    def _cost(self, choice: Choice, right: Action, made: Action) -> float:
        if not choice.is_insurance:
            return self._game.costs.of(choice, right, made, self._mind.per_deck(self._mind.real_running))
        unseen = self._cards[self._place : self._mind.size] + self._hidden
        worth = (3 * sum(_VALUES[card] == TEN for card in unseen) / max(len(unseen), 1) - 1) / 2
        return worth if right is Action.INSURE else -worth
