"""Scheduling, diagnosis and the daily plan. The history is passed in."""
