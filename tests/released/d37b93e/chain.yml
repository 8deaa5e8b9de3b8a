brand: Harbour Grill
timezone: America/Chicago
checks:
  COLD-HOLD-TEMP:
    scale: degF
    low: 33
    high: 41
  HOT-HOLD-TEMP:
    scale: degF
    low: 135
patterns:
  diner:
    dayparts:
      OPENING:
        window: 05:30-10:30
        checks:
        - COLD-HOLD-TEMP
        - HOT-HOLD-TEMP
      CLOSING:
        window: 19:00-23:30
        checks:
        - COLD-HOLD-TEMP
        - HOT-HOLD-TEMP
    units:
      EQ-C1:
        description: cold rail
        serves: COLD-HOLD-TEMP
      EQ-H1:
        description: hot well
        serves: HOT-HOLD-TEMP
stores:
  ST-1:
    pattern: diner
  ST-2:
    pattern: diner
    area: North
    aliases:
    - Airport
    closed:
    - '2026-12-25'
  ST-3:
    pattern: diner
  ST-4:
    pattern: diner
  ST-5:
    pattern: diner
  ST-6:
    pattern: diner
  ST-7:
    pattern: diner
  ST-8:
    pattern: diner
format: 1
week_starts: Monday
bulletins:
- name: BL-7
  check: HOT-HOLD-TEMP
  effective: 2026-06-04
  low: 140
exports:
  columns:
    store: Cost Centre
  date_order: day-month-year
  other_stores:
  - TEST
facts: facts.csv
