"""The arms by name. Each is imported only when it is asked for."""

from importlib import import_module
from pathlib import Path

from kit.arms.own import OwnArm, named_function
from kit.base.errors import InputError
from kit.rules.answer import Arm

DEFAULT_ARM = "reader"
FREE_ARMS = {
    "store": "kit.arms.floors",
    "modal": "kit.arms.floors",
    "vocab": "kit.arms.word_list",
    "vocab_dates": "kit.arms.word_list",
    "tuned": "kit.arms.tuned_patterns",
    "reader": "kit.notes.reader",
}
# Each is a class in the module of its name. They answer only in a run, which has the ledger and the caps.
MODEL_ARMS = {"model_pack": "ModelPack", "model_notes": "ModelNotes", "cascade": "Cascade"}


def free_arm(name: str) -> Arm:
    if name in MODEL_ARMS:
        raise InputError(
            f"{name} calls a model, so it needs a run, with its estimate and caps. Set BASE_URL, MODEL and API_KEY, "
            f"then: kit run --run-id ID --arm {name} --corpus FOLDER. Without a key, the folder's results are written "
            "to data/runs/ID/results.jsonl"
        )
    if ":" in name:
        return OwnArm(named_function(name))
    if name not in FREE_ARMS:
        raise InputError(f"the arm {name!r}", f"one of {', '.join(FREE_ARMS)}, or your own as module:function")
    arm: Arm = getattr(import_module(FREE_ARMS[name]), name)
    return arm


def reader_with_words(vocabulary: Path) -> Arm:
    """The reader with a brand's own words, as their file stands now."""
    from kit.notes.reader import reader_with
    from kit.notes.vocabulary import load_vocabulary

    load_vocabulary.cache_clear()
    return reader_with(vocabulary)
