from typing import Any

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.words import quoted

from .node import Carries, Port, StudioNode


class Placeholder(StudioNode):
    """This node is of a kind that this version of Bin Studio does not have. It cannot run, but it
    is saved back just as it was."""

    identifier = "placeholder"
    title = "Unknown node"
    icon = "help-box-outline"

    def stand_in_for(self, record: dict[str, Any], inputs: int, outputs: int) -> None:
        self.record = record
        self.takes = (Port("Input", Carries.UNKNOWN, optional=True),) * inputs
        self.gives = (Port("Output", Carries.UNKNOWN),) * outputs
        for port in self.takes:
            self.create_input(port.label)
        for port in self.gives:
            self.create_output(port.label)

    def caption(self) -> str:
        return str(self.record["type"])

    def setup_faults(self) -> list[StudioError]:
        message = f"This version of Bin Studio has no node of the kind {quoted(self.caption())}."
        return [StudioError(Code.FAILED, f"{message} Update Bin Studio, or delete the node.")]
