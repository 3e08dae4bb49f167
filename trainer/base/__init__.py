"""What every other package needs, and nothing about blackjack: options, numbers, errors, words and files."""
