"""The one reader of sheets: a file or pasted text, as rows of cells."""
