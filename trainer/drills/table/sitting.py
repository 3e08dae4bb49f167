"""One user at one table: their bets, their plays, and what the dealer asks of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from trainer.base.money import money_text
from trainer.base.numbers import plain
from trainer.base.words import sentences
from trainer.counting.advice import advise
from trainer.counting.count import Count, Reading
from trainer.counting.plan import LastRound
from trainer.counting.strategy import Verdict
from trainer.drills.asking import FOR_LESS, KEYS, ask_about, free_plays, graded_play, logged_count
from trainer.drills.picture import Picture
from trainer.drills.questions import CauseQuestion, Decided, PayoutQuestion, PlayQuestion, SideBetQuestion
from trainer.drills.script import (
    CANCELLED,
    NO,
    Ask,
    Graded,
    Key,
    Part,
    Play,
    Practice,
    Reply,
    Reveal,
    Say,
    Script,
    Show,
    Tell,
    Wait,
)
from trainer.drills.skills import Skill
from trainer.drills.spoken import Query
from trainer.drills.table import company, hurrying
from trainer.drills.table.bookkeeper import Bookkeeper
from trainer.drills.table.cause import find_cause
from trainer.drills.table.dealer import Dealer, discreetly
from trainer.drills.table.lost_count import lose_count, without_a_count
from trainer.drills.table.options import TableOptions
from trainer.drills.table.quiz import quiz, reads_a_tray
from trainer.drills.table.stacking import Stacker
from trainer.drills.table.steering import Steering
from trainer.drills.table.wagering import Wagering
from trainer.game.events import SideBetSettled
from trainer.game.hand import INSURANCE, SWAP, Action
from trainer.game.round import Decision, Round
from trainer.game.rules import Rules
from trainer.game.side_bets import SIDE_BETS

MIDDLE_SEAT = 4
PAID = (Key("X", "Wrong payout", "wrong", NO), Key("space", "Go on", "right"))
TIME_TO_CHECK_MS = 1000  # for each of the user's hands, and twice more
_LINKS = (Skill.RUNNING_COUNT, Skill.TRAY, Skill.TRUE_COUNT)  # what the search for a cause asks about
_EXAM_QUIZZES = [(Skill.RUNNING_COUNT,), (Skill.TRAY, Skill.TRUE_COUNT)] * 2
SITTING_SKILLS = (
    Skill.PLAY,
    Skill.INSURANCE,
    Skill.SWITCH,
    Skill.BET,
    Skill.SIDE_BET,
    Skill.LEAVE,
    Skill.JOIN,
    Skill.RUNNING_COUNT,
    Skill.TRUE_COUNT,
    Skill.TRAY,
    Skill.SECOND_COUNT,
    Skill.PAYOUT,
    Skill.TALK,
    Skill.CAUSE,
)


class Sitting:
    def __init__(self, practice: Practice[Any], rules: Rules | None = None) -> None:
        self.practice, self.rng = practice, practice.rng
        self.rules = rules or _seated(practice.strategy.rules)
        self.strategy = replace(practice.strategy, rules=self.rules)
        self.dealer = Dealer(self.strategy, self.rng, lambda: practice.options, practice.telling)
        self.net = Fraction(0)
        self.wagering = Wagering(practice, self.dealer, self.tell, self.reseat)
        self._books = Bookkeeper(practice, self.dealer)
        self.dealer.keeps_aces = self._keeps_aces
        self.steering = Steering(practice, self.dealer)
        self.stacker: Stacker = self.steering
        self.quizzes_aces = isinstance(practice.options, TableOptions)  # of someone who keeps that side count
        self.is_last_round: Callable[[], bool] = lambda: False  # then it ends on the running count
        self._usual_rules = self.rules
        self._since_quiz = 0
        self._quizzes: list[tuple[Skill, ...]] = []  # that are still to be drawn

    def bet(self) -> Part[Fraction]:
        return (yield from self.wagering.bet())

    def reseat(self, **seating: Any) -> None:
        """Between rounds: another number of `boxes` or of `players`."""
        self.rules = replace(self.rules, **seating)
        self.strategy = replace(self.strategy, rules=self.rules)
        self.dealer.strategy = self.strategy
        self.dealer.rules = self.dealer.felt.rules = self.rules

    def play(self, bet: Fraction) -> Part[Round]:
        """One round, up to the moment when it has been paid."""
        bets = company.bets_beside(self.rules, bet)
        if self.dealer.options.stacked:
            self.stacker.before_round(sorted(bets), user_plays=bool(bet))
        side_bets = self.wagering.sides.stakes if bet else {}
        return (yield from self.dealer.deal(bets, self._books.watch_plays(self._decide), side_bets))

    def collect(self, won: Fraction | None, aside: str = "") -> Script:
        """Shows the paid table. `won` is None for a round that was only watched, which needs no key."""
        dealer = self.dealer
        self.net += won or 0
        if won is None:
            yield Show(dealer.picture(), dealer.time_to_look, dealer.aid())
            return
        if dealer.options.casino_dealing and not dealer.options.dealer_errors:
            yield Say(sentences(_outcome(won), aside))
            yield Show(dealer.picture(), dealer.time_to_look, dealer.aid())
            return
        if not dealer.options.dealer_errors:
            yield Wait(dealer.picture(), sentences(_outcome(won), aside), dealer.aid())
            return
        yield from self._check_payout(won, aside)

    def _check_payout(self, won: Fraction, aside: str) -> Script:
        """A casino's dealer does not wait: whoever says nothing has accepted the payout."""
        dealer, limit_ms = self.dealer, 0
        if dealer.options.casino_dealing:
            hands = sum(len(dealer.felt.box(seat)) for seat in self.rules.user_seats)
            limit_ms = (2 + hands) * max(TIME_TO_CHECK_MS, 2 * dealer.options.pace_ms)
        ask = Ask(dealer.picture(), "Were you paid correctly?", PAID, limit_ms, aid=dealer.aid(), query=Query.PAYOUT)
        reply: Reply = yield ask
        if reply.value is None:
            reply = replace(reply, value="right")
        if not dealer.short and reply.value == "right":
            yield Say(sentences(_outcome(won), aside))
            return
        expected = "wrong" if dealer.short else "right"
        reason = (
            f"The dealer paid you {money_text(dealer.short)} too little." if dealer.short else "The payout is right."
        )
        verdict = Verdict(reply.value == expected, expected, f"{reason} {_outcome(won)}")
        yield Graded(Skill.PAYOUT, PayoutQuestion(short=plain(dealer.short)), reply, verdict)
        yield Wait(dealer.picture(), aid=dealer.aid(), about_verdict=True)

    def clear(self, played: Round) -> Script:
        dealer, options = self.dealer, self.dealer.options
        # A machine takes the cards back as they are cleared, so its quiz comes first.
        if not self.rules.continuous:
            yield from dealer.clear(played)
        if options.stacked:
            self.stacker.after_round()
        is_last = self.is_last_round()
        if self._quiz_due() or is_last:
            untaught = self.practice.untaught
            kept = {Skill.ACES: self.quizzes_aces and self._keeps_aces(), Skill.SECOND_COUNT: bool(dealer.second)}
            side_counts = {skill for skill, is_kept in kept.items() if is_kept} - untaught
            for kind in [Skill.RUNNING_COUNT] if is_last else self._next_quiz():
                yield from quiz(dealer, kind, untaught, side_counts)
        if self.rules.continuous:
            yield from dealer.clear(played)

    def round(self) -> Script:
        yield from self.dealer.prepare()
        bet = yield from self._books.watch_bet(self.bet())
        played = yield from self.play(bet)
        self.wagering.settled(LastRound(bet, self.won(played) - side_net(played)) if bet else None)
        self._books.close_round(played, bet)
        yield from self.collect(self.won(played) if bet else None, side_results(played))
        yield from self.clear(played)
        yield from self._move_players()

    def won(self, played: Round) -> Fraction:
        return sum((played.nets[seat] for seat in self.rules.user_seats), Fraction(0))

    def tell(
        self,
        grade: Callable[[Count], Graded],
        picture: Picture,
        explains: Callable[[Reading], bool] | None,
        tells_count: bool = True,
        by_second: bool = False,
        stops: bool = True,
    ) -> Script:
        """Logs an answer. `explains` comes with one that another count would call for.

        A wrong one that `stops` nothing is not explained, since another's verdict follows at once.
        """
        dealer = self.dealer
        graded = dealer.by_either_count(grade)
        if self._is_untaught(graded):
            return
        if dealer.count_is_lost:
            yield from self._tell_without_a_count(graded, picture)
            return
        if not dealer.is_fair and isinstance(graded.question, Decided | SideBetQuestion):
            graded = replace(graded, question=replace(graded.question, stacked=True))
        if by_second and dealer.second:
            graded, explains = dealer.second.answered(graded, dealer.is_silent or not stops), None
        if graded.verdict.correct is None:
            yield graded
            return
        if not stops:
            yield replace(graded, tell=Tell.RIGHT_OR_WRONG)
            return
        if not by_second and (tells_count or graded.verdict.mark):
            graded = discreetly(graded)
        if graded.verdict.correct:
            yield graded
            return
        seeks_cause = dealer.options.find_cause and self.practice.untaught.isdisjoint(_LINKS)
        if explains and seeks_cause and dealer.counter.seen and not graded.reply.aided:
            yield from self._find_cause(replace(graded, tell=Tell.RIGHT_OR_WRONG), picture, explains)
            return
        yield graded
        if graded.tells_count:
            dealer.confirm_count()
        yield Wait(picture, aid=dealer.aid(), about_verdict=True)

    def _without_a_count(self, graded: Graded) -> Graded | None:
        return without_a_count(graded, self.wagering.strategy, self.practice.betting)

    def _tell_without_a_count(self, graded: Graded, picture: Picture) -> Script:
        if blind := self._without_a_count(graded):
            yield blind
            if not blind.verdict.correct:
                yield Wait(picture, about_verdict=True)

    def _is_untaught(self, graded: Graded) -> bool:
        """Until the indices are taught, basic strategy is never a mistake."""
        untaught = self.practice.untaught
        if graded.skill in untaught:
            return True
        if Skill.INDEX in untaught and graded.play and not graded.verdict.correct:
            return graded.reply.value == self.strategy.basic_play(graded.play.situation)
        return False

    def _keeps_aces(self) -> bool:
        return self.practice.betting.keeps_aces(self.strategy.system)

    def _move_players(self) -> Script:
        options, usual, now = self.dealer.options, self._usual_rules, self.rules.players
        if not (isinstance(options, TableOptions) and options.players_move):
            return
        planned = (hands for _, hands in self.practice.betting.ramp.hands)
        boxes_needed = max(usual.boxes, self.rules.boxes, *planned)
        players = company.players_next(self.rng, now, usual.players, boxes_needed)
        if players != now:
            self.reseat(players=players)
            banner = "A player sits down" if players > now else "A player leaves"
            yield Show(self.dealer.picture(banner=banner), self.dealer.time_to_look, self.dealer.aid())

    def _find_cause(self, wrong: Graded, picture: Picture, explains: Callable[[Reading], bool]) -> Script:
        """An answer that is right for someone without a count gets no verdict until it is known that they have one."""
        dealer, ask = self.dealer, Ask(picture, "", aid=self.dealer.aid())
        blind = self._without_a_count(wrong) if dealer.withholds_count else wrong
        may_be_right = blind is None or blind.verdict.correct
        yield Say() if may_be_right else wrong
        unlogged = (wrong,) if may_be_right else ()
        given: Reply = yield replace(
            ask, prompt="What is your running count?", wants=Skill.RUNNING_COUNT, unlogged=unlogged
        )
        if given.lost_count and dealer.withholds_count:
            if may_be_right:
                yield from self._tell_without_a_count(wrong, picture)
            yield from lose_count(dealer, given)
            return
        if may_be_right:
            yield wrong
        count = dealer.count()
        cause = yield from find_cause(self.strategy, count, given.number, ask, explains)
        cards, start = dealer.since_confirmed(count)
        question = CauseQuestion(
            count=logged_count(self.strategy, count),
            their_running_count=None if cause.running is None else plain(cause.running),
            their_decks_left=None if cause.decks is None else plain(cause.decks),
            cards=cards,
            start=plain(start),
            talks=dealer.talks,
        )
        reply = Reply(cause.link, 0, lost_count=cause.running is None)
        yield Graded(Skill.CAUSE, question, reply, Verdict(None, "", cause.said))
        yield Reveal(cause.said)
        dealer.confirm_count()
        yield Wait(picture, aid=dealer.aid(), about_verdict=True)

    def _next_quiz(self) -> Sequence[str]:
        """A check-out asks about each link often enough to give a readiness score by itself."""
        kind = self.dealer.options.quiz
        if not (self.wagering.is_exam and kind == "mixed" and reads_a_tray(self.strategy)):
            return [kind]
        self._quizzes = self._quizzes or self.rng.sample(_EXAM_QUIZZES, len(_EXAM_QUIZZES))
        return self._quizzes.pop()

    def _quiz_due(self) -> bool:
        every = self.dealer.options.quiz_every
        self._since_quiz += 1
        # If quizzes came like clockwork, the user would count carefully only just before one.
        stray = self.rng.randint(-1, 1) if every > 2 else 0
        due = self.dealer.shoe.shuffle_due or 0 < every + stray <= self._since_quiz
        if due:
            self._since_quiz = 0
        return due

    def _decide(self, decision: Decision) -> Part[tuple[Action, Fraction | None]]:
        situation, dealer, strategy = decision.situation, self.dealer, self.strategy
        if decision.seat not in self.rules.user_seats:
            on_a_hunch = dealer.options.bad_players and self.rng.random() < 0.6
            return company.hunch(situation, self.rng) if on_a_hunch else strategy.basic_play(situation), None
        if dealer.options.stacked:
            self.stacker.before_play(situation)
        whole_box = situation.allowed in (SWAP, INSURANCE)
        picture = dealer.picture(dealer.felt.box(decision.seat) if whole_box else (decision.hand,))
        ask = ask_about(situation, picture)
        free = free_plays(self.rules, situation)
        keys = tuple(key._replace(label=f"Free {key.label.lower()}") if key.value in free else key for key in ask.keys)
        for_less = self.rules.double_for_less and not self.practice.untaught
        if for_less and Action.DOUBLE in situation.allowed and Action.DOUBLE not in free:
            keys += (FOR_LESS,)
        ask = replace(ask, keys=keys, aid=dealer.aid())
        if Skill.PLAY in self.practice.untaught:
            ask = replace(ask, hint=f"The usual play here is “{KEYS[strategy.basic_play(situation)].label}”.")
        if dealer.options.casino_dealing:
            ask = hurrying.hurried_play(ask, situation)
        reply, amount = yield from self._choose(ask, decision.bet)
        if reply.value == FOR_LESS.value:
            reply = replace(reply, value=Action.DOUBLE.value)
        action = hurrying.doing_nothing(situation) if reply.value is None else Action(str(reply.value))

        def graded(count: Count) -> Graded:
            play = Play(situation, count, dealer.counter.unseen())
            answer = graded_play(strategy, play, reply)
            if amount is not None and amount < decision.bet:
                assert isinstance(answer.question, PlayQuestion)
                answer = replace(answer, question=replace(answer.question, doubled=plain(amount / decision.bet)))
            return answer

        def explains(reading: Reading) -> bool:
            return advise(strategy.chart, self.rules, situation, reading).action is action

        # A play that no count would call for is a slip of the chart, whatever the indices.
        by_count = reply.value is not None and strategy.plays_at_another_count(situation, dealer.count(), action)
        has_index = bool(strategy.advise(situation, dealer.count()).indices)
        by_second = strategy.goes_by_second(situation, dealer.count())
        yield from self.tell(graded, picture, explains if by_count else None, has_index, by_second)
        return action, amount

    def _choose(self, ask: Ask, bet: Fraction) -> Part[tuple[Reply, Fraction | None]]:
        """The play, and the amount if it is a double for less. Until that is given, the user can back out."""
        how_much = Ask(ask.picture, "Double for", default=bet / 2, submit="Double", can_cancel=True)
        while True:
            reply: Reply = yield ask
            if reply.value != FOR_LESS.value:
                return reply, None
            amount = yield from self.wagering.ask_amount(how_much, min(Fraction(1, 100), bet), bet)
            yield Say()
            if amount.value != CANCELLED:
                return reply, amount.number


def _seated(rules: Rules) -> Rules:
    """Alone, one plays first from any seat. The middle one is where the lessons and the drills have the hand."""
    return replace(rules, seat=MIDDLE_SEAT) if rules.players == rules.seat == 1 else rules


def side_net(played: Round) -> Fraction:
    return sum((event.net for event in played.events if isinstance(event, SideBetSettled)), Fraction(0))


def side_results(played: Round) -> str:
    nets: dict[str, Fraction] = {}
    for event in played.events:
        if isinstance(event, SideBetSettled):
            nets[event.name] = nets.get(event.name, 0) + event.net
    said = ", ".join(f"{SIDE_BETS[name].title} {money_text(net, signed=True)}" for name, net in nets.items())
    return f"That includes {said}." if said else ""


def _outcome(won: Fraction) -> str:
    if won > 0:
        return f"You win {money_text(won)}."
    if won < 0:
        return f"You lose {money_text(-won)}."
    return "You break even."
