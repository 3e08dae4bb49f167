"""Rewrites resources/charts/: basic strategy, the edge and the Hi-Lo indices of every preset."""

from trainer.analysis.basic import derive_basics
from trainer.analysis.indices import derive_crossings
from trainer.session.setup import Setup
from trainer.storage import catalog, derived
from trainer.storage.resources import resource


def main() -> None:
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
