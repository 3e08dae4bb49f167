"""A sitting at the table: bet, play, be quizzed, again."""

from fractions import Fraction

from trainer.drills.asking import graded_play, keys_for, prompt_for
from trainer.drills.script import Ask, Drill, Key, Next, Part, Play, Practice, Reply, Say, Script, Wait
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.options import TableOptions
from trainer.drills.table.quiz import quiz
from trainer.game.hand import Action
from trainer.game.numbers import shown, signed
from trainer.game.round import Decision

FOR_LESS = Key("L", "Double for less", "double-for-less")


class Sitting:
    def __init__(self, practice: Practice[TableOptions]) -> None:
        self.practice, self.strategy, self.rules = practice, practice.strategy, practice.strategy.rules
        self.dealer = Dealer(
            self.strategy,
            practice.rng,
            lambda: practice.options.pace_ms,
            lambda: practice.options.show_totals,
        )
        self.bet = self.rules.table_min
        self.net = Fraction(0)
        self._since_quiz = 0

    def script(self) -> Script:
        rules, dealer = self.rules, self.dealer
        while True:
            yield from dealer.prepare()
            self.bet = yield from self._amount("Your bet", "Deal", self.bet, rules.table_min, rules.table_max)
            yield Say()
            bets = dict.fromkeys(rules.other_seats, rules.table_min) | dict.fromkeys(rules.user_seats, self.bet)
            played = yield from dealer.deal(bets, self._decide)
            won = sum((played.nets[seat] for seat in rules.user_seats), Fraction(0))
            self.net += won
            outcome = f"You win {shown(won)}." if won > 0 else f"You lose {shown(-won)}." if won else "You break even."
            yield Wait(dealer.picture(), outcome, dealer.aid())
            # A machine takes the cards back as they are cleared, so its quiz comes first.
            if not rules.continuous:
                yield from dealer.clear(played)
            if self._quiz_due():
                yield from quiz(self.practice, dealer)
            if rules.continuous:
                yield from dealer.clear(played)
            yield Next(f"Net {signed(self.net)}")

    def _quiz_due(self) -> bool:
        every = self.practice.options.quiz_every
        self._since_quiz += 1
        # Not like clockwork, or the user would count carefully only when it matters.
        stray = self.practice.rng.randint(-1, 1) if every > 2 else 0
        due = self.dealer.shoe.shuffle_due or 0 < every + stray <= self._since_quiz
        if due:
            self._since_quiz = 0
        return due

    def _amount(self, prompt: str, submit: str, usual: Fraction, low: Fraction, high: Fraction) -> Part[Fraction]:
        while True:
            picture, step = self.dealer.picture(), self.rules.table_min
            reply: Reply = yield Ask(picture, prompt, default=usual, step=step, submit=submit, aid=self.dealer.aid())
            if reply.number is not None and low <= reply.number <= high:
                return reply.number
            yield Say(f"That must be from {shown(low)} to {shown(high)}.")

    def _decide(self, decision: Decision) -> Part[tuple[Action, Fraction | None]]:
        situation, dealer = decision.situation, self.dealer
        if decision.seat not in self.rules.user_seats:
            return self.strategy.basic_play(situation), None
        keys = keys_for(situation)
        if Action.DOUBLE in situation.allowed and self.rules.double_for_less:
            keys += (FOR_LESS,)
        picture = dealer.picture(decision.hand)
        reply: Reply = yield Ask(picture, prompt_for(situation), keys, aid=dealer.aid())
        for_less = reply.value == FOR_LESS.value
        action = Action.DOUBLE if for_less else Action(str(reply.value))
        reply = Reply(action.value, reply.ms, reply.paused, reply.aided)
        graded = graded_play(self.strategy, Play(situation, dealer.count(), dealer.counter.unseen()), reply)
        yield graded
        if not graded.verdict.correct:
            yield Wait(picture, aid=dealer.aid())
        if not for_less:
            return action, None
        least = min(Fraction(1, 100), decision.bet)
        return action, (yield from self._amount("Double for", "Double", decision.bet / 2, least, decision.bet))


TABLE = Drill(
    "table",
    "Table",
    "Bet and play whole shoes, with quizzes between rounds.",
    TableOptions(),
    lambda practice: Sitting(practice).script(),
    "Round",
)
