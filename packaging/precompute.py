"""Rewrites what ships precomputed: the effects of removal, and each preset's chart, edge and Hi-Lo indices."""

from trainer.analysis.basic import derive_basics, derive_effects
from trainer.analysis.indices import derive_crossings
from trainer.game.rules import Rules
from trainer.session.setup import Setup
from trainer.storage import catalog, derived
from trainer.storage.resources import resource


def main() -> None:
    resource(derived.EFFECTS).write_text(f"{derive_effects(Rules(decks=1))}\n", encoding="utf-8")
    folder = resource("charts")
    for old in folder.glob("*.json"):
        old.unlink()
    for name in catalog.presets():
        setup = Setup.default().with_game(name)
        if not (folder / derived.file_name(setup.rules)).exists():
            print(name)
            derived.write_basics(setup.rules, derive_basics(setup.rules), folder)
            derived.write_crossings(setup.rules, setup.system, derive_crossings(setup.rules, setup.system), folder)


if __name__ == "__main__":
    main()
