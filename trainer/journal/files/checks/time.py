"""The columns of time: minutes that look like hours, times of day that look like durations, and breaks."""

from itertools import combinations
from statistics import median

from trainer.base.numbers import shown
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.journal.files.columns import cell_at
from trainer.journal.files.figures import (
    CENT,
    MINUTES_OFF,
    LogFigures,
    after_the_dot,
    agree,
    combined,
    is_plain_number,
    known,
    pairs,
)
from trainer.journal.files.headings import speaks_of, words_of
from trainer.journal.files.hours import looks_like_time
from trainer.journal.files.roles import DURATIONS, IN_AN_HOUR, Role

DAY = 24
_LONG = 12  # hours, which few sessions last
_MORNING = 8
_UNDER_SIXTY = 8  # rows. So many decimals would all end below .60 about once in 100 logs
_MINIMUMS = {0, 3, 5, 10, 15, 25, 50, 100, 200}
_LONGEST_BREAK = 4  # in hours; a larger plain number is minutes


def check_hours(figures: LogFigures) -> None:
    table = figures.table
    for place in table.guessed(Role.MINUTES) if Role.HOURS in table else ():
        if words_of(table.names[place]) == ["min"] and {0} < {0, *known(figures.amounts(place))} <= _MINIMUMS:
            answers = {"The table's minimum": {place: Role.IGNORE}, "Minutes": {place: Role.MINUTES}}
            raise table.doubt(f"Is {table.called(place)} the table's minimum, or minutes?", answers)
    _one_duration(figures)
    for place in table.guessed(*DURATIONS):
        values = known(figures.hours(place))
        if values and not (table.is_vague(place) and _take_by_clock(figures, place)):
            _ask_about_unit(figures, place, values)
    for place in table.guessed(Role.HOURS):
        if _may_be_minutes_after_the_dot(figures, place):
            answers = {"Hours and minutes": {place: Role.HOURS_DOT_MINUTES}, "Decimal hours": {place: Role.HOURS}}
            raise table.doubt(f"Does {table.called(place)} hold hours and minutes, so that 2.30 is 2:30?", answers)
    if not table.places(*DURATIONS) and (longest := max(known(figures.span), default=0)) > DAY:
        for place in table.guessed(Role.END):
            question = f"One session ends {shown(longest)} hours after its start. Did you play for so long?"
            answers = {"Yes": {place: Role.END}, "No, so leave the hours out": {place: Role.IGNORE}}
            raise table.doubt(question, answers)


def check_breaks(figures: LogFigures) -> None:
    """A break is always taken off the time from start to end, and off a duration only if that includes it."""
    table = figures.table
    timed = [place for place in table.places(Role.BREAK) if _unit_named(figures, place)]
    for place in set(table.guessed(Role.BREAK)) - set(timed) if timed else ():
        table.take(place, Role.IGNORE)
    by_clock = table.has_hours and not table.places(*DURATIONS)
    for place in table.unknown if by_clock and Role.BREAK not in table else ():
        if speaks_of(Role.BREAK, table.names[place]) and any(figures.hours(place)):
            answers = {"Yes, so take it off": {place: Role.BREAK}, "No": {place: Role.IGNORE}}
            raise table.doubt(f"Is {table.called(place)} the length of a break?", answers)
    for place in table.places(Role.BREAK):
        is_guessed = place not in table.chosen
        counts = {cell_text(cell) for cell in table.sample(place)}
        if is_guessed and by_clock and not timed and {"0"} < counts | {"0"} <= set("01234"):
            answers = {"It counts them": {place: Role.IGNORE}, "It is their hours": {place: Role.BREAK}}
            raise table.doubt(f"Does {table.called(place)} count the breaks, or their hours?", answers)
        breaks = figures.hours(place, break_unit(figures, place))
        for other in table.places(*DURATIONS)[:1] if any(breaks) else ():
            hours, words = figures.hours(other), "".join(words_of(table.names[other]))
            if agree(hours, combined(figures.span, breaks, -1), MINUTES_OFF / 2) or "play" in words:
                table.take(place, Role.IGNORE, f"The breaks are already left out of {table.called(other)}.")
            elif is_guessed and not agree(hours, figures.span, MINUTES_OFF / 2):
                answers = {"Yes, so take them off": {place: Role.BREAK}, "No": {place: Role.IGNORE}}
                raise table.doubt(f"Does {table.called(other)} include the breaks?", answers)


