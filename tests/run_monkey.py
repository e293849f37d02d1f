"""The monkey's command line."""

import faulthandler
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import click
from monkey.rounds import Faults, Round, confine_writing_to
from monkey.tables import make_tables
from qtpy.QtWidgets import QApplication

from binstudio.gui.widgets.theme import apply_theme

ROUND = 250
_SCREEN = {"screens": [{"name": "screen", "width": 1600, "height": 1000}]}


@click.command()
@click.option("--actions", default=2000, help="How many actions in all.")
@click.option("--seed", default=0, help="Of the first round. Each later round takes the next.")
@click.option("--shown", is_flag=True, help="On the real display. Take your hands off the mouse.")
@click.option("--verbose", is_flag=True, help="Print each action.")
def play(actions, seed, shown, verbose):
    """Use the window at random. Fails on any exception, warning, crash or hang."""
    faulthandler.enable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        tempfile.tempdir = str(folder)
        os.chdir(folder)
        confine_writing_to(folder)
        Path("screen.json").write_text(json.dumps(_SCREEN))
        platform = [] if shown else ["-platform", "offscreen:configfile=screen.json"]
        app, faults = QApplication(["monkey", *platform]), Faults()
        app.setStyle("Fusion")
        apply_theme(app, "light")
        (tables := folder / "tables").mkdir()
        make_tables(tables)
        done = failed = 0
        while done < actions:
            print(f"Seed {seed}, after {done:,} actions", flush=True)
            home = shutil.copytree(tables, folder / str(seed))
            files = sorted(path for path in home.rglob("*") if path.is_file())
            os.environ["BINSTUDIO_HOME"] = str(home)
            this = Round(seed, files, faults, verbose)
            this.play(min(ROUND, actions - done))
            if faults.found:
                print(*this.monkey.trail, faults.found[0], sep="\n")
                print(f"FAILED. To repeat it: --seed {seed} --actions {this.done}\n", flush=True)
                faults.found.clear()
                failed += 1
            done, seed = done + max(this.done, 1), seed + 1
        os.chdir(folder.parent)
    print(f"{done:,} actions, {failed} failed rounds")
    sys.exit(bool(failed))


if __name__ == "__main__":
    play()
