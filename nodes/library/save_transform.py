from typing import Annotated, Any

from binstudio.core import StudioError, load_transform
from binstudio.core.settings.parameters import About, Kind, Settings
from binstudio.core.transforms.protocol import TRANSFORM_SUFFIX

from ..node import Carries, Port, Result, StudioNode


class SaveSettings(Settings, frozen=True):
    path: Annotated[
        str | None,
        About(
            Kind.FILE_OUT,
            "File to write",
            "It holds the edges and settings, and none of the rows.",
            required=True,
            suffixes=(TRANSFORM_SUFFIX, ".json"),
        ),
    ] = None


class SaveTransform(StudioNode):
    """Writes a transformation to a file when the flow is run, for use in another flow or from
    the command line."""

    identifier = "save_transform"
    title = "Save Transform"
    category = "Data Input and Output"
    icon = "content-save-outline"
    tags = ["write", "keep", "export", "reuse"]
    takes = (Port("Transformation", Carries.TRANSFORM),)
    settings_type = SaveSettings

    def compute(self, settings: SaveSettings, *inputs: Any) -> Result:
        return Result(view=inputs[0])

    def export(self, settings: SaveSettings, result: Result) -> None:
        result.view.save(settings.path)

    def is_saved(self, settings: SaveSettings, result: Result) -> bool:
        try:
            return bool(load_transform(str(settings.path)) == result.view)
        except StudioError:
            return False