def break_unit(figures: LogFigures, place: int) -> Role:
    is_long = max(known(figures.amounts(place)), default=0) > _LONGEST_BREAK
    return _unit_named(figures, place) or (Role.MINUTES if is_long else Role.HOURS)


def _unit_named(figures: LogFigures, place: int) -> Role | None:
    named = figures.table.meanings.get(place)
    return named.unit if named else None


def _one_duration(figures: LogFigures) -> None:
    """Whole hours may stand beside their minutes. Any other two must agree, unless one is the surer."""
    table = figures.table

    def standing(place: int) -> tuple[bool, bool]:
        return place in table.chosen, not table.is_vague(place)

    places = [place for place in table.places(*DURATIONS) if table.filled[place]]
    for first, second in combinations(places, 2):
        roles, (one, other) = (table.role(first), table.role(second)), map(figures.hours, (first, second))
        is_pair = roles == (Role.HOURS, Role.MINUTES) and max(known(other), default=0) < 1
        if Role.IGNORE in roles or (is_pair and all(each % 1 == 0 and each <= DAY for each in known(one))):
            continue
        if standing(first) != standing(second):
            table.take(min(first, second, key=standing), Role.IGNORE)
        elif roles[0] is not roles[1] and pairs(one, other) and not agree(one, other, 0.5):
            answers = {table.called(second): {first: Role.IGNORE}, table.called(first): {second: Role.IGNORE}}
            raise table.doubt(f"{table.called(first)} and {table.called(second)} differ. Which is right?", answers)


def _may_be_minutes_after_the_dot(figures: LogFigures, place: int) -> bool:
    table, hours = figures.table, figures.hours(place)
    plain = [each for line, each in zip(figures.lines, hours, strict=True) if is_plain_number(cell_at(line, place))]
    endings = [ending for each in known(plain) if (ending := after_the_dot(each))]
    if not endings or max(endings) >= 60 or agree(hours, figures.span, CENT):
        return False
    quarters = set(endings) <= {15, 30, 45} and (len(endings) > 1 or endings != [30])
    many = sum(ending not in (25, 50) for ending in endings) >= _UNDER_SIXTY
    return quarters or many or "mm" in words_of(table.names[place])


def _take_by_clock(figures: LogFigures, place: int) -> bool:
    """The start and the end show a duration's unit."""
    table = figures.table
    breaks = [figures.hours(each, break_unit(figures, each)) for each in table.places(Role.BREAK)]
    spans = [figures.span, *(combined(figures.span, each, -1) for each in breaks)]
    for unit in DURATIONS:
        if any(agree(figures.hours(place, unit), span, MINUTES_OFF) for span in spans):
            table.take(place, unit)
            return max(known(figures.span)) <= DAY
    return False


def _ask_about_unit(figures: LogFigures, place: int, values: list[float]) -> None:
    table = figures.table
    cells, is_vague = table.sample(place), table.is_vague(place)
    if is_vague and min(values) >= _MORNING and max(values) < DAY and all(map(looks_like_time, cells)):
        answers = {"The time of day": {place: Role.START}, "How long I played": {place: Role.HOURS}}
        raise table.doubt(f"Is {table.called(place)} the time of day, or how long you played?", answers)
    is_unsure = is_vague or any(map(is_plain_number, cells))
    if is_unsure and (max(values) > DAY or (is_vague and median(values) > _LONG)):
        units = [Role.MINUTES, Role.HOURS, *[Role.SECONDS] * (max(values) > DAY * 60 / 2)]
        units = units if (own := table.role(place)) is Role.HOURS else [Role.SECONDS, Role.MINUTES]
        much = "more hours than a day has" if max(values) > DAY else "a great many hours"
        most = shown(max(values) * IN_AN_HOUR[own])
        question = f"{table.called(place)} goes up to {most}, which is {much}. What does it count?"
        raise table.doubt(question, {unit.label: {place: unit} for unit in units})
