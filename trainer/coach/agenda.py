"""Today in words: the greeting, and a line for each thing to do."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from trainer.base.words import counted, sentences
from trainer.coach.plan import OPTIONAL, WARM_UP, Item
from trainer.coach.today import Today

REVIEWS = "Reviews"


@dataclass(frozen=True)
class AgendaLine:
    item: Item | None  # that pressing it starts
    title: str
    why: str
    note: str = ""
    is_done: bool = False
    is_planned: bool = True  # otherwise it is there for whoever wants more
    is_due: bool = False  # its note is a number of reviews


def lines_of(today: Today) -> list[AgendaLine]:
    """The day's lessons share a line, and the reviews have one even when none is due."""
    lessons = [item for item in today.items if item.lesson and item.role != WARM_UP]
    reviews = [item for item in today.items if item.is_review]
    lines = []
    for item in today.items:
        if item in lessons[:1]:
            lines.append(_lessons(today, lessons))
        elif item in reviews[:1]:
            lines.append(_reviews(today, reviews))
        elif item not in lessons and item not in reviews:
            lines.append(_line(today, item))
    if not reviews:
        lines.append(_reviews(today, reviews))
    if today.noticed:
        lines.append(replace(_line(today, today.noticed), is_planned=False))
    return sorted(lines, key=lambda line: not line.is_planned)


def _line(today: Today, item: Item) -> AgendaLine:
    evidence = (habit.evidence for habit in today.learner.findings if item.why.startswith(habit.message))
    why = sentences(item.why, next(evidence, ""))
    if item.last_try and not item.result:
        why = f"You got {item.last_try} right, which is not enough yet. Try again."
    return AgendaLine(
        item, item.title, why, item.result or f"{item.minutes} min", bool(item.result), item.role != OPTIONAL
    )


def _lessons(today: Today, lessons: list[Item]) -> AgendaLine:
    waiting = [item for item in lessons if not item.result]
    if not waiting:
        more = today.suggested if today.suggested.lesson else None
        passed = f"You passed {counted(len(lessons), 'lesson')} today."
        return AgendaLine(more or lessons[-1], "Lessons", passed, is_done=True)
    line = _line(today, waiting[0])
    place = f"{len(lessons) - len(waiting) + 1} of {len(lessons)} today"
    return replace(line, note=place) if len(lessons) > 1 else line


def _reviews(today: Today, planned: list[Item]) -> AgendaLine:
    review, is_done = today.review, bool(planned) and all(item.result for item in planned)
    if review and today.due:
        why = "That is enough for today. The others can wait." if is_done else review.why
        return AgendaLine(review, REVIEWS, why, f"{today.due} due", is_done, bool(planned), is_due=not is_done)
    why = "Hands come back here before you forget them."
    return AgendaLine(review, REVIEWS, why, "None due", is_done, bool(planned))


def greeting(today: Today, usual: str, left_off: Collection[str]) -> tuple[str, str, str]:
    """The banner's title, its text and what Space does. `left_off` names the lessons left unfinished."""
    item = today.suggested
    left = counted(sum(each.minutes for each in today.items if each.is_waiting), "minute")
    lesson = today.course.lesson(item.lesson)
    if item.role == WARM_UP:
        return "Welcome back", "Everything is as you left it. Start with a short warm-up.", "Warm up"
    if lesson and lesson.name in left_off:
        return usual, f"You are partway through “{lesson.title}”.", "Go on with the lesson"
    if today.is_new:
        text = "Learn to play blackjack and count cards, a few minutes at a time. You need to know nothing yet."
        return "Welcome to Countroom", text, "Start the first lesson"
    passed = (today.course.lesson(each.lesson) for each in today.items if each.result)
    if lesson and today.meets_a_new_table and not any(each and each.for_table for each in passed):
        return usual, f"Your table has something new to learn. Start with “{lesson.title}”.", "Start the lesson"
    if today.next is None and lesson:
        return "Done for today", f"If you feel like more, your next lesson is “{lesson.title}”.", "Next lesson"
    if today.next is None:
        return "Done for today", "Tomorrow's plan will build on today's answers.", "Practise more"
    if any(each.result for each in today.items):
        return usual, f"You have about {left} left today.", "Next lesson" if lesson else "Go on"
    return usual, f"Today takes about {left}.", "Start the lesson" if lesson else "Start"
