import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lists a process's threads so")
def test_an_analysis_starts_no_threads_for_its_matrices():
    script = """
import os
from trainer.cli import main
main(["ev", "--hand", "T,6", "--up", "T"])
import numpy
numpy.ones((300, 300)) @ numpy.ones((300, 300))
print(len(os.listdir("/proc/self/task")))
"""
    plain = {name: value for name, value in os.environ.items() if not name.endswith("_THREADS")}
    assert subprocess.check_output([sys.executable, "-c", script], env=plain, text=True).split()[-1] == "1"
