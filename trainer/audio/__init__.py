"""Sound effects, the dealer's voice, and the player that mixes them."""
