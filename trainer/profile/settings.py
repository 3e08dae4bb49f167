"""The settings in force in one window. Each change is saved at once, and told to the listeners."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from enum import Flag, auto
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from trainer.base.errors import InputError
from trainer.base.words import sentences
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import Chart
from trainer.counting.code_words import CodeWords
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency, Strategy
from trainer.game.cards import Deck
from trainer.history.settings import keys, made
from trainer.history.settings.forms import OverDeck, SavedSetup
from trainer.history.settings.kinds import NamedSetting, OptionsSetting
from trainer.history.store import Store
from trainer.library import catalog
from trainer.library.carrying import is_same_count, ramp_from_deck, tactics_from_deck
from trainer.library.charts import is_ready, strategy_for, strategy_without_indices, usual_ramp
from trainer.library.setup import Setup
from trainer.library.side_advice import Purse
from trainer.library.table import Table
from trainer.library.table_words import new_start
from trainer.library.ticks import Ticks
from trainer.library.timing import Timing
from trainer.profile import game_charts, schema
from trainer.profile.bankroll import RealBankroll
from trainer.profile.options import Appearance, LabOptions, SoundOptions
from trainer.profile.own_items import OwnItems

if TYPE_CHECKING:  # the first frame needs no drill
    from trainer.drills.script import Drill, Options

T = TypeVar("T")


class Change(Flag):
    SETUP = auto()  # the rules, the convention, the system, the chart, its ticks or the side plan
    GRADING = auto()
    BETTING = auto()
    TIMING = auto()
    DRILL_OPTIONS = auto()
    LAB_OPTIONS = auto()
    APPEARANCE = auto()
    SOUND = auto()
    TABLES = auto()  # which are saved, or which is in use


EVERYTHING = ~Change(0)
_KEYS = {
    Change.SETUP: (made.SETUP.key, made.CHARTS.key, made.SYSTEMS.key, made.TICKS.key),
    Change.GRADING: (schema.LENIENCY.key,),
    Change.BETTING: (schema.BETS.key, made.RAMPS.key, made.TACTICS.key),
    Change.TIMING: (schema.TIMING.key,),
    Change.DRILL_OPTIONS: (keys.DRILL,),
    Change.LAB_OPTIONS: (schema.LAB.key,),
    Change.APPEARANCE: (schema.APPEARANCE.key,),
    Change.SOUND: (schema.SOUND.key,),
    Change.TABLES: (made.TABLES.key, made.TABLE_IN_USE.key),
}


class Settings:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.own, self.bankroll = OwnItems(store), RealBankroll(store)
        self._listeners: list[tuple[Change, Callable[[], object]]] = []
        self._untold: Change | None = None  # gathered while tables change
        self._swap = "", ""  # the chart that a change of game has brought in, and the untold news of it
        self._before: Table | None = None  # a change of rules that is yet to be told
        self._seen: dict[str, Any] = {}  # the stored settings, when the listeners were last told
        self.plan_on_trial: Callable[[], Betting | None] = lambda: None  # the Lab's, once that is open
        self.announce: Callable[[str], object] = lambda news: None  # the window's, for a change that nobody asked for
        self.reload()

    def on_change(self, kinds: Change, listener: Callable[[], object]) -> None:
        self._listeners.append((kinds, listener))

    def reload(self) -> None:
        """Reads the settings from the store, as after an import."""
        self._options: dict[str, Any] = {}
        self._strategy: tuple[tuple[Setup, Leniency], Strategy] | None = None
        self.setup = self._restored_setup()
        self._saved_setup = self.setup  # as this window last read or wrote it
        self._tell(EVERYTHING)

    def follow_other_windows(self) -> Change:
        """Takes over what they have changed, so that no form here shows an old value and saves it again."""
        seen, self._seen = self._seen, self._store.settings()
        differing = [key for key in seen.keys() | self._seen.keys() if seen.get(key) != self._seen.get(key)]
        change = Change(0)
        for key in differing:
            self._options.pop(key, None)
            change |= next((kind for kind, starts in _KEYS.items() if key.startswith(starts)), Change(0))
        if Change.SETUP in change and not self._is_overridden:
            self.setup = self._saved_setup = self._restored_setup()
        if change:
            self._tell(change)
        return change

    @contextmanager
    def changing_tables(self) -> Iterator[None]:
        """The changes inside it are saved together or not at all, and the listeners hear of them once."""
        self._untold = Change.TABLES
        try:
            with self._store.writing():
                self.set_setup(self.setup)  # a system or chart from a file gets its lasting name
                yield
        except InputError:
            self.reload()
            raise
        finally:
            untold, self._untold = self._untold, None
            self._tell(untold)

    def override_setup(self, setup: Setup) -> str:
        """For this launch only, unless the user goes on to edit it. Returns what they must be told."""
        self.setup = self.with_saved_ticks(game_charts.following_the_game(self._store, self.setup, setup))
        return game_charts.swap_in_words(setup, self.setup)

    def set_setup(self, setup: Setup) -> None:
        if setup.rules != self.setup.rules:
            before = self.table
            self._before = self._before or before
            if (timing := before.with_setup(setup).timing.as_typed()) != before.timing:
                schema.TIMING.write(self._store, before.timing, timing)
                self._options[schema.TIMING.key] = timing
        asked, setup = setup, game_charts.following_the_game(self._store, self.setup, setup)
        if news := game_charts.swap_in_words(asked, setup):
            self._swap = setup.chart_name, news
        setup = self.with_lasting_names(setup)
        made.SETUP.write(self._store, SavedSetup.of(self._saved_setup), SavedSetup.of(setup))
        game_charts.remember(self._store, setup)
        self.setup = self._saved_setup = self.with_saved_ticks(setup)
        self._tell(Change.SETUP)

    def with_lasting_names(self, setup: Setup) -> Setup:
        """A system or chart that came from a file becomes one of the user's own.

        One that this window has held all along is read again, since another window may have edited it.
        """
        system, chart, held, own = setup.system, setup.chart, self._saved_setup, self.own
        system = own.systems.as_stored(system) if is_same_count(system, held.system) else own.systems.adopt(system)
        if isinstance(chart, Chart):
            chart = own.charts.as_stored(chart) if chart == held.chart else own.charts.adopt(chart)
        return replace(setup, system=system, chart=chart)

    def set_ticks(self, ticks: Ticks) -> None:
        self.change_ticks(lambda _: ticks)

    def change_ticks(self, change: Callable[[Ticks], Ticks]) -> None:
        """For the system and the chart in use. `change` is given the ticks as they are stored by then."""
        if self._is_overridden:
            self.set_setup(self.setup)  # one from the command line is kept, and gets its lasting name first
        name = self.setup.list_name
        made.TICKS.update(self._store, name, lambda saved: replace(change(saved or Ticks()), owner=name))
        self.setup = self.with_saved_ticks(self.setup)
        self._tell(Change.SETUP)

    def strategy(self) -> Strategy:
        """The same object for as long as the settings behind it stay the same."""
        if self._strategy is None or self._strategy[0] != (self.setup, self.leniency):
            self._strategy = (self.setup, self.leniency), strategy_for(self.setup, self.leniency)
        return self._strategy[1]

    def strategy_so_far(self) -> Strategy:
        """It never waits for the indices of a new game, and has none until they are known."""
        return self.strategy() if is_ready(self.setup) else strategy_without_indices(self.setup, self.leniency)

    def is_current(self, strategy: Strategy) -> bool:
        return self._strategy == ((self.setup, self.leniency), strategy)

    @property
    def betting(self) -> Betting:
        """Each system has a plan of its own, since their counts differ. It is carried to the deck in use."""
        setup = self.setup
        ramp, tactics = made.RAMPS.get(self._store, setup.system.name), made.TACTICS.get(self._store, setup.system.name)
        return Betting(
            ramp_from_deck(ramp.plan, ramp.deck, setup) if ramp else usual_ramp(setup),
            self._read(schema.BETS),
            tactics_from_deck(tactics.plan, tactics.deck, setup) if tactics else Tactics(),
        )

    @property
    def table(self) -> Table:
        return Table(self.setup, self.betting, self._read(schema.TIMING))

    def set_ramp(self, ramp: Ramp | None) -> None:
        """None goes back to the usual one."""
        if not any(is_same_count(each, self.setup.system) for each in catalog.systems().values()):
            self.set_setup(self.setup)  # a system from a file must outlive this launch, or its ramp is lost
        if ramp:
            self._put_plan(made.RAMPS, ramp, ramp_from_deck)
        else:
            made.RAMPS.remove(self._store, self.setup.system.name)
        self._tell(Change.BETTING)

    def set_betting(self, betting: Betting) -> None:
        """The usual ramp is not saved as the user's own, so that it goes on following the game."""
        self.set_ramp(None if betting.ramp == usual_ramp(self.setup) else betting.ramp)
        self.set_tactics(betting.tactics)
        self.set_bet_options(betting.options)

    def set_tactics(self, tactics: Tactics) -> None:
        self._put_plan(made.TACTICS, tactics, tactics_from_deck)
        self._tell(Change.BETTING)

    def _put_plan(self, setting: NamedSetting[OverDeck[T]], plan: T, carry: Callable[[T, Deck, Setup], T]) -> None:
        """One that is the same once it is carried stays as it was written, since the way back may round it."""
        setup = self.setup

        def changed(saved: OverDeck[T] | None) -> OverDeck[T]:
            return saved if saved and carry(saved.plan, saved.deck, setup) == plan else OverDeck(plan, setup.rules.deck)

        setting.update(self._store, setup.system.name, changed)

    def set_bet_options(self, options: BetOptions) -> None:
        self._write(schema.BETS, options, Change.BETTING)

    def set_timing(self, timing: Timing) -> None:
        self._write(schema.TIMING, timing, Change.TIMING)

    @property
    def leniency(self) -> Leniency:
        return self._read(schema.LENIENCY)

    def set_leniency(self, leniency: Leniency) -> None:
        self._write(schema.LENIENCY, leniency, Change.GRADING)

    @property
    def appearance(self) -> Appearance:
        return self._read(schema.APPEARANCE)

    def set_appearance(self, appearance: Appearance) -> None:
        self._write(schema.APPEARANCE, appearance, Change.APPEARANCE)

    @property
    def sound(self) -> SoundOptions:
        return self._read(schema.SOUND)

    def set_sound(self, sound: SoundOptions) -> None:
        self._write(schema.SOUND, sound, Change.SOUND)

    @property
    def lab_options(self) -> LabOptions:
        return self._read(schema.LAB)

    def set_lab_options(self, options: LabOptions) -> None:
        self._write(schema.LAB, options, Change.LAB_OPTIONS)

    def purse(self, tried: Fraction | None = None) -> Purse | None:
        """None until the real bankroll has been added up."""
        return Purse(self.bankroll.to_go_by(tried), self.lab_options.risk) if self.bankroll.is_known else None

    def options(self, drill: Drill[Options]) -> Options:
        return self._read(schema.drill_options(drill))

    def set_options(self, drill: Drill[Options], options: Options) -> None:
        self._write(schema.drill_options(drill), options, Change.DRILL_OPTIONS)

    @property
    def code_words(self) -> CodeWords:
        return made.CODE_WORDS.read(self._store) or CodeWords()

    def change_code_words(self, before: CodeWords, after: CodeWords) -> None:
        """A word that another window has changed meanwhile stays, unless it would clash with these."""

        def changed(stored: CodeWords | None) -> CodeWords:
            versions = zip(before.words, after.words, (stored or CodeWords()).words, strict=True)
            with suppress(InputError):
                return CodeWords.of([theirs if old == new else new for old, new, theirs in versions])
            return after

        made.CODE_WORDS.update(self._store, changed)

    @property
    def _is_overridden(self) -> bool:
        return replace(self.setup, ticks=Ticks()) != replace(self._saved_setup, ticks=Ticks())

    def _read(self, setting: OptionsSetting[T]) -> T:
        if setting.key not in self._options:
            self._options[setting.key] = setting.read(self._store)
        options: T = self._options[setting.key]
        return options

    def _write(self, setting: OptionsSetting[T], options: T, change: Change) -> None:
        setting.write(self._store, self._read(setting), options)
        self._options[setting.key] = options
        self._tell(change)

    def _tell(self, change: Change) -> None:
        if self._untold is not None:
            self._untold |= change
            return
        self._seen = self._store.settings()
        (chart, news), self._swap = self._swap, ("", "")
        before, self._before = self._before, None
        if news := sentences(news * (chart == self.setup.chart_name), new_start(before, self.table) if before else ""):
            self.announce(news)
        for kinds, listener in self._listeners:
            if kinds & change:
                listener()

    def _restored_setup(self) -> Setup:
        saved = made.SETUP.read(self._store)
        setup = saved.game
        with suppress(InputError):
            setup = replace(setup, system=self.own.find_system(saved.system))
        with suppress(InputError):
            setup = self.own.with_chart(setup, saved.chart)
        return self.with_saved_ticks(setup)

    def with_saved_ticks(self, setup: Setup) -> Setup:
        return replace(setup, ticks=made.TICKS.get(self._store, setup.list_name) or Ticks())
