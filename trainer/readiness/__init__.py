"""What the user would win at a real table, beside a perfect counter. Start from `scoring`.

`answers` reads the history into a sample. `casino` says what any player wins at the table, from shuffled shoes with the
luck taken out. `user` draws players who could have given the sample, and `estimate` sums up what they win.
"""
