"""Small pieces of English that messages share."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text[:97]}..."' if len(text) > 100 else f'"{text}"'


def joined(parts: Sequence[str], last: str = "and", most: int = 20) -> str:
    if len(parts) > most:
        parts = [*parts[:most], f"{len(parts) - most:,} more"]
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def listed(names: Iterable[object], last: str = "and", most: int = 20) -> str:
    return joined([quoted(name) for name in names], last, most)


def folded(name: object) -> str:
    """What is left of a name when letter case and outer spaces do not count."""
    return str(name).strip().casefold()
