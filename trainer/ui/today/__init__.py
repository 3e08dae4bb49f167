"""The start page: the plan, the coach and the lessons."""
