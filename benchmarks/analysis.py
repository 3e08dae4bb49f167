"""The analysis against the release. The two take turns, each run in a new process with nothing cached."""

import json
from pathlib import Path
from statistics import median

from release import CHECKOUT, RELEASE, release_folder, run_in

from trainer.library.catalog import systems

WORK = Path(__file__).with_name("analysis_work.py")
TURNS = 5
MEASURED = {
    "edge": "a six-deck house edge with resplits (target 1.5)",
    "indices": "a full set of indices (target 3)",
    "hand": "the values of 2,2 against an ace",
}


def compare(release: Path, name: str) -> str:
    hi_lo = json.dumps(systems()["hi-lo"].to_data())
    turns = [(run_in(release, WORK, name, hi_lo), run_in(CHECKOUT, WORK, name, hi_lo)) for _ in range(TURNS)]
    ratios = [old["seconds"] / new["seconds"] for old, new in turns]
    before, after = (median(run["seconds"] for run in side) for side in zip(*turns, strict=True))
    old, new = (run["results"] for run in turns[0])
    apart = max(abs(old[key] - new[key]) for key in old.keys() & new.keys())
    return (
        f"{median(ratios):.1f} times less CPU ({min(ratios):.1f} to {max(ratios):.1f}), "
        f"{after:.3f} s against {before:.3f} s, in {turns[0][1]['megabytes']:.0f} MB\n"
        f"  its results are at most {apart:.2g} apart, and {len(old.keys() ^ new.keys())} are on one side only"
    )


def main() -> None:
    print(f"against {RELEASE}, the median of {TURNS} turns")
    with release_folder() as release:
        for name, title in MEASURED.items():
            print(f"{title}: {compare(release, name)}")


if __name__ == "__main__":
    main()
