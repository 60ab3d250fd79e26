"""The price list, in US dollars per million tokens. The user's own copy, once saved, takes its place."""

from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from ..records.errors import Refusal
from ..storage.files import refusing_failed_write, write_whole
from ..storage.settings import home

_NAME = "prices.json"


class Price(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    model: str
    fresh: Decimal
    cached: Decimal
    output: Decimal
    off_peak_pct: Annotated[int, msgspec.Meta(ge=0, le=100)] | None = None  # of the full price
    off_peak_hours: str | None = None
    source: str
    checked: date

    def __post_init__(self) -> None:
        if not all(price.is_finite() and price >= 0 for price in (self.fresh, self.cached, self.output)):
            raise ValueError("a price must be 0 or more")

    def dollars(self, fresh: int, cached: int, output: int, *, off_peak: bool = False) -> Decimal:
        full = (fresh * self.fresh + cached * self.cached + output * self.output) / 1_000_000
        return full * self.off_peak_pct / 100 if off_peak and self.off_peak_pct is not None else full


class _PriceList(msgspec.Struct):
    version: Literal[1]
    prices: list[Price]


def price_list() -> dict[str, Price]:
    path = home() / _NAME if (home() / _NAME).exists() else Path(__file__).with_name(_NAME)
    try:
        listed = msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=_PriceList)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(f"the price list cannot be read: {error}", source=str(path)) from None
    return {price.model: price for price in listed.prices}


def price_of(model: str) -> Price | None:
    """The price under the model's name, or else under that name without a vendor, as in `openai/gpt-5.4`."""
    prices = {name.casefold(): price for name, price in price_list().items()}
    return prices.get(model.casefold()) or prices.get(model.casefold().rpartition("/")[2])


def save_prices(rows: Iterable[Mapping[str, Any]]) -> None:
    try:
        listed = msgspec.convert({"version": 1, "prices": list(rows)}, _PriceList, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"the price list was not saved: {error}") from None
    with refusing_failed_write(home()):
        home().mkdir(parents=True, exist_ok=True)
    write_whole(home() / _NAME, [msgspec.json.format(msgspec.json.encode(listed)), b"\n"])


def show_dollars(dollars: Decimal) -> str:
    return "under $0.01" if 0 < dollars < Decimal("0.005") else f"${dollars:,.2f}"
