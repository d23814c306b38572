"""Checkouts, and the Purchase rows or ecommerce orders that record them."""

import json
from itertools import compress

import numpy as np

from .columns import Ints, hex_ids, pick
from .sessions import Visits
from .settings import DAY, HOUR
from .traits import WEB
from .world import World

_CENTS = np.array([99, 199, 499, 799, 999, 1499, 1999, 2450, 2999, 4999, 7900, 14999])
_PRODUCTS = [f"sku-{number:03d}" for number in range(len(_CENTS))]
_SOURCES = ("cart", "cart", "buy_now", "offer")
_NO_DEVICE = dict.fromkeys(("app_id", "platform", "os_version", "device_model", "device_id", "ad_id"))

# The product and quantity of each line.
Basket = list[tuple[int, int]]


def play(world: World, visits: Visits) -> tuple[Ints, Ints]:
    """The day's checkouts. Returns who bought and when."""
    rng = world.rng
    buys = world.chance(len(visits.who), np.where(visits.prompted, 0.5, 0.06))
    who, at = visits.who[buys], (visits.at + visits.seconds)[buys]
    # The second workspace and the web shop log ecommerce orders. The older apps log Purchase events, of one product.
    modern = (world.people.workspace[who] == 1) | (world.traits.platform[who] == WEB)
    product = rng.random((len(who), len(_CENTS))).argsort()
    quantity = rng.choice([1, 2, 3], product.shape, p=[0.82, 0.13, 0.05])
    lines = np.where(modern, rng.choice([1, 2, 3, 4], len(who), p=[0.55, 0.27, 0.12, 0.06]), 1)
    baskets = [
        list(zip(products, quantities, strict=True))[:count]
        for products, quantities, count in zip(product.tolist(), quantity.tolist(), lines, strict=True)
    ]

    sources, as_text = rng.choice(_SOURCES, len(who)).tolist(), world.chance(len(who), 0.15)
    properties = [
        json.dumps({"source": source, "txn_amount": f"{total:.2f}" if text else total})
        for source, total, text in zip(sources, map(_total, baskets), as_text, strict=True)
    ]
    world.emit("users.behaviors.CustomEvent", who, at, name="checkout", properties=properties)

    _orders(world, who[modern], at[modern], list(compress(baskets, modern)))
    _purchases(world, who[~modern], at[~modern], product[~modern, 0], quantity[~modern, 0])
    return who, at


def _currency(world: World, who: Ints) -> Ints:
    """A profile always pays in one currency, and most pay in the first."""
    return np.where(who % 5 < 2, who // 5 % len(world.settings.currencies), 0)


def _later(world: World, who: Ints, at: Ints, share: float, mean_delay: int) -> tuple[Ints, Ints]:
    """Which of the purchases something happens to later, and when."""
    later = at + world.delays(len(at), mean_delay)
    undone = np.flatnonzero(world.chance(len(at), share) & world.present(who, later))
    return undone, later[undone]


def _purchases(world: World, who: Ints, at: Ints, product: Ints, quantity: Ints) -> None:
    refunded, refunded_at = _later(world, who, at, 0.04, 3 * DAY)
    bought = np.repeat(np.arange(len(who)), quantity)
    row, time = np.append(bought, refunded), np.append(at[bought], refunded_at)
    sign = np.where(np.arange(len(row)) < len(bought), 1, -1)
    is_phantom = world.chance(len(who), 0.25)[row]
    for chosen, device in ((~is_phantom, {}), (is_phantom, _NO_DEVICE)):
        world.emit(
            "users.behaviors.Purchase",
            who[row[chosen]],
            time[chosen],
            product_id=pick(_PRODUCTS, product[row[chosen]]),
            price=(sign * _CENTS[product[row]] / 100)[chosen],
            currency=pick(world.settings.currencies, _currency(world, who[row[chosen]])),
            properties="{}",
            **device,
        )


def _orders(world: World, who: Ints, at: Ints, baskets: list[Basket]) -> None:
    ids, is_garbled = hex_ids(world.rng, len(who), 12).to_pylist(), world.chance(len(who), 0.002)
    currency = _currency(world, who)

    def emit(name: str, rows: Ints, time: Ints, lines: int | None = None, **extra: str) -> None:
        properties = [
            json.dumps(
                {
                    "order_id": ids[row],
                    "total_value": "n/a" if is_garbled[row] else _total(baskets[row][:lines]),
                    "currency": world.settings.currencies[currency[row]],
                    "source": "storefront",
                    "products": [_line(*line) for line in baskets[row][:lines]],
                    **extra,
                }
            )
            for row in rows
        ]
        world.emit("users.behaviors.CustomEvent", who[rows], time, name=f"ecommerce.{name}", properties=properties)

    emit("order_placed", np.arange(len(who)), at)
    # The shop retries some calls, so the same order comes again under a new event id.
    emit("order_placed", *_later(world, who, at, 0.02, 2 * HOUR))
    # An order undone within a day is cancelled. After that it is refunded, in whole or only its first line.
    undone, undone_at = _later(world, who, at, 0.08, 36 * HOUR)
    is_soon, is_whole = undone_at - at[undone] <= DAY, world.chance(len(undone), 0.5)
    emit("order_cancelled", undone[is_soon], undone_at[is_soon], cancel_reason="customer_request")
    for chosen, lines in ((~is_soon & is_whole, None), (~is_soon & ~is_whole, 1)):
        emit("order_refunded", undone[chosen], undone_at[chosen], lines)


def _total(basket: Basket) -> float:
    return sum(int(_CENTS[product]) * quantity for product, quantity in basket) / 100


def _line(product: int, quantity: int) -> dict[str, str | float]:
    return {
        "product_id": _PRODUCTS[product],
        "product_name": f"Product {product}",
        "variant_id": f"{_PRODUCTS[product]}-a",
        "quantity": quantity,
        "price": int(_CENTS[product]) / 100,
    }
