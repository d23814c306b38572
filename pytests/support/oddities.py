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


def unusual_rows(history):
    at = history.random_time(0, 30)
    for time in (0, -1, events.seconds("2300-01-01")):
        history.add(events.custom(DORMANT, time), queued_at=at)
    history.add_as_is(events.custom(DORMANT, at, id=""), at, at)
    history.add(events.message(None, at, "sms.InboundReceive"))
    history.add(events.event("users.behaviors.NotYetInvented", "pioneer", at, novelty=7, country="IS"))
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
    unusual_rows,
    files_around_builds,
)
