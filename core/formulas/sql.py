"""A transform as one SELECT statement. sqlglot does all the quoting."""

from typing import Any

from sqlglot import exp

from ..base.decimals import Number, is_whole
from ..base.errors import Code, StudioError
from ..base.words import listed, quoted
from ..transforms.protocol import ITransform
from .dialects import DIALECTS
from .rules import Binned, Flagged, Rule, Scaled, Value, recipe_of
from .sql_names import new_column_names, table_parts

# Columns are always qualified: SQLite reads an unknown "name" on its own as text, with no error.
_ALIAS = "t"
_ORDERS_NAN = ("duckdb", "postgres", "spark", "snowflake")
_TIMESTAMP = r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d.*"


def to_sql(transform: ITransform, dialect: str, table: str) -> str:
    """`table` may name its schema, with dots: sales.orders."""
    if dialect not in DIALECTS:
        message = f"{quoted(dialect)} is not a known dialect. Choose {listed(DIALECTS, 'or')}."
        raise StudioError(Code.UNREADABLE, message)
    parts = [exp.to_identifier(part, quoted=True) for part in table_parts(table)]
    recipe, writer = recipe_of(transform), _Writer(dialect)
    names = new_column_names(recipe, dialect)
    selected: list[Any] = [
        exp.Column(this=exp.Star(), table=exp.to_identifier(_ALIAS))
    ] * recipe.only_appends
    for name, rule in recipe.outputs:
        if rule:
            selected.append(
                exp.alias_(writer.expression(rule), names[name], quoted=True, copy=False)
            )
        elif not recipe.only_appends:
            selected.append(_column(name))
    source = exp.Table(**dict(zip(("this", "db", "catalog"), reversed(parts), strict=False)))
    text = (
        exp.select(*selected, copy=False)
        .from_(source.as_(_ALIAS), copy=False)
        .sql(dialect, pretty=True)
    )
    # Spark fills in ${...} from its settings even inside quotes, and a NUL ends a statement.
    if "\0" in text or (dialect == "spark" and "${" in text):
        message = f"A name or label holds characters that {DIALECTS[dialect]} cannot keep as text."
        raise StudioError(Code.FAILED, f"{message} Rename it.")
    return str(text)


class _Writer:
    def __init__(self, dialect: str) -> None:
        self._dialect = dialect

    def expression(self, rule: Rule) -> Any:
        match rule:
            case Binned():
                return self._binned(rule)
            case Scaled(source, centre, spread):
                shifted = exp.paren(_column(source) - _double(centre))
                scaled = exp.Div(this=_as_double(shifted), expression=_double(spread), typed=True)
                return exp.case().when(self._is_blank(source), exp.null()).else_(scaled)
            case Flagged():
                return exp.case().when(self._matches(rule), exp.convert(1)).else_(exp.convert(0))

    def _binned(self, rule: Binned) -> Any:
        def value(written: Value | None) -> Any:
            if written is None or isinstance(written, str):
                return exp.null() if written is None else self._text(written)
            return exp.convert(written) if rule.is_whole else _double(written)

        within = exp.LTE if rule.closed == "right" else exp.LT
        cases = [(self._is_blank(rule.source), rule.blank)]
        cases += [
            (self._numbers(rule.source).eq(self._number(code)), v)
            for code, v in rule.special.items()
        ]
        cases += [
            (within(this=self._numbers(rule.source), expression=self._number(edge)), v)
            for edge, v in zip(rule.edges, rule.values, strict=False)
        ]
        ifs = [exp.If(this=test, true=value(written)) for test, written in cases]
        case = exp.Case(ifs=ifs, default=value(rule.values[-1]))
        # PostgreSQL takes even 1e0 for an exact decimal.
        return case if rule.is_whole or isinstance(rule.values[0], str) else _as_double(case)

    def _numbers(self, source: str) -> Any:
        """SQLite imports a CSV file's numbers as text, and would then put 100 before 18."""
        if self._dialect != "sqlite":
            return _column(source)
        numeric = exp.DataType(this=exp.DataType.Type.USERDEFINED, kind="NUMERIC")
        return exp.Cast(this=_column(source), to=numeric)

    def _is_blank(self, source: str) -> Any:
        blank = _column(source).is_(exp.null())
        if self._dialect in _ORDERS_NAN:
            return blank.or_(_as_double(_column(source)).eq(_as_double(exp.Literal.string("NaN"))))
        # In BigQuery that is NaN, and in SQLite any text that is no number.
        if self._dialect in ("bigquery", "sqlite"):
            return blank.or_(_column(source).neq(self._numbers(source)))
        return blank

    def _matches(self, rule: Flagged) -> Any:
        if not isinstance(rule.category, str):
            matches = self._numbers(rule.source).eq(self._number(rule.category))
            is_loose = self._dialect == "sqlite"
            return matches.and_(self._is_blank(rule.source).not_()) if is_loose else matches
        rule.refuse_dates(_TIMESTAMP)
        kind = "NVARCHAR(4000)" if self._dialect == "tsql" else "TEXT"
        text: Any = exp.cast(_column(rule.source), kind)
        wanted = self._text(rule.category.strip() if rule.ignores_case else rule.category)
        if rule.ignores_case:
            text, wanted = exp.Lower(this=exp.Trim(this=text)), exp.Lower(this=wanted)
        if rule.switch is not None:
            return text.isin(wanted, self._text(str(int(rule.switch))))
        # By default these two would take é for e, or A for a.
        if self._dialect == "mysql":
            text = exp.cast(text, "BINARY")
        if self._dialect == "tsql":
            text = exp.Collate(this=text, expression=exp.var("Latin1_General_BIN2"))
        return exp.EQ(this=text, expression=wanted)

    def _number(self, number: Number) -> Any:
        """Whole numbers stay whole, so that they are compared exactly with large whole numbers."""
        is_held = self._dialect != "bigquery" or abs(number) < 2**63
        return exp.convert(int(number)) if is_whole(number) and is_held else _double(number)

    def _text(self, text: str) -> Any:
        if self._dialect == "tsql":
            return exp.National(this=text)
        return exp.Literal.string(text)


def _column(name: str) -> Any:
    return exp.Column(this=exp.to_identifier(name, quoted=True), table=exp.to_identifier(_ALIAS))


def _double(number: Number) -> Any:
    """The exponent marks it as a double. As a decimal it would be rounded on its way to one."""
    digits = repr(abs(float(number)))
    literal = exp.Literal(this=digits if "e" in digits else f"{digits}e0", is_string=False)
    return exp.paren(exp.Neg(this=literal)) if number < 0 else literal


def _as_double(expression: Any) -> Any:
    return exp.cast(expression, "DOUBLE", copy=False)
