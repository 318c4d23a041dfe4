"""The difference between two JSON values, so that a save holds only what each command changed.

A patch is one of:
- `{key: patch}`, which changes those members of an object, or those positions of an array;
- `[]`, which removes a member;
- `[value]`, or a bare number, text, boolean or null, which replaces the old value;
- `[start, stop, middle]`, which replaces a slice of an array or a text.
"""

from bisect import bisect_left
from typing import Any

_LONG_TEXT = 40
_ABSENT = object()


def difference(old: Any, new: Any) -> Any:
    """The patch that makes `new` of `old`, with an object's members in the same order."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _object_difference(old, new)
    if isinstance(old, list) and isinstance(new, list) and old and new:
        if len(old) != len(new):
            return _splice(old, new)
        changed = [index for index, (was, now) in enumerate(zip(old, new, strict=True)) if was != now]
        if len(changed) < len(new) or isinstance(new[0], dict):
            return {str(index): difference(old[index], new[index]) for index in changed}
    if isinstance(old, str) and isinstance(new, str) and len(new) > _LONG_TEXT:
        return _splice(old, new)
    return [new] if isinstance(new, dict | list) else new


def patched(old: Any, patch: Any) -> Any:
    """A new value that shares with `old` all that the patch leaves alone."""
    if isinstance(patch, dict):
        new = old.copy()
        for key, change in patch.items():
            if isinstance(new, list):
                new[int(key)] = patched(new[int(key)], change)
            elif change == []:
                del new[key]
            else:
                new[key] = patched(new.get(key), change)
        return new
    if not isinstance(patch, list):
        return patch
    if len(patch) == 1:
        return patch[0]
    start, stop, middle = patch
    if not 0 <= start <= stop <= len(old):
        raise ValueError("a change lies outside what it changes")
    return old[:start] + middle + old[stop:]


def _object_difference(old: dict[str, Any], new: dict[str, Any]) -> Any:
    patch: dict[str, Any] = {}
    if list(old) != list(new):
        # Added members go last. Any other order has to be spelled out, since play can depend on it.
        if [*(key for key in old if key in new), *(key for key in new if key not in old)] != list(new):
            return [new]
        patch = {key: [] for key in old if key not in new}
    for key, now in new.items():
        was = old.get(key, _ABSENT)
        if was is not now and was != now:
            patch[key] = difference(was, now)
    return patch


def _splice(old: Any, new: Any) -> list[Any]:
    head = _shared_start(old, new)
    tail = _shared_start(old[head:][::-1], new[head:][::-1])
    return [head, len(old) - tail, new[head : len(new) - tail]]


def _shared_start(a: Any, b: Any) -> int:
    """By halving, since comparing slices is far quicker than comparing items."""
    return bisect_left(range(min(len(a), len(b))), True, key=lambda last: a[: last + 1] != b[: last + 1])
