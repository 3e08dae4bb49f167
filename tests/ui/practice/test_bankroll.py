from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from tests.drills.conftest import short_check_outs  # noqa: F401
from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.practice.played import ErringPlayer
from trainer.base.money import money_text
from trainer.drills.script import Ask, Show
from trainer.drills.table.levels import LEVELS
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.practice.result.worth import worth_of
from trainer.profile.practice_bankroll import PracticeBankroll
from trainer.profile.settings import Settings
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.money import ResultMoney
from trainer.ui.practice.result.report import report_html
from trainer.ui.practice.table import TablePage

pytestmark = pytest.mark.usefixtures("no_casino_is_left")


@pytest.fixture
def table(player, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at", lambda *_: -0.5)
    player.set(TABLE, quiz_every=0, find_cause=False)
    page = TablePage(player.context)
    qtbot.addWidget(page)
    page.show()
    page.enter()
    qtbot.waitUntil(lambda: page.run is not None)
    yield page
    for jobs in page.findChildren(Jobs):  # as a window does when it closes
        jobs.cancel()


def play_until_money_moves(player, table):
    run = table.run
    while not any(row.net for row in run.practice.ledger):
        player.clock.now += 5
        if isinstance(run.step, Show):
            table.tick()
        elif isinstance(run.step, Ask) and run.step.keys:
            table.press(next(key.key for key in run.step.keys if key.value in ("stand", "decline")))
        else:
            table.press("space")
    return run.practice.ledger[-1].net


def test_a_round_is_saved_at_once_and_stopping_shows_what_it_was_worth(player, table, qtbot):
    net = play_until_money_moves(player, table)
    with Store(player.context.store.folder) as store:
        assert PracticeBankroll(Settings(store), store).balance == 20_000 + net
    qtbot.mouseClick(table.stop, Qt.MouseButton.LeftButton)
    table.result.buttons["D"].click()
    money = table.result.details.money
    qtbot.waitUntil(lambda: money.worth is not None)
    assert money.isVisible()
    assert money.figures[0][1].text() == money_text(net, signed=True)
    table.start()
    assert money_text(20_000 + net) in table.money.text()
    assert table.money.bankroll.balance == 20_000 + net


def test_going_broke_blocks_nothing_and_a_reset_asks_first(player, table):
    table.money.bankroll.add(Fraction(-21_000))
    net = play_until_money_moves(player, table)
    assert "broke" in table.money.text()
    for key in "ZGZ":
        table.press(key)
    assert table.money.bankroll.balance == net - 1000
    table.press("Z")
    assert table.money.bankroll.balance == 20_000


def test_stopping_in_the_middle_of_a_round_takes_a_second_press(player, table):
    player.clock.now += 1
    table.press("space")
    table.press("E")
    assert table.run.paused
    table.press("E")
    assert table.result.isVisible()
    assert not table.result.buttons["D"].isVisible()


def test_the_plot_of_a_long_sitting_turns_to_earlier_rounds(qtbot, monkeypatch):
    monkeypatch.setattr("trainer.analysis.advantage.advantage_at", lambda *_: -0.5)
    driver = sit_down("table", setup_of("shoe-s17"), length=5, quiz_every=0)
    PerfectPlayer(driver).play()
    ledger = driver._run.practice.ledger
    ledger *= 21
    money = ResultMoney()
    qtbot.addWidget(money)
    money.display(driver._run)
    qtbot.waitUntil(lambda: money.worth is not None)
    latest = money.plot.rows
    picture = money.plot.grab().toImage()
    qtbot.mouseClick(money.earlier, Qt.MouseButton.LeftButton)
    assert [*money.plot.rows, *latest] == ledger
    assert money.plot.grab().toImage() != picture


def test_the_report_has_the_figures_and_the_plot_of_the_screen(qtbot):
    driver = sit_down("check-out", setup_of("single-deck"), length=1)
    ErringPlayer(driver, range(8)).play()
    run = driver._run
    money = ResultMoney()
    qtbot.addWidget(money)
    money.display(run)
    qtbot.waitUntil(lambda: money.worth is not None)
    html = report_html(run, worth_of(driver.strategy, run.practice.ledger))
    title, amount = money.figures[0]
    assert title.text() == "Mistakes"
    assert f">{title.text()}<" in html
    assert f">{amount.text()}<" in html
    assert "These shoes were not left to chance" in html
    assert "Luck" not in html.partition("<img")[0]
    assert html.count("data:image/png;base64,iVBOR") == 1


def test_the_table_starts_on_its_prices_as_soon_as_it_opens(request, monkeypatch, qtbot):
    prepared = []
    monkeypatch.setattr("trainer.practice.pricing.prepare_advantages", lambda rules, *_: prepared.append(rules))
    table = request.getfixturevalue("table")
    qtbot.waitUntil(lambda: table.run.practice.strategy.rules in prepared)


def test_a_result_with_a_plot_uses_the_height_of_the_window(player, table, qtbot):
    table.resize(1130, 800)
    play_until_money_moves(player, table)
    table.stop.click()
    qtbot.waitUntil(lambda: table.result.details.money.worth is not None)
    assert table.result.layout().contentsMargins().top() < 20


class Watched(list):
    """Counts the items that are read from it."""

    read = 0

    def __iter__(self):
        self.read += len(self)
        return super().__iter__()

    def __getitem__(self, place):
        found = super().__getitem__(place)
        self.read += len(found) if isinstance(place, slice) else 1
        return found


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.title)
def test_a_round_does_not_read_the_earlier_ones_again(player, table, level):
    player.set(TABLE, **{**level.values, "only_taught": False})
    table.enter()
    run, rounds = table.run, 30
    run.score.answers, run.practice.ledger = Watched(), Watched()
    while run.practice.done < rounds:
        player.clock.now += 5
        if isinstance(run.step, Show):
            table.tick()
        elif isinstance(run.step, Ask) and run.step.keys:
            table.press(run.step.keys[0].key)
        else:
            table.press("1" if isinstance(run.step, Ask) and run.entry.number is None else "space")
    assert f"of {len(run.score.answers)} right" in table.head.status.text()
    assert run.score.answers.read + run.practice.ledger.read <= 3 * rounds


def test_a_stacked_shoe_is_kept_out_of_the_bankroll_and_of_luck(player, table, qtbot):
    player.set(TABLE, quiz_every=0, find_cause=False, stacked=True)
    table.enter()
    play_until_money_moves(player, table)
    table.refresh()
    assert table.money.bankroll.balance == table.money.bankroll.start
    table.press("E")
    money = table.findChild(ResultMoney)
    qtbot.waitUntil(lambda: money.worth is not None)
    assert {title.text() for title, _ in money.figures if not title.isHidden()} <= {"Mistakes", "Off-plan choices"}
    assert "luck" not in money.verdict.text()
