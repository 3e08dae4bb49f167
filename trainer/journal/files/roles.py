"""What a log's column can hold, and what a row can be. The values are the words of `--column` and `--row`."""

from enum import StrEnum


class Role(StrEnum):
    IGNORE = "ignore"
    DATE = "date"
    YEAR = "year"
    MONTH = "month"
    START = "start"
    END = "end"
    HOURS = "hours"
    HOURS_DOT_MINUTES = "hours.minutes"
    MINUTES = "minutes"
    SECONDS = "seconds"
    BREAK = "break"
    CASINO = "casino"
    GAME = "game"
    TRIP = "trip"
    PLAYER = "player"
    TYPE = "type"
    BUY_IN = "buy-in"
    REBUY = "rebuy"
    REBUY_COUNT = "rebuy-count"
    BUY_IN_COUNT = "buy-in-count"
    REBUY_PRICE = "rebuy-price"
    CASH_OUT = "cash-out"
    RESULT = "result"
    NET = "net"
    WON = "won"
    LOST = "lost"
    OUTCOME = "win-or-loss"
    TIPS = "tips"
    EXPENSES = "expenses"
    COMPS = "comps"
    DEPOSIT = "deposit"
    WITHDRAWAL = "withdrawal"
    CURRENCY = "currency"
    RATE = "rate"
    EXPECTED = "expected"
    HOURLY_EXPECTED = "hourly-expected"
    DEVIATION = "deviation"
    HOURLY_DEVIATION = "hourly-deviation"
    RUNNING_RESULT = "running-result"
    RUNNING_HOURS = "running-hours"
    RUNNING_EXPECTED = "running-expected"
    NOTES = "notes"

    @property
    def plain(self) -> "Role":
        """What the column holds once its cells have been worked out."""
        return Role(self.removeprefix("running-").removesuffix(".minutes"))

    @property
    def label(self) -> str:
        return _LABELS.get(self, self.value.capitalize())


class RowRole(StrEnum):
    SESSION = "session"
    TRANSFER = "transfer"
    EXPENSE = "expense"
    IGNORE = "ignore"

    @property
    def label(self) -> str:
        return {"transfer": "A deposit or withdrawal", "expense": "An expense", "ignore": "Not used"}.get(
            self, "A session"
        )


_LABELS = {
    Role.IGNORE: "Not used",
    Role.START: "Start time",
    Role.END: "End time",
    Role.HOURS_DOT_MINUTES: "Hours.minutes",
    Role.BREAK: "Breaks",
    Role.TYPE: "Kind of row",
    Role.REBUY: "Cost of rebuys",
    Role.REBUY_COUNT: "Number of rebuys",
    Role.BUY_IN_COUNT: "Number of buy-ins",
    Role.REBUY_PRICE: "Price of one rebuy",
    Role.NET: "Net, after costs",
    Role.OUTCOME: "Win or loss, in words",
    Role.RATE: "Rate, in your money",
    Role.EXPECTED: "Expected win",
    Role.HOURLY_EXPECTED: "Expected an hour",
    Role.DEVIATION: "Standard deviation",
    Role.HOURLY_DEVIATION: "Deviation an hour",
    Role.RUNNING_RESULT: "Running result",
    Role.RUNNING_HOURS: "Running hours",
    Role.RUNNING_EXPECTED: "Running expected win",
}
PLAY = (Role.RESULT, Role.NET, Role.BUY_IN, Role.REBUY, Role.REBUY_PRICE, Role.CASH_OUT, Role.WON, Role.LOST)
COSTS = (Role.TIPS, Role.EXPENSES, Role.COMPS)
MOVES = (Role.DEPOSIT, Role.WITHDRAWAL)
EXPECTATION = (Role.EXPECTED, Role.HOURLY_EXPECTED, Role.DEVIATION, Role.HOURLY_DEVIATION)
MONEY = (*PLAY, *COSTS, *MOVES, *EXPECTATION)
IN_AN_HOUR = {Role.HOURS: 1, Role.MINUTES: 60, Role.SECONDS: 3600}
DURATIONS = tuple(IN_AN_HOUR)
ADDED_UP = (Role.REBUY, *COSTS, *MOVES)  # several columns may hold these
