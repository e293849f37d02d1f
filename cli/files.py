"""The commands that work straight on files."""

from pathlib import Path
from typing import Any

import click

from binstudio.core import load_transform
from binstudio.core.base.notices import notify
from binstudio.core.base.words import quoted
from binstudio.core.binning.fit import Fitting
from binstudio.core.binning.settings import BinningOptions
from binstudio.core.binning.transform import BinningTransform
from binstudio.core.tables.options import ReadOptions, WriteOptions
from binstudio.core.tables.read import read_file
from binstudio.core.tables.write import check_suffix, needs_every_value, write_file
from binstudio.core.transforms.new_data import NewDataOptions
from binstudio.core.transforms.on_files import apply_to_file

from .flags import FILE, check_targets, flags_for, overwrite_flag, settings_from
from .folders import run_on_folder
from .terminal import notices_shown, progress_shown

OUT = "out_"
source_argument = click.argument("source", metavar="IN", type=FILE)
transform_argument = click.argument("transform_file", metavar="TRANSFORM", type=FILE)
_scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="For a folder of files: your own Dask cluster."
)
output_flag = click.option("-o", "--output", required=True, type=FILE, help="The file to write.")


@click.command("bin")
@source_argument
@output_flag
@click.option("--save-transform", type=FILE, help="Also save the bins, for `binstudio apply`.")
@overwrite_flag
@_scheduler
@flags_for(BinningOptions)
@flags_for(ReadOptions)
@flags_for(WriteOptions, OUT)
def bin_command(
    source: Path, output: Path, save_transform: Path | None, overwrite: bool, **flags: Any
) -> None:
    """Group the numbers in a file, or in a folder of files, into bins.

    \b
    binstudio bin train.csv -o binned.csv --columns age --n-bins 4
    binstudio bin train.csv -o binned.xlsx --mode custom_edges --edges "18, 65"
    """
    with notices_shown():
        options, reading = settings_from(BinningOptions, flags), settings_from(ReadOptions, flags)
        writing = settings_from(WriteOptions, flags, OUT)
        if source.is_dir() or flags["scheduler"]:
            check_targets([save_transform], [], overwrite)
            transform = run_on_folder(
                source, output, options, reading, writing, flags["scheduler"], overwrite
            )
        else:
            check_suffix(output)
            check_targets([output, save_transform], [source], overwrite)
            needed = None if needs_every_value(source, output, writing) else options.columns_used()
            read = read_file(source, reading, needed)
            binned, transform = Fitting(read.table, options).run()
            transform = transform.remembering(read.table, read.source)
            write_file(binned, output, writing, read.source)
        if isinstance(transform, BinningTransform) and transform.event and not options.event:
            outcome = f"{quoted(transform.target)} is {quoted(transform.event)}"
            notify(f"The outcome of interest is that {outcome}. Add --event to choose the other.")
        if save_transform:
            transform.save(save_transform)


@click.command("apply")
@transform_argument
@source_argument
@output_flag
@overwrite_flag
@_scheduler
@flags_for(NewDataOptions)
@flags_for(ReadOptions)
@flags_for(WriteOptions, OUT)
def apply_command(
    transform_file: Path, source: Path, output: Path, overwrite: bool, **flags: Any
) -> None:
    """Give a file of any size, or a folder of files, the bins of a saved transform.

    \b
    binstudio apply age.transform.json new.csv -o new-binned.csv
    """
    with notices_shown():
        new_data, reading = settings_from(NewDataOptions, flags), settings_from(ReadOptions, flags)
        transform = new_data.told(load_transform(transform_file))
        writing = settings_from(WriteOptions, flags, OUT)
        if source.is_dir() or flags["scheduler"]:
            run_on_folder(
                source, output, transform, reading, writing, flags["scheduler"], overwrite, new_data
            )
        else:
            check_targets([output], [source, transform_file], overwrite)
            with progress_shown():
                apply_to_file(transform, (source, output), (reading, writing), new_data)
