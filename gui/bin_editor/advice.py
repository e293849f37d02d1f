"""The one thing most worth saying under the bins. No Qt."""

from dataclasses import dataclass

from binstudio.core.base.errors import Remedy

from .edits import Edits
from .preview import Preview

_EDITED = "Edited by hand: the settings no longer set these bins until you press Reset."


@dataclass(frozen=True)
class Advice:
    text: str
    role: str = "quiet"
    """One of the theme's."""
    remedy: Remedy | None = None


def advice_for(preview: Preview, edits: Edits, hint: str) -> Advice:
    if error := preview.error:
        remedy = error.remedy
        if error.field == "names" and edits.has_own_names:
            remedy = Remedy("Forget the names", changes=edits.forget_names())
        return Advice(error.message, "" if remedy else "bad", remedy)
    if offer := next((each for each in preview.notices if each.remedy), None):
        return Advice(offer.message, "", offer.remedy)
    if edits.is_edited:
        return Advice(_EDITED, "strong")
    return Advice(next((each.message for each in preview.notices), hint))
