"""The way through a Canvas: an experiment step and a message, or a message, a day's wait and a reminder."""

import numpy as np
import pyarrow as pa

from .campaigns import Campaigns
from .catalogue import CONTROL, HAS_SPLIT, IS_CANVAS, Audience, Step, together
from .columns import Ints, Mask, hex_ids
from .population import NEVER
from .settings import DAY
from .world import World


class Canvases:
    def __init__(self, world: World, campaigns: Campaigns) -> None:
        self._world = world
        self._campaigns = campaigns
        nobody = np.zeros(0, np.int64)
        self._waiting, self._entry_ids = Audience(nobody, nobody, nobody), hex_ids(world.rng, 0)

    def play(self, entered: Audience, buyers: Ints, bought_at: Ints) -> Audience:
        """The day's progress through every Canvas. Returns those whose wait ended in a reminder."""
        self._split(entered.where(HAS_SPLIT[entered.campaign]))
        newcomers = self._campaigns.treated(entered.where((IS_CANVAS & ~HAS_SPLIT)[entered.campaign]))
        new_ids = hex_ids(self._world.rng, len(newcomers.who))
        self._advance(newcomers, new_ids, Step.MESSAGE, is_first=True)

        waiting, ids = together(self._waiting, newcomers), pa.concat_arrays([self._entry_ids, new_ids])
        is_due = np.arange(len(ids)) < len(self._entry_ids)
        first_purchase = np.full(self._world.people.size, NEVER)
        np.minimum.at(first_purchase, buyers, bought_at)
        buying, due = waiting._replace(at=first_purchase[waiting.who]), waiting._replace(at=waiting.at + DAY)
        buys = (waiting.at < buying.at) & (buying.at < due.at)
        self._waiting, self._entry_ids = waiting.where(~is_due & ~buys), ids.filter(~is_due & ~buys)

        is_due &= ~buys & self._world.present(due.who, due.at)
        matches = is_due & self._world.chance(len(ids), 0.3)
        self._meet_exit_criteria(buying, ids, buys, "PerformedEvent", "performed_event")
        self._meet_exit_criteria(due, ids, matches, "MatchedAudience", "matched_audience")
        reminded, ids = due.where(is_due & ~matches), ids.filter(is_due & ~matches)
        self._advance(reminded, ids, Step.WAIT)
        self._exit(reminded, ids, Step.REMINDER, "completed")
        return reminded

    def _split(self, entered: Audience) -> None:
        ids, held = hex_ids(self._world.rng, len(entered.who)), self._campaigns.arm(entered) == CONTROL
        self._campaigns.emit("users.canvas.experimentstep.SplitEntry", entered, Step.SPLIT, in_control_group=held)
        self._exit(entered.where(held), ids.filter(held), Step.SPLIT, "control_group", is_first=True)
        self._advance(entered.where(~held), ids.filter(~held), Step.SPLIT, is_first=True)
        self._exit(entered.where(~held), ids.filter(~held), Step.MESSAGE, "completed")

    def _meet_exit_criteria(self, waiting: Audience, ids: pa.Array, leaves: Mask, event: str, reason: str) -> None:
        self._campaigns.emit(f"users.canvas.exit.{event}", waiting.where(leaves), Step.WAIT)
        self._exit(waiting.where(leaves), ids.filter(leaves), Step.WAIT, reason)

    def _advance(self, audience: Audience, ids: pa.Array, step: Step, is_first: bool = False) -> None:
        next_step_id = self._campaigns.labels(audience, Step(step + 1))["canvas_step_id"]
        self._leave(audience, ids, step, is_first, progression_type="advance", next_step_id=next_step_id)

    def _exit(self, audience: Audience, ids: pa.Array, step: Step, reason: str, is_first: bool = False) -> None:
        self._leave(audience, ids, step, is_first, progression_type="exit", exit_reason=reason)

    def _leave(self, audience: Audience, ids: pa.Array, step: Step, is_first: bool, **columns: pa.Array | str) -> None:
        columns |= {"canvas_entry_id": ids, "is_canvas_entry": np.full(len(ids), is_first)}
        self._campaigns.emit("users.canvasstep.Progression", audience, step, **columns)
