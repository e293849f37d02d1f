"""The commands that take bins to other tools."""

from pathlib import Path

import click

from binstudio.core import load_transform
from binstudio.core.base.extras import require_extra
from binstudio.core.base.notices import notify
from binstudio.core.formulas.dialects import DIALECTS

from .flags import FILE, check_targets, overwrite_flag
from .terminal import notices_shown, print_result


@click.command("export")
@click.argument("transform_file", metavar="TRANSFORM", type=FILE)
@click.option("--to", required=True, type=click.Choice(["sql", "excel"], case_sensitive=False))
@click.option("--dialect", type=click.Choice(list(DIALECTS), case_sensitive=False), help="For SQL.")
@click.option("--table", help="For SQL: the table to select from.")
@click.option("-o", "--output", type=FILE, help="For Excel: write a lookup-table workbook.")
@click.option(
    "--header-cell", default="A1", help="For Excel formulas: where the first column's name is."
)
@overwrite_flag
def export_command(
    transform_file: Path,
    to: str,
    dialect: str | None,
    table: str | None,
    output: Path | None,
    header_cell: str,
    overwrite: bool,
) -> None:
    """Print a saved transform as a SELECT statement or as Excel formulas.

    \b
    binstudio export age.transform.json --to sql --dialect postgres --table customers
    binstudio export age.transform.json --to excel
    """
    if to == "sql" and (not dialect or not table or output):
        raise click.UsageError("--to sql takes --dialect and --table, and prints the statement.")
    with notices_shown():
        transform = load_transform(transform_file)
        if to == "sql":
            from binstudio.core.formulas.sql import to_sql

            print_result(to_sql(transform, str(dialect), str(table)))
            return
        from binstudio.core.formulas.excel import Formulas, save_lookup_workbook

        if output:
            check_targets([output], [transform_file], overwrite)
            save_lookup_workbook(transform, output)
        else:
            made = Formulas(transform, header_cell)
            if made.first_cell:
                notify(
                    "These formulas refer to each other. Put them side by side in this order, "
                    f"with the first name in {made.first_cell}."
                )
            print_result("\n".join(f"{name}\t{text}" for name, text in made.by_name.items()))


@click.command("ryven-path")
def ryven_command() -> None:
    """Print the folder to import into Ryven as a node package."""
    from binstudio.gui.ryven import PACKAGE_FOLDER

    require_extra("ryven")
    click.echo(PACKAGE_FOLDER)
