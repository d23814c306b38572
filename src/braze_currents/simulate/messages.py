"""What happens to a message on each channel: sends, deliveries, bounces, opens, clicks and complaints."""

import numpy as np
import pyarrow.compute as pc

from .campaigns import Campaigns
from .catalogue import Audience, Step, together
from .columns import Column, pick
from .settings import HOUR
from .subscriptions import OUR_NUMBER, Subscriptions
from .traits import IOS, REDACTED
from .world import World

_MAIL: dict[str, Column] = {"ip_pool": "marketing", "esp": "SparkPost", "from_domain": "mail.example.com"}
_BROWSER = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"
_LINKS = ("https://example.com/offers", "https://example.com/new", "https://example.com/account")
_SHORT_LINK = "https://example.com/s/a1"


class Messages:
    def __init__(self, world: World, campaigns: Campaigns, subscriptions: Subscriptions) -> None:
        self._world = world
        self._campaigns = campaigns
        self._follow = campaigns.follow
        self._subscriptions = subscriptions

    def play(self, messaged: Audience, reminded: Audience) -> None:
        self._email(messaged.on("email"))
        self._push(messaged.on("push"))
        self._sms(messaged.on("sms"))
        self._whatsapp(messaged.on("whatsapp"))
        self._rcs(reminded.where(self._subscriptions.reachable("rcs")[reminded.who]))

    def _email(self, sent: Audience) -> None:
        self._emit("email.Send", sent, **_MAIL)
        delivered, failed = self._deliver(sent, 0.98, 20)
        is_hard = self._world.chance(len(failed.who), 0.3)
        self._emit("email.Delivery", delivered, sending_ip="192.0.2.25", **_MAIL)
        self._emit("email.Bounce", failed.where(is_hard), bounce_reason="550 5.1.1 No such user", **_MAIL)
        self._emit("email.SoftBounce", failed.where(~is_hard), bounce_reason="452 4.2.2 Mailbox full", **_MAIL)

        opened = self._follow(delivered, self._interest(delivered, 0.25), 4 * HOUR)
        prefetched = self._follow(delivered, 0.35 * (self._world.traits.platform[delivered.who] == IOS), 600)
        self._emit("email.Open", together(opened, self._follow(opened, 0.15, 20 * HOUR)), user_agent=_BROWSER, **_MAIL)
        self._emit("email.Open", prefetched, machine_open="true", user_agent="Mozilla/5.0", **_MAIL)
        self._clicks("email.Click", self._follow(opened, 0.16, 60), self._follow(delivered, 0.008, 3), **_MAIL)
        for action, share, source in (("Unsubscribe", 0.015, "Subscription Page"), ("MarkAsSpam", 0.004, "Other")):
            left = self._follow(opened, share, 45)
            self._emit(f"email.{action}", left, **_MAIL)
            self._subscriptions.unsubscribe_from_email(left.who, left.at + 2, source)

    def _push(self, sent: Audience) -> None:
        self._emit("pushnotification.Send", sent, push_token=REDACTED)
        second = sent.where(sent.who % 12 == 5)
        device_id = pick(self._world.traits.second_device_ids, second.who)
        self._emit("pushnotification.Send", second, push_token=REDACTED, device_id=device_id)
        delivered, failed = self._deliver(sent, 0.99, 2)
        self._emit("pushnotification.Bounce", failed, push_token=REDACTED)

        opened = self._follow(delivered, self._interest(delivered, 0.07), 300)
        # A device whose clock is slow stamps the open before the send.
        slow_by = 900 * self._world.chance(len(opened.at), 0.05)
        self._emit("pushnotification.Open", opened, time=opened.at - slow_by)
        closed = self._follow(delivered, self._interest(delivered, 0.015), 300)
        self._emit("pushnotification.Open", closed, button_action_type="close", button_string="Not now")

    def _sms(self, sent: Audience) -> None:
        delivered, failed = self._deliver(sent, 0.96, 8)
        self._text("sms", "Send", sent)
        self._text("sms", "Delivery", delivered)
        self._text("sms", "DeliveryFailure", failed, error="Unreachable handset", provider_error_code="30003")
        people, bots = self._follow(delivered, self._interest(delivered, 0.1), 1200), self._follow(delivered, 0.02, 2)
        self._clicks("sms.ShortLinkClick", people, bots, short_url=_SHORT_LINK)

    def _whatsapp(self, sent: Audience) -> None:
        clicked = self._chat("whatsapp", sent, Step.MESSAGE)
        self._emit("whatsapp.Click", clicked, url=_LINKS[0], short_url=_SHORT_LINK, user_agent=_BROWSER)

    def _rcs(self, sent: Audience) -> None:
        clicked = self._chat("rcs", sent, Step.REMINDER)
        self._emit("rcs.Click", clicked, step=Step.REMINDER, interaction_type="Link", url=_LINKS[0])

    def _chat(self, channel: str, sent: Audience, step: Step) -> Audience:
        """Send on a channel with read receipts. Returns those who go on to click."""
        delivered = self._follow(sent, 0.95, 5)
        read = self._follow(delivered, self._interest(delivered, 0.5), HOUR)
        for action, audience in (("Send", sent), ("Delivery", delivered), ("Read", read)):
            self._text(channel, action, audience, step=step)
        return self._follow(read, 0.15, 40)

    def _text(self, channel: str, action: str, audience: Audience, **columns: Column) -> None:
        columns |= {"subscription_group_id": self._subscriptions.group_id(channel, audience.who)}
        self._emit(f"{channel}.{action}", audience, from_phone_number=OUR_NUMBER, **columns)

    def _clicks(self, action: str, people: Audience, bots: Audience, **columns: Column) -> None:
        """Bot filtering is switched on halfway. Until then the flag is null, and only the reason tells a bot."""
        settings, clicks = self._world.settings, together(people, bots)
        is_bot = np.arange(len(clicks.who)) >= len(people.who)
        is_unfiltered = clicks.at < (settings.begins_at + settings.ends_at) // 2
        self._emit(
            action,
            clicks,
            url=pick(_LINKS, self._world.rng.integers(0, len(_LINKS), len(is_bot))),
            user_agent=pc.if_else(is_bot, "LinkScanner/2.1", _BROWSER),
            is_suspected_bot_click=np.ma.masked_array(is_bot, is_unfiltered & (action == "email.Click")),
            suspected_bot_click_reason=pick((None, ["user_agent"]), is_bot),
            **columns,
        )

    def _deliver(self, sent: Audience, share: float, mean_delay: int) -> tuple[Audience, Audience]:
        """The messages that arrive and those that fail, at the time that is known."""
        tried, arrives = self._follow(sent, 1, mean_delay), self._world.chance(len(sent.who), share)
        return tried.where(arrives), tried.where(~arrives)

    def _interest(self, audience: Audience, share: float) -> Column:
        """The chance that each recipient responds: keen profiles more, dormant ones not at all."""
        people = self._world.people
        return share * np.sqrt(people.appetite[audience.who]) * (audience.at < people.dormant_at[audience.who])

    def _emit(self, action: str, audience: Audience, **columns: Column) -> None:
        self._campaigns.emit(f"users.messages.{action}", audience, **columns)
