"""Campaigns and Canvases: their audiences, control groups and conversions."""

import json
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from .columns import Column, Ints, Mask, hex_ids, pick, uuids
from .settings import DAY, HOUR
from .traits import WEB
from .world import World


class Campaign(NamedTuple):
    name: str
    channel: str
    workspace: int
    weekdays: tuple[int, ...]  # Monday is 0.
    hour: int
    reach: float  # The share of eligible profiles in one dispatch.
    pull: float  # The chance that a message prompts a visit, which is where lift comes from.
    is_canvas: bool = False


_DAILY = tuple(range(7))
CAMPAIGNS = (
    Campaign("Newsletter", "email", 0, (1, 4), 14, 0.42, 0.025),
    Campaign("Daily deals", "email", 0, _DAILY, 16, 0.05, 0.04),
    Campaign("Come back and play", "push", 0, _DAILY, 18, 0.11, 0.02),
    Campaign("Flash sale", "sms", 0, (3, 5), 17, 0.05, 0.06),
    Campaign("Loyalty journey", "email", 0, _DAILY, 10, 0.04, 0.05, is_canvas=True),
    Campaign("Outlet offers", "email", 1, (0, 2, 5), 15, 0.40, 0.03),
    Campaign("Outlet journey", "push", 1, _DAILY, 19, 0.10, 0.04, is_canvas=True),
    Campaign("Upgrade prompt", "inapp", 0, (), 0, 0, 0),
    Campaign("Outlet welcome", "inapp", 1, (), 0, 0, 0),
)
_VARIANTS = ("Control", "Variant A", "Variant B")
_CONTROL = 0
_WINDOW = 3 * DAY
_BEHAVIOR = json.dumps({"type": "Purchase", "window": _WINDOW})
_IS_CANVAS = np.array([campaign.is_canvas for campaign in CAMPAIGNS])


class Audience(NamedTuple):
    """Profiles that entered a campaign, which is an index into `CAMPAIGNS`."""

    who: Ints
    at: Ints
    campaign: Ints

    def where(self, chosen: Mask | Ints) -> "Audience":
        return Audience(self.who[chosen], self.at[chosen], self.campaign[chosen])

    def on(self, channel: str) -> "Audience":
        return self.where(np.array([campaign.channel == channel for campaign in CAMPAIGNS])[self.campaign])


class Campaigns:
    def __init__(self, world: World) -> None:
        self._world = world
        shape = (len(CAMPAIGNS), world.people.size)
        # A profile keeps its variant. In-app campaigns have no control group.
        self._variant = world.rng.choice(np.arange(3, dtype=np.int8), shape, p=[0.2, 0.4, 0.4])
        self._variant[[campaign.channel == "inapp" for campaign in CAMPAIGNS]] = 1
        self._entered_at = np.zeros(shape, np.int64)
        self._dispatch_ids = hex_ids(world.rng, len(CAMPAIGNS))
        self._labels = _labels(world.rng)

    def labels(self, audience: Audience) -> dict[str, Column]:
        """The campaign, Canvas and dispatch fields of each row."""
        index = audience.campaign * len(_VARIANTS) + self._variant[audience.campaign, audience.who]
        labels = {field: pick(values, index) for field, values in self._labels.items()}
        return {**labels, "dispatch_id": pick(self._dispatch_ids, audience.campaign)}

    def dispatch(self, midnight: int, unsubscribed: Mask) -> Audience:
        """Enter the day's audiences. Returns those who get a message: all but the control groups."""
        world = self._world
        self._dispatch_ids = hex_ids(world.rng, len(CAMPAIGNS))
        weekday = (midnight // DAY + 3) % 7
        parts = [
            self._audience(number, midnight, unsubscribed)
            for number, campaign in enumerate(CAMPAIGNS)
            if weekday in campaign.weekdays
        ]
        entered = Audience(*(np.concatenate(column) for column in zip(*parts, strict=True)))
        self._entered_at[entered.campaign, entered.who] = entered.at
        in_control, in_canvas = self._variant[entered.campaign, entered.who] == _CONTROL, _IS_CANVAS[entered.campaign]
        self._emit("users.campaigns.EnrollInControl", entered.where(in_control & ~in_canvas))
        self._emit("users.canvas.Entry", entered.where(in_canvas), in_control_group=in_control[in_canvas])
        return entered.where(~in_control)

    def prompt(self, messaged: Audience) -> tuple[Ints, Ints]:
        """Who visits because of a message, and when. Dormant profiles stay away."""
        world = self._world
        pull = np.array([campaign.pull for campaign in CAMPAIGNS])[messaged.campaign]
        drawn = messaged.where(world.chance(len(pull), pull) & (messaged.at < world.people.dormant_at[messaged.who]))
        return drawn.who, drawn.at + world.delays(len(drawn.at), HOUR)

    def convert(self, buyers: Ints, bought_at: Ints) -> None:
        """A purchase converts, once, for every campaign that the buyer entered within the window."""
        age = bought_at - self._entered_at[:, buyers]
        campaign, purchase = np.nonzero((age > 0) & (age <= _WINDOW))
        _, first = np.unique(buyers[purchase] * len(CAMPAIGNS) + campaign, return_index=True)
        converted = Audience(buyers[purchase], bought_at[purchase], campaign).where(first)
        self._entered_at[converted.campaign, converted.who] = 0
        for event_type, is_canvas in (("users.campaigns.Conversion", False), ("users.canvas.Conversion", True)):
            part = converted.where(_IS_CANVAS[converted.campaign] == is_canvas)
            self._emit(
                event_type, part, conversion_behavior_index=np.zeros_like(part.who), conversion_behavior=_BEHAVIOR
            )

    def _audience(self, number: int, midnight: int, unsubscribed: Mask) -> Audience:
        world, people, campaign = self._world, self._world.people, CAMPAIGNS[number]
        eligible = people.workspace == campaign.workspace
        eligible &= world.traits.platform != WEB if campaign.channel == "push" else people.identified_at < midnight
        if campaign.channel == "email":
            eligible &= ~unsubscribed
        # Dormant profiles are messaged less. Above one message each, higher activity repeats recipients.
        rate = campaign.reach * world.settings.activity * np.where(midnight < people.dormant_at, 1, 0.4)
        who = np.repeat(np.arange(people.size), (rate + world.rng.random(people.size)).astype(np.int64) * eligible)
        at = midnight + campaign.hour * HOUR + world.rng.integers(0, 900, len(who))
        return Audience(who, at, np.full(len(who), number)).where(world.present(who, at))

    def _emit(self, event_type: str, audience: Audience, **columns: Column) -> None:
        self._world.emit(event_type, audience.who, audience.at, **self.labels(audience), **columns)


def _labels(rng: np.random.Generator) -> dict[str, pa.Array]:
    """Each field's value for every (campaign, variant)."""
    rows = []
    for campaign in CAMPAIGNS:
        own_id, step_id, *variant_ids = uuids(rng, 2 + len(_VARIANTS)).to_pylist()
        kind, variation = ("canvas", "canvas_variation") if campaign.is_canvas else ("campaign", "message_variation")
        for number, (variant, variant_id) in enumerate(zip(_VARIANTS, variant_ids, strict=True)):
            row = {f"{kind}_id": own_id, f"{kind}_name": campaign.name}
            row |= {f"{variation}_id": variant_id, f"{variation}_name": variant}
            if campaign.is_canvas and number != _CONTROL:
                row |= {"canvas_step_id": step_id, "canvas_step_name": "First message"}
            rows.append(row)
    fields = sorted({field for row in rows for field in row})
    return {field: pa.array([row.get(field) for row in rows]) for field in fields}
