"""Messages, experiments, orders and consent in plain Python: each rule by search, with no regard for speed."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from json import loads
from zoneinfo import ZoneInfo

from .identity import customers_of_profiles, erased_profiles
from .store import Event

OUTCOMES = {
    "delivered": ("Delivery",),
    "bounced": ("Bounce", "DeliveryFailure"),
    "opened": ("Open", "Read"),
    "clicked": ("Click", "ShortLinkClick"),
    "unsubscribed": ("Unsubscribe",),
    "marked_spam": ("MarkAsSpam",),
}
_EXITS = {
    "users.canvas.exit.MatchedAudience": "matched_audience",
    "users.canvas.exit.PerformedEvent": "performed_event",
}
_ORDER_KINDS = {"placed": "purchase", "refunded": "refund", "cancelled": "cancellation"}


def grouped(items: Iterable, key: Callable) -> dict:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def total(amounts: Iterable):
    amounts = list(amounts)
    return None if None in amounts else sum(amounts)


def in_time(event: Event) -> tuple:
    return event.at, event.id


@dataclass
class Reading:
    """`events` are first known first. A method named after a mart gives its rows, with the columns that matter."""

    events: list[Event]
    rates: list[tuple[str, date, Decimal]]
    as_of: datetime
    zone: str
    window_hours: int

    @cached_property
    def customers(self) -> dict[str, str]:
        return customers_of_profiles(self.events)

    @cached_property
    def erased(self) -> set[str]:
        return erased_profiles(self.events)

    @cached_property
    def workspaces(self) -> dict[str, str]:
        return {self.customer(event): event.get("app_group_id") for event in self.events if event.get("app_group_id")}

    def customer(self, event: Event) -> str:
        return self.customers[event.user_id]

    def workspace(self, event: Event) -> str:
        return self.workspaces[self.customer(event)]

    def day(self, at: datetime) -> date:
        return at.replace(tzinfo=UTC).astimezone(ZoneInfo(self.zone)).date()

    def closed_days(self) -> list[date]:
        first = datetime.combine(min(event.created_at for event in self.events), time(), UTC)
        end = datetime.combine(self.as_of, time(), UTC)
        days = [first.date() + timedelta(number) for number in range(-1, (end - first).days + 1)]
        return [day for day in days if first <= self._midnight(day) and self._midnight(day + timedelta(1)) <= end]

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.zone))

    def of_type(self, *types: str) -> list[Event]:
        return [event for event in self.events if event.type in types]

    def source(self, event: Event) -> str | None:
        if event.get("canvas_id") or event.get("campaign_id") or not event.get("canvas_step_id"):
            return event.get("canvas_id") or event.get("campaign_id")
        return self._canvases[event.get("canvas_variation_id")]

    @cached_property
    def _canvases(self) -> dict[str, str]:
        return {e.get("canvas_variation_id"): e.get("canvas_id") for e in self.events if e.get("canvas_id")}

    def thread(self, event: Event) -> tuple:
        return self.customer(event), channel(event), event.get("canvas_step_id") or self.source(event)

    @cached_property
    def messages(self) -> dict[tuple, list[Event]]:
        """The first send of each message, by customer, channel and campaign or step."""
        sends = grouped(filter(is_message, self.events), lambda e: (self.thread(e), e.get("dispatch_id") or e.id))
        return grouped((min(group, key=in_time) for group in sends.values()), self.thread)

    def message_of(self, event: Event) -> Event | None:
        messages = self.messages.get(self.thread(event), [])
        if event.get("dispatch_id"):
            return next((send for send in messages if send.get("dispatch_id") == event.get("dispatch_id")), None)
        earlier = [send for send in messages if send.at <= event.at]
        return max(earlier, key=lambda send: (send.at, send.get("dispatch_id") or f"event {send.id}"), default=None)

    @cached_property
    def touches(self) -> list[Event]:
        return [event for event in self.events if outcome(event) in ("opened", "clicked")]

    def dim_braze_sends(self) -> list[dict]:
        outcomes = grouped(filter(outcome, self.events), lambda e: getattr(self.message_of(e), "id", None))
        return [
            {"event_id": send.id, "customer_id": self.customer(send), "sent_at": send.at}
            | {"send_date": self.day(send.at), "app_group_id": self.workspace(send), "source_id": self.source(send)}
            | {"variation_id": variation(send), "step_id": send.get("canvas_step_id"), "channel": channel(send)}
            | {
                f"{name}_at": min((e.at for e in outcomes[send.id] if outcome(e) == name), default=None)
                for name in OUTCOMES
            }
            for sends in self.messages.values()
            for send in sends
        ]

    def rpt_braze_message_performance(self) -> list[dict]:
        key = ("send_date", "app_group_id", "source_id", "variation_id", "step_id", "channel")
        sends = {send["event_id"]: send for send in self.dim_braze_sends()}
        messages = grouped(sends.values(), lambda send: tuple(map(send.get, key)))
        touched = [row for row in self.rpt_braze_attribution() if row["touch_event_id"]]
        earnings = grouped(touched, lambda row: tuple(map(sends.get(row["send_event_id"], row).get, key)))
        return [
            dict(zip(key, values, strict=True))
            | {name: sum(send[f"{name}_at"] is not None for send in messages[values]) for name in OUTCOMES}
            | {"messages": len(messages[values]), "attributed_purchases": len(earnings[values])}
            | {"attributed_revenue": total(row["reporting_amount"] for row in earnings[values])}
            for values in {*messages, *earnings}
        ]

    def rpt_braze_message_frequency(self) -> list[dict]:
        week = self.closed_days()[-7:]
        return [
            {"customer_id": customer, "channel": name, "messages": len(sends)}
            | {"messages_7d": sum(send["send_date"] in week for send in sends)}
            for (customer, name), sends in grouped(
                self.dim_braze_sends(), lambda s: (s["customer_id"], s["channel"])
            ).items()
            if customer not in self.erased
        ]

    def rpt_braze_variations(self) -> list[dict]:
        entries = self.of_type(
            "users.canvas.Entry", "users.campaigns.EnrollInControl", "users.canvas.experimentstep.SplitEntry"
        )
        entries += [event for event in self.events if is_message(event) and event.get("campaign_id")]
        by_customer = grouped(entries, lambda e: (self.source(e), e.get("experiment_step_id"), self.customer(e)))
        groups = grouped(
            (min(group, key=lambda e: (e.at, is_control(e), path(e) or "~")) for group in by_customer.values()),
            lambda e: (self.source(e), e.get("experiment_step_id"), path(e), is_control(e)),
        )
        return [
            dict(zip(("source_id", "experiment_step_id", "variation_id", "is_control"), key, strict=True))
            | {"customers": len(members), "converters": sum(map(self._has_converted, members))}
            for key, members in groups.items()
        ]

    def _has_converted(self, entry: Event) -> bool:
        return any(
            (self.source(event), self.customer(event)) == (self.source(entry), self.customer(entry))
            and event.get("experiment_step_id") in (None, entry.get("experiment_step_id"))
            and event.get("conversion_behavior_index") == 0
            and event.at >= entry.at
            for event in self.events
            if event.type.endswith(".Conversion")
        )

    def rpt_braze_campaign_performance(self) -> list[dict]:
        rows = []
        for source, groups in grouped(self.rpt_braze_variations(), lambda row: row["source_id"]).items():
            controlled = [group["experiment_step_id"] for group in groups if group["is_control"]]
            step = None if None in controlled or not controlled else controlled[0]
            row = {"source_id": source, "experiment_step_id": step}
            for arm in ("treated", "control"):
                members = [
                    g for g in groups if g["experiment_step_id"] == step and g["is_control"] == (arm == "control")
                ]
                row |= {
                    f"{arm}_{count}": sum(group[count] for group in members) for count in ("customers", "converters")
                }
            rows.append(
                row
                | {"unique_opens": self._uniques(source, "opened"), "unique_clicks": self._uniques(source, "clicked")}
            )
        return rows

    def _uniques(self, source: str, name: str) -> int:
        responses = grouped(
            (event for event in self.touches if self.source(event) == source and outcome(event) == name),
            lambda e: (self.thread(e), variation(e), getattr(self.message_of(e), "id", e.get("dispatch_id"))),
        )
        times = [sorted(event.at for event in group) for group in responses.values()]
        return sum(1 + sum(b - a >= timedelta(7) for a, b in zip(ats, ats[1:], strict=False)) for ats in times)

    def rpt_braze_canvas_steps(self) -> list[dict]:
        reached, went_on, reasons = defaultdict(set), defaultdict(set), defaultdict(dict)
        for event in sorted(self.events, key=lambda event: (event.at, exit_reason(event) or "")):
            if step := event.get("canvas_step_id"):
                reached[step].add(self.customer(event))
            if event.get("next_step_id"):
                reached[event.get("next_step_id")].add(self.customer(event))
                went_on[step].add(self.customer(event))
            if exit_reason(event):
                reasons[step][self.customer(event)] = exit_reason(event)
        rows = []
        for step, customers in reached.items():
            counts = sorted(Counter(reasons[step].values()).items(), key=lambda pair: (-pair[1], pair[0]))
            rows.append(
                {
                    "step_id": step,
                    "reached": len(customers),
                    "went_on": len(went_on[step]),
                    "exited": len(reasons[step]),
                }
                | {"exit_reason": counts[0][0] if counts else None}
                | {"exit_reasons": ", ".join(f"{reason}: {count}" for reason, count in counts) or None}
            )
        return rows

    def dim_braze_subscriptions(self) -> list[dict]:
        changes = grouped(
            (
                e
                for e in self.events
                if e.get("subscription_status") and e.user_id == self.customer(e) and e.user_id not in self.erased
            ),
            lambda event: (event.user_id, event.get("channel"), event.get("subscription_group_id")),
        )
        rows = []
        for (customer, name, group), members in changes.items():
            periods = []
            for at, same_time in sorted(grouped(members, lambda event: event.at).items()):
                state = max(event.get("subscription_status").lower() for event in same_time)
                if not periods or periods[-1]["state"] != state:
                    if periods:
                        periods[-1]["valid_to"] = at
                    periods.append({"state": state, "valid_from": at, "valid_to": None})
            rows += [{"customer_id": customer, "channel": name, "subscription_group_id": group} | p for p in periods]
        return rows

    @cached_property
    def movements(self) -> list[dict]:
        """Purchases, refunds and cancellations that are not repeats."""
        rows, seen = [], set()
        for event in self.of_type("users.behaviors.Purchase", "users.behaviors.CustomEvent"):
            details = loads(event.get("properties"))
            if event.get("name"):
                kind = _ORDER_KINDS[event.get("name").rpartition("_")[2]]
                amount = Decimal(details["total_value"]) * {"purchase": 1, "refund": -1, "cancellation": 0}[kind]
            else:
                amount = Decimal(event.get("price"))
                kind = "refund" if amount < 0 else "purchase"
            order = self.customer(event), details.get("order_id") or event.id
            if kind != "refund" and (order, kind) in seen:
                continue
            seen.add((order, kind))
            currency = details.get("currency") or event.get("currency")
            rates = [rate for code, day, rate in self.rates if code == currency and day <= event.at.date()]
            value = amount if currency == "USD" or not amount else amount * rates[-1] if rates else None
            rows.append(
                {"event": event, "order": order, "kind": kind, "currency": currency, "details": details}
                | {"amount": amount, "value": value}
            )
        return rows

    def dim_braze_orders(self) -> list[dict]:
        rows = []
        for (customer, _), members in grouped(self.movements, lambda row: row["order"]).items():
            first = min(members, key=lambda row: (row["kind"] != "purchase", in_time(row["event"])))
            kinds = grouped(members, lambda row: row["kind"])
            is_mixed = len({row["currency"] for row in members if row["amount"]}) > 1
            left = total(row["value" if is_mixed else "amount"] for row in members)
            status = "refunded" if left is not None and left <= 0 else "partly_refunded"
            rows.append(
                {"event_id": first["event"].id, "customer_id": customer, "app_group_id": self.workspaces[customer]}
                | {"order_id": None if customer in self.erased else first["details"].get("order_id")}
                | {"status": "cancelled" if kinds["cancellation"] else status if kinds["refund"] else "placed"}
                | {"cancelled_at": min((row["event"].at for row in kinds["cancellation"]), default=None)}
                | {"placed_amount": total(row["amount"] for row in kinds["purchase"])}
                | {"net_amount": None if is_mixed else left}
                | {"reporting_placed_amount": total(row["value"] for row in kinds["purchase"])}
                | {"reporting_net_amount": total(row["value"] for row in members)}
            )
        return rows

    def fct_braze_order_items(self) -> list[dict]:
        rows = []
        for row in self.movements:
            event = row["event"]
            if not event.get("name"):
                lines = [{"product_id": event.get("product_id"), "quantity": 1, "price": row["amount"]}]
            else:
                lines = (
                    row["details"]["products"] if row["kind"] == "purchase" and event.user_id not in self.erased else []
                )
            rows += [{"event_id": event.id, "line_number": number} | line for number, line in enumerate(lines, 1)]
        return rows

    def rpt_braze_revenue(self) -> list[dict]:
        days = grouped(
            (row for row in self.movements if row["kind"] != "cancellation"),
            lambda row: (self.day(row["event"].at), self.workspace(row["event"])),
        )
        cancelled = grouped(
            (order for order in self.dim_braze_orders() if order["cancelled_at"]),
            lambda order: (self.day(order["cancelled_at"]), order["app_group_id"]),
        )
        rows = []
        for key in {*days, *cancelled}:
            kinds = grouped(days[key], lambda row: row["kind"])
            rows.append(
                {"revenue_date": key[0], "app_group_id": key[1], "orders": len(kinds["purchase"])}
                | {"buyers": len({row["order"][0] for row in kinds["purchase"]})}
                | {"gross": total(row["value"] for row in kinds["purchase"])}
                | {"refunds": total(row["value"] and -row["value"] for row in kinds["refund"])}
                | {"cancelled": total(order["reporting_placed_amount"] for order in cancelled[key])}
                | {"net": total(row["value"] for row in days[key])}
            )
        return rows

    def rpt_braze_attribution(self) -> list[dict]:
        rows = []
        for row in (row for row in self.movements if row["kind"] == "purchase"):
            event = row["event"]
            own = (touch for touch in self.touches if self.customer(touch) == self.customer(event))
            recent = [touch for touch in own if event.at - timedelta(hours=self.window_hours) <= touch.at <= event.at]
            touch = max(recent, key=in_time, default=None)
            rows.append(
                {"event_id": event.id, "app_group_id": self.workspace(event), "reporting_amount": row["value"]}
                | {"touch_event_id": touch and touch.id, "source_id": touch and self.source(touch)}
                | {
                    "channel": touch and channel(touch),
                    "send_event_id": touch and getattr(self.message_of(touch), "id", None),
                }
            )
        return rows

    def rpt_braze_active_customers_by_workspace(self) -> list[dict]:
        rows = []
        for workspace, starts in grouped(self.of_type("users.behaviors.app.SessionStart"), self.workspace).items():
            for day in self.closed_days():
                counts = {
                    name: len({self.customer(start) for start in starts if 0 <= (day - self.day(start.at)).days < days})
                    for name, days in [("dau", 1), ("wau", 7), ("mau", 30)]
                }
                rows += [{"activity_date": day, "app_group_id": workspace} | counts] if counts["mau"] else []
        return rows


def channel(event: Event) -> str:
    return event.type.split(".")[2]


def variation(event: Event) -> str | None:
    return event.get("canvas_variation_id") or event.get("message_variation_id")


def path(event: Event) -> str | None:
    return event.get("experiment_split_id") or variation(event)


def is_message(event: Event) -> bool:
    return event.type.endswith((".Send", ".inappmessage.Impression"))


def is_control(event: Event) -> bool:
    return event.type == "users.campaigns.EnrollInControl" or bool(event.get("in_control_group"))


def exit_reason(event: Event) -> str | None:
    return event.get("exit_reason") or _EXITS.get(event.type)


def outcome(event: Event) -> str | None:
    if event.get("machine_open") or event.get("is_suspected_bot_click") or event.get("button_action_type") == "close":
        return None
    return next((name for name, actions in OUTCOMES.items() if event.type.rpartition(".")[2] in actions), None)
