"""What one run showed of one skill, and how that moves a rating. docs/rating.md gives the method."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median

from trainer.coach.rating import tracks
from trainer.coach.rating.difficulty import IndexedSpots, breadth, weights
from trainer.coach.rating.ranks import START
from trainer.coach.rating.tracks import Track
from trainer.counting.strategy import Mark
from trainer.drills import real_deck
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.table.mid_shoe import two_tables
from trainer.history.rated_runs import RatedAnswer

SPAN = 2000  # above the start, for no mistakes at an expert's speed
MISS = 3  # right answers that a wrong one takes with it, itself included, so that tossing a coin loses
LEAST_RIGHT = 0.75  # of a run that raises a rating
_SPEED_POWER = 0.7
_FASTEST = 1.25  # the most that speed multiplies the span by
_NARROWEST = 0.25  # and the most where the questions are all alike
_UNTIMED = 0.5  # and where the speed is not known
_STATED_DECKS = 0.7  # and for a true count whose question reads the tray for the user
OWN_WORD_CEILING = START + round(SPAN * _UNTIMED)  # where only the user saw the cards, and when they began
_CLOSE_CALLS = 0.4  # a fair estimate gives no more than this share, so the rest come from a margin that was widened
_PAUSES = 0.05  # of the answers, and one in any run. More would let a user set aside what they do not know.
_EXTRA_MS = {"parts": 1500, "tray": 3000}  # for working out a count that is not given ready to use
_SECOND_CARD = 0.5  # of an expert's time for a tag


class Hindrance(Enum):
    """What, besides its mistakes, kept a run from raising a rating."""

    PAUSES = auto()
    EASE = auto()
    DIFFICULTY = auto()
    SLOWNESS = auto()
    OWN_WORD = auto()


@dataclass(frozen=True)
class Showing:
    answers: int
    right: int
    size: float  # in answers that tested something
    proof: float  # the same, less what always giving one answer would have got right
    misses: float
    set_aside: float  # answers after too many pauses. They count as misses against a rise, and lower nothing.
    speed: float  # 1 for an expert's
    reach: float  # the greatest speed that these questions can vouch for
    is_hurried: bool  # the user set the speed, and had reason to be quick
    outruns_everyone: bool  # it is harder than any one table, so its misses show no weakness
    is_own_word: bool  # the cards were the user's own, so neither they nor the time can be checked
    was_paused: bool  # too often, or in all that it asked

    def target(self, rating: float) -> tuple[float, float]:
        """The rating that this run points to, and the answers that stand behind that."""
        top = SPAN * min(self.speed, self.reach)
        if self.proof and self.right >= LEAST_RIGHT * self.answers:
            proven = START + top * (1 - MISS * (self.misses + self.set_aside) / self.proof)
            if proven > rating:
                return proven, self.proof
        # An easy run cannot show that the user is better, but its mistakes still show that they are worse.
        allowed = SPAN * self.speed if self.is_hurried else max(top, rating - START)
        shown = max(0, START + allowed * (1 - MISS * self.misses / self.size)) if self.size else rating
        return (shown, self.size) if shown < rating and not self.outruns_everyone else (rating, 0)

    def hindrance(self, rating: float) -> Hindrance | None:
        if self.was_paused:
            return Hindrance.PAUSES
        if self.outruns_everyone:
            return Hindrance.DIFFICULTY
        if self.right < LEAST_RIGHT * self.answers:
            return None
        if self.is_own_word and rating >= OWN_WORD_CEILING:
            return Hindrance.OWN_WORD
        best = self.reach if self.is_hurried else min(self.speed, self.reach)
        if not self.proof or START + SPAN * best <= rating:
            return Hindrance.EASE
        return Hindrance.SLOWNESS if START + SPAN * self.speed < rating else None


def showing_of(track: Track, drill: str, answers: Sequence[RatedAnswer], indexed: IndexedSpots) -> Showing:
    weighed = list(zip(answers, weights(track, answers, indexed), strict=True))
    telling = [each for each, worth in weighed if worth]
    wrong = sum(not each.correct for each in answers)
    close_calls = sum(each.mark == Mark.CLOSE_CALL for each in answers)
    paused = sum(each.paused and each.correct for each in answers)
    set_aside = max(0, paused - max(1, _PAUSES * len(answers)))
    size = sum(worth if each.correct else max(worth, 1) for each, worth in weighed)
    unguessed = len(telling) - max(Counter(each.expected for each in telling).values(), default=0)
    if len({each.expected for each in telling if each.correct}) < 2:  # then one answer, given every time, does as well
        unguessed = 0
    in_its_drill = tracks.track_of_drill(drill) is track
    # At a table the cards were counted as they came, so the time that it takes to say the count tells nothing.
    has_speed = in_its_drill or track is not tracks.RUNNING_COUNT
    speeds = [speed for each in telling if (has_speed or each.pace_ms) and (speed := _speed(track, each))]
    is_timed = bool(speeds) and 2 * len(speeds) >= len(telling)
    reach = _NARROWEST + (_FASTEST - _NARROWEST) * breadth(track, telling) if telling else 0
    if track is tracks.TRUE_COUNT and drill.endswith("-sprint"):
        reach = min(reach, _STATED_DECKS)
    if is_own_word := drill == real_deck.DRILL.name:
        reach = min(reach, _UNTIMED)
    is_paced = any(each.pace_ms for each in answers)
    return Showing(
        answers=len(answers),
        right=len(answers) - wrong,
        size=size,
        proof=size * min(1, MISS * unguessed / len(telling)) if telling else 0,
        set_aside=set_aside,
        misses=wrong + max(0, close_calls - _CLOSE_CALLS * len(answers)),
        speed=min(median(speeds) ** _SPEED_POWER, _FASTEST) if is_timed else _UNTIMED,
        reach=reach,
        outruns_everyone=drill in (DAILY_SHOE.name, two_tables.DRILL.name),
        is_own_word=is_own_word,
        was_paused=bool(set_aside or (paused and not telling)),
        is_hurried=is_timed and in_its_drill and not (is_paced or is_own_word),
    )


def _speed(track: Track, answer: RatedAnswer) -> float:
    """As a multiple of an expert's. 0 if it is not known."""
    taken, allowed = 0.0 if answer.paused else answer.response_ms, float(track.expert_ms)
    if track is tracks.RUNNING_COUNT:
        taken = answer.pace_ms or (taken / answer.cards if answer.cards else 0)
    elif track is tracks.TAGS:
        allowed *= 1 + _SECOND_CARD * (answer.cards > 1)
    return (allowed + _EXTRA_MS.get(answer.count_as, 0)) / taken if taken else 0
