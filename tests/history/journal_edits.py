"""Changes to the journal, made straight in a store."""

from trainer.history.journal.records import JournalRecord, now_ms


def as_record(entry):
    return JournalRecord(entry.id, now_ms(), entry, frozenset([entry.fingerprint]))


def save_entries(store, entries):
    store.edit_journal({entry.id: lambda _, entry=entry: entry for entry in entries})


def save_entry(store, entry):
    save_entries(store, [entry])


def delete_entry(store, entry_id):
    store.edit_journal({entry_id: lambda _: None})
