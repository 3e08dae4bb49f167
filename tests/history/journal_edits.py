"""One change to the journal, made straight in a store."""

from trainer.history.journal.records import JournalRecord


def save_entry(store, entry):
    store.change_journal([JournalRecord.of(entry)])


def delete_entry(store, entry_id):
    store.edit_journal({entry_id: lambda _: None})
