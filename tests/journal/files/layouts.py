"""Logs as people keep them. In each text, a semicolon ends a row."""

from trainer.journal.files.choices import LogChoices
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.journal.summary import total_of

DAYS = {"D1": "2026-03-14", "D2": "2026-03-15", "D3": "2026-03-21", "D4": "2026-03-22"}


def text_of(rows):
    for name, day in DAYS.items():
        rows = rows.replace(name, day)
    return rows.replace(";", "\n")


def read(rows, choices=None, name="log.csv"):
    return read_journal(LogFile(name, text_of(rows)), choices or LogChoices())


def totals(reading):
    """Only what is not nothing."""
    total = total_of(reading.entries)
    figures = {name: getattr(total, name) for name in ("sessions", "hours", "result", "costs", "expected")}
    figures["moved"] = sum(entry.moved for entry in reading.entries)
    return {name: round(float(figure), 2) for name, figure in figures.items() if figure}


def t(sessions, hours, result, **more):
    return {name: value for name, value in dict(sessions=sessions, hours=hours, result=result, **more).items() if value}


READ = {
    # Running totals
    "running hours": ("Date,Casino,Hours,Total hours,Result;D1,X,2,2,100;D2,X,3,5,-50", t(2, 5, 50)),
    "running hours beside times": ("Date,Start,End,Hours,Result;D1,18:00,20:00,2,9;D2,18:00,21:00,5,-5", t(2, 5, 4)),
    "running hours beside minutes": ("Date,Minutes,Total hours,Result;D1,90,1.5,9;D2,30,2,-5;D3,60,3,1", t(3, 3, 5)),
    "running expectation, latest first": (
        "Date,Hours,Result,EV/hr,EV;D3,2,75,40,280;D2,1,-600,50,200;D1,3,400,50,150", t(3, 6, -125, expected=280)),
    "running expectation beside its own": (
        "Date,Hours,Result,Total EV,Session EV;D1,3,400,150,150;D2,1,-600,200,50", t(2, 4, -200, expected=200)),
    "total expectation of each session": ("Date,Hours,Result,Total EV;D1,2,4,100;D2,3,-6,150;D3,4,1,200",
                                          t(3, 9, -1, expected=450)),
    "running profit beside chips": (
        "Date,Hours,Buy-in,Cash-out,Profit;D1,2,500,600,100;D2,2,500,200,-200", t(2, 4, -200)),
    "running result before its own": ("Date,Hours,Result,Net;D1,1,100,100;D2,1,50,-50;D3,1,350,300", t(3, 3, 350)),
    "running from a balance": ("Date,Hours,Win/Loss,Net;D1,1,100,5100;D2,1,-50,5050;D3,1,300,5350", t(3, 3, 350)),
    "running for each trip": (
        "Date,Hours,Won,Lost,Profit;D1,1,100,,100;D2,1,,50,50;D3,1,300,,300;D4,1,,400,-100", t(4, 4, -50)),
    "running after tips": ("Date,Hours,Result,Tips,Net;D1,1,100,5,95;D2,1,-50,10,35;D3,1,9,,44", t(3, 3, 59, costs=15)),
    "running tips": ("Date,Hours,Result,Tips,Total tips;D1,1,1,5,5;D2,1,1,10,15;D3,1,1,2,17", t(3, 3, 3, costs=17)),
    "hours that look like a count": ("Date,Hours,Result,Seats;D1,1,5,1;D2,2,-3,1;D3,3,4,1;D4,4,4,1", t(4, 10, 10)),
    "sorted by result": (
        "Date,Hours,Profit;" + ";".join(f"D1,1,{each}" for each in (-900, -650, -500, -110, 0, 125, 190, 640, 830)),
        t(9, 9, -375)),
    # Time
    "decimal hours": ("Date,Hours,Result;D1,2.30,9;D2,1.45,1;D3,3.75,1", t(3, 7.5, 11)),
    "decimal hours by the clock": ("Date,Start,End,Hours,Result;D1,18:00,20:27,2.45,9", t(1, 2.45, 9)),
    "minutes by the clock": ("Date,Start,End,Duration,Result;D1,18:00,20:30,150,9;D2,9:00,9:15,15,1", t(2, 2.75, 10)),
    "minutes in the heading": ("Date,Length (mins),Result;D1,150,9", t(1, 2.5, 9)),
    "minutes before the heading": ("Date,Mins at table,Result;D1,150,9", t(1, 2.5, 9)),
    "minutes under hours": ("Date,Hours (minutes),Result;D1,150,9", t(1, 2.5, 9)),
    "minutes in German": ("Datum,Spielzeit in Minuten,Ergebnis;D1,150,9", t(1, 2.5, 9)),
    "minutes glued on": ("date,durationminutes,profit;D1,150,9", t(1, 2.5, 9)),
    "minutes with an exponent": ("Date,Minutes,Result;D1,1.5E+02,9", t(1, 2.5, 9)),
    "seconds": ("date,duration_seconds,profit;D1,9000,9", t(1, 2.5, 9)),
    "minutes in the cells": ("Date,Duration,Result;D1,150 min,9;D2,45m,1", t(2, 3.25, 10)),
    "break as a time": ("Date,Start,End,Break,Result;D1,18:00,23:00,1:00,9;D2,21:00,1:30 am,0:30,1", t(2, 8, 10)),
    "break in bare minutes": ("Date,In,Out,Breaks,Result;D1,18:00,23:00,60,9;D2,18:00,19:00,,1", t(2, 5, 10)),
    "break in bare hours": ("Datum,Von,Bis,Pause,Ergebnis;D1,18:00,23:00,0.5,9", t(1, 4.5, 9)),
    "break inside the duration": ("Date,Start,End,Hours,Break (min),Result;D1,18:00,23:00,5,30,9", t(1, 4.5, 9)),
    "break outside the duration": ("Date,Start,End,Hours,Break (min),Result;D1,18:00,23:00,4.5,30,9", t(1, 4.5, 9)),
    "break beside hours played": ("Date,Hours played,Break (min),Result;D1,4,30,9", t(1, 4, 9)),
    "time of day beside a duration": ("Date,Time,Duration,Result;D1,9:30,1:30,9;D2,11:15,0:45,1", t(2, 2.25, 10)),
    "dates and times apart": (
        "Start date,Start time,End date,End time,Result;D1,22:00,D2,01:00,9", t(1, 3, 9)),
    "a start with its date, an end without": ("Date,End,Result;D1 22:00,01:00,9", t(1, 3, 9)),
    "two bare dates": ("Start date,End date,Casino,Hours,Result;D1,D2,X,7,9", t(1, 7, 9)),
    "a trip in one row": ("Date,Hours,Result;D1,26:30,9", t(1, 26.5, 9)),
    # Rebuys
    "count beside cost": ("Date,Hours,Buy-in,Rebuys,Rebuy amount,Cash-out;D1,1,400,2,800,150", t(1, 1, -1050)),
    "count by its sign": ("Date,Hours,Buy-in,# Rebuys,Rebuy $,Cash-out;D1,1,400,1,250,900", t(1, 1, 250)),
    "count shown by the result": ("Date,Hours,Buy-in,Rebuys,Cash-out,Profit;D1,1,400,2,150,-1050", t(1, 1, -1050)),
    "count inside the buy-in": ("Date,Hours,Buy-in,Rebuys,Cash-out,Profit;D1,1,1200,2,150,-1050", t(1, 1, -1050)),
    "count beside a result": ("Date,Hours,Buy-in,Rebuys,Profit;D1,1,400,2,-1050", t(1, 1, -1050)),
    "no rebuys": ("Date,Hours,Buy-in,Number of rebuys,Cash-out;D1,1,400,0,150", t(1, 1, -250)),
    "rebuys and add-ons": ("Date,Hours,Buy-in,Rebuy 1,Rebuy 2,Add-on,Cash-out;D1,1,400,200,100,50,0", t(1, 1, -750)),
    "a total buy-in": ("Date,Hours,Buy-in,Rebuy,Total buy-in,Cash-out;D1,1,400,200,600,0", t(1, 1, -600)),
    "a count beside a total": ("Date,Hours,Buy-in,Rebuys,Total buy-in,Cash-out;D1,1,300,1,700,900", t(1, 1, 200)),
    "a price for each": ("Date,Hours,Buy-in,Rebuys,Cost per rebuy,Cash-out;D1,1,300,2,100,900", t(1, 1, 400)),
    "a price shown by the result": ("Date,Hours,In,Rebuys,Rebuy amount,Out,Net;D1,1,300,2,100,900,400", t(1, 1, 400)),
    "a first buy-in": ("Date,Hours,Initial buy-in,Total buy-in,Cash-out;D1,1,300,700,900", t(1, 1, 200)),
    # Columns that only sound like one of ours
    "hands won": ("Date,Hours,Buy-in,Cash-out,Wins,Change;D1,2,500,800,40,7;D2,3,500,380,35,1", t(2, 5, 180)),
    "limits": ("Date,Hours,Min,Max,Bet,Result;D1,2,25,200,25,9", t(1, 2, 9)),
    "words": ("Date,Casino,Start,End,Break,SD,Expenses,Name,Result;D1,X,9:00,11:00,yes,N,n.a.,Session 1,9;"
              "D2,X,9:00,10:00,no,Y,5,Session 2,1", t(2, 3, 10, costs=5)),
    "a note on a session": ("Date,Casino,Hours,Result,Notes;D1,X,2,9,;D2,X,0,-135,withdrew early", t(2, 2, -126)),
    "a note without hours": ("Date,Casino,Buy-in,Cash-out,Notes;D1,X,300,520,topped up;D2,,300,700,added to bankroll",
                             t(2, 0, 620)),
    "names without hours": ("Date,Casino,Result,Notes;D1,Bankroll Club,9,;D2,Opening Bell,1,topped up", t(2, 0, 10)),
    "notes without a casino": ("Date,Result,Notes;D1,9,opening shift;D2,1,food comp", t(2, 0, 10)),
    "a sign under Type": ("Date,Hours,Amount,Type;D1,2,200,Win;D2,1,50,Loss;D3,,900,Deposit", t(2, 3, 150, moved=900)),
    "a sign as yes or no": ("Date,Hours,Amount,Win?;D1,2,200,yes;D2,1,50,no", t(2, 3, 150)),
    "another yes or no": ("Date,Hours,Amount,Heat;D1,2,200,yes;D2,1,50,no", t(2, 3, 250)),
    "money under Start and End": ("Date,Casino,Start,End,Result;D1,X,1000,1200,200;D2,X,1200,1100,-100", t(2, 0, 100)),
    "dotted dates under an unknown heading": ("Spieltag,Stunden,Ergebnis;16.05.2026,2,220", t(1, 2, 220)),
    "a goal": ("Date,Casino,Hours,Result;D1,X,2,9;,Goal,20,5000", t(1, 2, 9)),
    "a year, a month and a day": ("Year,Month,Day,Hours,Result;2026,3,14,2,9;2026,März,5,1,1", t(2, 3, 10)),
    "a count of breaks": ("Date,Start,End,Breaks,Break minutes,Result;D1,18:00,23:00,2,60,9", t(1, 4, 9)),
    "expenses and their parts": ("Date,Hours,Result,Tips,Travel,Expenses;D1,1,9,5,20,25", t(1, 1, 9, costs=25)),
    # Payouts
    "winnings that are the cash-out": (
        "Date,Hours,Buy-in,Winnings,Profit;D1,1,300,0,-300;D2,1,200,450,250", t(2, 2, -50)),
    "winnings with a loss": ("Date,Hours,Buy-in,Winnings;D1,1,300,-300;D2,1,200,250", t(2, 2, -50)),
    "stake and return": ("Date,Hours,Stake,Return;D1,1,300,0;D2,1,200,450", t(2, 2, -50)),
    "in and out with signs": ("Date,Hours,In ($),Out ($);D1,1,300,0", t(1, 1, -300)),
    "buy-in with a sign": ("Date,Hours,Buy in $,Cash out $,Result in $;D1,1,300,0,-300", t(1, 1, -300)),
    # Costs
    "tips beside the result": ("Date,Hours,Result,Tokes;D1,1,100,-25", t(1, 1, 100, costs=25)),
    "gross and net": ("Date,Hours,Net,Expenses,Gross;D1,1,60,40,100;D2,1,-50,0,-50", t(2, 2, 50, costs=40)),
    "net with comps": ("Date,Hours,In,Out,Tips,Comps,Profit;D1,1,500,800,25,40,315", t(1, 1, 300, costs=-15)),
    "net of some costs": ("Date,Hours,In,Out,Tips,Gas,Result;D1,1,500,800,25,40,275", t(1, 1, 300, costs=65)),
    "net of an unknown cost": ("Date,Hours,In,Out,Valet,Net;D1,1,500,800,25,275", t(1, 1, 300, costs=25)),
    "tips paid in chips": ("Date,Hours,In,Out,Tips,Result;D1,1,500,800,25,325", t(1, 1, 325, costs=25)),
    "expenses and their sum": ("Date,Hours,Result,Gas,Hotel,Total expenses;D1,1,9,30,90,120", t(1, 1, 9, costs=120)),
    "equal expenses": ("Date,Hours,Result,Gas,Food;D1,1,9,30,30", t(1, 1, 9, costs=60)),
    "comps that are no money": ("Date,Hours,Result,Comps,Hotel;D1,1,9,buffet,Grand;D2,1,1,25,Grand", t(2, 2, 10)),
    "an expense in its own row": (
        "Date,Casino,Hours,Result;D1,Flight,,-320;D1,Grand Hotel,2,100;D2,Grand Hotel,0,5", t(2, 2, 105, costs=320)),
    "an expense under its column": ("Date,Casino,Hours,Result,Expenses;D1,,,,80;D2,X,1,5,", t(1, 1, 5, costs=80)),
    # Transfers
    "deposit and withdrawal": (
        "Date,Casino,Hours,Result;D1,Deposit,,2000;D2,X,2,100;D3,Withdrawal,0,500", t(1, 2, 100, moved=1500)),
    "a column of kinds": (
        "Date,Type,Casino,Hours,Amount;D1,Deposit,,,2000;D2,Session,X,2,100;D3,Withdrawal,,,-500;D3,Expense,,,-40",
        t(1, 2, 100, moved=1500, costs=40)),
    "said in the notes": (
        "Date,Casino,Hours,Result,Notes;D1,,0,2000,added to bankroll;D2,X,2,100,then a deposit",
        t(1, 2, 100, moved=2000)),
    "said in German": ("Datum,Spielbank,Stunden,Ergebnis;D1,Einzahlung,0,900;D2,X,2,100", t(1, 2, 100, moved=900)),
    "a top-up without hours": ("Date,Casino,Result;D1,Bankroll top-up,900;D2,X,100", t(1, 0, 100, moved=900)),
    "under buy-in and cash-out": (
        "Date,Casino,Hours,Buy-in,Cash-out;D1,Deposit,0,900,0;D2,X,2,100,150;D3,Withdrawal,0,0,200",
        t(1, 2, 50, moved=700)),
    "in columns of their own": (
        "Date,Casino,Hours,Result,Deposit,Withdrawal;D1,,,,900,;D2,X,2,100,,50", t(1, 2, 100, moved=850)),
    "sessions whose hours were not noted": ("Date,Casino,Hours,Result;D1,X,2,9;D2,X,0,500;D3,Y,0,41", t(3, 2, 550)),
    "a casino called Bank": ("Date,Casino,Hours,Result;D1,Bank,2,9;D2,Transfer Station,1,1", t(2, 3, 10)),
    # Headings and dates
    "an unknown heading for the date": ("Quand,Casino,Hours,Result;D1,X,2,9", t(1, 2, 9)),
    "a day written once": ("Date,Casino,Hours,Result;D1,X,2,400;,,1,-100;\",Y,1,5;D2,X,3,-600;,,1,7".replace('"', "”"),
                           t(5, 8, -288)),
    "a day above its sessions": ("Date,Casino,Hours,Result;D1,,,;,X,2,400;,Y,1,-100", t(2, 3, 300)),
    "a day's total": ("Date,Casino,Hours,Result;D1,X,2,400;,Y,1,-100;,,3,300;D2,X,1,5", t(3, 4, 305)),
    # Currencies and players
    "one currency, not always written": ("Date,Hours,Result;D1,1,€100;D2,1,-50;D3,1,5 €", t(3, 3, 55)),
    "dollars in two spellings": ("Date,Hours,Currency,Result;D1,1,USD,$100;D2,1,usd,-50;D3,1,,$5", t(3, 3, 55)),
    "one player": ("Date,Player,Hours,Result;D1,Al,1,5;D2,al,1,5", t(2, 2, 10)),
    "a number of players": ("Date,Player,Hours,Result;D1,3,1,5;D2,4,1,5", t(2, 2, 10)),
}  # fmt: skip

