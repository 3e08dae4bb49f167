"""How long a count that was told at the table goes on helping, and whether a lost one is still untold."""

from trainer.drills.skills import Skill

COUNTS_KEPT = (Skill.RUNNING_COUNT, Skill.TRUE_COUNT, Skill.ACES, Skill.SECOND_COUNT)


class Telling:
    """Answers are aided until a whole round has been dealt and cleared since the count was told.

    An answer about the count itself stays aided for longer: until the dealer knows from which card the user has
    counted alone. A shuffle ends both.
    """

    def __init__(self) -> None:
        self._since_deal = False
        self._before_deal = False
        self._since_check = False
        self.is_lost = False

    def aids(self, wanted: Skill | None) -> bool:
        about_count = wanted in COUNTS_KEPT
        return self._since_deal or self._before_deal or (about_count and self._since_check)

    def told(self) -> None:
        self._since_deal = True
        self._since_check = True
        self.is_lost = False

    def checked(self) -> None:
        self._since_check = False

    def dealt(self) -> None:
        self._before_deal = self._since_deal
        self._since_deal = False

    def cleared(self) -> None:
        self._before_deal = False

    def shuffled(self) -> None:
        self._since_deal = False
        self._before_deal = False
        self._since_check = False
        self.is_lost = False
