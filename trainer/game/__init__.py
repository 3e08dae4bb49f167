"""Cards, rules, the shoe and the round: plain Python, no I/O."""
