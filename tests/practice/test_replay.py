import pytest

from tests.history.answers import answer, play
from trainer.drills.picture import SideCircle, Tray
from trainer.history.records import Entry
from trainer.library import catalog
from trainer.practice.mistakes import headline, under_headline
from trainer.practice.replay import replay
from trainer.ui.progress.replay import Replay


def test_cards_are_counted_by_the_logged_system_from_the_logged_start():
    logged = answer(
        question={"cards": ["5h", "Kd", "7c"], "start": -4}, setup={"system": catalog.systems()["ko"].to_data()}
    )
    assert replay(Entry(logged))[-1].picture.subject.counts == ("−3", "−4", "−3")


def test_a_hand_is_shown_whole_and_priced():
    (frame,) = replay(play(cost=4.2))
    assert len(frame.picture.subject.hand) == 2
    assert "You said hit. The right answer was stand." in frame.caption
    assert "4.2" in frame.caption


def test_a_wrong_play_is_never_called_better():
    caption = replay(play(cost=-0.51))[-1].caption
    assert "cost you nothing" in caption
    assert "better" not in caption


def test_a_tray_is_shown_with_its_scale():
    (frame,) = replay(Entry(answer(skill="tray", question={"cards_left": 104})))
    assert frame.picture.subject == Tray(208, 6, marked=True)


@pytest.mark.parametrize(
    ("skill", "cards", "controls"),
    [("tag", 1, 0), ("tag", 2, 0), ("running-count", 1, 0), ("running-count", 3, 2), ("running-count", 9, 3)],
)
def test_a_replay_has_only_the_controls_that_it_needs(qtbot, skill, cards, controls):
    view = Replay()
    qtbot.addWidget(view)
    view.display(Entry(answer(skill=skill, question={"cards": ["5h"] * cards})))
    assert sum(each.isVisibleTo(view) for each in (view.back, view.next, view.place)) == controls
    view.show_verdict()
    view.step(1)
    assert view.place.value() == 0


@pytest.mark.parametrize("skill", ["running-count", "play", "tray", "bet", "unheard-of"])
@pytest.mark.parametrize(
    "odd", [None, "5h", [], ["zz"], [3], ["7"], {"a": 1}, -1, 1e300, 10**400], ids=lambda x: str(x)[:9]
)
def test_an_odd_import_still_ends_in_a_verdict(qtbot, skill, odd):
    view = Replay()
    qtbot.addWidget(view)
    question = dict.fromkeys(("cards", "cards_left", "running_count", "decks"), odd) | {"up": "T"}
    view.display(Entry(answer(skill=skill, system="red-7", question=question, given=odd, setup={})))
    view.show_verdict()
    view.grab()
    assert view.caption.text().startswith("✗ ")


@pytest.mark.parametrize(("mark", "said"), [("timed-out", "Time ran out."), ("lost-count", "You lost the count.")])
def test_a_lost_count_is_not_called_a_late_answer(mark, said):
    assert said in replay(Entry(answer(given=None, correct=False, mark=mark)))[-1].caption


@pytest.mark.parametrize(("cards_left", "has_facts"), [(312, False), (200, True)])
def test_a_hand_of_basic_strategy_is_replayed_without_a_count(cards_left, has_facts):
    question = {"cards": ["Th", "6s"], "up": "Kd", "running_count": 0, "cards_left": cards_left}
    assert bool(replay(play(question=question))[-1].picture.facts) == has_facts


def test_an_index_is_replayed_with_a_hand_of_its_cell():
    shown = replay(play(skill="index", spot="hard 16 v 9", question={}))[-1].picture.subject
    assert (sum(card.value for card in shown.hand), shown.up.value) == (16, 9)


def test_aces_are_numbered_as_they_come():
    frames = replay(Entry(answer(skill="aces", question={"cards": ["Ah", "5d", "As", "Kc"]})))
    assert [frame.picture.subject.counts for frame in frames[:3]] == [("1",), ("1", "", "2"), ("1", "", "2", "")]


def test_a_lesson_question_is_asked_again():
    logged = answer(skill="lesson", question={"lesson": "rules", "text": "What is a king worth?"})
    assert replay(Entry(logged))[0].picture.subject.lines == ("What is a king worth?",)


def test_the_right_bet_is_shown_in_chips():
    frames = replay(Entry(answer(skill="bet", question={"true_count": 3}, given=10, expected=40)))
    assert [frame.picture.subject.amount for frame in frames] == [40]


@pytest.mark.parametrize("reason", ["Bet $40 here. The true count is +3, so your ramp calls for 4 units of $10.", ""])
def test_the_verdict_on_a_bet_states_the_right_bet_once(reason):
    logged = answer(skill="bet", question={"true_count": 3}, given=10, expected=40, reason=reason)
    assert replay(Entry(logged))[-1].caption.count("$40") == 1


def test_a_spanish_tray_holds_decks_of_48():
    logged = answer(skill="tray", question={"cards_left": 96}, setup={"rules": {"decks": 6, "variant": "spanish"}})
    assert replay(Entry(logged))[0].picture.subject == Tray(192, 6, marked=True, deck_size=48)


def test_a_second_count_is_replayed_with_its_own_tags_or_with_none():
    asked = {"skill": "second-count", "question": {"cards": ["5h", "Kd", "7c"], "start": 0}}
    logged = answer(**asked, setup={"second": catalog.systems()["archer"].to_data()})
    assert replay(Entry(logged))[-1].picture.subject.counts == ("+1", "−1", "0")
    assert replay(Entry(answer(**asked)))[0].caption == "This card's tag is not known."


def test_a_side_bet_is_replayed_by_its_name_and_not_as_a_main_bet():
    question = {"name": "lucky-ladies", "true_count": 8, "at_or_above": 7, "unit": 10}
    entry = Entry(answer(skill="side-bet", question=question, expected=25, given=0), None, 9)
    (frame,) = replay(entry)
    assert frame.picture.subject == SideCircle("lucky-ladies", 0)
    assert frame.picture.facts == (("True count", "+8"),)
    assert frame.caption == "✗ You did not make the side bet. It was due. Letting it go by gives up $0.90 on average."
    assert headline(entry) == "Lucky Ladies at a true count of +8"
    assert under_headline(entry) == "You did not make the side bet. It is due at +7 or higher. That cost $0.90."


@pytest.mark.parametrize("doubled", [-1, 2, 4, 10**30, "twice"])
def test_an_impossible_number_of_doubles_breaks_nothing(doubled):
    question = {"cards": ["5h", "6s", "4d"], "up": "Kd", "times_doubled": doubled}
    assert "You said hit." in replay(play(question=question))[-1].caption
