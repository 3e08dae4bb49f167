"""The whole glossary, in a window of its own."""

from PySide6.QtWidgets import QDialog, QWidget


def show_glossary(parent: QWidget, term: str = "") -> QDialog:
    dialog = QDialog(parent.window())
    dialog.setWindowTitle("Glossary")
    dialog.show()
    return dialog
