"""What happens to a message on each channel: sends, deliveries, opens and clicks."""

import numpy as np
import pyarrow.compute as pc

from .campaigns import CAMPAIGNS, Audience, Campaigns
from .columns import Column, hex_ids, pick
from .sessions import Visits
from .settings import HOUR
from .traits import IOS, REDACTED
from .world import World

_MAIL = {"ip_pool": "marketing", "esp": "SparkPost", "from_domain": "mail.example.com"}
_BROWSER = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/131.0 Mobile Safari/537.36"
_LINKS = ("https://example.com/offers", "https://example.com/new", "https://example.com/account")
_OUR_NUMBER = "+12025550100"
_IN_APP = np.array([number for number, campaign in enumerate(CAMPAIGNS) if campaign.channel == "inapp"])


class Messages:
    def __init__(self, world: World, campaigns: Campaigns) -> None:
        self._world = world
        self._campaigns = campaigns

    def play(self, midnight: int, messaged: Audience, visits: Visits) -> None:
        self._email(messaged.on("email"))
        self._push(messaged.on("push"))
        self._sms(messaged.on("sms"))
        self._inbound_sms(midnight)
        self._in_app(visits)

    def _email(self, sent: Audience) -> None:
        self._emit("email.Send", sent, **_MAIL)
        delivered = self._follow(sent, 0.98, 20)
        self._emit("email.Delivery", delivered, sending_ip="192.0.2.25", **_MAIL)

        opened = self._follow(delivered, self._interest(delivered, 0.25), 4 * HOUR)
        prefetched = self._follow(delivered, 0.35 * (self._world.traits.platform[delivered.who] == IOS), 600)
        for opens in (opened, self._follow(opened, 0.15, 20 * HOUR)):
            self._emit("email.Open", opens, user_agent=_BROWSER, **_MAIL)
        self._emit("email.Open", prefetched, machine_open="true", user_agent="Mozilla/5.0", **_MAIL)
        self._clicks("email.Click", self._follow(opened, 0.16, 60), self._follow(delivered, 0.008, 3), **_MAIL)

    def _push(self, sent: Audience) -> None:
        self._emit("pushnotification.Send", sent, push_token=REDACTED)
        second = sent.where(sent.who % 12 == 5)
        device_id = pick(self._world.traits.second_device_ids, second.who)
        self._emit("pushnotification.Send", second, push_token=REDACTED, device_id=device_id)

        opened = self._follow(sent, self._interest(sent, 0.07), 300)
        # A device whose clock is slow stamps the open before the send.
        slow_by = 900 * self._world.chance(len(opened.at), 0.05)
        self._emit("pushnotification.Open", opened, time=opened.at - slow_by)

    def _sms(self, sent: Audience) -> None:
        self._emit("sms.Send", sent)
        delivered = self._follow(sent, 0.96, 8)
        self._emit("sms.Delivery", delivered, from_phone_number=_OUR_NUMBER)
        people, bots = self._follow(delivered, self._interest(delivered, 0.1), 1200), self._follow(delivered, 0.02, 2)
        self._clicks("sms.ShortLinkClick", people, bots, short_url="https://example.com/s/a1")

    def _inbound_sms(self, midnight: int) -> None:
        """A text from a number that matches no profile has no user."""
        world = self._world
        for rate, sender in ((0.0006, {}), (0.0004, dict.fromkeys(("user_id", "external_user_id")))):
            who, at = world.sample(midnight, rate)
            kind = world.rng.integers(0, 3, len(who))
            world.emit(
                "users.messages.sms.InboundReceive",
                who,
                at,
                inbound_phone_number=_OUR_NUMBER,
                action=pick(("Unsubscribed", "Help", "Other"), kind),
                message_body=pick(("STOP", "HELP", "Where is my order?"), kind),
                **sender,
            )

    def _in_app(self, visits: Visits) -> None:
        world = self._world
        shown = self._follow(Audience(visits.who, visits.at, _IN_APP[world.people.workspace[visits.who]]), 0.2, 3)
        self._emit("inappmessage.Impression", shown, dispatch_id=hex_ids(world.rng, len(shown.who)))
        self._emit("inappmessage.Click", self._follow(shown, 0.12, 6), button_id="0", dispatch_id=None)

    def _clicks(self, action: str, people: Audience, bots: Audience, **columns: Column) -> None:
        clicks = Audience(*(np.concatenate(pair) for pair in zip(people, bots, strict=True)))
        is_bot = np.arange(len(clicks.who)) >= len(people.who)
        self._emit(
            action,
            clicks,
            url=pick(_LINKS, self._world.rng.integers(0, len(_LINKS), len(is_bot))),
            user_agent=pc.if_else(is_bot, "LinkScanner/2.1", _BROWSER),
            is_suspected_bot_click=is_bot,
            suspected_bot_click_reason=pick((None, ["user_agent"]), is_bot),
            **columns,
        )

    def _interest(self, audience: Audience, share: float) -> Column:
        """The chance that each recipient responds: keen profiles more, dormant ones not at all."""
        people = self._world.people
        return share * np.sqrt(people.appetite[audience.who]) * (audience.at < people.dormant_at[audience.who])

    def _follow(self, audience: Audience, share: Column, mean_delay: int) -> Audience:
        """The part of an audience that takes the next step, at the time it does."""
        who, at, campaign = audience.where(self._world.chance(len(audience.who), share))
        return Audience(who, at + self._world.delays(len(who), mean_delay), campaign)

    def _emit(self, action: str, audience: Audience, **columns: Column) -> None:
        labels = self._campaigns.labels(audience)
        self._world.emit(f"users.messages.{action}", audience.who, audience.at, **{**labels, **columns})
