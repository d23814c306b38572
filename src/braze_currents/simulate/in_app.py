"""What Braze logs inside the apps: in-app messages, banners, feature flags and Live Activities."""

import numpy as np

from .campaigns import Campaigns
from .catalogue import CAMPAIGNS, Audience
from .columns import Ints, hex_ids, pick, uuids
from .sessions import Visits
from .settings import HOUR
from .traits import IOS, REDACTED
from .world import World

_DELIVERY_STAGES = ("start", "update", "update", "end")


def play(world: World, campaigns: Campaigns, visits: Visits, buyers: Ints, bought_at: Ints) -> None:
    for number, campaign in enumerate(CAMPAIGNS):
        visitors = Audience(visits.who, visits.at, np.full(len(visits.who), number))
        visitors = visitors.where(world.people.workspace[visits.who] == campaign.workspace)
        if campaign.channel == "inapp":
            shown = campaigns.follow(visitors, 0.2, 3)
            dispatch_ids = hex_ids(world.rng, len(shown.who))
            campaigns.emit("users.messages.inappmessage.Impression", shown, dispatch_id=dispatch_ids)
            clicked = campaigns.follow(shown, 0.12, 6)
            campaigns.emit("users.messages.inappmessage.Click", clicked, button_id="0", dispatch_id=None)
        elif campaign.channel == "banner":
            shown = campaigns.follow(visitors, 0.04, 2)
            for action, audience in (("Impression", shown), ("Click", campaigns.follow(shown, 0.05, 8))):
                campaigns.emit(f"users.messages.banner.{action}", audience, banner_placement_id="home_top")
        elif campaign.channel == "featureflag":
            # The control group logs impressions too.
            shown = campaigns.follow(visitors, 0.03, 20)
            campaigns.emit("users.messages.featureflag.Impression", shown, feature_flag_id_name="new_checkout")
    _live_activities(world, buyers, bought_at)


def _live_activities(world: World, buyers: Ints, bought_at: Ints) -> None:
    """Some buyers follow their delivery on the lock screen, and every update is a Send."""
    followed = np.flatnonzero(world.chance(len(buyers), 0.15 * (world.traits.platform[buyers] == IOS)))
    activity, stage = np.divmod(np.arange(len(followed) * len(_DELIVERY_STAGES)), len(_DELIVERY_STAGES))
    world.emit(
        "users.messages.liveactivity.Send",
        buyers[followed[activity]],
        bought_at[followed[activity]] + stage * HOUR // 4,
        activity_id=pick(uuids(world.rng, len(followed)), activity),
        activity_attributes_type="DeliveryAttributes",
        live_activity_event_type=pick(_DELIVERY_STAGES, stage),
        update_token=REDACTED,
    )
