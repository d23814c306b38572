"""Open a bucket with the credentials that its cloud's usual environment provides."""

import os
import re
from datetime import timedelta
from typing import TYPE_CHECKING

from obstore.exceptions import BaseError
from obstore.store import ObjectStore, S3Store, from_url

from .errors import CurrentsError

if TYPE_CHECKING:
    from obstore.store import RetryConfig

_RETRIES: RetryConfig = {"max_retries": 6, "retry_timeout": timedelta(minutes=2)}


def open_bucket(url: str) -> ObjectStore:
    if re.search(r"\?|://[^/]*:[^/]*@", url):
        raise CurrentsError("The bucket URL holds a password or a query string. Give credentials in the environment.")
    try:
        return _open_s3(url) if url.startswith(("s3://", "s3a://")) else from_url(url, retry_config=_RETRIES)
    except (BaseError, ValueError) as error:
        raise CurrentsError(f"Cannot open the bucket: {first_line(error)}.") from None


def _open_s3(url: str) -> S3Store:
    """obstore alone reads neither ~/.aws nor AWS_PROFILE, so boto3 finds the credentials."""
    from boto3 import Session
    from botocore.exceptions import BotoCoreError
    from obstore.auth.boto3 import Boto3CredentialProvider

    try:
        session = Session(region_name=os.environ.get("AWS_REGION"))
        if session.get_credentials() is None:
            raise ValueError("no AWS credentials were found in the environment, in ~/.aws or in the machine's role")
        # boto3 renews a role's keys 10 minutes or more before they expire, if it is asked by then.
        provider = Boto3CredentialProvider(session, ttl=timedelta(minutes=8))
    except BotoCoreError as error:
        raise ValueError(error) from None
    return S3Store.from_url(url, retry_config=_RETRIES, credential_provider=provider)


def first_line(error: Exception) -> str:
    """The cause, less query strings and the server's reply, which can echo keys and signatures."""
    line = re.sub(r"\?[^\s<]+", "", str(error).partition("\n")[0].partition("<")[0])
    return line.strip(" :")[:400]
