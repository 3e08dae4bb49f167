"""How much a run's questions can prove. It goes by what was asked, so no option needs to be known here."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from trainer.coach.rating import tracks
from trainer.coach.rating.tracks import Track
from trainer.counting.chart import Spot
from trainer.drills.countdown import QUICKEST_DECK, seconds_a_deck
from trainer.history.rated_runs import RatedAnswer
from trainer.history.recency import known_spot

# The spots that have an index in a stored setup's chart, or None if that is not known.
IndexedSpots = Callable[[str], Collection[str] | None]

FULL_COUNT = 20  # cards
_HANDS = {"hard": 6, "soft": 5, "pair": 5}  # different ones in a run that covers the chart
_OBVIOUS_BELOW, _OBVIOUS_FROM = 9, 17  # hard totals
_RANKS, _INDICES, _TRUE_COUNTS, _BETS, _TRAYS = 10, 12, 6, 4, 5
_WHOLE_DECKS = 0.4
_SHORTEST_COUNT = 0.3


def weights(track: Track, answers: Sequence[RatedAnswer], indexed: IndexedSpots) -> list[float]:
    """The answers that each is worth: none for a hand that tests nothing, and two for a long count."""
    # A lesson asks about an index before it joins the chart, and its hand then has two right plays.
    right_plays = Counter(spot for spot, _ in {(answer.spot, answer.expected) for answer in answers})

    def weight(answer: RatedAnswer) -> float:
        if answer.paused and answer.correct:  # there was time to look it up
            return 0
        if track is tracks.RUNNING_COUNT:
            if _was_not_counted(answer):
                return 0
            return min(max(2 * answer.cards / FULL_COUNT, 1), 2)
        if track is tracks.BASIC:
            spot = known_spot(answer.spot)
            return not spot or not _is_obvious(spot)
        if track is tracks.DEVIATIONS:
            spots = indexed(answer.setup_id)
            return spots is None or not answer.spot or answer.spot in spots or right_plays[answer.spot] > 1
        return 1

    return list(map(weight, answers))


def _is_obvious(spot: Spot) -> bool:
    """A 17 that is long or doubled may be hit or rescued."""
    return spot.kind == "hard" and not _OBVIOUS_BELOW <= spot.row < _OBVIOUS_FROM + bool(spot.case)


def _was_not_counted(answer: RatedAnswer) -> bool:
    """A whole deck that the user turned too quickly to see. It has so few possible counts that a guess may hit."""
    return answer.is_countdown and answer.cards > 0 and seconds_a_deck(answer.response_ms, answer.cards) < QUICKEST_DECK


def breadth(track: Track, answers: Sequence[RatedAnswer]) -> float:
    """From 0 for questions that are all alike, to 1 for the whole skill."""
    expected = {answer.expected for answer in answers}
    match track:
        case tracks.TAGS:
            share = len({answer.first_card[:-1] for answer in answers}) / _RANKS
        case tracks.RUNNING_COUNT:
            cards = sum(min(answer.cards, FULL_COUNT) for answer in answers) / len(answers)
            share = _SHORTEST_COUNT + (1 - _SHORTEST_COUNT) * cards / FULL_COUNT
        case tracks.BASIC:
            kinds = Counter(spot.partition(" ")[0] for spot in {answer.spot for answer in answers})
            share = sum(min(kinds[kind], enough) for kind, enough in _HANDS.items()) / sum(_HANDS.values())
        case tracks.TRAY:
            share = min(len(expected) / _TRAYS, 1 if any("." in each for each in expected) else _WHOLE_DECKS)
        case tracks.TRUE_COUNT:
            share = len(expected) / _TRUE_COUNTS
        case tracks.BETS:
            share = len(expected) / _BETS
        case _:
            share = len({answer.spot for answer in answers}) / _INDICES
    return min(share, 1)
