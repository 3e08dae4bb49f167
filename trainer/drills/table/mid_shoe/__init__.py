"""The drills that take up a shoe in its middle: a team's two parts, and two tables at once."""
