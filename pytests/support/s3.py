"""A real S3-compatible server (moto) on loopback. Tests get it as the `s3` fixture."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from uuid import uuid4

ACCESS_KEY = "dummy-access-key"
SECRET_KEY = "dummy-secret-key"
REGION = "us-east-1"


class S3:
    """One new, empty bucket.

    `env` points a client at it. The endpoint and keys are always given, so that no client looks for either elsewhere.
    Set `fault` to a function of (method, path with query) that returns an HTTP status to answer with, or None.
    """

    def __init__(self, endpoint: str):
        from moto.s3.models import s3_backends

        self.bucket = f"bucket{uuid4().hex[:12]}"
        self.url = f"s3://{self.bucket}"
        self.requests: list[tuple[str, str]] = []
        self.signatures: list[str] = []
        self.fault: Callable[[str, str], int | None] = lambda method, path: None
        self.env: dict[str, str | None] = dict.fromkeys(name for name in os.environ if name.startswith("AWS_")) | {
            "AWS_ENDPOINT_URL": endpoint,
            "AWS_ALLOW_HTTP": "true",
            "AWS_REGION": REGION,
            "AWS_ACCESS_KEY_ID": ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        # A test's own reads and writes skip HTTP, which is many times slower.
        self._backend = s3_backends["123456789012"]["aws"]
        self._backend.create_bucket(self.bucket, REGION)

    def put(self, key: str, data: bytes) -> None:
        self._backend.put_object(self.bucket, key, data)

    def upload(self, folder: Path, prefix: str) -> None:
        for path in folder.rglob("*"):
            if path.is_file():
                self.put(f"{prefix}/{path.relative_to(folder).as_posix()}", path.read_bytes())

    def get(self, key: str) -> bytes:
        return self._backend.get_object(self.bucket, key).value

    def keys(self) -> list[str]:
        return sorted(self._backend.get_bucket(self.bucket).keys)


@contextmanager
def serve() -> Iterator[S3]:
    from moto.server import create_backend_app
    from werkzeug.serving import make_server

    moto = create_backend_app("s3")

    def app(environ, start_response):
        request = environ["REQUEST_METHOD"], environ["REQUEST_URI"]
        s3.requests.append(request)
        s3.signatures.append(environ.get("HTTP_AUTHORIZATION", ""))
        if status := s3.fault(*request):
            start_response(f"{status} Fault", [("Content-Type", "application/xml")])
            # S3 echoes the caller's key in its errors too.
            return [f"<Error><Code>Fault</Code><AWSAccessKeyId>{ACCESS_KEY}</AWSAccessKeyId></Error>".encode()]
        # For a gs:// client, which signs nothing here and has its own name for the source of a copy.
        environ.setdefault("HTTP_AUTHORIZATION", "Bearer")
        if source := environ.get("HTTP_X_GOOG_COPY_SOURCE"):
            environ["HTTP_X_AMZ_COPY_SOURCE"] = source
        return moto(environ, start_response)

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, app, threaded=True)
    s3 = S3(f"http://127.0.0.1:{server.port}")
    Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield s3
    finally:
        server.shutdown()
