"""Be called in mid-shoe, take the count from a remark, bet it, and leave when the shoe turns."""

from trainer.counting.betting import LEAVE, STAY
from trainer.counting.code_words import as_passed
from trainer.counting.plan import LastRound
from trainer.drills.asking import GLANCE_MS
from trainer.drills.script import LEAVE_KEY, NO, Ask, Drill, Key, Next, Part, Practice, Reply, Say, Script, Show
from trainer.drills.skills import Skill
from trainer.drills.table.back_counting import Options
from trainer.drills.table.mid_shoe import passing
from trainer.drills.table.mid_shoe.visit import Visit
from trainer.drills.table.quiz import quiz, reads_a_tray
from trainer.drills.table.sitting import SITTING_SKILLS, side_net, side_results
from trainer.drills.weakness import Suspect, about, first_of

_LEAVE, _PLAY_ON = LEAVE_KEY._replace(said_as=NO), Key("space", "Play on", STAY, ("yes", "stay"))
_WARM_ROUNDS = (0, 0, 1, 1, 2, 3)  # before a stacked shoe begins to turn, drawn by lot


def _called_in(practice: Practice[Options], visit: Visit) -> Script:
    dealer, rng = visit.dealer, visit.rng
    level = rng.randint(visit.near(visit.join_from, 0), visit.near(visit.join_from, rng.randint(1, 2)))
    visit.walk_up(level, least_depth=0.3, rounds_to_come=3)
    running = dealer.counter.running
    dealer.drift = as_passed(running) - running
    yield Say(visit.about_the_shoe)
    yield from passing.hear_the_count(practice.code_words, running, rng, practice.options.limit_ms)
    if reads_a_tray(visit.strategy):
        yield from quiz(dealer, Skill.TRAY)


def _round(visit: Visit) -> Script:
    sitting = visit.sitting
    bet = yield from sitting.wagering.bet_on_one_box(is_seated=True)
    played = yield from sitting.play(bet)
    won = sitting.won(played) if bet else None
    sitting.wagering.settled(None if won is None else LastRound(bet, won - side_net(played)))
    yield from sitting.collect(won, side_results(played))
    yield from sitting.clear(played)


def _stays(visit: Visit) -> Part[bool]:
    dealer = visit.dealer
    if not visit.is_over:
        rule = f"Leave below {visit.in_words(visit.leave_below)}."
        reply: Reply = yield Ask(dealer.picture(), "Do you stay in the game?", (_LEAVE, _PLAY_ON), hint=rule)
        yield from visit.sitting.wagering.tell_of_leaving(reply)
        if reply.value != LEAVE and not visit.is_over:
            return True
        yield from visit.check_the_count()
    yield Show(dealer.picture(banner="You walk away"), 2 * GLANCE_MS)
    return False


def script(practice: Practice[Options]) -> Script:
    visit, rng = Visit(practice), practice.rng
    yield from passing.learn_the_words(practice.code_words, visit.strategy.system)
    while True:
        yield from _called_in(practice, visit)
        warm_rounds, stays = rng.choice(_WARM_ROUNDS), True
        while stays:
            warm, cold = visit.near(visit.join_from, rng.randint(-1, 2)), visit.near(visit.leave_below, -3)
            visit.aim = warm if warm_rounds > 0 else cold
            warm_rounds -= 1
            yield from _round(visit)
            stays = yield from _stays(visit)
            yield Next()


DRILL = Drill(
    "big-player",
    "Big player",
    "Be called to a good shoe. Take the count from a code word, bet by your ramp, and leave in time.",
    Options(),
    script,
    "Round",
    skills=(Skill.CODE_WORD, *SITTING_SKILLS),
    weakness=first_of(
        passing.WORDS_SLIP,
        passing.COUNT_SLIPS,
        Suspect("You misjudge the tray", "You got {} wrong.", "estimate", about(Skill.TRAY)),
        Suspect("You stay too long", "You missed {} to leave.", "chance", about(Skill.LEAVE, expected=LEAVE)),
        Suspect("You leave too soon", "You walked away from {}.", "good round", about(Skill.LEAVE, expected=STAY)),
        Suspect("Your bets stray from your ramp", "You got {} wrong.", "bet", about(Skill.BET)),
        passing.PLAYS_SLIP,
    ),
    primer=passing.primer,
)
