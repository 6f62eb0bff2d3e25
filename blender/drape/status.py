"""What a bake has to tell the artist."""

from dataclasses import dataclass, field


class BakeError(Exception):
    """A fault that the artist can mend."""


@dataclass
class Status:
    stage: str = ""
    fraction: float = 0  # of the stage
    busy: bool = False  # the bake is stepping through the scene, which must not be edited
    cancelled: bool = False
    warnings: list[str] = field(default_factory=list)
    error: str = ""
