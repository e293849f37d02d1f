"""The commands that work on flows."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from binstudio.core.base.errors import Code, StudioError
from binstudio.core.base.files import absolute
from binstudio.core.base.words import folded, quoted

from .flags import FILE, overwrite_flag, refuse_to_replace, typed_value
from .loading import lasting_objects
from .terminal import say

if TYPE_CHECKING:
    from qtpy.QtWidgets import QApplication

    from binstudio.gui.shell.window import MainWindow
    from binstudio.nodes.experiment import Experiment


@click.command("open")
@click.argument("flow", required=False, type=FILE)
@click.option("--example", is_flag=True, help="Start on a copy of an example flow.")
def open_command(flow: Path | None, example: bool) -> None:
    """Open the canvas. This is what `binstudio` does when given no command."""
    app, window = open_window(flow, example)
    app.exec()
    window.deleteLater()


def open_window(flow: Path | None, example: bool) -> "tuple[QApplication, MainWindow]":
    from binstudio.gui.shell.system_check import check_system

    check_system(needs_display=True)
    # qtpy loads these if it can, and we draw nothing with them.
    sys.modules |= dict.fromkeys(["PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets"])  # type: ignore[arg-type]
    with lasting_objects():
        # Before Qt: PySide reads the source of each module that is imported after it.
        import binstudio.nodes.flow_file  # noqa: F401
        from binstudio.gui.shell.app import launch

        return launch(flow, example)


@click.command("run")
@click.argument("flow", type=FILE)
@click.option(
    "--set",
    "changes",
    multiple=True,
    metavar="NODE.PARAM=VALUE",
    help="Change a parameter for this run only. NODE is the name on the canvas.",
)
@overwrite_flag
def run_command(flow: Path, changes: tuple[str, ...], overwrite: bool) -> None:
    """Run a saved flow, with no window.

    \b
    binstudio run bands.flow.json --set "Group Data into Bins.n_bins=5"
    """
    from binstudio.nodes.flow_file import load_flow
    from binstudio.nodes.needed_columns import converting_only_for

    experiment = load_flow(flow)
    _apply_changes(experiment, changes)
    runner = experiment.runner
    steps = runner.plan()
    existing = runner.files_to_replace(steps)
    refuse_to_replace([] if overwrite else existing)
    with converting_only_for(experiment.nodes):
        runner.execute(steps, existing)
    outcomes = [(step.node.name, runner.outcome(step.node)) for step in steps]
    failures = [(name, outcome.error) for name, outcome in outcomes if outcome and outcome.error]
    for name, outcome in outcomes:
        for notice in outcome.notices if outcome and outcome.result else ():
            say(f"Notice from {name}: {notice.message}")
    if failures:
        message = " ".join(f"{name}: {error.message}" for name, error in failures)
        raise StudioError(failures[0][1].code, message)


@click.command("examples")
@click.argument("folder", type=FILE)
def examples_command(folder: Path) -> None:
    """Copy the example flows and their made-up data to a folder."""
    from binstudio.nodes.examples import copy_examples

    for flow in copy_examples(folder):
        click.echo(flow)


@click.command("launcher")
def launcher_command() -> None:
    """Add Bin Studio to this user's applications, to start it without a terminal."""
    from binstudio.gui.shell.launcher import add_launcher

    click.echo(add_launcher())


def _apply_changes(experiment: "Experiment", changes: tuple[str, ...]) -> None:
    from binstudio.nodes.flow_file import with_paths

    by_node: dict[str, dict[str, str]] = {}
    for change in changes:
        # A name may hold dots and equals signs, so the longest one that fits is taken.
        names = [
            n.name for n in experiment.nodes if folded(change).startswith(folded(n.name) + ".")
        ]
        skip = max(map(len, names), default=0)
        address, equals, value = change[skip:].partition("=")
        name, dot, parameter = (change[:skip] + address).rpartition(".")
        if not (equals and dot):
            raise StudioError(Code.UNREADABLE, f"{quoted(change)} is not NODE.PARAM=VALUE.")
        by_node.setdefault(experiment.find(name).name, {})[parameter.strip().replace("-", "_")] = (
            value
        )
    for name, given in by_node.items():
        node = experiment.find(name)
        node.settings_type.check_names(given)
        declared = {each.name: each for each in node.settings_type.declared()}
        typed = {key: typed_value(declared[key], raw) for key, raw in given.items()}
        node.values = node.edited(with_paths(node, typed, absolute))
        used = {each.name for each in node.settings_type.shown(node.values)}
        if unused := [key for key in given if key not in used]:
            message = f"{name}: {quoted(unused[0])} has no effect with the node's other settings."
            raise StudioError(Code.UNREADABLE, message)
