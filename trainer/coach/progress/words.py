"""A rating in words. No track stands for the overall rating."""

from trainer.base.words import counted, sentences
from trainer.coach.rating.ladder import Ladder
from trainer.coach.rating.ranks import RANKS, START, next_rank
from trainer.coach.rating.tracks import Track


def title_of(ladder: Ladder, track: Track | None) -> str:
    if not ladder.overall.is_rated:
        return f"Climb from {RANKS[0].name} to {RANKS[-1].name}"
    return track.title if track else "Your overall rating"


def about_rating(ladder: Ladder, track: Track | None) -> str:
    """The accuracy behind it, and the way to the next rank."""
    rating = ladder.skills[track] if track else ladder.overall
    if not rating.is_rated:
        return f"Your rating starts at {START}, and rises as your answers get surer and quicker."
    were_right, answers = (rating.right, rating.answers) if track else ladder.lately
    if answers == 1:
        right = f"Your only answer was {'right' if were_right else 'wrong'}."
    elif track:
        right = f"You got {were_right:,} of your last {answers:,} right."
    else:  # rounded down, so that 100% means no mistake
        right = f"Lately you get {100 * were_right // answers}% right."
    goal = next_rank(rating.points)
    has_gaps = not track and not all(each.is_rated for each in ladder.skills.values())
    return sentences(
        right,
        f"{goal.name} is {counted(goal.floor - rating.points, 'point')} away." if goal else "",
        f"A skill that you have not tried counts as {START}." if has_gaps else "",
    )
