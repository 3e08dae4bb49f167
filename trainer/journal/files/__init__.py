"""The spreadsheets that counters keep: reading them into the journal, and writing it out."""
