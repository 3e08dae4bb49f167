"""What a user's file can hold."""

from enum import StrEnum


class FileKind(StrEnum):
    CHART = "chart"
    RAMP = "ramp"
    SYSTEM = "system"
