"""The free arms by name. Each is imported only when it is asked for."""

from importlib import import_module

from kit.answer import Arm
from kit.errors import InputError

DEFAULT_ARM = "reader"
FREE_ARMS = {
    "store": "kit.arms.floors",
    "modal": "kit.arms.floors",
    "vocab": "kit.arms.word_list",
    "vocab_dates": "kit.arms.word_list",
    "tuned": "kit.arms.tuned_patterns",
    "reader": "kit.notes.reader",
}


def free_arm(name: str) -> Arm:
    if name not in FREE_ARMS:
        raise InputError(f"the arm {name!r}", f"one of {', '.join(FREE_ARMS)}")
    arm: Arm = getattr(import_module(FREE_ARMS[name]), name)
    return arm
