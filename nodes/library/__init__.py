"""Every file in this folder is one kind of node, and is found without being listed."""

from binstudio.core.base.subclasses import kinds_in

from ..node import StudioNode

NODE_TYPES: dict[str, type[StudioNode]] = kinds_in(__name__, StudioNode, "identifier")
