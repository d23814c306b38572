"""Who enters each campaign and Canvas, in which arm, and who converts."""

import json

import numpy as np

from . import catalogue
from .catalogue import ARM_A, ARMS, CAMPAIGNS, CONTROL, HAS_SPLIT, IS_CANVAS, IS_PLANTED, Audience, Step, together
from .columns import Column, Ints, hex_ids, pick
from .settings import DAY, HOUR
from .subscriptions import Subscriptions
from .traits import WEB
from .world import World

_WINDOW = 3 * DAY
_PLANTED_RATE = 0.2


class Campaigns:
    def __init__(self, world: World) -> None:
        self._world = world
        shape = (len(CAMPAIGNS), world.people.size)
        # A profile keeps its arm. In-app messages and banners have no control group.
        self._arm = world.rng.choice(np.array(ARMS, np.int8), shape, p=[0.2, 0.4, 0.4])
        self._arm[[campaign.channel in ("inapp", "banner") for campaign in CAMPAIGNS]] = ARM_A
        self._entered_at = np.zeros(shape, np.int64)
        self._dispatch_ids = hex_ids(world.rng, len(CAMPAIGNS) * len(Step))
        self._labels = catalogue.labels(world.rng)

    def arm(self, audience: Audience) -> Ints:
        return self._arm[audience.campaign, audience.who].astype(np.int64)

    def treated(self, audience: Audience) -> Audience:
        return audience.where(self.arm(audience) != CONTROL)

    def labels(self, audience: Audience, step: Step) -> dict[str, Column]:
        """The campaign, Canvas and dispatch fields of each row."""
        index = (audience.campaign * len(ARMS) + self.arm(audience)) * len(Step) + step
        labels = {field: pick(values, index) for field, values in self._labels.items()}
        return {**labels, "dispatch_id": pick(self._dispatch_ids, audience.campaign * len(Step) + step)}

    def emit(self, event_type: str, audience: Audience, step: Step = Step.MESSAGE, **columns: Column) -> None:
        if len(audience.who):
            self._world.emit(event_type, audience.who, audience.at, **{**self.labels(audience, step), **columns})

    def follow(self, audience: Audience, share: Column, mean_delay: int) -> Audience:
        """The part of an audience that does the next thing, at the time it does."""
        who, at, campaign = audience.where(self._world.chance(len(audience.who), share))
        return Audience(who, at + self._world.delays(len(who), mean_delay), campaign)

    def enter(self, midnight: int, subscriptions: Subscriptions) -> Audience:
        """The day's audiences, control groups included."""
        world = self._world
        self._dispatch_ids = hex_ids(world.rng, len(self._dispatch_ids))
        weekday = (midnight // DAY + 3) % 7
        plants = world.settings.planted_lift is not None and midnight == world.settings.begins_at
        parts = [
            self._audience(number, midnight, subscriptions)
            for number, campaign in enumerate(CAMPAIGNS)
            if (plants if campaign.is_planted else weekday in campaign.weekdays)
        ]
        entered = together(*parts)
        self._entered_at[entered.campaign, entered.who] = entered.at
        self._entered_at[IS_PLANTED] = 0
        in_control, in_canvas = self.arm(entered) == CONTROL, IS_CANVAS[entered.campaign]
        self.emit("users.campaigns.EnrollInControl", entered.where(in_control & ~in_canvas))
        in_control &= ~HAS_SPLIT[entered.campaign]
        self.emit("users.canvas.Entry", entered.where(in_canvas), Step.SPLIT, in_control_group=in_control[in_canvas])
        return entered

    def prompt(self, messaged: Audience) -> tuple[Ints, Ints]:
        """Who visits because of a message, and when. Dormant profiles stay away."""
        pull = np.array([campaign.pull for campaign in CAMPAIGNS])[messaged.campaign]
        drawn = self.follow(messaged, pull * (messaged.at < self._world.people.dormant_at[messaged.who]), HOUR)
        return drawn.who, drawn.at

    def convert(self, buyers: Ints, bought_at: Ints) -> None:
        """A purchase converts, once, for every campaign that the buyer entered within the window."""
        age = bought_at - self._entered_at[:, buyers]
        campaign, purchase = np.nonzero((age > 0) & (age <= _WINDOW))
        _, first = np.unique(buyers[purchase] * len(CAMPAIGNS) + campaign, return_index=True)
        converted = Audience(buyers[purchase], bought_at[purchase], campaign).where(first)
        self._entered_at[converted.campaign, converted.who] = 0
        self._record_conversions(converted, "Purchase")

    def plant_lift(self, entered: Audience) -> None:
        """The planted experiments have a goal of their own, so nothing else moves their conversion rates."""
        world, planted = self._world, entered.where(IS_PLANTED[entered.campaign])
        lift = (world.settings.planted_lift or 0) * (self.arm(planted) == ARM_A)
        who, at, campaign = planted.where(world.chance(len(lift), _PLANTED_RATE * (1 + lift)))
        converted = Audience(who, at + world.rng.integers(60, 12 * HOUR, len(who)), campaign)
        converted = converted.where(world.present(converted.who, converted.at))
        goal = pick(("survey_completed", "review_written"), IS_CANVAS[converted.campaign])
        world.emit("users.behaviors.CustomEvent", converted.who, converted.at, name=goal, properties="{}")
        self._record_conversions(converted, "Custom Event")

    def _record_conversions(self, converted: Audience, goal: str) -> None:
        """An experiment step reports each conversion of its Canvas a second time."""
        behavior = json.dumps({"type": goal, "window": _WINDOW})
        for event_type, reports, step in (
            ("users.campaigns.Conversion", ~IS_CANVAS, Step.MESSAGE),
            ("users.canvas.Conversion", IS_CANVAS, Step.MESSAGE),
            ("users.canvas.experimentstep.Conversion", HAS_SPLIT, Step.SPLIT),
        ):
            part = converted.where(reports[converted.campaign])
            index = np.zeros_like(part.who)
            self.emit(event_type, part, step, conversion_behavior_index=index, conversion_behavior=behavior)

    def _audience(self, number: int, midnight: int, subscriptions: Subscriptions) -> Audience:
        world, people, campaign = self._world, self._world.people, CAMPAIGNS[number]
        eligible = (people.workspace == campaign.workspace) & subscriptions.reachable(campaign.channel)
        eligible &= world.traits.platform != WEB if campaign.channel == "push" else people.identified_at < midnight
        # Dormant profiles are messaged less. Above one message each, higher activity repeats recipients.
        rate = campaign.reach * world.settings.activity * np.where(midnight < people.dormant_at, 1, 0.4)
        count = 1 if campaign.is_planted else (rate + world.rng.random(people.size)).astype(np.int64)
        who = np.repeat(np.arange(people.size), count * eligible)
        at = midnight + campaign.hour * HOUR + world.rng.integers(0, 900, len(who))
        return Audience(who, at, np.full(len(who), number)).where(world.present(who, at))
