"""Turns users' SQL expressions into safe columns, with lags that follow the calendar."""

import sqlglot
from sqlglot import exp

from warehouse.errors import UserError
from warehouse.sql import identifier

HIDDEN = "__gradmart_"


def parse(text: str) -> exp.Expr:
    try:
        statements = sqlglot.parse(text, dialect="duckdb")
    except sqlglot.errors.SqlglotError:
        statements = []
    if len(statements) != 1 or statements[0] is None:
        raise UserError(
            f'"{text}" is not one SQL expression. Put a column name that has spaces or '
            "punctuation in double quotes."
        )
    return statements[0]


def _render(tree: exp.Expr) -> str:
    return tree.sql(dialect="duckdb")


def _shift(node: exp.Expr) -> tuple[str, exp.Expr, int] | None:
    """The function, argument and periods of a `lag`, `lead` or `diff` call."""
    if isinstance(node, exp.Lag | exp.Lead) and not isinstance(node.parent, exp.Window):
        name, argument, periods = node.key, node.this, node.args.get("offset")
    elif isinstance(node, exp.Anonymous) and node.name.lower() == "diff" and node.expressions:
        name, argument, periods = "diff", node.expressions[0], [*node.expressions, None][1]
    else:
        return None
    if node.args.get("default") or not (periods is None or periods.sql().isdigit()):
        raise UserError(f"{_render(node)}: write {name}(x) or {name}(x, whole number of periods).")
    return name, argument, int(periods.sql()) if periods else 1


class Layers:
    """A query that grows by one hidden column for each step that an expression needs."""

    def __init__(self, query: str, columns: list[str]) -> None:
        self.query = query
        self.columns = columns
        self.calendar: tuple[list[str], str] | None = None  # unit columns, time column
        self.has_lags = False
        self._added = 0

    def add(self, sql: str) -> str:
        self._added += 1
        name = f"{HIDDEN}{self._added}"
        self.query = f"select *, {sql} as {name} from ({self.query})"
        return name

    def resolve(self, text: str) -> exp.Expr:
        """`text` with its lags replaced by columns."""
        if text in self.columns:
            return sqlglot.column(text, quoted=True)
        return self._hoist(parse(text))

    def value(self, text: str) -> str:
        """SQL for `text`, null where a function's argument is outside its domain."""
        return self._guard(self.resolve(text))

    def condition(self, text: str) -> str:
        """SQL for a filter. It is not guarded: a filter that fails must not drop rows quietly."""
        return _render(self.resolve(text))

    def has_arguments(self, text: str) -> str:
        """SQL that is true where every column that `text` names has a value."""
        named = [identifier(column.name) for column in parse(text).find_all(exp.Column)]
        return " and ".join(f"{name} is not null" for name in named) or "true"

    def _guard(self, tree: exp.Expr) -> str:
        if isinstance(tree, exp.Column):
            return _render(tree)
        if tree.find(exp.Window, exp.Subquery):  # `try` refuses both
            return self.add(_render(tree))
        return f"try({_render(tree)})"

    def _hoist(self, tree: exp.Expr) -> exp.Expr:
        def replace(node: exp.Expr) -> exp.Expr:
            shift = _shift(node)
            return sqlglot.column(self._shifted(*shift)) if shift else node

        return tree.transform(replace)

    def _shifted(self, function: str, argument: exp.Expr, periods: int) -> str:
        if self.calendar is None:
            raise UserError(f"{function}() needs the options `entity` and `time`.")
        self.has_lags = True
        units, time = self.calendar
        value = self.add(self._guard(self._hoist(argument.copy())))
        bound = f"{periods} {'following' if function == 'lead' else 'preceding'}"
        other = (
            f"any_value({value}) over (partition by {', '.join(units)} order by {time} "
            f"range between {bound} and {bound})"
        )
        shifted = f"{value} - {other}" if function == "diff" else other
        return self.add(f"case when {time} is not null then {shifted} end")
