"""The errors that a user can cause."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""

    @property
    def in_form(self) -> str:
        """The message for the window."""
        return str(self)


class CardError(InputError):
    pass


class AmbiguousNumberError(InputError):
    """It is one number in some countries, and another elsewhere."""


class OptionError(InputError):
    """The message names options by their keys, for commands and files. `in_form` names them by their labels."""

    def __init__(self, message: str, in_form: str = "") -> None:
        super().__init__(message)
        self._in_form = in_form or message

    @property
    def in_form(self) -> str:
        return self._in_form


class IllegalPlayError(InputError):
    pass
