"""The errors that a user can cause."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


class CardError(InputError):
    pass


class OptionError(InputError):
    """The message names options by their keys, for commands and files. `in_form` names them by their labels."""

    def __init__(self, message: str, in_form: str = "") -> None:
        super().__init__(message)
        self.in_form = in_form or message


class IllegalPlayError(InputError):
    pass
