"""How a command turns down what it was given."""


class BadInput(Exception):
    """Ends the command with `message` as one line on stderr, and exit status 2."""

    status = 2

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Unavailable(BadInput):
    """Nothing that the host gave is wrong, so exit status 1 tells a supervisor to try again."""

    status = 1
