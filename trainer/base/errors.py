"""The errors that a user can cause."""


class InputError(ValueError):
    """Bad input. The message is one line that names the cause, fit to show as it is."""


class CardError(InputError):
    pass


class OptionError(InputError):
    pass


class IllegalPlayError(InputError):
    pass
