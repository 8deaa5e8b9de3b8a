# An invented chain of three stores. Try it:
#   kit verify log.csv --chain chain.yml --notes notes.csv --report report
format: 1
brand: Larkspur Diners
timezone: America/Chicago        # a store can have its own
week_starts: Monday
# grace: 15                      # minutes after a window in which an entry still counts; a daypart can give its own
# every_reading: yes             # a bad reading is a finding even outside every window
# waive_part_days: yes           # an outage with times waives the windows that it covers
# confirm_excuses: yes           # a person confirms each finding that a note removes

checks:                          # leave out a low or high that does not apply
  FRIDGE-TEMP: {description: fridge temperature, scale: degF, low: 33, high: 41, each_unit: yes, aliases: [Fridge check]}
  HOT-HOLD-TEMP: {description: hot holding, scale: degF, low: 135}
  HANDWASH-STOCKED: {description: hand sink stocked, scale: yes/no}
  # A full-service kitchen's plan. Its numbers are examples: declare your own.
  COOK: {scale: degF, low: 165, as_needed: yes}              # no slots; its unit is any text, such as a dish
  DELIVERY: {scale: degF, high: 41, as_needed: yes}
  COOL-START: {scale: degF, as_needed: yes}                  # each start calls for the next two, for the same batch
  COOL-2H: {description: cooling by 2 hours, scale: degF, high: 70, after: {check: COOL-START, within: 120}}
  COOL-6H: {description: cooling by 6 hours, scale: degF, high: 41, after: {check: COOL-START, within: 360}}
  SOUP: {scale: degF, low: 135, recheck_within: 30}          # a failure calls for another reading

bulletins:                       # a limit that changes from a date
  - {name: BL-7, check: HOT-HOLD-TEMP, low: 140, effective: 2026-06-04}

patterns:                        # the ways in which stores trade
  diner:
    dayparts:
      OPENING:
        window: 06:00-10:00
        except: {Sunday: 07:30-11:00}
        checks: [FRIDGE-TEMP, HANDWASH-STOCKED]
      CLOSING:
        window: 20:00-01:00      # past midnight, it still belongs to the day on which it opened
        checks: [FRIDGE-TEMP, HOT-HOLD-TEMP]
    units:                       # a description lets a note name the unit in words
      EQ-F1: {description: walk-in cooler, serves: FRIDGE-TEMP}
      EQ-F2: {description: prep fridge, serves: FRIDGE-TEMP}
      EQ-H1: {description: hot well, serves: HOT-HOLD-TEMP}
  full-service:                  # give a store this pattern to try it
    dayparts:
      OPENING: {window: 09:00-11:00, grace: 10, checks: [FRIDGE-TEMP]}
    intervals:
      - {check: SOUP, hours: 11:00-21:00, every: 120}
    limits:                      # these outrank the check's, and a unit's outrank these
      FRIDGE-TEMP: {high: 5, scale: degC}
    units:
      EQ-F1: {description: walk-in cooler, serves: FRIDGE-TEMP, high: 40}
      EQ-S1: {description: soup kettle, serves: SOUP}

stores:                          # or the name of a CSV with the columns store, name, area and pattern
  ST-1: {name: Mill Road, pattern: diner, area: North}
  ST-2: {name: Lakeside, pattern: diner, area: North, closed: [Monday, 2026-12-25]}
  ST-3: {name: Union Square, pattern: diner, area: South}

# exports:                       # only for what a log does not settle by itself
#   columns: {store: Cost Centre, reading: Probe Value}
#   date_order: month-day-year
