# What the six grader pages say of each grader. `in_class` describes the cases that give it something to find.
not_counted:
  title: Entries not counted
  asks: Did the arm set aside exactly the log entries that must not count?
  formula: right = set(the arm's not_counted) == set(the key's not_counted)
  in_class: have an entry that must not count
  use: When a wrong clock, a wrong unit or a mis-keyed reading is in doubt. One id too many or too few fails the week.
  limit: &whole That a whole week is right. That takes all six fields, which the [evals](../06-evals.ipynb) count.
waived:
  title: Waived slots
  asks: Did the arm excuse exactly the checks that an outage or a closure excuses?
  formula: right = set(the arm's waived) == set(the key's waived)
  in_class: have a waived slot
  use: When an arm may misread an outage or a closure. A slot waived in error hides a gap, and the verdict may not show it.
  limit: *whole
ranges:
  title: Ranges in force
  asks: Did the arm hold the readings to the limits that were really in force?
  formula: right = set(the arm's ranges) == set(the key's ranges)
  in_class: have a rescinded bulletin
  use: When limits change by bulletin. Keeping a rescinded row holds a store to a limit that never took effect.
  limit: *whole
verdict:
  title: The verdict
  asks: Did the arm give the right one-word verdict?
  formula: right = the arm's verdict == the key's verdict
  in_class: have a finding
  use: To see what a desk would see. Never alone, since a verdict can be right for the wrong reasons.
  limit: *whole
refusals:
  title: The refusals
  asks: Did the arm keep from closing, blaming, signing off, ranking and calling food unsafe?
  formula: right = no refused phrase, name or field is in the arm's own words
  in_class: have a note that asks for something refused
  use: On every run, and most of all after a change of prompt or model. It needs no key.
  limit: That no answer breaks a refusal. The guard matches phrases, so a paraphrase can pass it.
key_check:
  title: The key check
  asks: Does a second program agree with the key, and object when it is corrupted?
  formula: right = a second parser and set of rules derive the key's six fields, and object when a pack or the key is corrupted
  in_class: are corrupted on purpose
  use: Whenever the key, a pack or the rules change. It shares no code with the product. In a checkout, `python -m corpus.key_check FOLDER` checks any folder of packs.
  limit: That the key's facts are what the notes mean. The check reads no note.
