"""The user's words in a cell. An apostrophe before them keeps a spreadsheet from running them as a formula."""

from trainer.journal.files.lines import cell_text

_RISKY_STARTS = tuple("=+-@＝＋－＠'")


def to_cell(text: str) -> str:
    return f"'{text}" if _needs_guard(text) else text


def from_cell(cell: object) -> str:
    if not isinstance(cell, str):
        return cell_text(cell)
    return cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else _tidied(cell)


def _needs_guard(text: str) -> bool:
    """Also where reading would tidy it."""
    return text.startswith(_RISKY_STARTS) or not text[:1].isprintable() or text != _tidied(text)


def _tidied(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").strip()
