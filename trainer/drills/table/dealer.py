"""Deals rounds at a pace. The felt and the count learn of each event at the moment it is shown."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.base.numbers import shown, signed
from trainer.counting.count import Count
from trainer.counting.counter import Counter
from trainer.counting.strategy import Strategy
from trainer.drills.picture import Facts, Picture
from trainer.drills.script import Graded, Part, Say, Script, Show, Tell
from trainer.drills.table import company
from trainer.drills.table.options import SittingOptions
from trainer.drills.table.second_count import SecondCount
from trainer.drills.table.talk.asking import Talk, chatter
from trainer.drills.telling import Telling
from trainer.game import events as ev
from trainer.game.cards import Card
from trainer.game.felt import Felt
from trainer.game.hand import Action
from trainer.game.round import Decision, Round
from trainer.game.scene import SideBet, SideSpot
from trainer.game.shoe import Shoe

Player = Callable[[Decision], Part[tuple[Action, Fraction | None]]]

LEAST_LOOK_MS = 600  # no card leaves the felt sooner after it was shown, however fast the deal

# How long each event holds the table, in cards' worth of time, and what the dealer says.
_BEATS: dict[type, tuple[float, str]] = {
    ev.Shuffled: (2, "Shuffling"),
    ev.CutCardOut: (2, "Cut card: last round of the shoe"),
    ev.Refilled: (4, "Out of cards: shuffling the discards"),
    ev.Reloaded: (2, "Discards go back in"),
    ev.CardDealt: (1, ""),
    ev.CardShown: (1, ""),
    ev.Peeked: (1, "Dealer checks for blackjack"),
    ev.Insured: (0.5, ""),
    ev.Doubled: (0.5, ""),
    ev.HandSplit: (1, ""),
    ev.Switched: (2, "Switched"),
    ev.SideBetSettled: (1, ""),
    ev.HandSettled: (0.5, ""),
    ev.Swept: (0.5, ""),
    ev.Cleared: (0.5, ""),
}


def discreetly(graded: Graded) -> Graded:
    """For an answer whose reason gives the count away: only someone who has erred is told it."""
    return replace(graded, tells_count=True, tell=Tell.RIGHT_OR_WRONG if graded.verdict.correct else Tell.ALL)


class Dealer:
    def __init__(
        self, strategy: Strategy, rng: Random, options: Callable[[], SittingOptions], telling: Telling
    ) -> None:
        self._telling = telling
        self.strategy, self.rules = strategy, strategy.rules
        self.shoe = Shoe(self.rules, rng)
        second = strategy.sides.second
        self.counter = Counter(self.rules, strategy.system, second)
        self.second = SecondCount(second, self.counter) if second else None
        self._tellings = (telling, self.second.telling) if self.second else (telling,)
        self.is_silent = False  # as in a check-out, where no verdict is told
        self.felt = Felt(self.rules)
        self.rng, self._options = rng, options
        self.drift = Fraction(0)  # how far off the user's count is known to be, where nobody tells them
        self.ace_drift = Fraction(0)  # likewise for the aces that they have seen
        self.short = Fraction(0)  # what the user was underpaid in this round
        self.behind: tuple[int, Fraction] | None = None  # the box that the user bets behind, and how much
        self.keeps_aces: Callable[[], bool] = lambda: False  # whether the user keeps an ace side count
        self.choose_shoe: Callable[[], Part[Shoe]] | None = None  # in place of the next shuffle
        self._talk = Talk(rng)
        self._since_card_ms = 0.0  # how long the latest card has been on show
        self._known = 0  # how many of the seen cards the user's last confirmed count covers

    @property
    def options(self) -> SittingOptions:
        return self._options()

    @property
    def is_fair(self) -> bool:
        """Otherwise what is won or lost is neither skill nor luck."""
        return not self.options.stacked and self.choose_shoe is None

    @property
    def withholds_count(self) -> bool:
        """From someone who has lost it. An exam does not, or the rest of its shoe would test nothing."""
        return self.options.casino_dealing and not self.is_silent and not getattr(self.options, "show_count", False)

    @property
    def count_is_lost(self) -> bool:
        return self._telling.is_lost

    @property
    def talks(self) -> int | None:
        """The questions since the count was last confirmed, at a table that has talk."""
        return self._talk.asked if self.options.distractions else None

    @property
    def time_to_look(self) -> float:
        """In ms, for a paid table that is cleared without a key."""
        return max(2 * self.options.pace_ms, LEAST_LOOK_MS)

    def picture(self, active: Collection[int] = (), banner: str = "", spots: tuple[SideSpot, ...] = ()) -> Picture:
        banner = banner or (
            "No count until the shuffle" if self.count_is_lost else "Stacked shoe" * self.options.stacked
        )
        scene = self.felt.scene(active, self.options.show_totals, banner)
        if self.behind:
            seat, amount = self.behind
            boxes = (
                replace(box, side_bets=(SideBet("yours", amount),)) if box.seat == seat else box for box in scene.boxes
            )
            scene = replace(scene, boxes=tuple(boxes))
        return Picture(replace(scene, spots=spots) if spots else scene)

    def real_count(self) -> Count:
        count = self.counter.count(estimated=True)
        seen_in_tray = len(self.counter.seen) - count.on_felt
        return replace(count, unseen_in_tray=self.felt.in_tray - seen_in_tray)

    def count(self) -> Count:
        """As the user is known to have it."""
        second = self.second.running + self.second.drift if self.second else None
        return replace(self.real_count(), running=self.counter.running + self.drift, second=second)

    def by_either_count(self, grade: Callable[[Count], Graded]) -> Graded:
        """Someone who misstated the count may go on from that figure or from the real one. A miss quotes the real."""
        graded = grade(self.real_count())
        if graded.verdict.correct is not False or not (self.drift or (self.second and self.second.drift)):
            return graded
        by_own = grade(self.count())
        if by_own.verdict.correct is False:
            return graded
        reason = f"Counting on from the figure that you last gave: {by_own.verdict.reason}"
        return replace(by_own, verdict=replace(by_own.verdict, reason=reason))

    def aid(self) -> Facts:
        reading = self.strategy.reading(self.count())
        facts = [("Running", signed(reading.running)), ("Decks left", shown(reading.decks))]
        if reading.true is not None:
            facts.append(("True", signed(reading.true)))
        if self.keeps_aces():
            facts.append(("Aces seen", str(self.counter.aces_seen)))
        if self.second:
            second = self.strategy.by_second.reading(self.count().by_second)
            facts.append(("Second count", signed(second.running)))
            if second.true is not None:
                facts.append(("Second, true", signed(second.true)))
        return tuple(facts)

    def since_confirmed(self, count: Count) -> tuple[tuple[Card, ...], Fraction]:
        """The cards seen since the user's count was last confirmed or put right, and what it was then."""
        cards = tuple(self.counter.seen[self._known :])
        return cards, count.running - self.strategy.system.count(cards)

    def confirm_count(self) -> None:
        self._known = len(self.counter.seen)
        self._telling.checked()
        self._talk.open_stretch()

    def lose_count(self) -> None:
        self.confirm_count()
        self._telling.is_lost = True

    def prepare(self) -> Script:
        if self.choose_shoe and self.shoe.shuffle_due:
            shoe = yield from self.choose_shoe()
            shoe.shuffles, self.shoe = self.shoe.shuffles, shoe
        yield from self._show(self.shoe.prepare())

    def deal(self, bets: Mapping[int, Fraction], player: Player, side_bets: Mapping[str, Fraction]) -> Part[Round]:
        played, shown_so_far = Round(self.rules, self.shoe, bets, side_bets), 0
        self.short = Fraction(0)
        for telling in self._tellings:
            telling.dealt()
        if self.options.distractions:
            self._talk.open_round(sum(isinstance(event, ev.CardDealt) for event in played.events))
        while True:
            yield from self._show(self._as_paid(event, bets) for event in played.events[shown_so_far:])
            shown_so_far = len(played.events)
            if played.decision is None:
                return played
            played.act(*(yield from player(played.decision)))

    def clear(self, played: Round) -> Script:
        for telling in self._tellings:
            telling.cleared()
        yield from self._show(self.shoe.collect(played.cards))

    def _as_paid(self, event: ev.Event, bets: Mapping[int, Fraction]) -> ev.Event:
        """Only the felt is wrong: the user's money is put right once the error has been asked about."""
        careless = self.options.dealer_errors and not self.short
        if careless and isinstance(event, ev.HandSettled) and event.seat in self.rules.user_seats:
            wrong = company.short_paid(event, bets[event.seat], self.felt.paid_bet(event.hand))
            if wrong and self.rng.random() < 0.2:
                self.short = event.net - wrong.net
                return wrong
        return event

    def _show(self, events: Iterable[ev.Event]) -> Script:
        for event in events:
            had_discards = self.felt.in_tray
            reloading = self.felt.scene(totals=self.options.show_totals) if isinstance(event, ev.Reloaded) else None
            self.felt.apply(event)
            self.counter.apply(event)
            beats, banner = _BEATS.get(type(event), (0, ""))
            is_lively = self.options.distractions and isinstance(event, ev.CardDealt)
            if is_lively:
                beats, banner = (4, chatter(self.rng)) if self.rng.random() < 0.04 else (self.rng.uniform(0.6, 1.4), "")
            if isinstance(event, ev.Shuffled | ev.Refilled | ev.Reloaded):
                self._known, self.drift, self.ace_drift = 0, Fraction(0), Fraction(0)
                self._telling.shuffled()
                self._talk.open_stretch()
                if self.second:
                    self.second.restart()
                yield Say(self._why_restart(event))
            if ev.card_seen(event):
                self._since_card_ms = 0
            # Nobody waits for the first shuffle of a sitting.
            if beats and (had_discards or not isinstance(event, ev.Shuffled)):
                picture = self.picture(banner=banner)
                if reloading:
                    picture = Picture(replace(reloading, reloading=True, banner=banner))
                yield from self._hold(picture, beats * self.options.pace_ms)
            if is_lively and self._talk.asks_after_this_card():
                yield from self._talk.ask(lambda said: self.picture(banner=said), self.aid())
            if isinstance(event, ev.HandSettled) and self._is_swept(event):
                yield from self._sweep(event.hand)

    def _hold(self, picture: Picture, ms: float) -> Script:
        self._since_card_ms += ms
        yield Show(picture, ms, self.aid())

    def _is_swept(self, settled: ev.HandSettled) -> bool:
        """A hand whose payout the user has to check stays until they have."""
        is_checked = self.options.dealer_errors and settled.seat in self.rules.user_seats
        return self.options.casino_dealing and (settled.outcome is ev.Outcome.BUST or not is_checked)

    def _sweep(self, hand: int) -> Script:
        if self._since_card_ms < LEAST_LOOK_MS:
            yield from self._hold(self.picture(), LEAST_LOOK_MS - self._since_card_ms)
        yield from self._show([self.felt.sweep_of(hand)])

    def _why_restart(self, event: ev.Event) -> str:
        start = signed(self.counter.start)
        if self.second:
            start += f" (the second at {signed(self.second.system.initial_count(self.rules.decks))})"
        if isinstance(event, ev.Reloaded):
            return f"The discards are back in the machine and can come again, so the count restarts at {start}."
        if isinstance(event, ev.Refilled):
            return f"The discards are back in play: count again from {start}, with only the cards on the table."
        return f"A fresh shuffle: the count starts at {start}."
