"""The pages on which one practises: the table and the drills."""
