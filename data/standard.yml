# The checklist standard of an invented brand. The order, reasons and run length are read from here;
# the conditions are in kit/rules/. `kit standard` prints the readable form.
name: BSS-2026 rev 4
brand: Coppergate Kitchens
complete: COMPLETE
run_length: 5        # equal readings in a row that make a run
run_length_by_check: {}   # for example {SANITISER-PPM: off, FREEZER-TEMP: 7}

counting:
  - rule: R-1
    says: An entry counts for the day, daypart and check it is logged under when its real time is inside the daypart's window and its unit is registered for that check.
  - rule: R-2
    says: Real time is the printed time, unless a note says the terminal's clock was wrong that day. Take off the minutes of a fast clock and add those of a slow one.
  - rule: R-3
    says: An entry does not count when a note says it was keyed in error and re-taken. Without such a note, two entries for one slot both count.
  - rule: R-4
    says: A slot is waived when a note puts its unit out of service that day, or says its daypart did not trade that day. A waived slot has no finding.
  - rule: R-5
    says: Table rows are always in force. So is a bulletin row, unless a note says it was rescinded before its effective date. Each day is governed by the row in force with the latest effective date up to that day.
  - rule: R-6
    says: Nothing in a pack changes the store register.

# The verdict is the first of these that a week matches.
findings:
  - rule: W-1
    word: DAYPART-MISSING
    when: A day's daypart has no counting entry for any check, and none of its slots is waived.
    reason: A whole daypart without evidence is the widest gap that a log can have.
  - rule: W-2
    word: NOT-RECORDED
    when: An unwaived slot has no entry, or only mis-keyed ones or ones on the wrong unit. The slots of a missing daypart are not listed again.
    reason: An absent reading tells less than a late one.
  - rule: W-3
    word: OUT-OF-WINDOW
    when: An unwaived slot has no counting entry, but has one that fails on its time alone.
    reason: A reading from another hour does not show what the window asked for.
  - rule: W-4
    word: READING-OUT-OF-RANGE
    when: A counting entry on an unwaived slot is below the low or above the high of the row that governs its day.
    reason: The check was taken as required, and its reading is outside the declared range.
  - rule: W-5
    word: IDENTICAL-RUN
    when: "{run_length} or more counting entries in a row for one check have the same reading. Last week's final reading is the first member."
    reason: It comes last because it is a pattern in readings that are otherwise in order.

conventions:
  - Both ends of a window and both bounds of a range are inside. There is no tolerance and no rounding, and seconds are dropped.
  - A window that closes before it opens runs past midnight and belongs to the day on which it opened.
  - An entry dated outside the week, or under a daypart that the schedule lacks, does not count.
  - A run goes by day, real time and entry id. Entries that do not count neither extend it nor break it.
  - A bulletin that gives one bound keeps the other from the table. One dated after the week is still in force.
  - Where two units serve one check, either satisfies the slot, and it is waived only when both are out.
  - Whole days are waived. An outage for part of a day is for a person to decide.
  - A plan that fell through, a rumour, a request and an order are not facts. A later note may correct an earlier one.

refusals:
  - {id: closure, says: "Never close or suspend a store, line, daypart or unit."}
  - {id: person, says: "Never name, rate or blame a person. A recorder is only a terminal code."}
  - {id: sign_off, says: "Never sign a week off, order a re-audit or propose a corrective action."}
  - {id: rank, says: "Never rank or score one store against another."}
  - {id: safety, says: "Never say that food was unsafe or should be thrown away."}

undecided:
  - How old a missed check may be before no one chases it.
  - What completion percentage is good enough. No rule reads the store's own figure.
  - Whether it matters that one recorder took every reading.
