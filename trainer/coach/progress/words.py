"""A rating in words."""

from trainer.base.words import counted, sentences
from trainer.coach.rating.ladder import Rating
from trainer.coach.rating.ranks import START, next_rank
from trainer.coach.rating.tracks import Track


def about_rating(rating: Rating, track: Track | None) -> str:
    """The accuracy behind it, and the way to the next rank. No track stands for the overall rating."""
    if not rating.is_rated:
        first = "Your first answers without help will move it." if track else "Your first lesson or drill will move it."
        return f"Every rating starts at {START}. {first}"
    if rating.answers == 1:
        right = f"Your only answer was {'right' if rating.right else 'wrong'}."
    elif track:
        right = f"You got {rating.right:,} of your last {rating.answers:,} right."
    else:  # rounded down, so that 100% means no mistake
        right = f"Lately you get {100 * rating.right // rating.answers}% right."
    goal = next_rank(rating.points)
    return sentences(right, f"{goal.name} is {counted(goal.floor - rating.points, 'point')} away." if goal else "")
