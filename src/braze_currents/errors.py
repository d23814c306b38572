"""The error whose message is written for the user."""


class CurrentsError(Exception):
    """Stops a command with a message that names the cause. It holds no credentials or personal data."""
