"""The values that describe a profile: its ids, device, place and contact details. All are made up."""

import numpy as np
import pyarrow as pa

from .columns import Column, Ints, hex_ids, pick, uuids
from .population import Population

IOS, ANDROID, WEB = range(3)
REDACTED = "[REDACTED]"

# Country, language, time zone, hours from UTC, share of profiles.
_PLACES = (
    ("US", "en", "America/New_York", -5, 0.34),
    ("US", "en", "America/Los_Angeles", -8, 0.18),
    ("US", "es", "America/Chicago", -6, 0.08),
    ("GB", "en", "Europe/London", 0, 0.14),
    ("DE", "de", "Europe/Berlin", 1, 0.10),
    ("FR", "fr", "Europe/Paris", 1, 0.06),
    ("BR", "pt", "America/Sao_Paulo", -3, 0.06),
    ("JP", "ja", "Asia/Tokyo", 9, 0.04),
)
# Three devices for each platform.
_MODELS = ("iPhone15,2", "iPhone16,1", "iPad13,4", "Pixel 8", "SM-S921B", "SM-A546E", "Chrome", "Safari", "Firefox")
_SYSTEMS = ("17.6.1", "18.1", "17.5", "15", "14", "13", "Windows", "Mac", "")
_DOMAINS = ("example.com",) * 24 + ("example.org",) * 11 + ("example.net",) * 5 + ("school.example",)
_NAMES = ("Ada", "Ben", "Chloe", "Dev", "Elif", "Femi", "Hana", "Ivan", "João", "Mei", "Noor", "Zoë")


class Traits:
    def __init__(self, people: Population, rng: np.random.Generator) -> None:
        size = people.size
        self._people = people
        self.platform = rng.choice(3, size, p=[0.45, 0.40, 0.15])
        place = rng.choice(len(_PLACES), size, p=[row[4] for row in _PLACES])
        self.utc_offset = np.array([row[3] for row in _PLACES])[place]
        device, name, own = (
            self.platform * 3 + rng.integers(0, 3, size),
            rng.integers(0, len(_NAMES), size),
            np.arange(size),
        )

        # A few profiles take a neighbour's email address. If that is in the other workspace, its external id too.
        mailbox = np.where((rng.random(size) < 0.03) & (own > 0), own - 1, own)
        account = np.where(people.workspace[mailbox] != people.workspace, mailbox, own)
        emails = [f"person{number}@{_DOMAINS[number % len(_DOMAINS)]}" for number in range(size)]
        external_ids = [email if number % 200 == 7 else f"cust-{number:08d}" for number, email in enumerate(emails)]
        self._external_ids = pa.array([*external_ids, None, ""])
        self._account = account
        self._no_account = size + (self.platform == WEB)
        self.second_device_ids = uuids(rng, size)

        phones = pa.array([f"+1{200 + number // 100 % 800}55501{number % 100:02d}" for number in range(size)])
        self._lookups: dict[str, tuple[pa.Array, Ints]] = {
            "user_id": (hex_ids(rng, size), own),
            "device_id": (uuids(rng, size), own),
            "app_group_id": (uuids(rng, 2), people.workspace),
            "app_id": (uuids(rng, 6), people.workspace * 3 + self.platform),
            "platform": (pa.array(["ios", "android", "web"]), self.platform),
            "device_model": (pa.array(_MODELS), device),
            "os_version": (pa.array(_SYSTEMS), device),
            "ad_id": (pa.array([REDACTED, REDACTED, None]), self.platform),
            "country": (pa.array([row[0] for row in _PLACES]), place),
            "language": (pa.array([row[1] for row in _PLACES]), place),
            "timezone": (pa.array([row[2] for row in _PLACES]), place),
            "first_name": (pa.array(_NAMES), name),
            "gender": (pa.array(["F", "M", "O", None]), rng.choice(4, size, p=[0.35, 0.35, 0.02, 0.28])),
            "email_address": (pa.array(emails), mailbox),
            "to_phone_number": (phones, own),
            "user_phone_number": (phones, own),
        }

    def column(self, field: str, who: Ints, at: Ints) -> Column:
        """The field's value for each profile at that time, or None if the field is not a trait."""
        if field == "external_user_id":
            identified = at >= self._people.identified_at[who]
            return pick(self._external_ids, np.where(identified, self._account[who], self._no_account[who]))
        if field not in self._lookups:
            return None
        values, index = self._lookups[field]
        return pick(values, index[who])
