import subprocess
import sys
import wave
from fractions import Fraction

import pytest

from trainer.audio import voice, words
from trainer.game.cards import parse_card
from trainer.library.catalog import find_system


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "walk.wav"


def heard(path):
    """The clips in a recording, each with the second at which it starts, found by their very samples."""
    with wave.open(str(path)) as file:
        sound = file.readframes(file.getnframes())
    found = []
    for name in words.CLIPS:
        clip, place = voice.speech([name]).tobytes(), -1
        while (place := sound.find(clip, place + 1)) >= 0:
            found.append((place / 2 / voice.RATE, name))
    return sorted(found)


@pytest.mark.parametrize(("system", "decks"), [("hi-lo", 6), ("ko", 2), ("red-7", 6), ("halves", 1)])
def test_the_file_says_the_cards_and_then_their_count(ask, out, system, decks):
    game = f"--system {system} --set decks={decks}"
    (question,) = ask(f"record --out {out} --questions 1 --cards 12 --seed 5 {game}")["questions"]
    count = ask(f"count --cards {','.join(question['cards'])} {game}")["running_count"]
    assert question["running_count"] == count
    tags = find_system(system)
    assert [name for _, name in heard(out)] == [
        "count-from",
        *words.signed_number(tags.initial_count(decks)),
        *(name for card in question["cards"] for name in words.card(parse_card(card), tags)),
        "what-is-the-running-count",
        "the-answer-is",
        *words.signed_number(Fraction(count)),
    ]


def test_a_seed_repeats_the_file_and_its_length_is_as_stated(ask, out):
    command = f"record --out {out} --questions 2 --cards 3 --seed"
    first, sound = ask(f"{command} 1"), out.read_bytes()
    with wave.open(str(out)) as file:
        assert file.getnframes() / file.getframerate() == pytest.approx(first["seconds"], abs=0.001)
    assert (ask(f"{command} 1"), out.read_bytes()) == (first, sound)
    assert ask(f"{command} 2")["questions"] != first["questions"]


@pytest.mark.parametrize("pace_ms", [100, 1500])
def test_cards_keep_the_pace_but_never_outrun_their_words(ask, out, pace_ms):
    ask(f"record --out {out} --questions 1 --cards 4 --pace-ms {pace_ms} --pause-seconds 2 --seed 1")
    starts, names = zip(*heard(out)[2:8], strict=True)
    wanted = [max(pace_ms / 1000, voice.seconds([name])) for name in names[:4]] + [voice.seconds(names[4:5]) + 2]
    assert [starts[place + 1] - starts[place] for place in range(5)] == pytest.approx(wanted, abs=0.001)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--questions 0", "questions"),
        ("--cards many", "cards"),
        ("--pace-ms -5", "pace"),
        ("--questions 1000 --cards 416", "3 hours"),
        ("--questions 1000 --cards 1 --pause-seconds 30", "3 hours"),
        ("--set decks=infinite", "infinite"),
        ("--out {out}.mp3", "ends in .wav"),
        ("--out {out}/within.wav", "cannot write"),
    ],
)
def test_a_bad_request_leaves_the_old_file_alone(refuse, out, flags, cause):
    out.write_text("old")
    assert cause in refuse(f"record --out {out} {flags.format(out=out)}")
    assert [path.read_text() for path in out.parent.iterdir()] == ["old"]


def test_it_needs_no_qt(out):
    code = "import sys; sys.modules['PySide6'] = None; from trainer.cli import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", code, "record", "--out", out, "--questions", "1"], check=True)
    assert out.stat().st_size > 100_000


def test_without_miniaudio_the_window_can_be_imported_and_recording_is_refused(out):
    code = (
        "import sys; sys.modules['miniaudio'] = None; import trainer.ui.practice.drills, trainer.audio.player; "
        "from trainer.cli import main; sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", code, "record", "--out", out], capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, list(out.parent.iterdir())) == (2, [])
    assert "needs the miniaudio library" in line
