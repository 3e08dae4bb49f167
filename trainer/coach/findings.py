"""What the coach has found, and the drill aimed at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from trainer.counting.system import System

_DIVIDING = ("tray", "true-count")  # drills that a system without a true count has no use for


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    evidence: str
    drill: str
    overrides: Mapping[str, Any] = field(default_factory=dict)  # the drill's options
    cost: float = 0.0  # the share of recent answers that it spoils
    details: Mapping[str, Any] = field(default_factory=dict)
    system: str = ""  # the one whose tags it is about, if any

    def is_moot_in(self, system: System) -> bool:
        """Whether it is about a step that this system does without."""
        return system.divisor is None and self.drill in _DIVIDING

    def suits(self, system: System) -> bool:
        return self.system in ("", system.name) and not self.is_moot_in(system)

    def to_data(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "message": self.message,
            **self.details,
            "evidence": self.evidence,
            "drill": self.drill,
            "options": dict(self.overrides),
            "cost": round(self.cost, 3),
        }
