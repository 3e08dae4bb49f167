import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import grimp


def test_the_import_contracts_hold(pytestconfig):
    # In a process of its own, because the linter reconfigures logging and sys.path.
    lint = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", lint, "--no-cache"],
        cwd=pytestconfig.rootpath,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "KEPT" in done.stdout


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("trainer", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_two_classes_share_a_name(pytestconfig):
    files = defaultdict(list)
    for path in (pytestconfig.rootpath / "trainer").rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(path.name)
    del files["Options"]  # each drill has its own, used only in its module
    assert {name: found for name, found in files.items() if len(found) > 1} == {}
