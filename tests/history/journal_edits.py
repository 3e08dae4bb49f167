"""One change to the journal, made straight in a store."""

from trainer.history.journal_records import JournalRecord


def save_entry(store, entry):
    store.change_journal([JournalRecord.of(entry)])


def delete_entry(store, entry_id):
    store.change_journal([JournalRecord.of_deletion(entry_id)])
