import re
import shlex
from datetime import date
from pathlib import Path

import pytest

from docs.update_rules import PAGE, updated
from trainer.cli import main
from trainer.coach.course.outline import lessons_for
from trainer.coach.course.record import CourseRecord
from trainer.coach.plan import Learner, plan
from trainer.drills.registry import TITLES
from trainer.library.setup import Setup

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(r"^\$ countroom (.*)\n((?:(?![$`]).*\n)*)", page.read_text(encoding="utf-8"), re.M)
]


def test_the_tables_of_rules_are_current():
    page = PAGE.read_text(encoding="utf-8")
    assert page == updated(page), "run docs/update_rules.py"


@pytest.mark.parametrize(("command", "printed"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_examples_print_what_they_show(capsys, command, printed):
    assert main(shlex.split(command)) == 0
    assert capsys.readouterr().out.strip() == printed.strip()


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """Those that GitHub gives to the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for link in re.findall(r"\]\((?!http)([^)]+)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_a_heading(page):
    assert list(broken_links(page)) == []


def test_a_missing_page_or_heading_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("## The dealer's `voice`\n```sh\n# comment\n```\n", encoding="utf-8")
    page = tmp_path / "page.md"
    links = ["#top", "other.md#the-dealers-voice", "#gone", "other.md#top", "other.md#comment", "gone.md#top"]
    page.write_text("# Top\n" + " ".join(f"[a link]({link})" for link in links), encoding="utf-8")
    assert list(broken_links(page)) == links[2:]


def test_the_architecture_page_names_files_that_exist():
    named = re.findall(r"\b[a-z_]+/[a-z_/]*\.py\b", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"))
    assert "pricing/hour.py" in named
    assert [name for name in named if not ((ROOT / "trainer" / name).exists() or (ROOT / name).exists())] == []


def test_the_first_week_follows_the_daily_plans():
    days = re.findall(r"^Today's lessons are (.*)", prose(ROOT / "docs" / "first-week.md"), re.M)
    assert len(days) == 7
    course = CourseRecord(lessons_for(Setup.default()))
    for day in days:
        items = plan(Learner(course, {}), TITLES, date.today())
        lessons = [item.lesson for item in items if item.lesson]
        assert re.findall(r"\*(.+?)\*", day) == [course.lesson(name).title for name in lessons]
        course = course.with_passed(lessons)
