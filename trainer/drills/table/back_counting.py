"""Watch a table, and join, bet behind, drop out and leave by the betting plan."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.base.money import money_text
from trainer.base.numbers import signed
from trainer.base.options import Flag, option
from trainer.base.words import capitalised, listed, sentences
from trainer.counting.betting import LEAVE, OUT, Betting
from trainer.counting.plan import LastRound, Presence
from trainer.drills.placing import BEHIND, JOIN
from trainer.drills.script import LEAVE_KEY, NO, YES, Ask, Drill, Key, Next, Part, Practice, Reply, Say, Script, length
from trainer.drills.skills import Skill
from trainer.drills.table.options import REALISM, SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting, side_net, side_results
from trainer.drills.table.wagering import WATCH
from trainer.drills.table.watching import with_company, with_joining

_JOIN, _BEHIND = Key("J", "Join", JOIN, YES), Key("B", "Bet behind", BEHIND)
_DROP_OUT, _PLAY_ON = Key("D", "Drop out", OUT, NO), Key("space", "Play on", "", ("yes", "stay"))
_CHANCE_OF_A_SEAT = 0.6


@dataclass(frozen=True)
class Options(SittingOptions):
    # fmt: off
    length: int = length(20, "Rounds")
    stacked: bool = option(True, Flag(), "Stack the shoe",
        "High counts come more often, so that you get to play.", REALISM)
    # fmt: on


def _plan(practice: Practice[Options]) -> Betting:
    return with_joining(practice.betting, practice.strategy)


def _counts(practice: Practice[Options]) -> str:
    return f"{capitalised(listed(_plan(practice).tactics.count_phrases))}."


def _choose(sitting: Sitting, place: str, may_sit: bool) -> Part[str]:
    dealer, wagering = sitting.dealer, sitting.wagering
    presence, prompt, keys = Presence.PLAYING, "Do you stay in the game?", [_DROP_OUT, _PLAY_ON._replace(value=place)]
    if place == OUT:
        presence, prompt, keys = Presence.WATCHING, "Do you get into the game?", [*[_JOIN] * may_sit, _BEHIND, WATCH]
    if wagering.plan_may_leave:
        keys.insert(-1, LEAVE_KEY)
    places = _JOIN, _BEHIND, _DROP_OUT, *[LEAVE_KEY] * (sitting.practice.betting.tactics.leave_below is not None)
    reply: Reply = yield Ask(dealer.picture(), prompt, tuple(keys), aid=dealer.aid(), places=places)
    if reply.value == LEAVE or not wagering.may_stay(reply):
        yield from wagering.tell_of_leaving(reply)
    else:
        yield from wagering.tell_of_joining(_plan(sitting.practice), reply, presence)
    return str(reply.value)


def _about_the_shoe(sitting: Sitting, seat_free: bool) -> str:
    practice = sitting.practice
    return sentences(
        f"The count starts at {signed(sitting.dealer.counter.start)}.",
        _counts(practice),
        "There is a free seat." if seat_free else "There is no seat, but you may bet behind.",
        "" if practice.strategy.rules.allows_entry else "Unlike your table, this one lets you in.",
    )


def script(practice: Practice[Options]) -> Script:
    rules = practice.strategy.rules
    sitting = Sitting(practice, with_company(rules))
    sitting.steering.plan = lambda: _plan(practice)
    dealer, wagering, box = sitting.dealer, sitting.wagering, sitting.rules.other_seats[-1]
    place, seat_free = OUT, True
    while True:
        if dealer.shoe.shuffle_due or place == LEAVE:
            place, seat_free = OUT, practice.rng.random() < _CHANCE_OF_A_SEAT
            yield from dealer.prepare()
            wagering.notice_a_shuffle()
            yield Say(_about_the_shoe(sitting, seat_free))
        place = yield from _choose(sitting, place, seat_free)
        if place == LEAVE:
            yield from wagering.leave()
            continue
        bet = Fraction(0) if place == OUT else (yield from wagering.bet_on_one_box(is_seated=place == JOIN))
        dealer.behind = (box, bet) if place == BEHIND and bet else None
        played = yield from sitting.play(bet if place == JOIN else Fraction(0))
        won = played.nets[box] * bet / rules.table_min if place == BEHIND else sitting.won(played) if bet else 0
        wagering.settled(LastRound(bet, won - side_net(played)) if bet else None)
        yield from sitting.collect(Fraction(won) if bet else None, side_results(played))
        dealer.behind = None
        yield from sitting.clear(played)
        yield Next(sentences(f"Net {money_text(sitting.net, signed=True)}.", _counts(practice)))


DRILL = Drill(
    "back-counting",
    "Back-counting",
    "Watch a table. Join or bet behind when the count is good, and drop out when it is not.",
    Options(),
    script,
    "Round",
    skills=tuple(dict.fromkeys((Skill.JOIN, *SITTING_SKILLS))),
)
