# An invented chain of three stores. Try it:
#   kit verify log.csv --chain chain.yml --notes notes.csv --report report
format: 1
brand: Larkspur Diners
timezone: America/Chicago        # a store can have its own
week_starts: Monday

checks:                          # leave out a low or high that does not apply
  FRIDGE-TEMP: {scale: degF, low: 33, high: 41, each_unit: yes, aliases: [Fridge check]}
  HOT-HOLD-TEMP: {scale: degF, low: 135}
  HANDWASH-STOCKED: {scale: yes/no}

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

stores:                          # or the name of a CSV with the columns store, area and pattern
  ST-1: {pattern: diner, area: North}
  ST-2: {pattern: diner, area: North, closed: [Monday, 2026-12-25]}
  ST-3: {pattern: diner, area: South}

# exports:                       # only for what a log does not settle by itself
#   columns: {store: Cost Centre, reading: Probe Value}
#   date_order: month-day-year
