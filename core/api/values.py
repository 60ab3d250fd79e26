"""A command's JSON as Python values, and its rows as a DataFrame."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Self

import msgspec

if TYPE_CHECKING:
    import pandas as pd

# The JSON keys whose strings are money.
_MONEY_KEYS = frozenset(
    (
        *("rate", "exposure", "exposure_total", "exposure_decided", "amount"),
        *("estimate", "estimate_low", "estimate_high", "estimate_change", "if_reduced"),
        *("open", "past_cutoff", "over_pickup", "mismatch", "overstated", "understated", "unpriced"),
    )
)


class Record(dict[str, Any]):
    """An object of a command's JSON, whose keys are attributes too. Money is a `Decimal`, and a day a `date`."""

    @classmethod
    def of(cls, json: Mapping[str, Any]) -> Self:
        return cls({key: _python_value(key, value) for key, value in json.items()})

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"there is no {key!r}; the keys are {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


def _python_value(key: str, value: Any) -> Any:
    if isinstance(value, msgspec.Struct):
        return Record.of(msgspec.structs.asdict(value))
    if isinstance(value, Mapping):
        return Record.of(value)
    if isinstance(value, list | tuple):
        return [_python_value(key, item) for item in value]
    if isinstance(value, str):
        return Decimal(value) if key in _MONEY_KEYS else str(value)
    return value


def data_frame(rows: Iterable[Sequence[Any]], columns: Sequence[str]) -> "pd.DataFrame":
    """Counts stay whole numbers beside a blank, and money stays exact."""
    import pandas as pd

    return pd.DataFrame(list(rows), columns=list(columns), dtype=object).convert_dtypes()
