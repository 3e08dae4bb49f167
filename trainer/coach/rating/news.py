"""What a run did to the rating, in words."""

from collections.abc import Iterable
from dataclasses import dataclass

from trainer.base.numbers import signed
from trainer.base.words import sentences
from trainer.coach.rating.ladder import Moved, Rating
from trainer.coach.rating.ranks import START, next_rank
from trainer.coach.rating.showing import OWN_WORD_CEILING, Hindrance
from trainer.coach.rating.tracks import track_of_answer, tracks_of
from trainer.counting.system import System
from trainer.drills.answer import Answer

_HINDRANCES = {
    Hindrance.PAUSES: "Answers after a pause cannot raise your rating.",
    Hindrance.EASE: "This run was too short or too easy to raise your rating.",
    Hindrance.DIFFICULTY: "This is meant to be hard, so it never lowers your rating.",
    Hindrance.SLOWNESS: "To raise your rating, you need to be quicker.",
    Hindrance.OWN_WORD: f"Only you saw the cards, so they raise no rating above {OWN_WORD_CEILING:,}.",
}
_AT_THE_TOP = "This is the top rank. Only a check-out tests you at a table."


@dataclass(frozen=True)
class RatingNews:
    skill: str
    rating: Rating
    change: int
    overall: str
    note: str
    new_rank: str  # said large, in place of the note

    @property
    def spoken(self) -> str:
        moved = f"{'up' if self.change > 0 else 'down'} {abs(self.change)}" if self.change else "unchanged"
        said = f"Your rating in {self.skill} is {self.rating.points}, {moved}."
        return sentences(said, f"{self.new_rank}." if self.new_rank else self.note)


def has_rated_answers(answers: Iterable[Answer], system: System) -> bool:
    tracks = tracks_of(system)
    return any(not each.aided and track_of_answer(each.drill, each.skill) in tracks for each in answers)


def change_text(change: int) -> str:
    return signed(change) if change else "±0"


def news_of(moved: Moved) -> RatingNews:
    """It is about the skill that moved most, unless another one has reached a new rank."""
    before, after = moved.before, moved.after
    promoted = [each for each in moved.tracks if _has_risen(before.skills[each], after.skills[each])]
    track = max(promoted or moved.tracks, key=lambda each: abs(after.skills[each].points - before.skills[each].points))
    was, now = before.skills[track], after.skills[track]
    new_rank = f"New rank: {now.rank.name}" if promoted else ""
    if _has_risen(before.overall, after.overall):
        new_rank = f"New overall rank: {after.overall.rank.name}"
    overall = f"Overall {after.overall.points} ({change_text(after.overall.points - before.overall.points)})"
    return RatingNews(
        track.title, now, now.points - was.points, overall, _note(was, now, moved.hindrances.get(track)), new_rank
    )


def _has_risen(was: Rating, now: Rating) -> bool:
    return now.rank.floor > was.rank.floor


def _note(was: Rating, now: Rating, hindrance: Hindrance | None) -> str:
    fell_by_mistakes = hindrance is Hindrance.EASE and now.points < was.points
    if hindrance and now.points <= was.points and not fell_by_mistakes:
        return _HINDRANCES[hindrance]
    following = next_rank(now.points)
    if following is None:
        return _AT_THE_TOP
    started = "" if was.is_rated else f"A skill starts at {START}."
    return sentences(started, f"You need {following.floor - now.points} more for {following.name}.")
