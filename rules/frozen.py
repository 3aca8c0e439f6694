"""A quicker `dataclasses.replace`, for states, which are copied at every move."""

from typing import TYPE_CHECKING

__all__ = ["changed"]

if TYPE_CHECKING:
    from dataclasses import replace as changed  # so that the names and types of the fields are still checked
else:

    def changed(instance, /, **changes):
        """Skips `__init__`, so it suits only a dataclass with no slots and no `__post_init__`."""
        copy = object.__new__(type(instance))
        vars(copy).update(vars(instance), **changes)
        return copy
