"""The commands that build on saved bins: a scorecard, and a report."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from binstudio.core import load_transform
from binstudio.core.base.words import quoted
from binstudio.core.report.measures import bin_report
from binstudio.core.report.save import REPORT_SUFFIXES, save_report
from binstudio.core.report.settings import ReportOptions
from binstudio.core.report.tables import flat_table
from binstudio.core.scorecard.build import fit_scorecard
from binstudio.core.scorecard.settings import ScorecardOptions
from binstudio.core.tables.options import WRITE_SUFFIXES, ReadOptions, WriteOptions
from binstudio.core.tables.read import read_file
from binstudio.core.tables.write import check_suffix, write_file

from .files import OUT, output_flag, source_argument, transform_argument
from .flags import FILE, check_targets, flags_for, overwrite_flag, settings_from
from .terminal import notices_shown, say


@click.command("scorecard")
@transform_argument
@source_argument
@output_flag
@click.option("--save-transform", type=FILE, help="Also save the scorecard, for `binstudio apply`.")
@overwrite_flag
@flags_for(ScorecardOptions)
@flags_for(ReadOptions)
@flags_for(WriteOptions, OUT)
def scorecard_command(
    transform_file: Path,
    source: Path,
    output: Path,
    save_transform: Path | None,
    overwrite: bool,
    **flags: Any,
) -> None:
    """Give points to saved bins, and write the file with each row's score.

    \b
    binstudio scorecard bins.transform.json train.csv -o scored.csv --save-transform card.json
    """
    with notices_shown():
        options, reading = settings_from(ScorecardOptions, flags), settings_from(ReadOptions, flags)
        writing = settings_from(WriteOptions, flags, OUT)
        check_suffix(output)
        check_targets([output, save_transform], [source, transform_file], overwrite)
        bins = load_transform(transform_file)
        read = read_file(source, reading, remembered=bins.read_as)
        card = fit_scorecard(read.table, bins, options)
        write_file(card.apply(read.table), output, writing, read.source)
        if save_transform:
            card.save(save_transform)
    for each in card.left_out:
        if each.why != "leak":  # That had a notice.
            say(f"{quoted(each.name)} was left out. {each.reason}")


@click.command("report")
@transform_argument
@source_argument
@output_flag
@click.option("--compare", type=FILE, help="A second file, such as a hold-out or newer data.")
@overwrite_flag
@flags_for(ReportOptions)
@flags_for(ReadOptions)
def report_command(
    transform_file: Path,
    source: Path,
    output: Path,
    compare: Path | None,
    overwrite: bool,
    **flags: Any,
) -> None:
    """Explain bins or a scorecard in a web page, a workbook or a table.

    \b
    binstudio report age.transform.json train.csv -o report.html --compare new.csv
    """
    with notices_shown():
        options, reading = settings_from(ReportOptions, flags), settings_from(ReadOptions, flags)
        suffix = check_suffix(output, tuple(dict.fromkeys(REPORT_SUFFIXES + WRITE_SUFFIXES)))
        check_targets([output], [source, transform_file, compare or source], overwrite)
        transform = load_transform(transform_file)
        read = partial(
            read_file, options=reading, remembered=options.with_stand_ins(transform.read_as)
        )
        second = read(compare).table if compare else None
        report = bin_report(transform, read(source).table, options, second)
        report = report.from_files([source.name, compare.name if compare else None])
        if suffix in REPORT_SUFFIXES:
            save_report(report, output)
        else:
            write_file(flat_table(report), output, WriteOptions())
