import click

from .build import build
from .places import PROJECT


@click.command()
@click.option("--quick", is_flag=True, help="Leave it uncompressed, to try a change.")
def main(quick: bool) -> None:
    """Build the Windows installer into dist/."""
    setup = build(PROJECT / "build" / "installer", PROJECT / "dist", compress=not quick)
    click.echo(f"{setup} ({setup.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
