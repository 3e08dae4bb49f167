"""What side bets are worth: off the top, and by the count."""
