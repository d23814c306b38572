"""Checkouts, and the Purchase rows or ecommerce orders that record them."""

import json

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


def play(world: World, visits: Visits) -> tuple[Ints, Ints]:
    """The day's checkouts. Returns who bought and when."""
    rng = world.rng
    buys = world.chance(len(visits.who), np.where(visits.prompted, 0.5, 0.06))
    who, at = visits.who[buys], (visits.at + visits.seconds)[buys]
    product, quantity = rng.integers(0, len(_CENTS), len(who)), rng.choice([1, 2, 3], len(who), p=[0.82, 0.13, 0.05])

    totals = (_CENTS[product] * quantity / 100).tolist()
    sources, as_text = rng.choice(_SOURCES, len(who)).tolist(), world.chance(len(who), 0.15)
    properties = [
        json.dumps({"source": source, "txn_amount": f"{total:.2f}" if text else total})
        for source, total, text in zip(sources, totals, as_text, strict=True)
    ]
    world.emit("users.behaviors.CustomEvent", who, at, name="checkout", properties=properties)

    # The second workspace and the web shop log ecommerce orders. The older apps log Purchase events.
    modern = (world.people.workspace[who] == 1) | (world.traits.platform[who] == WEB)
    _orders(world, who[modern], at[modern], product[modern], quantity[modern])
    _purchases(world, who[~modern], at[~modern], product[~modern], quantity[~modern])
    return who, at


def _currency(world: World, who: Ints) -> Ints:
    """A profile always pays in one currency, and most pay in the first."""
    return np.where(who % 5 < 2, who // 5 % len(world.settings.currencies), 0)


def _reversals(world: World, who: Ints, at: Ints, share: float, mean_delay: int) -> tuple[Ints, Ints]:
    """Which of the purchases are undone, and when."""
    later = at + world.delays(len(at), mean_delay)
    undone = np.flatnonzero(world.chance(len(at), share) & world.present(who, later))
    return undone, later[undone]


def _purchases(world: World, who: Ints, at: Ints, product: Ints, quantity: Ints) -> None:
    refunded, refunded_at = _reversals(world, who, at, 0.04, 3 * DAY)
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


def _orders(world: World, who: Ints, at: Ints, product: Ints, quantity: Ints) -> None:
    order_ids, is_garbled = hex_ids(world.rng, len(who), 12).to_pylist(), world.chance(len(who), 0.002)
    orders = [
        json.dumps(
            {
                "order_id": order_id,
                "total_value": "n/a" if garbled else int(_CENTS[item]) * count / 100,
                "currency": world.settings.currencies[currency],
                "source": "storefront",
                "products": [
                    {
                        "product_id": _PRODUCTS[item],
                        "product_name": f"Product {item}",
                        "variant_id": f"{_PRODUCTS[item]}-a",
                        "quantity": count,
                        "price": int(_CENTS[item]) / 100,
                    }
                ],
            }
        )
        for order_id, garbled, item, count, currency in zip(
            order_ids, is_garbled, product.tolist(), quantity.tolist(), _currency(world, who), strict=True
        )
    ]
    undone, undone_at = _reversals(world, who, at, 0.08, 36 * HOUR)
    row = np.append(np.arange(len(who)), undone)
    # An order undone within a day is cancelled; after that it is refunded.
    kind = np.append(np.zeros(len(who), np.int64), 1 + (undone_at - at[undone] > DAY))
    world.emit(
        "users.behaviors.CustomEvent",
        who[row],
        np.append(at, undone_at),
        name=pick(("ecommerce.order_placed", "ecommerce.order_cancelled", "ecommerce.order_refunded"), kind),
        properties=pick(orders, row),
    )
