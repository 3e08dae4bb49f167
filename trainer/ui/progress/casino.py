"""The tab of Progress about what breaks in a casino: what talk costs the count, and how long the user lasts."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.coach.casino.stamina import Stamina, read_stamina
from trainer.coach.casino.talk_cost import TalkCost, read_talk_cost
from trainer.coach.plan import A_LONG_SITTING, WITH_TALK, Item
from trainer.counting.system import System
from trainer.history.store import Store
from trainer.ui.columns import Columns
from trainer.ui.context import Context
from trainer.ui.progress.parts import ProgressTab
from trainer.ui.progress.share_plot import Share, SharePlot
from trainer.ui.widgets import Panel, button, label


class FindingPanel(Panel):
    def __init__(self, topic: str, plotted: str, action: str, joined: bool) -> None:
        super().__init__()
        self.headline, self.remark = label("", "heading"), label("", "muted")
        self.plot, self.start = SharePlot(plotted, joined), button(action)
        self.setAccessibleName(topic)
        self.body.setSpacing(4)
        for part in (label(topic, "muted"), self.headline, self.remark):
            self.body.addWidget(part)
        self.body.addSpacing(8)
        self.body.addWidget(self.plot, 1)
        foot = QHBoxLayout()
        foot.addStretch()
        foot.addWidget(self.start)
        self.body.addSpacing(4)
        self.body.addLayout(foot)

    def display(self, finding: TalkCost | Stamina, shares: Sequence[Share], limit: float | None = None) -> None:
        self.headline.setText(finding.headline)
        self.remark.setText(finding.remark)
        self.plot.display(shares, limit)


class CasinoTab(ProgressTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store)
        self._context = context
        self.talk = FindingPanel("Talk", "Running counts that were right", "Play with talk", joined=False)
        self.stamina = FindingPanel(
            "Stamina", "Right answers, by minutes at the table", "Sit for half an hour", joined=True
        )
        self.talk.start.clicked.connect(partial(self._start, WITH_TALK))
        self.stamina.start.clicked.connect(partial(self._start, A_LONG_SITTING))
        whole = QVBoxLayout(self.content)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addWidget(Columns([self.talk, self.stamina], shares=(2, 3)))

    def display(self, system: System) -> None:
        def read(store: Store) -> tuple[TalkCost, Stamina]:
            return read_talk_cost(store, system.name), read_stamina(store, system.name)

        self.read(read, self._show)

    def _show(self, found: tuple[TalkCost, Stamina]) -> None:
        talk, stamina = found
        self.talk.display(talk, [Share(name, *each) for name, each in talk.checks.items()])
        bands = stamina.bands
        limit = sum(band.first < stamina.tires_after for band in bands) if stamina.tires_after else None
        self.stamina.display(
            stamina, [Share(f"{band.first}–{band.last}", band.right, band.asked) for band in bands], limit
        )
        self.reveal()

    def _start(self, item: Item, _checked: bool = False) -> None:
        self._context.navigator.item_wanted.emit(item)
