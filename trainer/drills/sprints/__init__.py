"""The contests: four sprints of a minute, and the daily shoe."""
