"""The hard cases that every random history holds. Each adds its events to a `History`."""

from datetime import timedelta

from . import events

CHAIN_DEPTH = 50
DORMANT = "dormant"

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
YEAR = 365 * DAY


def dormant_purchaser(history):
    at = history.start + 9 * HOUR
    history.add(events.purchase(DORMANT, at, 19999.99, external_user_id="ext-dormant"), punctual=True)


def chain_delivered_backwards(history):
    for link in range(CHAIN_DEPTH):
        merge = events.orphan(f"chain-{link}", history.start + link * HOUR / 10, f"chain-{link + 1}")
        history.add(merge, queued_at=history.start + (CHAIN_DEPTH - link) * 12 * HOUR)
    history.add_activity(["chain-0", "chain-25", f"chain-{CHAIN_DEPTH}"], 15)


def cycles(history):
    """A ring of two, a ring of three with a tail, and a second merge that must not replace a ring's discarded one."""
    rings = [("pair-a", "pair-b"), ("pair-b", "pair-a"), ("ring-a", "ring-b"), ("ring-b", "ring-c")]
    for user, into in [*rings, ("ring-c", "ring-a"), ("tail-a", "tail-b"), ("tail-b", "ring-b")]:
        history.add(events.orphan(user, history.random_time(0, 20), into))
    for user in ("pair-a", "pair-b"):
        history.add(events.orphan(user, history.random_time(50, 55), "second-choice"))
    history.add_activity(["pair-a", "pair-b", "ring-a", "ring-c", "tail-a"], 20)


def self_and_competing_merges(history):
    history.add(events.orphan("only-itself", history.random_time(0, 10), "only-itself"))
    history.add(events.orphan("itself-first", history.random_time(0, 5), "itself-first"))
    history.add(events.orphan("itself-first", history.random_time(6, 20), "then-another"))
    tied_at = history.random_time(0, 20)
    for rival in ("rival-a", "rival-b"):
        history.add(events.orphan("contested", history.random_time(0, 20), rival, external_user_id="ext-orphan"))
        history.add(events.orphan("tied", tied_at, rival), queued_at=tied_at, punctual=True)
    history.add_activity(["itself-first", "contested", "tied", "rival-a"], 15)


def odd_sessions(history):
    at = history.random_time(0, 3)
    history.add(events.start("slow-starter", at, "Slow-Session"))
    history.add(events.end("slow-ender", at + 60 * DAY, "SLOW-SESSION", 61.7), punctual=True)
    history.add(events.end("ender", history.random_time(), "end-only", 12.3))
    history.add(events.end("ender", history.random_time(), "end-only-untimed"))
    history.add(events.end("ender", at + HOUR, "end-comes-first", 45.5))
    history.add(events.start("slow-starter", at, "end-comes-first"), queued_at=at + 9 * DAY)
    for user in ("slow-starter", "ender"):
        history.add(events.start(user, at, "started-twice"), queued_at=at, punctual=True)


def wrong_clocks(history):
    for offset in (9 * YEAR, -6 * YEAR, 2 * DAY, 5 * DAY, -3 * DAY, -40 * DAY):
        queued_at = history.random_time(0, 30)
        at, days = queued_at + offset, offset.days
        fields = {"external_user_id": f"ext-clock{days}", "platform": f"platform{days}"}
        for user in ("wrong-clock", f"only-clock{days}"):
            history.add(events.start(user, at, f"{user}-{days}", **fields), queued_at=queued_at)
            history.add(events.purchase(user, at, 5.25), queued_at=queued_at)
    queued_at = history.random_time(0, 20)
    history.add(events.orphan("merged-ahead", queued_at + 4 * DAY, "wrong-clock"), queued_at=queued_at)
    history.add_activity(["merged-ahead"], 4)


def currencies(history):
    history.add(events.purchase("before-first-rate", history.start + HOUR, 10.0, "EUR"))
    history.add(events.purchase("no-rate", history.random_time(0, 10), 10.0, "CHF"))
    history.add(events.order("no-rate-needed", history.random_time(0, 10), 10, "CHF", "cancelled"))
    for _currency, day, _rate in history.rates:
        for at in (events.moment(day), events.moment(day) + DAY - timedelta(seconds=1)):
            history.add(events.purchase("euro-buyer", at, 33.33, "EUR"))


