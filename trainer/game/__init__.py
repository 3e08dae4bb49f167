"""Cards, rules, variants, side bets, the shoe and the round. Nothing here reads or writes a file."""
