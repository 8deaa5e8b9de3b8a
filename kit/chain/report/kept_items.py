"""The answers that hold, in the words of the page's own buttons, each with the means to withdraw it."""

from kit.chain.config.chain import Chain
from kit.chain.report.asked import of_an_answer
from kit.chain.report.items import Item
from kit.chain.report.replies import Button, reply
from kit.chain.review import answers, fact_table, questions
from kit.chain.review.answers import Kept
from kit.chain.review.fact_table import Statement
from kit.view.wording import Wording

_SAID = {
    answers.NO_EFFECT: "It changes no check",
    answers.NEVER_AN_EFFECT: "These words never change a check",
    answers.STANDS: "The result stands as shown",
    answers.COUNTS: "The reading counts",
    answers.KEEP: "Keep {what}",
    answers.LEAVE_OUT: "Leave it out",
    answers.READS: "Its reading is {what}",
    answers.STORE_IS: "It belongs to {what}",
    answers.TIME_IS: "Its time is {what}",
    answers.CONFIRMED: "The result is right",
    answers.WRONG: "The result is wrong",
    fact_table.OUT: "{what} was out of service{when}",
    fact_table.NOT_TRADED: "{what} did not trade{when}",
    fact_table.FAST: "The clock was {what} minutes fast{when}",
    fact_table.SLOW: "The clock was {what} minutes slow{when}",
    fact_table.MISKEYED: "Entry {what} was keyed in error",
    fact_table.RESCINDED: "Bulletin {what} was withdrawn",
    fact_table.WAIVE: "Excused: {what}",
}


def kept_item(kept: Kept, chain: Chain) -> Item:
    store = chain.stores.get(kept.store) or next(iter(chain.stores.values()))
    schedule = kept.week and chain.schedule(store.trading, kept.week)
    plain = Wording.of(schedule, chain.descriptions).plain if schedule else str
    said = " ".join(plain(f"{_in_words(each)}.") for each in kept.said)
    is_a_question = kept.kind != questions.CORRECTION or kept.about != str(kept.said[0])
    about = f"To: {plain(kept.about[:600])}" if is_a_question else ""
    answer = reply(of_an_answer(kept), [Button("Withdraw this answer", answers.WITHDRAW)])
    return Item("kept", "", f"A person answered: {said}", about, reply=answer)


def _in_words(said: Statement) -> str:
    when = str(said._replace(answer="", what="")).removeprefix(",")
    return _SAID.get(said.answer, said.answer).format(what=said.what or "The store", when=when)
