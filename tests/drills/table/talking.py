"""Answers table talk from its words alone, with arithmetic of its own."""

import calendar
import re

from trainer.drills.skills import Skill

_DAYS, _MONTHS = list(calendar.day_name), list(calendar.month_name)[1:]
_RIGHT_OF = {"north": "East", "east": "South", "south": "West", "west": "North"}
_LEFT_OF = {"north": "West", "west": "South", "south": "East", "east": "North"}


def _minutes(from_hour, from_minute, to_hour, to_minute):
    return 60 * (to_hour - from_hour) + to_minute - from_minute


_SUMS = {
    "greens at": lambda chips, each: chips * each,
    "here and": lambda here, there: here + there,
    "three to two": lambda bet: bet * 1.5,
    "How many minutes": _minutes,
    "I began at": lambda then, now: now - then,
    "Is that a bust": lambda *cards: "Yes" if sum(cards) > 21 else "No",
    "am I down": lambda bought, left: bought - left,
    "Dinner was": lambda bill, diners: bill / diners,
    "My taxi": lambda fare, percent: fare * percent / 100,
    "It was minus": lambda cold, rise: -cold + rise,
    "We won": lambda ours, theirs: ours - theirs,
    "fives worth more": lambda fives, chips, each: "Yes" if 5 * fives > chips * each else "No",
    "How many nights": lambda came, leaves: leaves - came,
    "The buffet": lambda price, comp: price - comp,
    "Your card ends": lambda number: sum(map(int, str(number))),
    "points an hour": lambda each, hours: each * hours,
}


def answer_to(text):
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    if walk := re.search(r"I walk (\w+) and turn (\w+)", text):
        return (_RIGHT_OF if walk[2] == "right" else _LEFT_OF)[walk[1]]
    for names in (_DAYS, _MONTHS):
        if named := [name for name in names if name in text]:
            return names[(names.index(named[0]) + numbers[0] - ("in a row" in text)) % len(names)]
    (work_out,) = (work_out for words, work_out in _SUMS.items() if words in text)
    return work_out(*numbers)


def chats(driver):
    """Answers, if somebody is talking."""
    if driver.step.wants is not Skill.TALK:
        return False
    answer = answer_to(driver.step.prompt)
    driver.choose(answer) if driver.step.keys else driver.type(answer)
    return True
