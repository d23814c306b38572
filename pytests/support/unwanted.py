"""Events that a user would rather not have. Each case adds them to a `History`, and yields their exclusions."""

from . import events
from .oddities import DAY, HOUR
from .reference import Exclusion


def add_unwanted(history) -> list[Exclusion]:
    return [row for case in _CASES for row in case(history)]


def _shop(history, user, *days, **fields):
    """Buy and open the app on each of `days`."""
    for day in days:
        at = history.random_time(day, day)
        history.add(events.purchase(user, at, 3.5, **fields))
        history.add(events.start(user, at, f"{user}-{day}", **fields))


def _wrong_merge_in_a_chain(history):
    """Without it, the profile's second merge is its first."""
    history.add(events.orphan("link-a", history.random_time(0, 4), "link-b"))
    yield Exclusion("event_id", history.add(events.orphan("link-b", history.random_time(5, 9), "link-c")))
    history.add(events.orphan("link-c", history.random_time(10, 30), "link-d"))
    history.add(events.orphan("link-b", history.random_time(35, 40), "link-e"))
    history.add_activity(["link-a", "link-b", "link-c", "link-d"], 16)
    for day, user in ((1, "link-a"), (2, "link-c")):
        history.add(events.order(user, history.random_time(day, day), 40, order_id="both-ends"))


def _staff_in_a_chain(history):
    """What is merged into the profile goes with it, however late. What it was merged into stays."""
    history.add(events.orphan("staff-phone", history.random_time(0, 9), "staff"))
    history.add(events.orphan("staff", history.random_time(10, 20), "staff-family"))
    history.add(events.orphan("staff-tablet", history.random_time(46, 55), "staff-phone"))
    history.add(events.orphan("neighbour", history.random_time(0, 0), "next-door"), punctual=True)
    history.add(events.orphan("neighbour", history.random_time(10, 30), "staff"))
    history.add_activity(["staff", "staff-phone", "staff-tablet", "staff-family", "neighbour"], 25)
    _shop(history, "staff-tablet", 1)
    yield Exclusion("user_id", "staff")


def _halves_of_sessions(history):
    at = history.random_time(0, 10)
    for session in ("loses-start", "loses-end", "has-spare-start"):
        start = history.add(events.start("halved", at, session))
        end = history.add(events.end("halved", at + DAY, session, 90.0))
        yield Exclusion("event_id", end if session == "loses-end" else start)
    history.add(events.start("halved", at + 20 * DAY, "has-spare-start"))


def _test_order_delivered_again(history):
    """Without it, the repeat is the order."""
    at = history.start + 2 * DAY
    trial = events.order("tester", at, 999999, order_id="trial", id="test-order")
    for delivered_at in (at, at + 20 * DAY, at + 55 * DAY):
        history.add_as_is(trial, delivered_at, delivered_at)
    history.add(events.order("tester", at + 3 * DAY, 12, order_id="trial"))
    yield Exclusion("event_id", "test-order")


def _bad_file(history):
    """A copy in a good file does not bring an event back, and a copy in the bad file does not take one away."""
    hour = history.start + DAY + 7 * HOUR
    bad, good = (events.purchase("filed", hour - DAY, price, id=f"filed-{price}") for price in (500, 5))
    for event, delivered_at in ((bad, hour), (bad, hour + 50 * DAY), (good, hour - DAY), (good, hour)):
        history.add_as_is(event, delivered_at, delivered_at)
    yield Exclusion("file", (bad["event_type"], hour))


def _test_workspace(history):
    """An event with no workspace goes by its profile's, even if that is known only later."""
    _shop(history, "sandboxed", 0, 12, 50, app_group_id="sandbox")
    _shop(history, "sandboxed", 1, 51, app_group_id=None)
    _shop(history, "placed-late", 1, app_group_id=None)
    _shop(history, "placed-late", 50, app_group_id="sandbox")
    _shop(history, "never-placed", 1, app_group_id=None)
    history.add(events.message(None, history.random_time(), "sms.InboundReceive", app_group_id="sandbox"))
    yield Exclusion("app_group_id", "sandbox")


def _debug_app(history):
    _shop(history, "developer", 0, 30, 60, app_id="debug-app", platform="simulator")
    _shop(history, "developer", 3, platform="ios")
    yield Exclusion("app_id", "debug-app")


def _external_ids(history):
    """One id in two workspaces, an id that is later renamed, and one that a profile gets only later."""
    _shop(history, "qa-here", 0, 30, external_user_id="qa")
    _shop(history, "qa-elsewhere", 0, 30, external_user_id="qa", app_group_id="other-group")
    _shop(history, "qa-here", 40, external_user_id="qa-renamed")
    _shop(history, "qa-later", 1)
    _shop(history, "qa-later", 50, external_user_id="qa")
    yield Exclusion("external_user_id", "qa", "group")


def _erased_people(history):
    """Exclusion hides nobody from erasure, and erasure frees nobody from exclusion."""
    _shop(history, "ex-staff", 0, 20, 60, external_user_id="ext-ex-staff")
    history.add(events.orphan("ex-staff-phone", history.random_time(0, 5), "ex-staff"))
    _shop(history, "ex-staff-phone", 0, country="PT")
    history.add(events.delete("ex-staff", history.random_time(46, 50)), punctual=True)
    yield Exclusion("external_user_id", "ext-ex-staff")

    _shop(history, "asked-to-go", 0, 30, external_user_id="ext-asked-to-go")
    yield Exclusion("event_id", history.add(events.delete("asked-to-go", history.random_time(46, 50))))

    for user, first_day in (("erased-early", 1), ("erased-late", 46)):
        _shop(history, f"wrongly-{user}", 0, 30, external_user_id=f"ext-wrongly-{user}")
        merge = history.add(events.orphan(f"wrongly-{user}", history.random_time(0, 0), user), punctual=True)
        history.add(events.delete(user, history.random_time(first_day, first_day)), punctual=True)
        yield Exclusion("event_id", merge)


_CASES = (
    _wrong_merge_in_a_chain,
    _staff_in_a_chain,
    _halves_of_sessions,
    _test_order_delivered_again,
    _bad_file,
    _test_workspace,
    _debug_app,
    _external_ids,
    _erased_people,
)
