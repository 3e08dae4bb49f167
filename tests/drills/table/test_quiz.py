from tests.drills.table.players import HiLoPlayer
from trainer.drills.skills import Skill
from trainer.library.setup import Setup


def test_a_quiz_comes_before_the_shuffle_even_with_no_others(begin, store):
    setup = Setup.default().with_game("double-deck", {"players": 3})
    player = HiLoPlayer(begin("table", setup, quiz="running-count", quiz_every=0))
    player.play(until=lambda _: store.answers(skill=Skill.RUNNING_COUNT))
    last = store.answers()[-1]
    assert (last.skill, last.correct) == (Skill.RUNNING_COUNT, True)
    assert len(last.asked.cards) > 52
    assert not player.seen
