import os
import re
import subprocess
import sys
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest
from PySide6.QtCore import QSizeF

from tests.journal.year import YEAR, entry
from trainer.base.errors import InputError
from trainer.history.journal.entry import EntryKind
from trainer.journal.printout import printout
from trainer.journal.year_log import year_log
from trainer.ui.journal.paper import NO_FONT, PageSetter
from trainer.ui.journal.printing import write_year_pdf

pytestmark = pytest.mark.usefixtures("qapp")


def typeset(entries):
    """Also checks that nothing leaves the margins or runs into its neighbour."""
    setter = PageSetter(printout(year_log(entries, 2026), date(2027, 2, 1)), QSizeF(5260, 7060))
    for page in setter.pages:
        ends = {}
        for x, baseline, text, face in page.texts:
            assert x >= ends.get(baseline, 0)
            ends[baseline] = x + face.width(text)
            assert ends[baseline] <= setter.size.width() + 1
            assert baseline <= setter.size.height()
    return setter


def texts(*pages):
    return [each.text for page in pages for each in page.texts]


def test_each_page_has_its_headings_and_number_and_figures_end_in_line():
    setter = typeset([entry(5, 1, casino=f"Casino {each}", result=each**2) for each in range(1, 121)])
    assert setter.is_upright
    assert len(setter.pages) > 3
    assert texts(setter.pages[0])[:3:2] == ["Log of sessions, 2026", "Summary"]
    for number, page in enumerate(setter.pages, 1):
        assert {"Casino", "Won", "Net", f"Page {number} of {len(setter.pages)}"} <= set(texts(page))
    assert all(texts(*setter.pages).count(f"Casino {each}") == 2 for each in range(1, 121))
    assert len({round(x + face.width(text)) for x, _, text, face in setter.pages[-1].texts if "$" in text}) == 2


@pytest.mark.parametrize("name", ["<b>Mill</b> &amp; <br>", "W" * 200, "Казино Сочи " * 16])
def test_names_are_whole_beside_the_largest_amounts(name):
    most = 10**12 - Fraction(1, 100)
    amounts = {"buy_in": most, "cash_out": 0, "result": -most, "tips": most, "expenses": most, "comps": most}
    setter = typeset([entry(5, 1, casino=name, hours=1000, **amounts)] * 20 + [entry(5, 1, result=most)])
    assert not setter.is_upright
    pieces = [text for text in texts(*setter.pages) if text in name]
    assert "".join(pieces).replace(" ", "") == name.replace(" ", "") * 21


def test_a_description_longer_than_a_page_goes_on_over_it():
    setter = typeset([entry(5, 1, kind=EntryKind.COST, expenses=5, notes="Taxi\n" * 2000)])
    assert " ".join(texts(*setter.pages)).count("Taxi") == 2000
    assert len(setter.pages) > 1


def test_a_letter_that_no_font_has_is_given_by_its_number():
    shown = texts(*typeset([entry(5, 1, casino="Café \U0003fffd")]).pages)
    assert any(re.fullmatch(r"Café \[U\+3FFFD\]", text) for text in shown)
    assert NO_FONT in " ".join(shown)
    assert NO_FONT not in " ".join(texts(*typeset(YEAR).pages))


@pytest.mark.parametrize(("locale", "sides"), [("en_US.UTF-8", [612, 792]), ("de_DE.UTF-8", [595, 842])])
def test_the_pdf_is_private_text_on_the_locales_paper(tmp_path, monkeypatch, locale, sides):
    monkeypatch.setenv("LC_ALL", locale)
    path = tmp_path / "log.pdf"
    assert write_year_pdf(YEAR, 2026, path) == 4
    content = path.read_bytes()
    assert sorted(map(float, re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", content).groups())) == sides
    assert b"/ToUnicode" in content
    assert sys.platform == "win32" or path.stat().st_mode & 0o077 == 0


def test_a_failure_leaves_the_older_file(tmp_path):
    def stop():
        raise InterruptedError

    (path := tmp_path / "log.pdf").write_text("older")
    with pytest.raises(InterruptedError):
        write_year_pdf(YEAR, 2026, path, check_in=stop)
    with pytest.raises(InputError, match="Cannot write"):
        write_year_pdf(YEAR, 2026, tmp_path / "missing" / "log.pdf")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["older"]


def written_without_display(path, **variables):
    script = (
        "import pathlib, sys; from tests.journal.year import YEAR; import trainer.ui.journal.printing as printing;"
        "printing.write_year_pdf(YEAR, 2026, pathlib.Path(sys.argv[1]));"
        "assert 'PySide6.QtWidgets' not in sys.modules"
    )
    bare = {name: each for name, each in os.environ.items() if not name.endswith(("DISPLAY", "QPA_PLATFORM"))}
    command, root = [sys.executable, "-c", script, path], Path(__file__).parents[3]
    return subprocess.run(command, env=bare | variables, cwd=root, capture_output=True, text=True, check=False)


def test_it_needs_no_display_and_no_widgets(tmp_path):
    assert written_without_display(tmp_path / "log.pdf").returncode == 0
    assert b"/FontFile" in (tmp_path / "log.pdf").read_bytes()


@pytest.mark.skipif(sys.platform == "darwin", reason="A Mac's fonts cannot be hidden")
def test_without_fonts_nothing_is_written(tmp_path):
    (config := tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    ended = written_without_display(tmp_path / "log.pdf", FONTCONFIG_FILE=str(config), QT_QPA_FONTDIR=str(tmp_path))
    assert "No font was found" in ended.stderr
    assert not (tmp_path / "log.pdf").exists()
