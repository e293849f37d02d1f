"""Plain messages on stderr."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from binstudio.core.base.notices import collect_notices
from binstudio.core.base.progress import watched_by

# Names come from files, and a terminal would obey control codes and direction marks in them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def say(message: str) -> None:
    click.echo(_printable(message), err=True)


def print_result(text: str) -> None:
    """Exactly, into a file or a pipe. On a terminal, control codes are spelt out."""
    if sys.stdout.isatty():
        click.echo("\n".join(_printable(line.expandtabs()) for line in text.split("\n")))
    else:
        click.echo(text.encode())


def _printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


@contextmanager
def notices_shown() -> Iterator[None]:
    """Only after success, so that a failure leaves just its one message."""
    with collect_notices() as notices:
        yield
    for notice in notices:
        say(f"Notice: {notice.message}")


@contextmanager
def progress_shown() -> Iterator[None]:
    """A bar on a terminal, and nothing in a log or a pipe."""
    with click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        with watched_by(lambda share: bar.update(max(0, int(100 * (share or 0)) - bar.pos))):
            yield
        bar.update(100 - bar.pos)
