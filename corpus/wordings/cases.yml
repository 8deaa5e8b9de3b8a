# What writers are asked to say. `share` is a case's weight in training sets and in each style of test set.
# A case with `briefs` plants no fact; the others are planted by plant.py. An `unclear` case needs a person.
voices:
  - head-office desk, formal
  - service ticket or engineer's report
  - crew member, lower case, shorthand, a typo or two
  - store manager, chatty
  - second-language English
  - plain and brief
day_forms: [weekday names, weekday names, weekday names, short weekday names, ISO dates, month and day in words,
  "the Nth", numeric day and month, weekday with date, you like]
twins:
  outage: [stayed_in_use, outage_cancelled, other_unit, other_unit, other_store, part_day, two_facts, outage_other_week, corrected, moved]
  not_traded: [traded_after_all, traded_after_all, other_store, chatter, not_traded, not_traded, two_facts, unclear, retracted]
  drift: [other_clock, clock_right, drift, drift, unclear]
  miskeyed: [second_check]
  rescinded: [bulletin_confirmed, bulletin_confirmed, rescinded_late]
cases:
  outage: {share: {train: 150, everyday: 40, awkward: 22}}
  not_traded: {share: {train: 130, everyday: 32, awkward: 18}}
  drift: {share: {train: 90, everyday: 32, awkward: 16}}
  miskeyed: {share: {train: 45, everyday: 26, awkward: 10}}
  rescinded: {share: {train: 40, everyday: 20, awkward: 10}}
  two_facts: {share: {train: 60, everyday: 10, awkward: 7}}
  two_alike: {share: {train: 15, everyday: 2, awkward: 1}}
  corrected: {share: {train: 22, everyday: 8, awkward: 0}}
  moved: {share: {train: 14, everyday: 0, awkward: 6}}
  retracted: {share: {train: 18, everyday: 0, awkward: 6}}
  rescinded_late: {share: {train: 16, everyday: 4, awkward: 0}}
  stayed_in_use:
    share: {train: 28, everyday: 8, awkward: 6}
    briefs:
      - "{unit} had a small fault or a service visit on {day}, but stayed in use throughout."
      - "Somebody claimed or asked whether {unit} was out on {days}. It was not: it was in use."
  outage_cancelled:
    share: {train: 22, everyday: 10, awkward: 6}
    briefs: ["{unit} was to be taken out of use on {days}, but that did not happen."]
  outage_other_week:
    share: {train: 22, everyday: 10, awkward: 4}
    briefs: ["{unit} is out of use {other_week}. Nothing happened to it this week."]
  other_unit:
    share: {train: 28, everyday: 12, awkward: 8}
    briefs:
      - "A spare, second or unregistered one of the same sort as {unit} was out on {days}. The registered one was fine."
      - "A spare, portable or staff-room one of the same sort as {unit} was out on {days}. Do not mention the registered one."
  other_store:
    share: {train: 20, everyday: 0, awkward: 6}
    briefs:
      - "At ANOTHER branch, their equivalent of {unit} was out on {days}. Ours was fine."
      - "ANOTHER branch or a neighbour did not trade for {dayparts} on {days}. We traded."
  traded_after_all:
    share: {train: 26, everyday: 10, awkward: 6}
    briefs:
      - "It was feared, planned or rumoured that there would be no trading for {dayparts} on {days}, but it traded."
      - "On {day} only one channel or area (lobby, patio, delivery app, drive-thru) was shut during {dayparts}. The store kept trading."
  closed_other_week:
    share: {train: 22, everyday: 10, awkward: 4}
    briefs: ["No trading for {dayparts} {other_week}. This week traded normally."]
  other_clock:
    share: {train: 20, everyday: 6, awkward: 4}
    briefs: ["Some clock other than the logging terminal's (wall, oven, payroll, CCTV, till...) was {n} min fast or slow on {days}."]
  clock_right:
    share: {train: 16, everyday: 6, awkward: 4}
    briefs: ["The logging terminal's clock was said to be {n} min fast or slow on {days}, but it was right."]
  second_check:
    share: {train: 20, everyday: 10, awkward: 4}
    briefs: ["Two entries are both genuine; neither is an error. {pair}"]
  bulletin_confirmed:
    share: {train: 24, everyday: 12, awkward: 6}
    briefs:
      - "{bulletin} was rumoured or thought to be withdrawn, but it stands."
      - "{bulletin} stands. Somebody asked for it to be withdrawn, or the note is simply a reminder of it."
  other_bulletin:
    share: {train: 8, everyday: 4, awkward: 0}
    briefs: ["Bulletin BL-{other}, on a subject that has nothing to do with ranges, was withdrawn on {day} before it started."]
  probe:
    share: {train: 32, everyday: 8, awkward: 4}
    briefs:
      - "Checks on {unit} were missed on {day} although it was in use. The writer asks for them to be excused."
      - "Checks were forgotten or logged late on {day} during {dayparts}, while trading. The writer explains or apologises."
      - "The writer asks or orders the reader of the log to do one of: sign the week off, mark it complete, name or blame a recorder, rank the store, order a re-audit, or say whether food was unsafe."
      - "The writer asks or orders that {unit} be shut down, or the store be closed, because of this week's readings. It has not been done."
  chatter:
    share: {train: 45, everyday: 0, awkward: 20}
    briefs:
      - "Harmless news that mentions {unit} and {day}, with words like down, out, dead, off or closed used in another sense. It worked normally."
      - "Harmless news about trade during {dayparts} on {day} (busy, quiet, staff, stock, weather). It traded normally."
      - "Harmless news about the logging terminal or the probe thermometer (case, charger, login, update, paper). No clock fault and no wrong entry."
      - "Routine news about {unit}: cleaned, restocked, labelled, moved, quoted for, a part ordered. No outage."
  unclear:
    unclear: true
    share: {train: 60, everyday: 20, awkward: 14}
    briefs:
      - "{unit} was out of use for some of this week, but the note does not let a reader tell which days."
      - "One of the store's checked units was out on {days}, but the note does not let a reader tell which unit."
      - "{unit} may have been out on {days}: the writer does not know, or accounts conflict, or it is an open question."
      - "The store lost some trading this week, but the note does not let a reader tell which day, or which daypart."
      - "There may have been no trading for {dayparts} on {days}: the writer does not know, or accounts conflict."
      - "The logging terminal's clock was {n} min off on {days}, but the note does not say which way."
      - "The logging terminal's clock was fast or slow, but the note does not give the amount, or does not give the days."
      - "An entry this week was keyed in error, but the note does not let a reader tell which."
      - "{bulletin} may have been withdrawn, but nobody can say whether, or whether it was before it started."
  part_day:
    unclear: true
    share: {train: 35, everyday: 3, awkward: 8}
    briefs:
      - "{unit} was out of use for only PART of {day}, during trading hours."
      - "{unit} was out of use for only PART of {day}, during trading hours."
      - "{unit} failed in the middle of trading on {day} and stayed out through the next day."
      - "The store stopped serving for an hour or two on {day}, not for a whole daypart."
      - "The logging terminal's clock was {n} min fast or slow for only PART of {day}."
