"""The readiness panel, which Today, Progress and the Lab share."""
