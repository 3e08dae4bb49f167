"""Everything on disk: the history, settings, shipped resources and users' files."""
