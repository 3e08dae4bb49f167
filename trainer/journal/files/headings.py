"""What a column holds, going by its heading."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from trainer.formats.sheets.spreadsheet import Uncalculated


class Holds(Enum):
    """The value lists the headings, the surest first."""

    DATE = (
        "date, date played, play date, played on, date time, date and time, start date, trip date, visit date, "
        "timestamp, when, datum, fecha, data, day, played, tag, jour, dia"
    )
    CASINO = (
        "casino, venue, property, location, place, where, store, club, house, site, room, card room, shop, joint, "
        "casino location, location casino, casino venue, spielbank, kasino, ort, lieu, lugar"
    )
    GAME = "game, game type, table, rules, game rules, table rules, game table, conditions, spiel, tisch, jeu, juego"
    HOURS = (
        "hours, hrs, hour, hr, h, duration, length, time played, play time, playing time, table time, time at table, "
        "table hours, hours at table, play hours, time spent, elapsed, elapsed time, time hours, time hrs, time h, "
        "duration hours, duration hrs, duration h, length hours, length hrs, stunden, std, dauer, spielzeit, heures, "
        "duree, horas, duracion, uren, ore, time, zeit"
    )
    MINUTES = (
        "minutes, mins, min, minuten, duration minutes, duration mins, duration min, time minutes, time mins, "
        "time min, length minutes, length mins, length min"
    )
    START = (
        "start time, time in, time started, time start, start date time, clock in, check in, arrived, arrival, "
        "sat down, started, begin, began, from, beginn, von, debut, inicio, start"
    )
    END = (
        "end time, time out, time ended, time end, end date time, finish time, stop time, clock out, check out, left, "
        "departure, departed, ended, finished, finish, stop, stopped, until, to, ende, bis, fin, end"
    )
    BUY_IN = (
        "buy in, buy ins, bought in, bought, cash in, money in, chips in, starting cash, start cash, starting chips, "
        "starting bankroll, start bankroll, bankroll start, bankroll before, starting balance, start balance, "
        "opening balance, invested, bi, einkauf, cave, in"
    )
    REBUY = "rebuy, rebuys, add on, add ons, top up, top ups"
    CASH_OUT = (
        "cash out, cash outs, cashed out, cashed, money out, chips out, color up, colour up, colored up, "
        "walked with, left with, ending cash, end cash, ending chips, ending bankroll, end bankroll, bankroll end, "
        "bankroll after, ending balance, end balance, closing balance, payout, co, auszahlung, out"
    )
    RESULT = (
        "result, results, net result, win loss, won lost, win lose, wins losses, win or loss, w l, profit loss, "
        "profit and loss, profit or loss, gain loss, p l, pnl, net win loss, net profit loss, net p l, net w l, "
        "net win, net profit, net gain, net winnings, net, profit, actual, actual result, actual win, actual value, "
        "av, plus minus, up down, outcome, ergebnis, gewinn verlust, resultat, gain perte, resultado, risultato, "
        "resultaat, amount"
    )
    WIN = "win, won, wins, winnings, gain, gains, gewinn, ganancia"
    LOSS = "loss, lost, losses, lose, verlust, perte, perdida"
    OUTCOME = ""  # words such as Win and Loss, beside an amount with no sign: known by its cells
    EXPECTED = (
        "expected, ev, expected win, expected value, expected result, expected profit, expectation, exp, exp win, "
        "ev generated, generated ev, theo, theoretical, theoretical win, erwartungswert, erwartung, esperance"
    )
    HOURLY_EXPECTED = "hourly " + EXPECTED.replace(", ", ", hourly ") + ", hourly expected rate, hourly ev rate"
    DEVIATION = "standard deviation, sd, std dev, st dev, std deviation, sigma, standardabweichung"
    HOURLY_DEVIATION = "hourly " + DEVIATION.replace(", ", ", hourly ")
    NOTES = (
        "notes, note, comments, comment, remarks, remark, memo, notes comments, description, details, observations, "
        "notizen, notiz, bemerkung, bemerkungen, kommentar, remarques, commentaire, notas, comentarios"
    )


MONEY = (Holds.RESULT, Holds.BUY_IN, Holds.REBUY, Holds.CASH_OUT, Holds.WIN, Holds.LOSS)
EXPECTATION = (Holds.EXPECTED, Holds.HOURLY_EXPECTED, Holds.DEVIATION, Holds.HOURLY_DEVIATION)
LONGEST_HEADING = 60
_NAMES = {
    name.replace(" ", ""): (holds, rank) for holds in Holds for rank, name in enumerate(holds.value.split(", ")) if name
}
_PER_HOUR = re.compile(r"(?:/ ?|\b(?:per|pro|par|an) )(?:hour|hr|h|stunde|std|heure)\b|\b(?:hourly|ph)\b")
_CURRENCIES = re.compile(r"\b(?:in )?(?:usd|eur|gbp|cad|aud|chf|dollars?|euros?)\b|(?<=\w )in (?=[$€£¥]|hours|min)")
_FILLERS = {"session", "per", "total", "played", "name", "amount", "amt", "of", "the", "my", "play", "number"}
# In brackets, these change what the figures mean.
_OTHER_MEASURE = re.compile(r"unit|%|cum|running|ytd|to date|\bk\b|000|\bmin|hand|round|/100")


@lru_cache(maxsize=4096)
def meaning(heading: str) -> tuple[Holds, int] | None:
    """What the column holds, and a rank: of two columns that hold the same, the lower rank is the surer."""
    if len(heading) > LONGEST_HEADING or "%" in heading or heading[:1].isdigit():
        return None
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold().replace("_", " "))
    text = "".join(each for each in text if not unicodedata.combining(each))
    text, hourly = _PER_HOUR.subn(" ", _CURRENCIES.sub(" ", re.sub(r"\+ ?/? ?[-−]|±", "plus minus", text)))
    forms = [text] if _OTHER_MEASURE.search(text) else [text, re.sub(r"[(\[].*[)\]]", " ", text)]
    for form in forms:
        words = ["hourly"] * bool(hourly) + re.findall(r"[^\W_]+", form)
        for doubt, kept in enumerate((words, [word for word in words if word not in _FILLERS])):
            if found := _NAMES.get("".join(kept)):
                # A total may be a running one, so any other name goes before it.
                return found[0], 2 * found[1] + doubt + 1000 * ("total" in words)
    return None


def meanings(cells: Sequence[object]) -> dict[int, tuple[Holds, int]]:
    return {place: found for place, cell in enumerate(cells) if isinstance(cell, str) and (found := meaning(cell))}


def is_heading_row(cells: Sequence[object]) -> bool:
    """Even if a column that a journal needs is missing."""
    held = {holds for holds, _ in meanings(cells).values()}
    return bool(held & {Holds.DATE, Holds.START}) and len(held) >= (4 if any(map(_is_figure, cells)) else 2)


def _is_figure(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(re.fullmatch(r"\W*\d[\W\d]*", cell))
    return not isinstance(cell, Uncalculated)
