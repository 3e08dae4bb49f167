"""The glossary, and the labels that lead to it."""
