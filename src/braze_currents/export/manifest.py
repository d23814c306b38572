"""The export's progress. It lives in the destination, where it also tells a reader which days are whole."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..errors import CurrentsError
from .destinations import Destination

KEY = "_manifest.json"


@dataclass
class Manifest:
    warehouse_created_at: str
    format: str
    # By date: its `updated_at`, and the `rows` of each asset.
    days: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def load(cls, destination: Destination, warehouse_created_at: str, file_format: str | None) -> Self:
        saved = destination.read(KEY)
        if saved is None:
            return cls(warehouse_created_at, file_format or "parquet")
        try:
            manifest = cls(**json.loads(saved))
        except TypeError, ValueError:
            raise CurrentsError(f"The destination's {KEY} is damaged. Delete it to write every day again.") from None
        if manifest.warehouse_created_at != warehouse_created_at:
            raise CurrentsError(
                "The destination holds the export of another warehouse. Check CURRENTS_DB. "
                f"To write every day again from this one, delete the destination's {KEY}."
            )
        if file_format not in (None, manifest.format):
            raise CurrentsError(f"The destination holds {manifest.format} files. Export {file_format} to another one.")
        return manifest

    def save(self, destination: Destination) -> None:
        file = destination.stage / "manifest"
        file.write_text(json.dumps(asdict(self), indent=1, sort_keys=True))
        destination.put({KEY: file})
