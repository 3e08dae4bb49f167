from dataclasses import replace

from trainer.coach.rating.ladder import Ladder, Moved, Rating
from trainer.coach.rating.news import news_of
from trainer.coach.rating.showing import Hindrance
from trainer.coach.rating.tracks import BASIC, BETS, TAGS


def moved(hindrance=None, **changes):
    """Each change is the points before and after. The first is of the run's main skill."""
    tracks = {"tags": TAGS, "basic": BASIC, "bets": BETS}
    before, after = (
        Ladder({track: Rating(changes.get(name, (0, 0))[when], answers=20) for name, track in tracks.items()})
        for when in (0, 1)
    )
    return Moved(before, after, [tracks[name] for name in changes], dict.fromkeys(tracks.values(), hindrance))


def test_a_rise_within_a_rank_says_how_far_the_next_one_is():
    news = news_of(moved(tags=(1420, 1450)))
    assert news.spoken == "Your rating in Tags is 1450, up 30. You need 250 more for Sharp."
    assert (news.overall, news.rating.toward_next_rank, news.new_rank) == ("Overall 483 (+10)", 0.5, "")


def test_a_fall_to_a_lower_rank_is_no_new_rank():
    news = news_of(moved(tags=(1210, 1180)))
    assert (news.change, news.overall, news.new_rank) == (-30, "Overall 393 (−10)", "")


def test_a_new_rank_in_any_skill_of_the_run_leads():
    news = news_of(moved(basic=(100, 110), bets=(1190, 1200)))
    assert (news.skill, news.new_rank) == ("Bets", "New rank: Solid")


def test_the_skill_that_moved_most_is_shown():
    assert news_of(moved(bets=(400, 400), basic=(1500, 1480))).skill == "Basic strategy"


def test_a_new_overall_rank_is_told():
    assert news_of(moved(tags=(2000, 2110))).new_rank == "New overall rank: Learner"


def test_a_run_that_was_too_easy_says_so_only_if_the_rating_stood_still():
    assert "too easy" in news_of(moved(Hindrance.EASE, tags=(1500, 1500))).note
    assert "easy" not in news_of(moved(Hindrance.EASE, tags=(1500, 1480))).note
    assert "easy" not in news_of(moved(Hindrance.EASE, tags=(1500, 1501))).note


def test_a_first_rating_says_where_it_started():
    first = moved(tags=(400, 350))
    first = replace(first, before=Ladder({**first.before.skills, TAGS: Rating()}))
    assert news_of(first).note.startswith("A skill starts at 400.")


def test_the_top_rank_points_to_the_check_out():
    assert "check-out" in news_of(moved(tags=(2300, 2310))).note
