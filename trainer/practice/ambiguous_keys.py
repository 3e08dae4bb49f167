"""Keys with two meanings. They are apart from entry.py, which is too slow to import before the first frame."""

# One key on a French keyboard. It is a minus before a count's digits, and a 6 anywhere else or alone.
SIX_OR_MINUS = "six or minus"
# One key on a Czech keyboard is a 1 or a plus. This follows it once it is known to have been a plus.
WAS_A_PLUS = "was a plus"
