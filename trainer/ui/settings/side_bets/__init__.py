"""Edits the side bets that a table offers and the user's plan for them, in Settings and in the Lab."""
