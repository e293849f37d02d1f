"""Remake docs/reference.md from the declarations: uv run python scripts/make_reference.py"""

import json
from pathlib import Path

from binstudio.core.settings.parameters import Parameter
from binstudio.nodes.library import NODE_TYPES
from binstudio.nodes.reference import sections_of, summary_of

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference.md"
INTRO = """# Nodes and parameters

A parameter's keyword is its name in Python, in a flow file and after `--set`. With hyphens for
underscores, it is its flag. `scripts/make_reference.py` writes this page from the declarations.
"""


def row(parameter: Parameter) -> str:
    about = parameter.about
    default = f"`{json.dumps(parameter.default)}`"
    if parameter.default is None:
        default = "required" if about.required else about.placeholder or "none"
        default = "none" if default.startswith("such as") else default.lower()
    choices = ", ".join(
        f"`{json.dumps(key)[1:-1]}` {label}" for key, label in about.choices.items()
    )
    limits = [
        f"At {side} {limit:,}."
        for side, limit in (("least", about.low), ("most", about.high))
        if limit
    ]
    meaning = " ".join([about.help, *limits, *([f"Choices: {choices}."] if choices else [])])
    cells = (about.label, f"`{parameter.name}`", default, meaning)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def page() -> str:
    lines = [INTRO]
    for kind in sorted(NODE_TYPES.values(), key=lambda kind: (kind.category, kind.title)):
        lines += [f"## {kind.title}\n", f"{summary_of(kind)}\n"]
        for heading, ports in (("Takes", kind.takes), ("Gives", kind.gives)):
            if ports:
                lines.append(f"{heading}: {', '.join(port.label for port in ports)}.\n")
        for heading, summary, parameters in sections_of(kind):
            lines += [f"### {heading}\n", f"{summary}\n"] if summary else []
            lines += ["| In the pane | Keyword | Default | Meaning |", "|---|---|---|---|"]
            lines += [*map(row, parameters), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
