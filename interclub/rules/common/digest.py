"""A short hash, for caches and for the fingerprints of `core.confirmation`."""

from hashlib import sha256


def digest(value: object) -> str:
    """Of a value whose `repr` is the same in every process. It is for forms and caches, never for facts."""
    return sha256(repr(value).encode()).hexdigest()[:16]
