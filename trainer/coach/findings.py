"""What the coach has found, and the drill aimed at it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    evidence: str
    drill: str
    overrides: Mapping[str, Any] = field(default_factory=dict)  # the drill's options
    cost: float = 0.0  # the share of recent answers that it spoils
    details: Mapping[str, Any] = field(default_factory=dict)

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
