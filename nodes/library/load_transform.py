from typing import Annotated, Any

from binstudio.core import load_transform
from binstudio.core.settings.parameters import About, Kind, Settings
from binstudio.core.transforms.protocol import TRANSFORM_SUFFIX

from ..node import Carries, Port, Result, StudioNode


class LoadSettings(Settings, frozen=True):
    path: Annotated[
        str | None,
        About(
            Kind.FILE_IN,
            "Transform file",
            "A file written by Save Transform.",
            required=True,
            suffixes=(TRANSFORM_SUFFIX, ".json"),
        ),
    ] = None


class LoadTransform(StudioNode):
    """Reads a transformation that was saved earlier, so that new data gets the very same
    bins."""

    identifier = "load_transform"
    title = "Load Transform"
    category = "Data Input and Output"
    icon = "folder-open-outline"
    tags = ["open", "read", "saved", "reuse"]
    gives = (Port("Transformation", Carries.TRANSFORM),)
    settings_type = LoadSettings

    def compute(self, settings: LoadSettings, *inputs: Any) -> Result:
        return Result((load_transform(str(settings.path)),))