# A log, words of the question that it raises, and what each answer makes of it.
ASKED = {
    "only a running expectation": (
        "Date,Hours,Result,Total EV;D1,3,4,150;D2,1,-6,200;D3,2,1,280", "running total",
        [t(3, 6, -1, expected=280), t(3, 6, -1, expected=630)]),
    "running sum of an unknown column": (
        "Date,Hours,Today,Profit;D1,1,100,100;D2,1,-50,50;D3,1,300,350", "running sum", [t(3, 3, 350), t(3, 3, 500)]),
    "only a running result": (
        "Date,Hours,Profit;" + ";".join(f"D1,1,{each}" for each in (200, 650, 500, 1100, 1400, 1250, 1900, 2400, 2300)),
        "running total", [t(9, 9, 2300), t(9, 9, 11700)]),
    "minutes after the dot": ("Date,Hours,Result;D1,2.30,9;D2,1.45,1;D3,3,1", "2.30 is 2:30",
                              [t(3, 7.25, 11), t(3, 6.75, 11)]),
    "a heading that has them": ("Date,Duration (h.mm),Result;D1,2.20,9;D2,0:40,1", "2.30 is 2:30",
                                [t(2, 3, 10), t(2, 2.87, 10)]),
    "only running hours": ("Date,Total hours,Result;D1,2,1;D2,5,1;D3,6,1", "running total", [t(3, 6, 3), t(3, 13, 3)]),
    "minutes": ("Date,Duration,Result;D1,150,9;D2,45,1", "than a day has", [t(2, 3.25, 10), t(2, 195, 10)]),
    "short minutes": ("Date,Time,Result;D1,15,9;D2,21,1", "a great many", [t(2, 0.6, 10), t(2, 36, 10)]),
    "seconds under minutes": ("Date,Minutes,Result;D1,9000,9", "than a day has", [t(1, 2.5, 9), t(1, 150, 9)]),
    "hours against minutes": ("Date,Hours,Minutes,Result;D1,4,90,9", "differ", [t(1, 1.5, 9), t(1, 4, 9)]),
    "many hours": ("Date,Hours,Result;D1,2,9;D2,30,1", "than a day has", [t(2, 0.53, 10), t(2, 32, 10)]),
    "a timer left running": ("Start,End,Casino,Result;D1 20:00,D3 20:00,X,9", "168 hours", [t(1, 168, 9), t(1, 0, 9)]),
    "a morning": ("Date,Time,Casino,Result;D1,9:30,X,9;D2,11:15,X,1", "time of day", [t(2, 0, 10), t(2, 20.75, 10)]),
    "breaks": ("Date,Duration,Break,Result;D1,5:00,30,9", "include the breaks", [t(1, 4.5, 9), t(1, 5, 9)]),
    "rebuys at no stated cost": (
        "Date,Hours,Buy-in,Rebuys,Cash-out;D1,1,400,2,150", "counts the rebuys", [t(1, 1, -1050), t(1, 1, -250)]),
    "a total buy-in": (
        "Date,Hours,Total buy-in,Rebuy,Cash-out;D1,1,600,200,0", "include the rebuys", [t(1, 1, -600), t(1, 1, -800)]),
    "a count of buy-ins": ("Date,Hours,Buy-ins,Buy-in,Cash-out;D1,1,2,800,500", "counts the buy-ins",
                           [t(1, 1, -1100), t(1, 1, -300)]),
    "a second buy-in": ("Date,Hours,Buy-in,2nd buy-in,Cash-out;D1,1,300,2,900", "add to the buy-in",
                        [t(1, 1, 598), t(1, 1, 0), t(1, 1, 600)]),
    "a number of breaks": ("Date,Start,End,Breaks,Result;D1,18:00,23:00,2,9", "count the breaks",
                           [t(1, 5, 9), t(1, 3, 9)]),
    "lunch": ("Date,Start,End,Lunch,Result;D1,10:00,15:00,1:00,9", "length of a break", [t(1, 4, 9), t(1, 5, 9)]),
    "a minimum": ("Date,Hours,Min,Result;D1,2,15,9", "minimum", [t(1, 2, 9), t(1, 2.25, 9)]),
    "a form's stamp": ("Timestamp,Which day?,Hours,Result;D4 9:14,D1,2,9", "could each be", [t(1, 2, 9)] * 2),
    "a plain running expectation, latest first": (
        "Date,Hours,Result,EV;D3,1,1,400;D2,3,1,350;D1,4,1,200", "running total",
        [t(3, 8, 3, expected=400), t(3, 8, 3, expected=950)]),
    "a month's sum": (
        "Date,Casino,Hours,Result;D1,X,2,300;D2,Y,1,-50;,May,3,250", "Is it a total", [t(2, 3, 250), t(3, 6, 500)]),
    "a lone session's sum": (
        "Date,Casino,Hours,Result;D1,X,2,3;D2,Y,1,-50;,,1,-50", "Is it a total", [t(2, 3, -47), t(3, 4, -97)]),
    "a year that was mistyped": (
        "Date,Hours,Result;2024-12-27,1,5;2124-12-28,1,3000", "in the future", [t(1, 1, 5), t(2, 2, 3005)]),
    "a stake under an unknown heading": (
        "Date,Hours,Risked,Winnings;D1,1,300,0;D2,1,200,450", "never shows a loss", [t(2, 2, -50), t(2, 2, 450)]),
    "a payout": ("Date,Hours,Wagered,Won;D1,1,300,0;D2,1,200,450", "never shows a loss", [t(2, 2, -50), t(2, 2, 450)]),
    "a net alone": ("Date,Hours,Tips,Net;D1,1,25,275", "already been taken off",
                    [t(1, 1, 300, costs=25), t(1, 1, 275, costs=25)]),
    "two results": ("Date,Hours,Result,Profit;D1,1,100,70", "could each be", [t(1, 1, 100), t(1, 1, 70)]),
    "two buy-ins": ("Date,Hours,Buy-in,Total buy-in,Cash-out;D1,1,100,300,50", "could each be",
                    [t(1, 1, -50), t(1, 1, -250)]),
    "a result against wins and losses": (
        "Date,Hours,Won,Lost,Result;D1,1,40,38,250", "differs from", [t(1, 1, 250), t(1, 1, 2)]),
    "players": ("Date,Player,Hours,Result;D1,Al,1,5;D1,Bo,2,-7", "2 players", [t(1, 1, 5), t(1, 2, -7), t(2, 3, -2)]),
    "an amount with no name": (
        "Date,Casino,Hours,Result;D1,,0,5000;D2,X,2,100", "has no hours",
        [t(1, 2, 100, moved=5000), t(1, 2, 100, costs=5000), t(2, 2, 5100)]),
    "a round sum from elsewhere": (
        "Date,Casino,Hours,Result;D1,Aunt May,0,5000;D2,X,2,100", "has no hours",
        [t(1, 2, 100, moved=5000), t(1, 2, 100, costs=5000), t(2, 2, 5100)]),
    "sums by casino": (
        "Date,Casino,Hours,Result;D1,X,2,100;D2,X,1,5;D2,Y,1,7;,X,3,105", "Is it a total",
        [t(3, 4, 112), t(4, 7, 217)]),
    "a total with a slip": (
        "Date,Casino,Hours,Result;D1,X,2,100;D2,X,1,5;,,3,150", "Is it a total", [t(2, 3, 105), t(3, 6, 255)]),
}  # fmt: skip
