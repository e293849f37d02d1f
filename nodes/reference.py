"""A node's documentation, gathered from its declarations for the help and the reference page."""

from binstudio.core.binning.modes import MODES
from binstudio.core.binning.settings import BinningOptions, describe_mode
from binstudio.core.settings.parameters import Parameter

from .node import StudioNode


def summary_of(node_type: type[StudioNode]) -> str:
    return " ".join((node_type.__doc__ or "").split())


def sections_of(node_type: type[StudioNode]) -> list[tuple[str, str, list[Parameter]]]:
    """A heading, a summary and some parameters: the node's own, then each binning mode's."""
    modes = MODES.values() if issubclass(node_type.settings_type, BinningOptions) else []
    sections = [(mode.label, describe_mode(mode), list(mode.declared())) for mode in modes]
    of_modes = {each for _, _, parameters in sections for each in parameters}
    own = [each for each in node_type.settings_type.declared() if each not in of_modes]
    return [("Settings", "", own), *sections] if own else sections
