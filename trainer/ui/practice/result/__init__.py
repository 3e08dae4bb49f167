"""The screen on which every run ends, and its report."""
