"""The `destinations` section of `study.yml`."""

from typing import Literal

from warehouse.settings import OneOrMore, TaskSettings


class DestinationOptions(TaskSettings):
    effort: Literal["quick", "standard", "paper"] = "standard"
    seed: int = 42
    risk_classes: OneOrMore[str] | None = None
    open_cohorts: OneOrMore[int] | None = None
    include: OneOrMore[str] = []
    exclude: OneOrMore[str] = []
    categorical: OneOrMore[str] = []
    protected: OneOrMore[str] = []
