"""The rows of each fact."""

import json
import math
from decimal import ROUND_HALF_UP, Decimal

from .store import Event, shortest_decimal

_CUSTOM_EVENT = "users.behaviors.CustomEvent"
_ORDERS = {
    "ecommerce.order_placed": ("purchase", 1),
    "ecommerce.order_refunded": ("refund", -1),
    "ecommerce.order_cancelled": ("cancellation", 0),
}
_CHANNELS = (
    *("banner", "contentcard", "email", "featureflag", "inappmessage", "line", "liveactivity", "pushnotification"),
    *("rcs", "sms", "webhook", "whatsapp"),
)
OWN_CONVERSIONS = ("users.campaigns.Conversion", "users.canvas.Conversion")
_COPIED_CONVERSIONS = ("users.canvas.experimentstep.Conversion", "users.canvas.costep.Conversion")
_CAMPAIGN_IDS = ("campaign_id", "message_variation_id", "canvas_id", "canvas_variation_id", "canvas_step_id")


def common_columns(event: Event) -> dict:
    times = {"event_timestamp": event.at, "create_timestamp": event.created_at}
    ids = _copy(event, "user_id", "external_user_id", "app_id", "app_group_id")
    return {"event_id": event.id, "event_type": event.type} | times | ids


def custom_events(events: list[Event]) -> list[dict]:
    return [
        common_columns(event)
        | {"event_name": event.get("name"), "properties": None if event.is_erased else event.get("properties")}
        for event in events
        if event.type == _CUSTOM_EVENT and _has_valid_json(event)
    ]


def purchases(events: list[Event], customers: dict[str, str]) -> list[dict]:
    """Take events first known first, and each profile's customer."""
    rows, seen = [], set()
    for event in events:
        if own := _legacy_purchase(event) or _order(event):
            own["amount"] = own["amount"].quantize(Decimal("0.000001"), ROUND_HALF_UP)
            key = (customers.get(event.user_id), own["kind"], own["order_id"])
            own["is_repeat"] = key in seen and None not in key and own["kind"] != "refund"
            seen.add(key)
            own["order_id"] = None if event.is_erased else own["order_id"]
            rows.append(common_columns(event) | own | {"is_phantom": event.get("app_id") is None})
    return rows


def messages(events: list[Event]) -> list[dict]:
    return [
        common_columns(event)
        | _copy(event, "dispatch_id", *_CAMPAIGN_IDS)
        | {
            "channel": event.type.split(".")[2].lower(),
            "action": event.type.split(".")[3].lower(),
            "is_machine_open": event.get("machine_open") == "true",
            "is_bot_click": bool(event.get("is_suspected_bot_click") or event.get("suspected_bot_click_reason")),
        }
        for event in events
        if event.type.startswith("users.messages.") and event.type.split(".")[2] in _CHANNELS
    ]


def conversions(events: list[Event]) -> list[dict]:
    return [
        common_columns(event) | _copy(event, "conversion_behavior_index", *_CAMPAIGN_IDS)
        for event in events
        if event.type in OWN_CONVERSIONS + _COPIED_CONVERSIONS
    ]


def _copy(event: Event, *names: str) -> dict:
    return {name: event.get(name) for name in names}


def _has_valid_json(event: Event) -> bool:
    try:
        json.loads(event.get("properties") or "{}")
    except json.JSONDecodeError:
        return False
    return True


def _legacy_purchase(event: Event) -> dict | None:
    price = event.get("price")
    if event.type != "users.behaviors.Purchase" or not isinstance(price, int | float) or not math.isfinite(price):
        return None
    own = {"kind": "refund" if price < 0 else "purchase", "amount": shortest_decimal(price), "order_id": None}
    return own | _copy(event, "currency", "product_id")


def _order(event: Event) -> dict | None:
    if event.type != _CUSTOM_EVENT or event.get("name") not in _ORDERS or not _has_valid_json(event):
        return None
    properties = json.loads(event.get("properties") or "{}", parse_float=Decimal, parse_int=Decimal)
    total = properties.get("total_value")
    if not isinstance(total, Decimal) or total < 0:
        return None
    kind, sign = _ORDERS[event.get("name")]
    return {
        "kind": kind,
        "amount": sign * total,
        "currency": properties.get("currency"),
        "order_id": None if properties.get("order_id") is None else str(properties["order_id"]),
        "product_id": None,
    }
