"""Says whether a store's week of checks is complete. Only the names in `__all__` are public."""

from kit.answer import Answer
from kit.errors import InputError
from kit.verification import Verification, verify
from kit.week import StoreWeek

__version__ = "0.1.0"
__all__ = ["Answer", "InputError", "StoreWeek", "Verification", "verify"]
