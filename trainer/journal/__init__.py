"""Real play in casinos: the journal's files, and what its results mean.

The history keeps the entries: see `Store.journal`, `save_journal_entry` and `delete_journal_entry`.
"""

from trainer.history.journal_entry import JournalEntry

__all__ = ["JournalEntry"]
