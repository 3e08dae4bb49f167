"""A drill is a generator of these steps. Whoever runs it owns the clock, the keys and the log."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from trainer.base.options import Whole, option
from trainer.counting.betting import LEAVE, Betting
from trainer.counting.chart import Spot
from trainer.counting.code_words import CodeWords
from trainer.counting.count import Count
from trainer.counting.sides import Sides
from trainer.counting.strategy import Strategy, Verdict
from trainer.counting.system import System
from trainer.drills.answer import Answer
from trainer.drills.ledger import LedgerRow
from trainer.drills.picture import Facts, Picture
from trainer.drills.questions import Question
from trainer.drills.skills import Skill
from trainer.drills.spoken import Listening, Query, Stated
from trainer.drills.telling import COUNTS_KEPT, Telling
from trainer.drills.weakness import Weakness
from trainer.game.hand import Situation
from trainer.game.rules import Rules
from trainer.game.scene import SideSpot

LENGTH = "Length"
CANCELLED = "cancelled"  # the reply to a question that the user backed out of


class Key(NamedTuple):
    key: str  # a character in upper case, or space, enter, backspace, left, right, up or down
    label: str
    value: str
    said_as: tuple[str, ...] = ()  # besides its label, for spoken answers


YES, NO = ("yes",), ("no",)  # for a key to be said as
LEAVE_KEY = Key("L", "Leave shoe", LEAVE)
TAKE_BACK_KEY = Key("backspace", "Take back", "take-back")
NO_COUNT_KEY = Key("N", "I lost count", "lost")  # at the bet, where L leaves


@dataclass(frozen=True)
class Placing:
    """What goes with the amount of a bet. None of it may depend on the count."""

    amounts: tuple[Fraction, ...]  # the plan's own bets, lowest first
    hands: int = 1  # on offer
    most_hands: int = 1  # with 1, the hands cannot be changed
    sits_out: bool = False
    leaves: bool = False  # the key has a place
    can_leave: bool = False  # in this round
    may_lose_count: bool = False  # the user can say so, and will not be told it
    steps_by_mouse: bool = False  # More and Less lead to the amounts in between
    seatings: tuple[Picture, ...] = ()  # the table with one box of the user's, with two, and so on
    sides: tuple[SideSpot, ...] = ()  # the side bets on offer


class Hurry(NamedTuple):
    """What the dealer says to someone who is slow to answer."""

    after_ms: int
    words: str


@dataclass(frozen=True)
class Show:
    """Stays for `ms`, and takes no answer."""

    picture: Picture
    ms: float
    aid: Facts = ()  # added to the picture while the training aid is on
    about_verdict: bool = False  # it is there only so that a verdict can be read
    leads_to: tuple[Picture, ...] = ()  # it is the ready signal for these, so they can be drawn ahead of time
    stated: Stated | None = None


@dataclass(frozen=True)
class Wait:
    """Stays until the user goes on."""

    picture: Picture
    prompt: str = ""
    aid: Facts = ()
    about_verdict: bool = False


@dataclass(frozen=True)
class Ask:
    """Takes one of `keys` or, without any, a typed number."""

    picture: Picture
    prompt: str
    keys: tuple[Key, ...] = ()
    limit_ms: int = 0
    default: Fraction | None = None  # the number that Space accepts and the arrows step from
    step: Fraction = Fraction(1)
    grain: Fraction | None = None  # the decks left are a multiple of it, where that is not the user's usual step
    submit: str = "Answer"  # the label of the button that gives the number
    aid: Facts = ()
    opens_round: bool = False  # it is the bet before a deal, so the felt is bare and no clock runs
    wants: Skill | None = None  # what a typed number stands for, so that nothing has to read the prompt
    query: Query | None = None
    hint: str = ""  # a sentence shown with the question, such as a guided lesson's help
    places: tuple[Key, ...] = ()  # every key that has a place, where some of them do not apply now
    rows: int = 1  # that the keys' buttons lie in
    can_cancel: bool = False
    stopwatch_ms: int | None = None  # a clock is on show, and runs on from this time
    placing: Placing | None = None  # it is about a bet
    hurry: Hurry | None = None
    stated: Stated | None = None
    unlogged: tuple[
        "Graded", ...
    ] = ()  # answers whose verdict waits for this one; they are logged if the run ends here

    @property
    def about_count(self) -> bool:
        """Then "I lost count" is an answer."""
        return not self.keys and self.wants in COUNTS_KEPT

    @property
    def about_money(self) -> bool:
        return self.wants is Skill.BET or self.default is not None

    @property
    def only_goes_on(self) -> bool:
        return [each.key for each in self.keys] == ["space"]


@dataclass(frozen=True)
class Reply:
    value: str | Fraction | None  # None: time ran out, or the count was lost
    ms: int
    paused: bool = False
    aided: bool = False
    lost_count: bool = False
    hands: int | None = None  # that a bet is on
    sides: tuple[SideSpot, ...] = ()  # as they stood when the bet was made

    @property
    def number(self) -> Fraction | None:
        return self.value if isinstance(self.value, Fraction) else None


class Tell(Enum):
    ALL = auto()
    RIGHT_OR_WRONG = auto()  # the reason would give away the count; `Reveal` may tell it later
    NOTHING = auto()


@dataclass(frozen=True)
class Play:
    """What it takes to price a play."""

    situation: Situation
    count: Count
    unseen: tuple[int, ...] = ()  # by value, A to T; a drill has only the count, which stands for typical cards
    has_count: bool = True

    @classmethod
    def without_count(cls, strategy: Strategy, situation: Situation) -> "Play":
        """It is priced as off the top."""
        return cls(situation, strategy.fresh_shoe, has_count=False)


@dataclass(frozen=True)
class Graded:
    """Logs an answer, and tells the user the verdict."""

    skill: Skill
    question: Question
    reply: Reply
    verdict: Verdict
    spot: str | None = None
    play: Play | None = None
    tell: Tell = Tell.ALL
    tells_count: bool = False  # its reason gives away the count of a shoe that goes on
    stands_for: int = 1  # the wrong side bets of a round share one verdict


@dataclass(frozen=True)
class Say:
    """A remark in place of the last verdict. An empty one clears it."""

    text: str = ""


@dataclass(frozen=True)
class Reveal:
    """Tells the reason that was held back, after `text`."""

    text: str


@dataclass(frozen=True)
class Next:
    """Between two questions or rounds: where a run may end."""

    status: str = ""


Step = Show | Wait | Ask | Graded | Say | Reveal | Next
T = TypeVar("T")
Part = Generator[Step, Any, T]  # an Ask is sent its Reply; other steps, None
Script = Part[None]


def length(default: int, label: str = "Questions") -> int:
    return option(default, Whole(0, 1000, zero="No limit"), label, "The run ends after this many.", LENGTH)


@dataclass(frozen=True)
class Timed:
    """The options that every drill has."""

    length: int = length(20)
    minutes: int = option(0, Whole(0, 180, "min", "No limit"), "Time limit", "The run ends after this long.", LENGTH)
    answer_seconds: int = option(
        0, Whole(0, 120, "s", "No limit"), "Time to answer", "A slower answer counts as missed.", LENGTH
    )

    @property
    def limit_ms(self) -> int:
        return 1000 * self.answer_seconds


Options = TypeVar("Options", bound=Timed)


class Kept(NamedTuple):
    """What some answers come to in money."""

    share: float  # of a perfect counter's win in an hour
    leak: str  # a sentence on what cost most, if anything did


@dataclass
class Practice(Generic[Options]):
    """What a drill works with. `options` may be replaced while it runs."""

    strategy: Strategy
    rng: Random
    options: Options
    betting: Betting
    recent: Callable[[str, int], Sequence[Answer]]  # the latest answers of a drill with this system, oldest first
    weak: Callable[[], Sequence[Spot]]  # the chart cells that most need practice, the most urgent first
    focus: tuple[Spot, ...] = ()
    untaught: frozenset[Skill] = frozenset()  # what a newcomer's table neither grades nor asks
    done: int = 0  # questions or rounds
    ledger: list[LedgerRow] = field(default_factory=list)  # the rounds dealt at a table
    logged: list[Answer] = field(default_factory=list)  # of this run, with those that got no verdict
    telling: Telling = field(default_factory=Telling)
    listening: Callable[[], Listening] = Listening  # as it is at this moment
    # The indices, insurance and the plays in which this game differs, with those that are worth most first.
    worth_most: Callable[[], Sequence[Spot]] = tuple
    share_done: Callable[[], float] | None = None  # where the script, and not its options, says when it ends
    fastest_deck: Callable[[], float | None] = lambda: None  # the best countdown ever, in seconds a standard deck
    kept: Callable[[Sequence[Answer]], Kept | None] = lambda _: None  # None where the plan has no win to keep
    code_words: CodeWords = field(default_factory=CodeWords)


@dataclass(frozen=True)
class Report:
    title: str
    lines: tuple[str, ...]
    mistakes: tuple[str, ...]


def tags_primer(system: System, _: Betting) -> Sequence[str]:
    return (f"These are the tags of {system.title}:", system.legend())


@dataclass(frozen=True)
class Drill(Generic[Options]):
    name: str
    title: str
    about: str
    options: Options
    script: Callable[[Practice[Options]], Script]
    unit: str = "Question"
    skills: tuple[Skill, ...] = field(kw_only=True)  # all that it may log, the main one first
    focus: tuple[Spot, ...] = ()  # the cells to ask about, if not all
    overrides: Mapping[str, object] = field(default_factory=dict)  # laid over the user's options, for one run
    summary: Callable[[Practice[Options], Sequence[Answer]], Sequence[str]] | None = None  # more lines at the end
    report: Callable[[Practice[Options], Sequence[Answer]], Report] | None = None  # in place of the summary
    weakness: Callable[[Sequence[Answer]], Weakness | None] = lambda _: None  # it heads the result
    slow_report: bool = False  # that of a whole run takes seconds, so a window has a worker write it
    game: str = ""  # a preset, used unless the user's own game is of its variant
    uses_chart: bool = True  # otherwise it need not wait for new rules to be analysed
    uses_indices: bool = True  # otherwise it waits only for basic strategy
    pass_mark: float | None = None  # the share of a whole run that must be right
    passes_by_skill: bool = False  # so must that share of each skill, or good plays could make up for bad bets
    aided: bool = False  # help is on show beside it, so its answers are kept out of the scores
    seed: int | None = None  # deals the same questions to everybody
    ends_on_time: bool = False  # its time limit cuts off even an open question
    spoken: bool = True  # otherwise the dealer stays silent, since waiting for words would make it easier
    eyes_free: bool = False  # it can be done by ear alone
    primer: Callable[[System, Betting], Sequence[str]] | None = tags_primer  # what to know before the start
    opening: Callable[[Rules, Betting, Sides], Picture] | None = None  # shown first, in place of a primer

    @property
    def is_a_sitting(self) -> bool:
        return {Skill.BET, Skill.PLAY} <= set(self.skills)
