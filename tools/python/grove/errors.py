"""What grove raises. A file that the system refuses is an `OSError`."""


class Error(Exception):
    """The base of all the others."""


class InputError(Error, ValueError):
    """A map that cannot be read. Lines and columns count from 1, and 0 means that none applies."""

    def __init__(self, message: str, file: str, line: int, column: int, cause: str) -> None:
        super().__init__(message, file, line, column, cause)
        self.file, self.line, self.column, self.cause = file, line, column, cause

    def __str__(self) -> str:
        return str(self.args[0])


class UsageError(Error, ValueError):
    """An argument that makes no sense, such as an unknown kernel or a round that is already past."""


class LimitError(Error):
    """A limit was reached. A grove that was being played is whole, at the round that it reports."""


class RoundLimitError(LimitError):
    """The grove had not settled by `max_rounds`."""


class MemoryLimitError(LimitError, MemoryError):
    """The job needs more than `max_memory`, or than the machine has left."""


class SizeLimitError(LimitError):
    """A side or a coordinate is past what a grove may have."""
