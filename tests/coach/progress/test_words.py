import pytest

from trainer.coach.progress.words import about_rating
from trainer.coach.rating.ladder import Ladder, Rating
from trainer.coach.rating.ranks import RANKS, SOLID
from trainer.coach.rating.tracks import BETS, TAGS


@pytest.mark.parametrize(
    ("rating", "track", "words"),
    [
        (Rating(SOLID.floor - 1, 40, 36), TAGS, "You got 36 of your last 40 right. Solid is 1 point away."),
        (Rating(RANKS[-1].floor, 800, 799), None, "Lately you get 99% right."),
        (Rating(SOLID.floor - 20, 1, 0), None, "Your only answer was wrong. Solid is 20 points away."),
    ],
)
def test_a_rating_is_told_with_its_accuracy_and_the_next_rank(rating, track, words):
    assert about_rating(Ladder({TAGS: rating}), track) == words


def test_the_overall_rating_says_what_holds_it_back():
    ladder = Ladder({TAGS: Rating(2000, 40, 40), BETS: Rating()})
    assert "not tried" in about_rating(ladder, None)
    assert "not tried" not in about_rating(ladder, TAGS)
