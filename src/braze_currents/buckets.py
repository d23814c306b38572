"""Open a bucket with the credentials that its cloud's usual environment provides."""

import re
from datetime import timedelta

from obstore.exceptions import BaseError
from obstore.store import ObjectStore, from_url

from .errors import CurrentsError


def open_bucket(url: str) -> ObjectStore:
    if re.search(r"\?|://[^/]*:[^/]*@", url):
        raise CurrentsError("The bucket URL holds a password or a query string. Give credentials in the environment.")
    try:
        return from_url(url, retry_config={"max_retries": 6, "retry_timeout": timedelta(minutes=2)})
    except (BaseError, ValueError) as error:
        raise CurrentsError(f"Cannot open the bucket: {first_line(error)}.") from None


def first_line(error: Exception) -> str:
    """The cause, less query strings and the server's reply, which can echo keys and signatures."""
    line = re.sub(r"\?[^\s<]+", "", str(error).partition("\n")[0].partition("<")[0])
    return line.strip(" :")[:400]
