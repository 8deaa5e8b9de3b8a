from tools import fuzz


def test_no_damaged_pack_gives_a_traceback():
    outcomes, faults = fuzz.fuzz("pack", 0, lambda done: done < 400)
    assert set(faults) <= {"slow"} and outcomes["refused"] > 100 and outcomes["decided"] > 100


def test_the_fuzzer_reports_a_traceback(monkeypatch):
    monkeypatch.setattr(fuzz, "parse_pack", lambda text: 1 / 0)
    (fault,) = fuzz.fuzz("pack", 0, lambda done: done < 3)[1]
    assert fault.startswith("ZeroDivisionError")
