"""Random everyday events for one profile, as untidy as Braze's."""

import uuid
from datetime import datetime, timedelta
from random import Random

from . import events

_MESSAGES = (
    *("email.Send", "email.Open", "email.Click", "email.Delivery", "pushnotification.Send", "pushnotification.Open"),
    *("sms.Send", "sms.ShortLinkClick", "whatsapp.Read", "inappmessage.Impression", "inappmessage.Click"),
    *("featureflag.Impression", "liveactivity.Send", "sms.CarrierSend"),
)


def random_id(rng: Random) -> str:
    return str(uuid.UUID(int=rng.getrandbits(128)))


def random_activity(rng: Random, user: str, at: datetime) -> list[dict]:
    """Return the events of one thing that `user` did, or was sent, at `at`."""
    kinds = (*[_session] * 3, *[_message] * 3, _order, _order, _purchase, _custom, _conversion, _state, _groups)
    return [event | _ids(rng, user) for event in rng.choice(kinds)(rng, user, at)]


def _ids(rng, user):
    return {
        "external_user_id": rng.choice([f"ext-{user}", f"ext-{user}", f"renamed-{user}", None, "", "[REDACTED]"]),
        "app_group_id": rng.choice(["group", "group", "other-group", None]),
    }


def _place(rng):
    return {
        "country": rng.choice(["NZ", "DE", "US", None]),
        "language": rng.choice(["en", "de", "", None]),
        "timezone": rng.choice(["Pacific/Auckland", "Europe/Berlin", None]),
    }


def _platform(rng):
    return rng.choice(["ios", "android", "web", None])


def _currency(rng):
    return rng.choices(["USD", "EUR", "CHF"], [20, 8, 1])[0]


def _session(rng, user, at):
    session = random_id(rng)
    made = [events.start(user, at, rng.choice([session, session.upper()]), platform=_platform(rng))]
    if rng.random() < 0.2:
        made.append(events.first_session(user, at - timedelta(seconds=rng.randrange(2)), session, **_place(rng)))
    for _ in range(rng.choice([0, 1, 1, 1, 1, 2])):
        duration = rng.choice([None, -5.0, 0.0, 30.0, *(round(rng.uniform(1, 4000), 3) for _ in range(6))])
        reopened_at = at + timedelta(seconds=rng.choice([0, 60, 4000, 3 * 86400]))
        made.append(events.end(user, reopened_at, rng.choice([session, session.upper()]), duration))
    return made[1:] if rng.random() < 0.1 else made


def _purchase(rng, user, at):
    price = rng.choice([0.0, 0.1, 9.99, 19999.99, -9.99, round(rng.uniform(1, 500), 2)])
    fields = {"currency": _currency(rng), "app_id": rng.choice(["app", "app", None]), "platform": _platform(rng)}
    return [events.purchase(user, at, price, **fields) for _ in range(rng.choice([1, 1, 3]))]


def _order(rng, user, at):
    total = rng.choice([0, 25, 12.345678, "abc", None, -3, *(round(rng.uniform(1, 500), 2) for _ in range(6))])
    action = rng.choice(["placed", "placed", "refunded", "cancelled"])
    app_id = rng.choice(["app", None])
    # So few ids that customers repeat their own, and come to share others by merging.
    order_id = rng.choice([None, "order-a", "order-a", "order-b", 1001, "1001"])
    return [events.order(user, at, total, _currency(rng), action, order_id, app_id=app_id)]


def _custom(rng, user, at):
    properties = rng.choice(["{}", '{"size": 3, "tags": ["é", null]}', '{"page": "home"}', '{"cut": '])
    return [events.custom(user, at, rng.choice(["viewed", "shared"]), properties, platform=_platform(rng))]


def _campaign(rng):
    canvas = {"canvas_id": "canvas", "canvas_variation_id": "path", "canvas_step_id": f"step-{rng.randrange(3)}"}
    return rng.choice([{"campaign_id": f"campaign-{rng.randrange(3)}", "message_variation_id": "variation"}, canvas])


def _message(rng, user, at):
    kind = rng.choice(_MESSAGES)
    fields = _campaign(rng) | {"dispatch_id": rng.choice(["dispatch", None]), "timezone": _place(rng)["timezone"]}
    if kind == "email.Open":
        fields["machine_open"] = rng.choice(["true", None])
    if kind in ("email.Click", "sms.ShortLinkClick"):
        fields["is_suspected_bot_click"] = rng.choice([True, False, None, None])
        fields["suspected_bot_click_reason"] = rng.choice([["user_agent"], [], None])
    if kind == "pushnotification.Open":
        fields["button_action_type"] = rng.choice(["close", "CLOSE", "deep_link", None])
    return [events.message(user, at, kind, **fields)]


def _conversion(rng, user, at):
    ids = _campaign(rng)
    source = "campaigns" if "campaign_id" in ids else rng.choice(["canvas", "canvas.experimentstep"])
    return [events.conversion(user, at, source, conversion_behavior_index=rng.choice([0, 1, None]), **ids)]


def _state(rng, user, at):
    """Make two changes in one second, so that only milliseconds or ids order them."""
    if rng.random() < 0.4:
        start = events.seconds(at) * 1000
        return [events.update(user, at, time_ms=start + rng.randrange(1000), **_place(rng)) for _ in range(2)]
    channel = rng.choice(["email", "Email", "push", "SMS", "whatsapp", None])
    states = rng.sample(["Subscribed", "unsubscribed", "Opted In"], 2)
    return [events.subscription(user, at, state, channel) for state in states]


def _groups(rng, user, at):
    channel = rng.choice(["sms", "sms", "SMS", "whats_app", "whatsapp", "email", None])
    states = rng.choices(["Subscribed", "Unsubscribed", "unsubscribed"], k=rng.choice([1, 2]))
    return [events.group_change(user, at, state, f"{channel}-{rng.randrange(2)}".lower(), channel) for state in states]
