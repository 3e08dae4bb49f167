"""Makes it safe for a worker to import the plots."""

from functools import cache

from PySide6 import QtCore, QtGui, QtWidgets


@cache
def create_qt_classes() -> None:
    """Call it on the GUI thread before such a worker starts.

    PySide creates each class when it is first named, and pyqtgraph names them all as it is imported. The process
    crashes if one thread meets a class that another has half created. Doing this at start-up would slow that down.
    """
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
