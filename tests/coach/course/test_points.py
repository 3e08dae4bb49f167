"""Each lesson's try and test ask every point that it taught, and nothing else.

What was taught is read off the pages, and what is asked off the screen. Neither goes by the name of a point.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby, pairwise
from random import Random
from typing import NamedTuple

import pytest

from tests.drills.screen_players import setup_of
from trainer.base.numbers import parse_number
from trainer.base.options import with_values
from trainer.coach.course import exercises
from trainer.coach.course.outline import lessons_for
from trainer.coach.course.teaching import Teaching
from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.drills.picture import Flash, Notice
from trainer.drills.script import Ask, Graded, Next, Practice, Reply, Show
from trainer.drills.skills import Skill
from trainer.game.cards import UPCARDS
from trainer.game.hand import is_pair, total
from trainer.library.charts import NO_CHART, strategy_for
from trainer.library.setup import SHORT_LIST

SEEDS = range(20)
COUNTS = [
    ("shoe-s17", "hi-lo"),
    ("shoe-h17", "ko"),
    ("double-deck", "red-7"),
    ("single-deck", "halves"),
    ("shoe-s17", "victor-apc"),
    ("european", "mentor"),
    ("single-deck", "mentor"),
    ("double-deck", "zen"),
]
GAMES = ["shoe-s17", "shoe-h17", "single-deck", "european", "free-bet"]
PLAYS = {"H": "hit", "S": "stand", "D": "double", "Ds": "double", "P": "split", "R": "surrender"}
WITH_THREE_CARDS = {"D": "hit", "Ds": "stand"}


class Asked(NamedTuple):
    before: tuple  # the subjects that led up to it
    ask: Ask
    answer: object

    @property
    def subject(self):
        return self.ask.picture.subject

    @property
    def prints_its_answer(self):
        if self.ask.wants is Skill.TRAY:
            return self.subject.marked or self.fact("Decks left") is not None
        return self.ask.wants is Skill.TRUE_COUNT and self.fact("True count") is not None

    def fact(self, name):
        facts = dict(self.ask.picture.facts)
        return parse_number(facts[name]) if name in facts else None


class Pupil:
    def __init__(self, name, game, system="hi-lo", betting=None, **values):
        setup = setup_of(game, system, SHORT_LIST, **values)
        self.lesson = next((each for each in lessons_for(setup) if each.name == name), None)
        self.strategy = Strategy(setup.rules, setup.system, setup.convention, NO_CHART, NO_CHART)
        if self.lesson and self.lesson.uses_chart:
            self.strategy = strategy_for(setup)
        self.betting = betting or Betting(Ramp.usual(setup.system, setup.rules.decks))
        self.teaching = self.lesson and Teaching(self.lesson, self.strategy, self.betting)
        self.pages = self.teaching.pages() if self.lesson else []
        self.text = " ".join(page.text for page in self.pages)

    def runs(self, seeds=SEEDS):
        """A try for every fourth seed, and otherwise a test. No two tests are alike."""
        tests = []
        for seed in seeds:
            is_a_try = seed % 4 == 3
            asked = self._miss_all((exercises.practice_drill if is_a_try else exercises.final_drill)(self.lesson), seed)
            if not is_a_try:
                tests.append(repr([(each.before, each.ask.picture) for each in asked]))
                assert not any(each.ask.hint or each.prints_its_answer for each in asked)
                assert f"There are {len(asked)} questions." in self.teaching.what_passes()
            yield asked
        assert len(set(tests)) > len(tests) // 2 or self.strategy.rules.decks <= 2

    def _miss_all(self, drill, seed):
        options = with_values(drill.options, drill.overrides)
        practice = Practice(self.strategy, Random(seed), options, self.betting, lambda *_: (), tuple)
        script, asked, before, reply = drill.script(practice), [], (), None
        while practice.done < practice.options.length:
            step, reply = script.send(reply), None
            if isinstance(step, Show):
                before += (step.picture.subject,)
            elif isinstance(step, Ask):
                ask, reply = step, Reply(None, 0)
            elif isinstance(step, Graded):
                asked.append(Asked(before, ask, step.verdict.expected))
                before = ()
            practice.done += isinstance(step, Next)
        first, again = asked[: practice.done], asked[practice.done :]
        assert [(each.before, each.ask.picture) for each in again] == [
            (each.before, each.ask.picture) for each in first
        ]
        return first


@pytest.mark.parametrize(("game", "system"), COUNTS)
def test_every_card_in_the_groups_is_asked(game, system):
    pupil = Pupil("tag-groups", game, system)
    groups = pupil.pages[0].figure.groups
    taught = {(card.rank, parse_number(group.caption.split()[1])) for group in groups for card in group.cards}
    for asked in pupil.runs():
        assert {(each.subject.cards[0].rank, each.answer) for each in asked} == taught
        assert all(len(each.subject.cards) == 1 for each in asked)


@pytest.mark.parametrize(("game", "system"), COUNTS)
def test_the_running_count_rises_falls_and_crosses_zero_with_ever_more_cards(game, system):
    pupil = Pupil("adding-up", game, system)
    tag, off_the_top = pupil.strategy.system.tag, parse_number(re.search(r"start at (\S+)\. ", pupil.text)[1])
    for asked in pupil.runs():
        walks = []
        for each in asked:
            cards = [card for shown in (*each.before, each.subject) if isinstance(shown, Flash) for card in shown.cards]
            ready = [parse_number(shown.title.split()[-1]) for shown in each.before if isinstance(shown, Notice)]
            walks.append(list(accumulate(map(tag, cards), initial=ready[0] if ready else each.fact("Count so far"))))
        assert [walk[-1] for walk in walks] == [each.answer for each in asked]
        assert off_the_top == walks[0][0] < walks[0][-1]
        assert any(walk[0] >= 0 > walk[-1] for walk in walks)
        assert any(0 > walk[0] > walk[-1] for walk in walks)
        assert any(walk[0] < 0 < walk[-1] for walk in walks)
        assert walks[-1][-1] == 0 if "cancel out" in pupil.text else walks[-1][0] == off_the_top != walks[-1][-1]
        assert all(len(easier) <= len(harder) <= 7 for easier, harder in pairwise(walks))


@pytest.mark.parametrize(("game", "system"), [each for each in COUNTS if each[1] not in ("ko", "red-7")])
def test_the_tray_is_asked_at_each_height_on_the_pages_and_in_the_step_that_they_name(game, system):
    pupil = Pupil("decks-left", game, system)
    rules = pupil.strategy.rules
    step = {"whole": 1, "half": Fraction(1, 2), "quarter": Fraction(1, 4)}[re.search(r"nearest (\w+)", pupil.text)[1]]

    def side(tray):
        return (2 * tray.discards > rules.cards) - (2 * tray.discards < rules.cards)

    for asked in pupil.runs():
        assert {side(each.subject) for each in asked} == {side(page.figure.subject) for page in pupil.pages}
        assert side(asked[0].subject) == 0
        assert all(each.answer == rules.decks - Fraction(each.subject.discards, 52) for each in asked)
        assert all(each.answer % step == 0 for each in asked)


@pytest.mark.parametrize("values", [{}, {"tc_rounding": "truncate", "deck_resolution": "full"}])
@pytest.mark.parametrize(("game", "system"), [each for each in COUNTS if each[1] not in ("ko", "red-7")])
def test_the_true_count_asks_each_kind_of_sum_that_has_an_example_and_in_their_order(game, system, values):
    pupil = Pupil("dividing", game, system, **values)
    rules, divisor = pupil.strategy.rules, pupil.strategy.system.divisor

    def kind(running, by):
        return running < 0, (running / by).denominator > 1, by.denominator

    taught = []
    for page in pupil.pages:
        example = re.search(r"(\S+) ÷ ([\d.]*\d)", page.text)
        special = "count on" if "next card" in page.text else "by eye" if "read the tray" in page.text else None
        taught.append(special or kind(*map(parse_number, example.groups())))
    if (game, system, values) == ("shoe-s17", "hi-lo", {}):
        assert len(set(taught)) == 7
    for asked in pupil.runs():
        kinds = []
        for each in asked:
            if isinstance(each.subject, Flash):
                kinds.append("count on")
                continue
            sum_kind = kind(each.fact("Running count"), (rules.decks - Fraction(each.subject.discards, 52)) / divisor)
            assert sum_kind in taught
            kinds.append(sum_kind if each.fact("Decks left") else "by eye")
        assert [key for key, _ in groupby(kinds)] == [key for key, _ in groupby(taught)]


FULL_PLAN = Betting(Ramp.parse("-1:0,0:1,2:2x4,5:12"), tactics=Tactics(leave_below=Fraction(-1)))


@pytest.mark.parametrize(("game", "system", "betting"), [*((*each, None) for each in COUNTS), (*COUNTS[0], FULL_PLAN)])
def test_every_bet_on_the_chips_is_asked_and_no_other_part_of_the_plan(game, system, betting):
    pupil = Pupil("ramp", game, system, betting)
    steps = pupil.pages[0].figure.steps
    for asked in pupil.runs(range(8)):
        assert {each.answer for each in asked} == {amount for _, amount in steps}
        levels = {parse_number(each.ask.picture.facts[0][1]) for each in asked}
        odd_ones_never_come = (game, system) == ("single-deck", "mentor")  # it doubles the running count
        rises = {parse_number(counts.split()[0]) for counts, _ in steps[1:]}
        assert {rise for rise in rises if not (odd_ones_never_come and rise % 2)} <= levels
        assert {value for each in asked for _, value in each.ask.picture.facts[1:]} == {"Won", "Lost"}
        assert not any(each.ask.placing.can_leave or each.ask.placing.most_hands > 1 for each in asked)


def row_of(cards):
    points, soft = total(cards)
    if is_pair(cards):
        return "A,A" if soft else f"{cards[0].value},{cards[0].value}"
    return f"A,{points - 11} ({points})" if soft else str(points)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["hit-or-stand", "doubling", "soft-hands", "pairs"])
def test_every_row_of_the_chart_is_asked_and_the_chart_answers_every_question(name, game):
    pupil = Pupil(name, game)
    chart = dict(pupil.teaching.help().rows)
    singled_out = {"12": "row for 12", "A,7 (18)": "Soft 18", "9": "where each row of doubles begins"}
    titles = " ".join(page.title for page in pupil.pages)
    careful = [row for row, words in singled_out.items() if words in f"{titles} {pupil.text}"]
    plays_so_far = ["hit", "stand", "double", "split"][: {"hit-or-stand": 2, "pairs": 4}.get(name, 3)]
    for asked in pupil.runs(range(8)):
        cells, with_three_cards, under_eight = set(), set(), False
        for each in asked:
            assert {key.value for key in each.ask.keys + each.ask.places} <= set(plays_so_far)
            row, column = row_of(each.subject.hand), UPCARDS.index(each.subject.up.value)
            if row not in chart:
                under_eight = True
                assert (total(each.subject.hand)[0] < 8, each.answer) == (True, "hit")
            elif len(each.subject.hand) > 2:
                with_three_cards.add(chart[row][column])
                assert each.answer == WITH_THREE_CARDS[chart[row][column]]
            else:
                cells.add((row, column))
                assert each.answer == PLAYS[chart[row][column]]
        codes = {code for row in chart.values() for code in row}
        assert {row for row, _ in cells} == set(chart)
        assert {(chart[row], PLAYS[chart[row][column]]) for row, column in cells} == {
            (row, PLAYS[code]) for row in chart.values() for code in row
        }
        for row in careful:
            for _, stretch in groupby(range(len(UPCARDS)), lambda column: PLAYS[chart[row][column]]):  # noqa: B023
                assert any((row, column) in cells for column in stretch)
        sizes = [len(each.subject.hand) for each in asked]
        assert sizes == sorted(sizes)
        assert under_eight == ("less than 8" in pupil.text)
        assert with_three_cards == (codes & {"D", "Ds"} if name in ("doubling", "soft-hands") else set())
        answers = [each.answer for each in asked]
        assert max(map(answers.count, answers)) < exercises.PASS * len(answers)


@pytest.mark.parametrize("values", [{}, {"surrender": "early"}], ids=["late", "early"])
def test_every_row_that_surrenders_is_asked_beside_hands_that_do_not(values):
    pupil = Pupil("surrender", "shoe-h17", **values)
    chart = dict(pupil.teaching.help().rows)
    for asked in pupil.runs(range(8)):
        given_up = set()
        for each in asked:
            row = row_of(each.subject.hand)
            code = chart[row][UPCARDS.index(each.subject.up.value)]
            assert (each.answer == "surrender") == (code == "R" and len(each.subject.hand) == 2)
            given_up |= {row} if each.answer == "surrender" else set()
        assert given_up == {row for row, codes in chart.items() if "R" in codes}
        assert len(asked[-1].subject.hand) == 3
        answers = [each.answer for each in asked]
        assert max(map(answers.count, answers)) < exercises.PASS * len(answers)


@pytest.mark.parametrize("name", ["indices-1", "indices-2"])
@pytest.mark.parametrize(("game", "system"), [("shoe-s17", "hi-lo"), ("shoe-h17", "hi-lo"), ("shoe-s17", "ko")])
def test_each_index_is_asked_at_both_counts_that_its_page_names(name, game, system):
    strategy_for(setup_of(game, system, SHORT_LIST))
    pupil = Pupil(name, game, system)

    def cell(hand, up, is_insurance):
        return None if is_insurance else (total(hand), up.value)

    lines = {cell(line.cards[:-1], line.cards[-1], len(line.cards) == 1): line for line in pupil.teaching.help().lines}
    taught = {
        (key, parse_number(counts.split()[0])) for key, line in lines.items() for counts, _ in (line.below, line.above)
    }
    for asked in pupil.runs(range(6)):
        met = set()
        for each in asked:
            labels = {key.value: key.label for key in each.ask.keys}
            key = cell(each.subject.hand, each.subject.up, "insure" in labels)
            count = each.fact("True count") if system == "hi-lo" else each.fact("Running count")
            side = lines[key].above if count >= parse_number(lines[key].above[0].split()[0]) else lines[key].below
            assert each.answer != "surrender" if side[1] == "Play on" else labels[each.answer] == side[1]
            met.add((key, count))
        assert taught <= met


# For each point: words on a page that teach it, and words in a question, followed by its answer, that ask it.
SPOKEN_POINTS = {
    "cards": {
        "closer to 21": r"end for you.* neither busts",
        "each worth 10": r"this hand worth",
        "make no difference": r"worth more\? Neither",
        "called soft": r"called\? Soft",
        "Then it is worth 1": r"called\? Hard",
        "If you bust": r"I lose you bust",
        "If the dealer busts": r"I win dealer busts",
    },
    "first-hand": {
        "called the upcard": r"What is the upcard",
        "To hit": r"want another card.*\? Hit",
        "To stand": r"want no more cards.*\? Stand",
        "fixed rule": r"must the dealer do now",
        "hits a soft 17": r"soft 17\? Hit",
        "you gain": r"bet (\$\d+).* gain\? \1 ",
        "called a push": r"your bet\? I keep it",
        "is a blackjack": r"has a blackjack",
    },
    "more-plays": {
        "exactly one more card": r"You doubled.* turn is over",
        "twice as much": r"double, and",
        "are a pair": r"may you split",
        "a hand of its own": r"then you split",
        "offers insurance": r"offers insurance.*\? No",
        "called even money": r"even money",
        "lets you surrender": r"and surrender",
    },
    "why": {
        "stay there until": r"dealt again\? After the shuffle",
        "They make blackjacks": r"left in the shoe\?",
        "many low cards have gone": r"now\? Better",
        "many high cards have gone": r"now\? Worse",
        "called the edge": r"Who has the edge",
        "you can bet more": r"[Bb]ets? more",
    },
    "key-count": {
        "called the key count": r"your key count\?|From which running count",
        "the casino has the edge": r"edge\? The casino",
        "when to bet more": r"do\? Bet more",
        "called the pivot": r"pivot",
    },
    "hand-signals": {
        "Tap the table": r"[Tt]aps? the table",
        "Wave a flat hand": r"flat hand",
        "one finger to double": r"one finger",
        "two to split": r"two fingers",
        "draw a line": r"[Dd]raws? a line",
        "Scratch the table": r"[Ss]cratch the table",
        "Tuck them": r"under (the|my) chips",
    },
    "shufflers": {
        "called the penetration": r"penetration of",
        "come straight back": r"continuous shuffler",
        "The deeper": r"best for a counter",
    },
    "honest-limits": {
        "Luck outweighs": r"for a month|every \$100",
        "6 to 5": r"Which table",
        "Online games": r"online game",
        "in your head is lawful": r"asks you to leave|lawful to count",
        "device or an app": r"May you use",
    },
}


def as_seen(question):
    captions = [caption for _, _, caption in getattr(question.figure, "signals", ())]
    hands = [total(filter(None, group.cards))[0] for group in getattr(question.figure, "groups", ())]
    busts = "you bust" if hands[:1] > [21] else "dealer busts" if hands[1:2] > [21] else "neither busts"
    return " ".join([question.text, question.choices[question.right], busts, *captions])


@cache
def quizzes():
    found = [Pupil(name, game, system) for name in SPOKEN_POINTS for game, system in COUNTS[:3]]
    return [pupil for pupil in found if pupil.lesson]


def test_every_lesson_is_held_by_a_test():
    drilled = {"tag-groups", "adding-up", "decks-left", "dividing", "ramp", "hit-or-stand", "doubling", "soft-hands"}
    held = {*SPOKEN_POINTS, *drilled, "pairs", "surrender", "first-shoe", "whole-shoe"}  # the shoes in test_course.py
    for game, system in COUNTS[:2]:
        assert {each.name for each in lessons_for(setup_of(game, system)) if not each.uses_indices} <= held


def test_the_multiple_choices_ask_what_the_pages_say_in_their_order():
    for pupil in quizzes():
        points = {taught: asks for taught, asks in SPOKEN_POINTS[pupil.lesson.name].items() if taught in pupil.text}
        assert all(any(taught in page.text for taught in points) for page in pupil.pages)
        for seed in SEEDS:
            seen = list(map(as_seen, pupil.teaching.questions(seed)))
            assert [[taught for taught, asks in points.items() if re.search(asks, each)] for each in seen] == [
                [taught] for taught in points
            ]


def test_a_retake_changes_every_question_and_not_only_its_suits_and_the_order_of_its_choices():
    def gist(question):
        groups = getattr(question.figure, "groups", ())
        return question.text, set(question.choices), [[card and card.value for card in each.cards] for each in groups]

    for pupil in quizzes():
        for first, retake in pairwise(map(pupil.teaching.questions, range(6))):
            assert all(gist(one) != gist(other) for one, other in zip(first, retake, strict=True))


def test_the_answers_about_totals_and_winners_agree_with_the_cards():
    for question in (each for seed in SEEDS for each in quizzes()[0].teaching.questions(seed)):
        (points, soft), *others = (total(group.cards) for group in question.figure.groups)
        answer = question.choices[question.right]
        if "end for you" in question.text:
            assert answer == ("I win" if points <= 21 and not points < others[0][0] <= 21 else "I lose")
        elif others:
            assert (answer, points) == ("Neither", others[0][0])
        else:
            assert answer in (str(points), f"{'Soft' if soft else 'Hard'} {points}")
