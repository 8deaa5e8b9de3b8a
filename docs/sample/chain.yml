format: 1
brand: Larkspur Diners
timezone: America/Chicago
week_starts: Monday
exports:
  date_order: month-day-year
  columns: {store: Cost Centre, reading: Probe Value}
checks:
  Fridge check: {scale: degF, low: 33, high: 41, each_unit: yes}
  Handwash stocked: {scale: yes/no, expect: yes}
  Hot holding: {scale: degF, low: 140}
patterns:
  diner:
    dayparts:
      OPENING: {window: 06:00-10:00, checks: [Fridge check, Handwash stocked]}
      CLOSING: {window: 20:00-01:00, checks: [Fridge check, Hot holding]}
    units:
      Hot well: {serves: [Hot holding]}
      Prep fridge: {serves: [Fridge check]}
      Walk-in cooler: {serves: [Fridge check]}
stores:
  101: {pattern: diner, area: North}
  102: {pattern: diner, area: North, closed: [Monday]}
  103: {pattern: diner, area: South}
