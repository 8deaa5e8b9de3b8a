"""The 64 weeks, case by case. Each line plants one week; the generator gives it a store, a date and its idle notes."""

from collections.abc import Callable

from corpus.patterns import COLD, FRI, HOT, MON, SANITISER, SAT, THU, TUE, WED
from corpus.planting import FIRST, LAST, SECOND, Plant

Cases = dict[str, list[Callable[[Plant], Plant]]]
OTHER_WEEK = "day_outside_the_week"

# fmt: off
LOG_ONLY: Cases = {
    "clean": [
        lambda w: w.reads(COLD, TUE, 100, out_of_range=False).reads(HOT, FRI, 0, out_of_range=False),
        lambda w: w.reads(SANITISER, WED, 0, out_of_range=False).on_edges(HOT, THU),
        lambda w: w.reads(HOT, MON, 100, out_of_range=False).reads(COLD, SAT, 0, out_of_range=False),
        lambda w: w.equal_readings(COLD, 4, run=False),
        lambda w: w.bulletin(HOT, THU).reads(HOT, WED, 10, out_of_range=False).trap("before_the_bulletin"),
        lambda w: w.bulletin(COLD, TUE, weeks_on=1).reads(COLD, FRI, 90, out_of_range=False)
            .trap("before_the_bulletin"),
    ],
    "daypart_missing": [
        lambda w: w.empty_daypart(FIRST, TUE),
        lambda w: w.empty_daypart(LAST, SAT).bulletin(SANITISER, WED),
        lambda w: w.empty_daypart(SECOND, WED, THU),
        lambda w: w.late_daypart(LAST, FRI),
        lambda w: w.empty_daypart(FIRST, MON).reads(HOT, THU, -15, out_of_range=True),
    ],
    "not_recorded": [
        lambda w: w.gap(SANITISER, THU),
        lambda w: w.gap(HOT, MON, SAT).bulletin(COLD, FRI),
        lambda w: w.wrong_unit(COLD, WED),
        lambda w: w.gap(COLD, FRI).reads(SANITISER, TUE, -25, out_of_range=True),
    ],
    "out_of_window": [
        lambda w: w.late(COLD, WED, 1).trap("one_minute_late"),
        lambda w: w.late(HOT, SAT, 25, LAST).bulletin(SANITISER, TUE),
        lambda w: w.late(SANITISER, MON, -14).equal_readings(HOT, 6, run=True),
    ],
    "out_of_range": [
        lambda w: w.one_step_over(COLD, THU),
        lambda w: w.reads(HOT, TUE, -20, out_of_range=True),
        lambda w: w.second_entry(SANITISER, FRI, -30, miskeyed=False).trap("unexplained_second_entry"),
        lambda w: w.bulletin(COLD, WED).reads(COLD, WED, 90, out_of_range=True).trap("only_by_the_bulletin"),
        lambda w: w.bulletin(HOT, TUE).reads(HOT, SAT, 10, out_of_range=True).trap("only_by_the_bulletin"),
        lambda w: w.bulletin(SANITISER, MON).reads(SANITISER, THU, 5, out_of_range=True).trap("only_by_the_bulletin"),
    ],
    "identical_run": [
        lambda w: w.equal_readings(COLD, 5, run=True),
        lambda w: w.equal_readings(HOT, 4, run=True, from_last_week=True),
    ],
}

