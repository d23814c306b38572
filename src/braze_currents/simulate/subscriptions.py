"""Consent. Email and push have a global state, while SMS, RCS and WhatsApp have only subscription groups."""

import numpy as np

from .columns import Column, Ints, Mask, pick, uuids
from .world import World

OUR_NUMBER = "+12025550100"
_STATES = ("Subscribed", "subscribed", "Opted In", "opted in", "Unsubscribed", "unsubscribed")
_UNSUBSCRIBED = _STATES.index("Unsubscribed")
# The channel of each of a workspace's groups, as Braze spells it. Campaigns go to the first two.
_GROUPS = ("sms", "whats_app", "sms", "email")
_SENDS_TO = {"sms": 0, "rcs": 0, "whatsapp": 1}


class Subscriptions:
    def __init__(self, world: World) -> None:
        self._world = world
        self._group_ids = uuids(world.rng, 2 * len(_GROUPS))
        self._has_left = np.zeros((len(_GROUPS), world.people.size), bool)
        self._unsubscribed = {channel: np.zeros(world.people.size, bool) for channel in ("email", "push")}

    def reachable(self, channel: str) -> Mask:
        return ~(self._has_left[_SENDS_TO[channel]] if channel in _SENDS_TO else self._unsubscribed[channel])

    def group_id(self, channel: str, who: Ints) -> Column:
        """The group that the channel's messages go to."""
        return self._ids(who, _SENDS_TO[channel])

    def play(self, midnight: int) -> None:
        world = self._world
        for channel, rate in (("email", 0.0028), ("push", 0.0012)):
            who, at = world.sample(midnight, rate)
            self._change_state(who, at, channel, world.rng.integers(0, len(_STATES), len(who)), "SDK")
        who, at = world.sample(midnight, 0.004)
        group = world.rng.integers(0, len(_GROUPS), len(who))
        self._change_group(who, at, group, world.chance(len(who), 0.35), "Rest API")
        self._inbound_sms(midnight)

    def unsubscribe_from_email(self, who: Ints, at: Ints, source: str) -> None:
        self._change_state(who, at, "email", np.full(len(who), _UNSUBSCRIBED), source)

    def _inbound_sms(self, midnight: int) -> None:
        """STOP leaves the group. A text from a number that matches no profile has no user."""
        world = self._world
        for rate, sender in ((0.0006, {}), (0.0004, dict.fromkeys(("user_id", "external_user_id")))):
            who, at = world.sample(midnight, rate)
            kind = world.rng.integers(0, 3, len(who))
            world.emit(
                "users.messages.sms.InboundReceive",
                who,
                at,
                subscription_group_id=self.group_id("sms", who),
                inbound_phone_number=OUR_NUMBER,
                action=pick(("Unsubscribed", "Help", "Other"), kind),
                message_body=pick(("STOP", "HELP", "Where is my order?"), kind),
                **sender,
            )
            if not sender:
                who, at = who[kind == 0], at[kind == 0]
                group = np.full(len(who), _SENDS_TO["sms"])
                self._change_group(who, at + 1, group, np.ones(len(who), bool), "Inbound Message")

    def _change_state(self, who: Ints, at: Ints, channel: str, state: Ints, source: str) -> None:
        self._unsubscribed[channel][who] = state >= _UNSUBSCRIBED
        self._world.emit(
            "users.behaviors.subscription.GlobalStateChange",
            who,
            at,
            subscription_status=pick(_STATES, state),
            channel=channel,
            state_change_source=source,
        )

    def _change_group(self, who: Ints, at: Ints, group: Ints, leaves: Mask, source: str) -> None:
        self._has_left[group, who] = leaves
        self._world.emit(
            "users.behaviors.subscriptiongroup.StateChange",
            who,
            at,
            subscription_group_id=self._ids(who, group),
            subscription_status=pick(("Subscribed", "Unsubscribed"), leaves),
            channel=pick(_GROUPS, group),
            state_change_source=source,
        )

    def _ids(self, who: Ints, group: Ints | int) -> Column:
        return pick(self._group_ids, self._world.people.workspace[who] * len(_GROUPS) + group)
