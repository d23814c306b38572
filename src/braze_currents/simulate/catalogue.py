"""The simulated company's campaigns and Canvases, with the ids and names that their events carry."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from .columns import Ints, Mask, uuids


class Campaign(NamedTuple):
    name: str
    channel: str
    workspace: int
    weekdays: tuple[int, ...] = ()  # Monday is 0.
    hour: int = 0
    reach: float = 0  # The share of eligible profiles in one dispatch.
    pull: float = 0  # The chance that a message prompts a visit, which is where lift comes from.
    is_canvas: bool = False
    has_split: bool = False  # A Canvas with one variation, whose experiment step holds out the control group.
    is_planted: bool = False


_DAILY = tuple(range(7))
CAMPAIGNS = (
    Campaign("Newsletter", "email", 0, (1, 4), 14, 0.42, 0.025),
    Campaign("Daily deals", "email", 0, _DAILY, 16, 0.05, 0.04),
    Campaign("Come back and play", "push", 0, _DAILY, 18, 0.11, 0.02),
    Campaign("Flash sale", "sms", 0, (3, 5), 17, 0.05, 0.06),
    Campaign("Weekend picks", "whatsapp", 0, (4,), 12, 0.03, 0.06),
    Campaign("Loyalty journey", "email", 0, _DAILY, 10, 0.02, 0.05, is_canvas=True),
    Campaign("Outlet offers", "email", 1, (0, 2, 5), 15, 0.40, 0.03),
    Campaign("Outlet journey", "push", 1, _DAILY, 19, 0.06, 0.04, is_canvas=True, has_split=True),
    Campaign("Upgrade prompt", "inapp", 0),
    Campaign("Outlet welcome", "inapp", 1),
    Campaign("Home banner", "banner", 0),
    Campaign("New checkout", "featureflag", 0),
    Campaign("Planted lift", "email", 0, hour=6, is_planted=True),
    Campaign("Planted lift journey", "email", 0, hour=7, is_canvas=True, has_split=True, is_planted=True),
)
IS_CANVAS = np.array([campaign.is_canvas for campaign in CAMPAIGNS])
HAS_SPLIT = np.array([campaign.has_split for campaign in CAMPAIGNS])
IS_PLANTED = np.array([campaign.is_planted for campaign in CAMPAIGNS])

# An arm is a variation, or a path of an experiment step.
CONTROL, ARM_A, ARM_B = ARMS = range(3)
_VARIATIONS, _PATHS = ("Control", "Variant A", "Variant B"), ("Holdout", "Path A", "Path B")


class Step(IntEnum):
    SPLIT = 0
    MESSAGE = 1
    WAIT = 2
    REMINDER = 3


_STEP_NAMES = ("Offer test", "First message", "Wait a day", "Reminder")


class Audience(NamedTuple):
    """Profiles that entered a campaign, which is an index into `CAMPAIGNS`."""

    who: Ints
    at: Ints
    campaign: Ints

    def where(self, chosen: Mask | Ints) -> Audience:
        return Audience(self.who[chosen], self.at[chosen], self.campaign[chosen])

    def on(self, channel: str) -> Audience:
        return self.where(np.array([campaign.channel == channel for campaign in CAMPAIGNS])[self.campaign])


def together(*audiences: Audience) -> Audience:
    return Audience(*(np.concatenate(column) for column in zip(*audiences, strict=True)))


def labels(rng: np.random.Generator) -> dict[str, pa.Array]:
    """Each field's value for every (campaign, arm, step)."""
    rows = []
    for campaign in CAMPAIGNS:
        own_id, split_id, variation_id = uuids(rng, 3).to_pylist()
        for arm in ARMS:
            arm_id, *step_ids = uuids(rng, 1 + len(Step)).to_pylist()
            step_ids[Step.SPLIT] = split_id
            kind, part = ("canvas", "canvas_variation") if campaign.is_canvas else ("campaign", "message_variation")
            row = {f"{kind}_id": own_id, f"{kind}_name": campaign.name}
            row |= {f"{part}_id": arm_id, f"{part}_name": _VARIATIONS[arm]}
            if campaign.has_split:
                row |= {"canvas_variation_id": variation_id, "canvas_variation_name": "Variant 1"}
                row |= {"experiment_step_id": split_id, "experiment_split_id": arm_id}
                row |= {"experiment_split_name": _PATHS[arm]}
            for step in Step:
                is_reached = campaign.has_split if step == Step.SPLIT else campaign.is_canvas and arm != CONTROL
                place = {"canvas_step_id": step_ids[step], "canvas_step_name": _STEP_NAMES[step]}
                rows.append(row | place if is_reached else row)
    fields = sorted({field for row in rows for field in row})
    return {field: pa.array([row.get(field) for row in rows]) for field in fields}
