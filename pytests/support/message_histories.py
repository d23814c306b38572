"""Seeded random messages, Canvases, orders and consent, on a coarse clock so that ties and exact limits are common."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random
from uuid import UUID

from . import events
from .events import Delivery

# New York changes its clocks on 9 March.
START = datetime(2025, 3, 1)
DAYS = 20
HOUR = timedelta(hours=1)
RATES = [("EUR", date(2025, 3, 3), Decimal("1.25")), ("EUR", date(2025, 3, 12), Decimal("1.5"))]
WORKSPACES = {f"user-{number:02}": "east" if number < 14 else "west" for number in range(20)}

# Each channel's message, whether it has a dispatch, and its outcomes.
_CHANNELS = {
    "email": ("Send", True, ["Delivery", "Bounce", "SoftBounce", "Open", "Click", "Unsubscribe", "MarkAsSpam"]),
    "pushnotification": ("Send", True, ["Open", "Bounce"]),
    "sms": ("Send", True, ["Delivery", "DeliveryFailure", "ShortLinkClick"]),
    "rcs": ("Send", True, ["Read", "Click"]),
    "inappmessage": ("Impression", False, ["Click"]),
    "featureflag": ("Impression", False, []),
}
_NOT_HUMAN = {
    "email.Open": {"machine_open": "true"},
    "email.Click": {"is_suspected_bot_click": True},
    "pushnotification.Open": {"button_action_type": "close"},
}


class MessageHistory:
    def __init__(self, seed: int):
        self._rng = rng = Random(seed)
        self.deliveries: list[Delivery] = []
        makers = {self._message: 300, self._journey: 60, self._order: 140, self._consent: 120, self._session: 100}
        for make, amount in makers.items():
            for _ in range(amount):
                self._add(make(rng.choice(list(WORKSPACES)), self._time()))
        first, second, third, fourth, fifth, sixth = rng.sample(list(WORKSPACES)[:14], 6)
        merges = [(first, second), (second, third), (fourth, fifth)]
        self._add(events.orphan(user, self._time(), into) for user, into in merges)
        self._add(events.delete(user, self._time()) for user in (fifth, sixth))

    def _time(self) -> datetime:
        return START + self._rng.randrange(1, DAYS * 6) * 4 * HOUR

    def _add(self, made) -> None:
        rng = self._rng
        for event in made:
            workspace = WORKSPACES[event["user_id"]] if rng.random() < 0.8 else None
            event |= {"id": str(UUID(int=rng.getrandbits(128))), "app_group_id": workspace}
            # A few hours a day keep the files few.
            hour = events.moment(event["time"]).replace(hour=23) + timedelta(rng.choices([0, 1, 6], [8, 1, 1])[0])
            self.deliveries += [Delivery(event, hour, hour)] * rng.choices([1, 2], [9, 1])[0]

    def _message(self, user: str, at: datetime) -> Iterator[dict]:
        rng = self._rng
        channel = rng.choice(list(_CHANNELS))
        action, has_dispatch, outcomes = _CHANNELS[channel]
        source = self._campaign(user) if rng.random() < 0.6 else self._canvas(user) | self._step(user)
        if channel == "rcs" and rng.random() < 0.5:
            source.pop("canvas_id", None)
        dispatch = {"dispatch_id": f"{at:%d}" if has_dispatch else None}
        # Some sends are older than the export, and some reach several devices.
        for _ in range(rng.choices([0, 1, 2], [1, 6, 2])[0]):
            yield events.message(user, at + rng.choice([0, 0, 1]) * HOUR, f"{channel}.{action}", **source, **dispatch)
        for outcome in rng.choices(outcomes, k=rng.randrange(4)) if outcomes else []:
            kind = f"{channel}.{outcome}"
            fields = source | (dispatch if kind not in ("sms.ShortLinkClick", "rcs.Read", "rcs.Click") else {})
            fields |= _NOT_HUMAN.get(kind, {}) if rng.random() < 0.3 else {}
            yield events.message(user, at + rng.choice([-4, 0, 0, 4, 24, 168]) * HOUR, kind, **fields)
        if "campaign_id" in source and rng.random() < 0.2:
            control = source | {"message_variation_id": "control"}
            yield events.event("users.campaigns.EnrollInControl", user, at - 48 * HOUR * (at.day > 3), **control)
        if "campaign_id" in source and rng.random() < 0.15:
            yield events.conversion(user, self._time(), conversion_behavior_index=rng.choice([0, 0, 1]), **source)

    def _campaign(self, user: str) -> dict:
        return {
            "campaign_id": f"{WORKSPACES[user]}-campaign-{self._rng.randrange(2)}",
            "message_variation_id": self._rng.choice("abc"),
        }

    def _canvas(self, user: str) -> dict:
        canvas = f"{WORKSPACES[user]}-canvas"
        return {"canvas_id": canvas, "canvas_variation_id": f"{canvas}-{self._rng.choice('ab')}"}

    def _step(self, user: str) -> dict:
        return {"canvas_step_id": f"{WORKSPACES[user]}-step-{self._rng.randrange(5)}"}

    def _journey(self, user: str, at: datetime) -> Iterator[dict]:
        """Only the west's Canvas has a control group of its own. Both have a holdout."""
        rng = self._rng
        canvas = self._canvas(user)
        is_control = WORKSPACES[user] == "west" and rng.random() < 0.5
        yield events.event("users.canvas.Entry", user, at, in_control_group=is_control, **canvas)
        path = rng.choice(["holdout", "left", "right"])
        split = canvas | {"experiment_step_id": "split", "experiment_split_id": path}
        if rng.random() < 0.4:
            entry = split | {"in_control_group": path == "holdout"}
            yield events.event("users.canvas.experimentstep.SplitEntry", user, at + 4 * HOUR, **entry)
        for source, fields in [("canvas", canvas), ("canvas.experimentstep", split)]:
            if rng.random() < 0.15:
                yield events.conversion(user, at + rng.choice([-4, 0, 4]) * HOUR, source, **fields)
        move = rng.choice([{"next_step_id": self._step(user)["canvas_step_id"]}, {"exit_reason": rng.choice("xy")}])
        yield events.event("users.canvasstep.Progression", user, at, **canvas, **self._step(user), **move)
        if rng.random() < 0.2:
            kind = rng.choice(["MatchedAudience", "PerformedEvent"])
            yield events.event(f"users.canvas.exit.{kind}", user, at + HOUR, **canvas, **self._step(user))

    def _order(self, user: str, at: datetime) -> Iterator[dict]:
        rng = self._rng
        currency = rng.choice(["USD", "USD", "EUR"])
        if rng.random() < 0.3:
            yield events.purchase(user, at, rng.choice([-4, 2.5, 10]), currency)
            return
        products = [
            {"product_id": f"product-{line}", "quantity": rng.randint(1, 3), "price": rng.choice([4, 8])}
            for line in range(rng.randrange(4))
        ]
        # Customers share order ids, and a customer sometimes repeats one.
        order = {"order_id": rng.choice([None, *"abcdefghij"]), "currency": currency}
        for action, chance, hours, total in [("placed", 0.9, 0, 8), ("refunded", 0.3, 28, 4), ("cancelled", 0.2, 4, 8)]:
            for _ in range(2 if action == "refunded" else 1):
                if rng.random() < chance:
                    properties = order | {"total_value": total, "products": products}
                    yield events.custom(user, at + hours * HOUR, f"ecommerce.order_{action}", properties)

    def _consent(self, user: str, at: datetime) -> Iterator[dict]:
        group = self._rng.choice([None, "news"])
        for _ in range(self._rng.choice([1, 1, 2])):
            status = self._rng.choice(["Subscribed", "subscribed", "Unsubscribed"])
            fields = {"subscription_status": status, "channel": "sms", "subscription_group_id": group}
            change = events.event("users.behaviors.subscriptiongroup.StateChange", user, at, **fields)
            yield change if group else events.subscription(user, at, status)

    def _session(self, user: str, at: datetime) -> Iterator[dict]:
        yield events.start(user, at, f"session-{self._rng.getrandbits(64)}")
