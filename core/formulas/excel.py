"""A transform as spreadsheet formulas, or as a workbook whose formulas use lookup tables."""

import decimal
import io
import re
from collections.abc import Callable, Mapping, Sequence

from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from ..base.decimals import Number, written
from ..base.errors import Code, StudioError
from ..base.files import AnyPath, write_bytes
from ..base.words import quoted
from ..tables.workbook.writer import check_fits, new_workbook, write_text
from ..tables.write import check_suffix
from ..transforms.protocol import ITransform
from .rules import Binned, Flagged, Rule, Scaled, Value, recipe_of

_FORMULA_CHARACTERS, _TEXT_CHARACTERS, _EXCEL_DIGITS = 8192, 255, 15
_ROWS_READY, _FORMULAS_READY = 1000, 50_000
_DATE = r"(\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})([ T].*)?"

Lister = Callable[[Sequence[Value]], str]
"""Gives the formula's way to refer to a list of values."""


class TooLong(StudioError):
    def __init__(self, name: str) -> None:
        message = f"The formula for {quoted(name)} is too long, or has a line break or a tab."
        super().__init__(Code.FAILED, f"{message} Export a lookup-table workbook (-o BOOK.xlsx).")


def to_formulas(
    transform: ITransform, header_cell: str = "A1", places: Mapping[str, int] | None = None
) -> dict[str, str]:
    """For each new column, a formula for the row under the header.

    The fitted data's names start in `header_cell`. `places` gives the sheet's column, counted from
    0, for those that are known to stand elsewhere.
    """
    if not re.fullmatch("[A-Z]{1,3}[1-9][0-9]{0,5}", header_cell := header_cell.strip().upper()):
        raise StudioError(Code.UNREADABLE, f"{quoted(header_cell)} is not a cell such as B4.")
    recipe, formulas = recipe_of(transform), {}
    row, left = xl_cell_to_rowcol(header_cell)
    places = {name: at for at, name in enumerate(recipe.input_columns, left)} | dict(places or {})
    for name, rule in recipe.rules.items():
        texts: list[str] = []

        def inline(values: Sequence[Value], texts: list[str] = texts) -> str:
            texts += [value for value in values if isinstance(value, str)]
            return (
                _constant(values[0])
                if len(values) == 1
                else "{" + ",".join(map(_constant, values)) + "}"
            )

        cell = xl_rowcol_to_cell(row + 1, places[rule.source])
        formulas[name] = _formula(rule, cell, inline)
        unfit = any(
            len(text) > _TEXT_CHARACTERS or re.search(r"[\x00-\x1f]", text) for text in texts
        )
        if unfit or len(formulas[name]) > _FORMULA_CHARACTERS:
            raise TooLong(name)
    return formulas


def save_lookup_workbook(transform: ITransform, path: AnyPath) -> None:
    """Its Data sheet has an empty column for each input, with formulas ready beside them."""
    check_suffix(path, (".xlsx",))
    rules = recipe_of(transform).rules
    sources = list(dict.fromkeys(rule.source for rule in rules.values()))
    lists: dict[tuple[Value, ...], int] = {}

    def on_lookup_sheet(values: Sequence[Value]) -> str:
        place = lists.setdefault(tuple(values), len(lists))
        ends = (xl_rowcol_to_cell(row, place, True, True) for row in (0, len(values) - 1))
        return f"Lookup!{':'.join(dict.fromkeys(ends))}"

    marker = "\0"
    templates = [_formula(rule, marker, on_lookup_sheet) for rule in rules.values()]
    check_fits(0, max(len(lists), len(sources) + len(rules)))
    packed = io.BytesIO()
    with new_workbook(packed) as book:
        data, lookup = book.add_worksheet("Data"), book.add_worksheet("Lookup")
        data.freeze_panes(1, 0)
        data.set_column(0, len(sources) + len(rules) - 1, 22)
        bold = book.add_format({"bold": True})
        for place, name in enumerate([*sources, *rules]):
            write_text(data, 0, place, name, bold)
        for row in range(1, 1 + max(1, min(_ROWS_READY, _FORMULAS_READY // len(rules)))):
            for at, (rule, template) in enumerate(zip(rules.values(), templates, strict=True)):
                formula = template.replace(
                    marker, xl_rowcol_to_cell(row, sources.index(rule.source))
                )
                data.write_formula(row, len(sources) + at, formula, None, "")
        for row in range(max(map(len, lists), default=0)):
            for values, place in lists.items():
                if row < len(values) and isinstance(value := values[row], str):
                    write_text(lookup, row, place, value)
                elif row < len(values):
                    lookup.write_number(row, place, values[row])
    write_bytes(path, packed.getvalue())


def _formula(rule: Rule, cell: str, listing: Lister) -> str:
    blank = '""'
    match rule:
        case Flagged(category=str() as text):
            rule.refuse_dates(_DATE)
            # TRIM closes up inner spaces too, which would make two categories one.
            if not rule.ignores_case or "  " in text:
                return f"=IF(EXACT({cell},{listing([text])}),1,0)"
            matches = f"EXACT(LOWER(TRIM({cell})),LOWER(TRIM({listing([text])})))"
            if rule.switch is not None:
                matches = (
                    f"IF(ISLOGICAL({cell}),{cell if rule.switch else f'NOT({cell})'},{matches})"
                )
            return f"=IF({matches},1,0)"
        case Flagged(category=number):
            return f"=IF(AND(ISNUMBER({cell}),{cell}={_constant(number)}),1,0)"
        case Scaled(_, centre, spread):
            result = f"({cell}-({_constant(centre)}))/{_constant(spread)}"
        case Binned():
            blank = blank if rule.blank is None else listing([rule.blank])
            result = listing(rule.values)
            if rule.edges:
                edges = listing([_in_excel_digits(edge, rule.closed) for edge in rule.edges])
                passed = f"{cell}{'>' if rule.closed == 'right' else '>='}{edges}"
                result = f"INDEX({result},1+SUMPRODUCT(--({passed})))"
            if rule.special:
                codes, values = listing(list(rule.special)), listing(list(rule.special.values()))
                special = (
                    f"INDEX({values},MATCH({cell},{codes},0))" if len(rule.special) > 1 else values
                )
                result = f"IF(SUMPRODUCT(--({cell}={codes}))>0,{special},{result})"
    # Text shows #N/A, for a spreadsheet counts any text as greater than every number.
    return f'=IF(ISNUMBER({cell}),{result},IF(TRIM({cell})="",{blank},NA()))'


def _in_excel_digits(edge: Number, closed: str) -> float:
    """Excel keeps 15 digits. Rounding this way leaves every such number on its side of the edge."""
    rounding = decimal.ROUND_FLOOR if closed == "right" else decimal.ROUND_CEILING
    return float(decimal.Context(_EXCEL_DIGITS, rounding).create_decimal(repr(edge)))


def _constant(value: Value) -> str:
    return (
        '"' + value.replace('"', '""') + '"' if isinstance(value, str) else written(value).upper()
    )
