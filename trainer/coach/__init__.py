"""Lessons, the daily plan, diagnosis and readiness."""
