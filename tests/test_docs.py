import re
import shlex
from pathlib import Path

import pytest

from docs.update_rules import PAGE, updated
from trainer.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
