"""Countroom. Only the command line, `trainer.cli.main` and the file formats are public."""
