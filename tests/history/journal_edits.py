"""One change to the journal, made straight in a store."""


def save_entry(store, entry):
    store.edit_journal({entry.id: lambda _: entry})


def delete_entry(store, entry_id):
    store.edit_journal({entry_id: lambda _: None})
