"""The one thing most worth saying under the bins. No Qt."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from binstudio.core.base.errors import Remedy, StudioError
from binstudio.core.base.words import quoted
from binstudio.core.settings.parameters import Values

from .edits import Edits
from .glance import IDENTIFIER, LEAK, Glance
from .keeping import without_kept
from .preview import Preview

Gesture: TypeAlias = Callable[[Edits], Values]

_EDITED = "Edited by hand: the settings no longer set these bins until you press Reset."
_FLAGS = {
    IDENTIFIER: "It hardly ever repeats, so it may be an identifier, of no use on new rows.",
    LEAK: "It predicts so well that it may give the outcome away. Was it known beforehand?",
}


@dataclass(frozen=True)
class Advice:
    text: str
    role: str = "quiet"
    """One of the theme's."""
    offer: str = ""
    gesture: Gesture | None = None
    """What the button does, if there is an offer."""


def advice_on(text: str, remedy: Remedy | None, role: str = "quiet") -> Advice:
    """A cure for another node, such as reading text as numbers, is the pane's to offer."""
    if remedy and remedy.changes:
        return Advice(text, "", remedy.label, lambda _: dict(remedy.changes))
    return Advice(text, role)


def advice_for(
    preview: Preview, edits: Edits, glance: Glance | None, refusal: StudioError | None, hint: str
) -> Advice:
    """`refusal` is what Run would fail on in another column or group."""
    if error := preview.error:
        if error.field == "names" and edits.has_own_names:
            return Advice(error.message, "bad", "Forget the names", Edits.forget_names)
        return advice_on(error.message, error.remedy, "bad")
    if refusal:
        return advice_on(f"Run would stop. {refusal.message}", refusal.remedy, "bad")
    if preview.name not in preview.columns:
        return Advice(f"{quoted(preview.name)} is not kept. Tick it to get these bins.", "strong")
    if offer := next((each for each in preview.notices if each.remedy), None):
        return advice_on(offer.message, offer.remedy)
    if edits.is_edited:
        return Advice(_EDITED, "strong")
    if glance and glance.turn is not None:
        text = f"With one turn in the rate, the information value would be {glance.turn:.3f}."
        return Advice(text, "", "Allow one turn", Edits.allow_turn)
    if glance and glance.flag in _FLAGS and (fitting := preview.fitting):
        return Advice(
            _FLAGS[glance.flag],
            "",
            "Leave it out" * (len(preview.columns) > 1),
            lambda edits: without_kept(edits.values, fitting, [preview.name]),
        )
    return Advice(next((each.message for each in preview.notices), hint))
