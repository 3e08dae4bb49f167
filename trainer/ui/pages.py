"""The window's pages. Code goes by the member, so that a title can be reworded freely."""

from enum import Enum


class Page(Enum):
    """Its widget is imported and built when it is first opened. It takes a `Context`, and `enter` refreshes it."""

    TODAY = "Today", "today.page:TodayPage"
    TABLE = "Table", "practice.table:TablePage"
    DRILLS = "Drills", "practice.drills:DrillsPage"
    PROGRESS = "Progress", "progress.page:ProgressPage"
    CHARTS = "Charts", "charts.page:ChartsPage"
    LAB = "Lab", "lab.page:LabPage"
    JOURNAL = "Journal", "journal.page:JournalPage"
    SETTINGS = "Settings", "settings.page:SettingsPage"

    def __init__(self, title: str, widget: str) -> None:
        self.title, self.widget = title, widget
