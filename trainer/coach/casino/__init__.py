"""What breaks in a casino: how the user stands up to it, and its place in the daily plan."""