def erasures(history):
    """Merges that touch erased profiles never compete out of order, since erasure cannot be undone by restating."""
    history.add(events.orphan("gone-earlier", history.random_time(0, 5), "gone"))
    history.add(events.delete("gone", history.random_time(6, 20)))
    history.add(events.orphan("gone-later", history.random_time(30, 55), "gone-earlier"))
    history.add(events.orphan("gone-orphan", history.random_time(3, 10), "stays"))
    history.add(events.delete("gone-orphan", history.random_time(11, 40)))
    history.add(events.update("gone-orphan", history.random_time(0, 3), country="FR", language="fr"))
    history.add(events.orphan("spared", history.random_time(0, 3), "stays"), punctual=True)
    history.add(events.orphan("spared", history.random_time(10, 30), "gone"))
    history.add(events.delete("never-seen", history.random_time()))
    history.add_activity(["gone", "gone-earlier", "gone-later", "gone-orphan", "spared"], 50)


def repeated_orders(history):
    """Orders that become repeats by a merge, by a merge further on, and of an order whose buyer is erased."""

    def place(user, day, total, order_id, delay=0, **fields):
        at = history.random_time(day, day)
        history.add(events.order(user, at, total, order_id=order_id, **fields), queued_at=at + delay * DAY)

    for action in ("placed", "cancelled", "refunded"):
        for day in (2, 3, 40):
            place("retrier", day, 10 + day, "sent-again", action=action)
    place("retrier", 4, 7, "known-second", delay=9)
    place("retrier", 8, 9, "known-second")
    place("retrier", 12, 5, "known-second", currency="CHF")
    place("retrier", 5, "abc", "first-is-unusable")
    place("retrier", 6, 3, "first-is-unusable")
    for day, user in enumerate(("guest", "member", "household", "stranger", None, None), start=1):
        place(user, 3 * day, 2**day, "shared")
    history.add(events.orphan("guest", history.random_time(10, 20), "member"))
    history.add(events.orphan("member", history.random_time(25, 55), "household"))
    place("gone-orphan", 1, 20, "outlives-erasure")
    for day in (2, 50):
        place("stays", day, 30, "outlives-erasure")


def subscription_groups(history):
    """A global state gives way to groups, which leave one by one. A merged profile's groups say nothing."""
    history.add(events.subscription("texter", history.random_time(0, 2), "Opted In", "sms"))
    changes = [("alerts", "Subscribed"), ("offers", "Subscribed"), ("offers", "Unsubscribed")]
    for step, (group, state) in enumerate([*changes, ("alerts", "Unsubscribed"), ("offers", "Subscribed")], start=1):
        history.add(events.group_change("texter", history.random_time(9 * step, 9 * step + 8), state, group))
    history.add(events.subscription("texter", history.random_time(56, 60), "Unsubscribed", "sms"))
    history.add(events.group_change("old-phone", history.random_time(0, 5), "Subscribed", "news"))
    history.add(events.orphan("old-phone", history.random_time(6, 30), "texter"))


def unusual_rows(history):
    at = history.random_time(0, 30)
    for time in (0, -1, events.seconds("2300-01-01")):
        history.add(events.custom(DORMANT, time), queued_at=at)
    history.add_as_is(events.custom(DORMANT, at, id=""), at, at)
    history.add(events.message(None, at, "sms.InboundReceive"))
    # In lower case, since a raw table's name cannot show the case of a type that nobody knows.
    history.add(events.event("users.behaviors.notyetinvented", "pioneer", at, novelty=7, country="IS"))
    history.add(events.message("pioneer", at, "hologram.send"))
    for event in (events.custom("pioneer", at, id="shared-id"), events.message("pioneer", at, id="shared-id")):
        history.add_as_is(event, at, at)


def files_around_builds(history):
    """At each build: a file for the open day, a file for an hour to come, and perhaps a late one."""
    for as_of in history.builds:
        history.add(events.custom("regular", as_of - HOUR / 4), punctual=True)
        history.add_as_is(events.custom("regular", as_of + 2 * HOUR), as_of + 2 * HOUR, as_of - HOUR)
        if history.has_late_files:
            at = as_of - DAY
            history.add_as_is(events.purchase("regular", at, 7.5), at, as_of + HOUR / 60)
            twice = events.start("regular", at, f"late-copy-{as_of}")
            history.add_as_is(twice, at + 3 * HOUR, at + 3 * HOUR)
            history.add_as_is(twice, at, as_of + HOUR / 60)


ALL = (
    dormant_purchaser,
    chain_delivered_backwards,
    cycles,
    self_and_competing_merges,
    odd_sessions,
    wrong_clocks,
    currencies,
    erasures,
    repeated_orders,
    subscription_groups,
    unusual_rows,
    files_around_builds,
)