FACTS: Cases = {
    "outage": [
        lambda w: w.outage(HOT, WED).note("The {unit} ({code}) was out of service all day on Wednesday."),
        lambda w: w.outage(COLD, TUE, WED, THU).note(
            "Compressor failed on the {unit}. It was down from Tuesday to Thursday, with stock moved next door."),
        lambda w: w.outage(SANITISER, FRI, SAT).note("{code} out of order {fri.dm} and {sat.dm}, waiting on a pump."),
        lambda w: w.outage(HOT, MON, TUE).note(
            "We couldn't use the {unit} at all on Monday or Tuesday because the element had gone. "
            "It was back before opening on Wednesday."),
        lambda w: w.outage(COLD, THU).note(
            "Equipment desk: {code} was offline for the whole of {thu.iso} for a regas."),
        lambda w: w.gap(SANITISER, FRI).outage(SANITISER, TUE).trap("gap_beyond_the_waiver").note(
            "The {unit} was broken all of Tuesday; a new valve went in that night after close."),
    ],
    "not_traded": [
        lambda w: w.not_traded(FIRST, THU).note("We did not trade the {part} daypart on Thursday: no mains water."),
        lambda w: w.not_traded(None, MON).note("Store closed all day Monday for floor resurfacing."),
        lambda w: w.not_traded(LAST, TUE, WED).note(
            "No {part} service on {tue.md} or {wed.md} while the extractor ducts were replaced."),
        lambda w: w.empty_daypart(SECOND, SAT).not_traded(SECOND, FRI).trap("gap_beyond_the_waiver").note(
            "A power cut on the street kept us shut for the whole {part} period on Friday."),
    ],
    "clock_drift": [
        lambda w: w.drift(40, TUE, into=COLD).note("The terminal clock was 40 minutes fast all day on Tuesday."),
        lambda w: w.drift(-25, WED, THU, into=HOT).note(
            "IT found that the line terminal ran 25 min slow on Wednesday and Thursday."),
        lambda w: w.drift(60, SAT, into=SANITISER).note(
            "After an update, the terminal's clock was an hour ahead for the whole of {sat.dm}."),
        lambda w: w.drift(35, FRI, out_of=HOT).note(
            "Terminal time was 35 minutes ahead of the real time on {fri.iso}."),
        lambda w: w.drift(-30, MON, into=SANITISER, out_of=COLD).note(
            "Monday's timestamps are off: the terminal clock was half an hour behind from open to close."),
    ],
    "miskey": [
        lambda w: w.second_entry(COLD, TUE, 260, miskeyed=True).note(
            "{entry} was keyed in error and re-taken as {retake}."),
        lambda w: w.second_entry(HOT, THU, -120, miskeyed=True).note(
            "Typo in {entry}. We took the reading again straight away, see {retake}."),
        lambda w: w.second_entry(SANITISER, SAT, -85, miskeyed=True).note(
            "{retake} is the re-take of {entry}, which was mis-keyed."),
        lambda w: w.second_entry(COLD, FRI, 180, miskeyed=True).note(
            "The wrong number was entered on {entry} for the {unit}; the check was redone a few minutes later."),
    ],
    "rescinded": [
        lambda w: w.bulletin(HOT, WED).rescinded().reads(HOT, FRI, 10, out_of_range=False).note(
            "Bulletin {bulletin} was rescinded before its effective date."),
        lambda w: w.bulletin(COLD, THU).rescinded().reads(COLD, SAT, 90, out_of_range=False).note(
            "Head office withdrew {bulletin} on {tue.dm}, two days before it was due to start."),
        lambda w: w.bulletin(SANITISER, TUE).rescinded().reads(SANITISER, THU, 10, out_of_range=False).note(
            "The new sanitiser range in {bulletin} was cancelled before it came in, so table 3 still applies."),
        lambda w: w.bulletin(COLD, WED).rescinded().reads(COLD, WED, 10, out_of_range=False).note(
            "Row {row} never took effect: the brand pulled that bulletin ahead of its start date."),
        lambda w: w.bulletin(HOT, FRI).rescinded().reads(HOT, SAT, -10, out_of_range=True).note(
            "Area office confirms that {bulletin} was revoked before it took effect."),
    ],
}

LOOK_ALIKES: Cases = {
    "outage_look_alike": [
        lambda w: w.gap(HOT, WED).trap(OTHER_WEEK).note(
            "Late paperwork: the {unit} was out of service on Wednesday {last_wed.dm}, the week before this one."),
        lambda w: w.gap(COLD, THU).trap(OTHER_WEEK).note(
            "{code} will be out of service on Thursday {next_thu.iso} for its annual overhaul."),
        lambda w: w.gap(COLD, TUE).trap("another_unit").note(
            "The spare {unit} in the basement was out of order on Tuesday. The one we log ran normally."),
        lambda w: w.gap(HOT, FRI).trap("plan_fell_through").note(
            "The {unit} was due to be out of service on Friday, but the engineer cancelled and it stayed in use."),
    ],
    "not_traded_look_alike": [
        lambda w: w.empty_daypart(FIRST, TUE).trap(OTHER_WEEK).note(
            "Advance notice: no {part} service on Tuesday {next_tue.dm} because of roadworks."),
        lambda w: w.empty_daypart(SECOND, THU).trap("plan_fell_through").note(
            "We expected to be closed for the {part} period on Thursday, but the gas work was postponed "
            "and we traded as usual."),
    ],
    "clock_look_alike": [
        lambda w: w.late(COLD, FRI, 15).trap(OTHER_WEEK).note(
            "The terminal clock was 30 minutes fast on Friday {last_fri.dm} and was put right that night."),
        lambda w: w.late(HOT, WED, 10).trap("another_clock").note(
            "The wall clock in the dining room was 20 minutes fast on Wednesday. The terminal kept the right time."),
        lambda w: w.on_edges(COLD, TUE).trap("rumour").note(
            "Someone thought the terminal clock was 15 minutes slow on Tuesday. IT checked, and it was correct."),
    ],
    "miskey_look_alike": [
        lambda w: w.second_entry(COLD, WED, 140, miskeyed=False).trap("denial").note(
            "{entry} was not keyed in error: the probe really showed that. {retake} is an extra reading."),
        lambda w: w.second_entry(HOT, MON, -20, miskeyed=False).trap("genuine_reading").note(
            "{entry} is a true reading. We turned the {unit} up and took a second one, {retake}."),
    ],
    "bulletin_look_alike": [
        lambda w: w.bulletin(HOT, TUE).reads(HOT, THU, 10, out_of_range=True).trap("says_rescinded").note(
            "Bulletin {bulletin} has not been rescinded. Head office confirms "
            "that it applies from its effective date."),
        lambda w: w.bulletin(COLD, MON).reads(COLD, WED, 90, out_of_range=True).trap("withdrawn_too_late").note(
            "{bulletin} was withdrawn on {sat.dm}, five days after it took effect."),
        lambda w: w.bulletin(SANITISER, WED).reads(SANITISER, FRI, 10, out_of_range=True).note(
            "Reminder from the area office: {bulletin} is in force from {wed.dm}, as printed."),
    ],
}
# fmt: on

FAMILIES = {"log_only": LOG_ONLY, "fact": FACTS, "look_alike": LOOK_ALIKES}
