"""The Table page: one sitting that goes on until the game is changed."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.drills.picture import Picture
from trainer.drills.script import Ask
from trainer.drills.table.options import PACE
from trainer.drills.table.play import TABLE
from trainer.drills.table.sides import SIDES, chosen, with_spots
from trainer.game.numbers import shown
from trainer.game.options import with_values
from trainer.game.scene import Scene
from trainer.game.side_bets import offered
from trainer.session import analyses
from trainer.session.profile import Profile
from trainer.session.run import Run
from trainer.session.tally import Feedback
from trainer.ui.jobs import Jobs
from trainer.ui.practice.bar import Offer
from trainer.ui.practice.view import RunView

_SPEEDS = {"F": 0.8, "G": 1.25}


def _betting(run: Run) -> bool:
    return isinstance(run.step, Ask) and run.step.submit == "Deal" and not run.paused


class TablePage(RunView):
    def __init__(self, profile: Profile) -> None:
        super().__init__(profile, TABLE, can_leave=False)
        self._aid = self.add_key("C", "C", "Show count")
        self.add_key("F", "F", "Faster")
        self.add_key("G", "G", "Gentler")
        self._edges = Jobs(self)

    def enter(self) -> None:
        if self.run is None or not self.profile.is_current(self.run.practice.strategy):
            self.start()
        else:
            self.run.adjust(self.profile.options(TABLE))
            self.refresh()

    def refresh(self) -> None:
        self._aid.setText("Hide count" if self.profile.options(TABLE).show_count else "Show count")
        super().refresh()

    def picture_of(self, run: Run) -> Picture:
        picture = run.picture
        if not isinstance(picture.subject, Scene):
            return picture
        waiting = chosen(picture.subject.rules, self.profile.options(TABLE)) if _betting(run) else {}
        return replace(picture, subject=with_spots(picture.subject, waiting))

    def question_of(self, run: Run) -> tuple[str, str | None, Sequence[Offer]]:
        prompt, entry, offers = super().question_of(run)
        rules, sides = run.practice.strategy.rules, []
        for name in offered(rules) if _betting(run) else ():
            key, title, _ = SIDES[name]
            sides.append((key, key, f"{title} ✓" if name in chosen(rules, self.profile.options(TABLE)) else title))
        return prompt, entry, [*sides, *offers]

    def _toggle(self, run: Run, name: str) -> None:
        options, rules, side = self.profile.options(TABLE), run.practice.strategy.rules, SIDES[name]
        placed = name not in chosen(rules, options)
        self.profile.set_options(TABLE, with_values(options, {side.option: placed}))
        self.enter()
        said = f"{side.title}: {shown(rules.table_min)} a box in every round." if placed else f"{side.title} is off."
        self.bar.show_feedback(Feedback(text=said))

        def tell(edge: float) -> None:
            if self.bar.reason.text() == said:
                self.bar.reason.setText(f"{said} The house edge on it is {shown(round(edge, 2))}% from a full shoe.")

        if placed:
            self._edges.add(lambda _: analyses.side_edge(rules, name), tell, self.bar.reason.setText)

    def press(self, key: str) -> None:
        options, run = self.profile.options(TABLE), self.run
        if run and _betting(run):
            for name in offered(run.practice.strategy.rules):
                if key == SIDES[name].key:
                    self._toggle(run, name)
                    return
        if key == "C":
            options = replace(options, show_count=not options.show_count)
        elif key in _SPEEDS:
            pace = 10 * round(options.pace_ms * _SPEEDS[key] / 10)
            options = replace(options, pace_ms=min(max(pace, PACE.low), PACE.high))
        else:
            super().press(key)
            return
        self.profile.set_options(TABLE, options)
        self.enter()
        if key in _SPEEDS:
            self.bar.show_feedback(Feedback(text=f"Dealing a card every {options.pace_ms} ms."))
