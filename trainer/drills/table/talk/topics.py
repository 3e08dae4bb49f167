"""The questions. Each takes a few seconds of thought, and most bring numbers that compete with the count."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

DEALER, NEIGHBOUR, PIT_BOSS = "The dealer", "Your neighbour", "The pit boss"
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_BEARINGS = ("North", "East", "South", "West")
_CHOICES = 3


class Remark(NamedTuple):
    speaker: str
    text: str
    answer: int | str
    choices: tuple[str, ...] = ()  # none where the answer is a number


Topic = Callable[[Random], Remark]


def _among(rng: Random, options: Sequence[str], place: int) -> tuple[str, tuple[str, ...]]:
    """The one at this place in a cycle, among its neighbours. It is as often first, second or third."""
    first = place - rng.randrange(_CHOICES)
    return options[place % len(options)], tuple(options[(first + step) % len(options)] for step in range(_CHOICES))


def _yes_or_no(is_so: bool) -> tuple[str, tuple[str, ...]]:
    return "Yes" if is_so else "No", ("Yes", "No")


def _clock(minutes: int) -> str:
    return f"{minutes // 60}:{minutes % 60:02}"


def _green_chips(rng: Random) -> Remark:
    chips = rng.randint(3, 13)
    return Remark(DEALER, f"That's {chips} greens at 25 each. What does it come to?", 25 * chips)


def _change(rng: Random) -> Remark:
    first, second = rng.randint(16, 49), rng.randint(13, 38)
    return Remark(DEALER, f"He has {first} here and {second} there. How much is that?", first + second)


def _three_to_two(rng: Random) -> Remark:
    bet = 2 * rng.randint(7, 35)
    return Remark(DEALER, f"Help me out. What does {bet} win at three to two?", bet * 3 // 2)


def _break(rng: Random) -> Remark:
    now, wait = 60 * rng.randint(1, 10) + 5 * rng.randint(7, 11), 5 * rng.randint(5, 10)
    return Remark(DEALER, f"It's {_clock(now)}, and I'm off at {_clock(now + wait)}. How many minutes?", wait)


def _years_dealing(rng: Random) -> Remark:
    began, years = rng.randint(21, 29), rng.randint(7, 28)
    return Remark(DEALER, f"I began at {began}, and I'm {began + years}. How many years is that?", years)


def _last_hand(rng: Random) -> Remark:
    total, cards = rng.choice((20, 21, 22, 23)), [rng.randint(5, 7), rng.randint(4, 6), rng.randint(4, 5)]
    held = ", ".join(map(str, cards))
    return Remark(DEALER, f"I once drew {held} and {total - sum(cards)}. Is that a bust?", *_yes_or_no(total > 21))


def _day_off(rng: Random) -> Remark:
    today, days = rng.randrange(7), rng.randint(3, 6)
    text = f"I work {days} days in a row from {_DAYS[today]}. Which is the last?"
    return Remark(DEALER, text, *_among(rng, _DAYS, today + days - 1))


def _down(rng: Random) -> Remark:
    bought, lost = 100 * rng.randint(2, 5), 5 * rng.randint(7, 35)
    return Remark(NEIGHBOUR, f"I bought in for {bought} and have {bought - lost}. How much am I down?", lost)


def _dinner(rng: Random) -> Remark:
    diners, each = rng.randint(3, 6), rng.randint(12, 24)
    return Remark(NEIGHBOUR, f"Dinner was {diners * each} for the {diners} of us. What's that each?", each)


def _tip(rng: Random) -> Remark:
    fare = 5 * rng.randint(5, 19)
    return Remark(NEIGHBOUR, f"My taxi was {fare}. What's a tip of 20% on that?", fare // 5)


def _weather(rng: Random) -> Remark:
    cold, rise = rng.randint(2, 12), rng.randint(3, 17)
    return Remark(NEIGHBOUR, f"It was minus {cold} at home, and it's up {rise}. What is it now?", rise - cold)


def _ball_game(rng: Random) -> Remark:
    theirs, lead = rng.randint(13, 38), rng.randint(4, 19)
    return Remark(NEIGHBOUR, f"We won {theirs + lead} to {theirs} last night. By how many is that?", lead)


def _more_chips(rng: Random) -> Remark:
    greens, more = rng.randint(2, 4), rng.choice((-2, -1, 1, 2))
    text = f"Are my {5 * greens + more} fives worth more than {greens} chips of 25?"
    return Remark(NEIGHBOUR, text, *_yes_or_no(more > 0))


def _wedding(rng: Random) -> Remark:
    month, months = rng.randrange(12), rng.randint(4, 9)
    text = f"The wedding is {months} months after {_MONTHS[month]}. When is that?"
    return Remark(NEIGHBOUR, text, *_among(rng, _MONTHS, month + months))


def _way_back(rng: Random) -> Remark:
    facing, (turn, quarters) = rng.randrange(4), rng.choice((("left", -1), ("right", 1)))
    text = f"I walk {_BEARINGS[facing].lower()} and turn {turn}. Which way am I going?"
    return Remark(NEIGHBOUR, text, *_among(rng, _BEARINGS, facing + quarters))


def _nights(rng: Random) -> Remark:
    came, nights = rng.randint(5, 12), rng.randint(3, 8)
    return Remark(PIT_BOSS, f"You came on the {came}th and leave on the {came + nights}th. How many nights?", nights)


def _time_played(rng: Random) -> Remark:
    sat, played = 60 * rng.randint(1, 9) + 5 * rng.randint(5, 11), 5 * rng.randint(8, 19)
    return Remark(PIT_BOSS, f"You sat at {_clock(sat)}, and it's {_clock(sat + played)}. How many minutes?", played)


def _buffet(rng: Random) -> Remark:
    comp, left = 5 * rng.randint(3, 7), rng.randint(6, 29)
    return Remark(PIT_BOSS, f"The buffet is {comp + left}, and I'll cover {comp}. What's left to pay?", left)


def _card_number(rng: Random) -> Remark:
    digits = rng.sample(range(2, 10), 4)
    return Remark(PIT_BOSS, f"Your card ends in {''.join(map(str, digits))}. What do those add up to?", sum(digits))


def _points(rng: Random) -> Remark:
    hours, each = rng.randint(3, 8), rng.randint(12, 19)
    return Remark(PIT_BOSS, f"You earn {each} points an hour. How many in {hours} hours?", hours * each)


def _check_out_day(rng: Random) -> Remark:
    came, nights = rng.randrange(7), rng.randint(3, 9)
    text = f"That's {nights} nights from {_DAYS[came]}. Which day do you leave?"
    return Remark(PIT_BOSS, text, *_among(rng, _DAYS, came + nights))


TOPICS: tuple[Topic, ...] = (
    _green_chips, _change, _three_to_two, _break, _years_dealing, _last_hand, _day_off,
    _down, _dinner, _tip, _weather, _ball_game, _more_chips, _wedding, _way_back,
    _nights, _time_played, _buffet, _card_number, _points, _check_out_day,
)  # fmt: skip
