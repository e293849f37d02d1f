"""Plain messages on stderr."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import click

from binstudio.core.notices import collect_notices

# Names come from files, and a terminal would obey control codes and direction marks in them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def say(message: str) -> None:
    click.echo(_UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], message), err=True)


@contextmanager
def notices_shown() -> Iterator[None]:
    """Only after success, so that a failure leaves just its one message."""
    with collect_notices() as notices:
        yield
    for message in dict.fromkeys(notice.message for notice in notices):
        say(f"Notice: {message}")
