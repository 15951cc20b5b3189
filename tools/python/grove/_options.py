from typing import TypedDict

from . import _core


class Options(TypedDict, total=False):
    """The keywords of every call that does work. None of them changes a result."""

    kernel: str
    """A name from `kernels()`; by default the fastest."""
    threads: int
    """By default the cores that the process may use."""
    max_rounds: int
    """The last round that may be played."""
    max_memory: int
    """In bytes; by default what the machine or its cgroup has left."""


DEFAULTS = _core.Options("", 0, None, None)


def converted(options: Options) -> _core.Options:
    if not options:
        return DEFAULTS
    if unknown := options.keys() - Options.__annotations__:
        raise TypeError(f"unexpected keyword {min(unknown)!r}; the options are {', '.join(Options.__annotations__)}")
    return _core.Options(options.get("kernel", ""), options.get("threads", 0), options.get("max_rounds"), options.get("max_memory"))
