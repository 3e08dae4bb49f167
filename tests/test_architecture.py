import subprocess
import sys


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
