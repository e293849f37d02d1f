"""The entry point: it picks the command, and turns every failure into one plain message."""

import sys

import click

from binstudio.core.base.errors import as_studio_error

from .exports import export_command, ryven_command
from .files import apply_command, bin_command
from .flows import examples_command, launcher_command, open_command, run_command
from .scorecards import report_command, scorecard_command
from .terminal import say

_INTERRUPTED = 130


@click.group(
    commands=[
        open_command,
        run_command,
        bin_command,
        apply_command,
        scorecard_command,
        report_command,
        examples_command,
        launcher_command,
        export_command,
        ryven_command,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="binstudio", prog_name="Bin Studio")
def binstudio() -> None:
    """Group numbers into bins, and apply the very same bins to new data.

    \b
    binstudio              open the canvas
    binstudio FLOW         open a saved flow, or start a flow from a data file
    binstudio --example    open an example
    """


def run(arguments: list[str] | None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or arguments[0] == "--example" or "." in arguments[0]:
        arguments = ["open", *arguments]
    try:
        binstudio.main(arguments, "binstudio", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        message = " ".join(error.format_message().split())
        say(f"{message}{'.' * message[-1].isalnum()} See binstudio --help.")
        sys.exit(error.exit_code)
    except click.Abort:
        say("Stopped. No file was left half written.")
        sys.exit(_INTERRUPTED)
    except Exception as error:
        say(str(as_studio_error(error)))
        sys.exit(1)
