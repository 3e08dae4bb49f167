"""The Readiness tab of Progress."""
