# Trading patterns that wordings are planted in.
# A daypart is [name, window, positions of its units]; a unit is [code, description, check].
# The reader is trained on the `taught` layouts only. Test sets draw on both groups.
taught:
  counter:
    dayparts: [[OPENING, 05:30-10:30, [0, 1]], [MIDDAY, 10:30-15:30, [2, 1]], [CLOSING, 19:00-23:30, [2, 0]]]
    units: [[EQ-S1, "sanitiser dispenser, dish station", SANITISER-PPM], [EQ-C1, "cold rail, make line", COLD-HOLD-TEMP], [EQ-H1, "hot well, front counter", HOT-HOLD-TEMP]]
  drive-thru:
    dayparts: [[OPENING, 05:30-10:30, [0, 1]], [MIDDAY, 10:30-15:30, [2, 1]], [CLOSING, 19:00-23:30, [2, 0]]]
    units: [[EQ-S2, "sanitiser sink, prep area", SANITISER-PPM], [EQ-C4, "walk-in cooler, back of house", COLD-HOLD-TEMP], [EQ-H2, "heated cabinet, drive-thru", HOT-HOLD-TEMP]]
  cafe:
    dayparts: [[BREAKFAST, 06:00-11:00, [0, 1]], [LUNCH, 11:30-16:00, [2, 1]], [DINNER, 17:30-22:30, [2, 0]]]
    units: [[EQ-F1, "chest freezer, stock room", FREEZER-TEMP], [EQ-C2, "display fridge, shop floor", COLD-HOLD-TEMP], [EQ-H3, "bain-marie, servery", HOT-HOLD-TEMP]]
  deli:
    dayparts: [[MORNING, 06:30-11:00, [0, 1]], [AFTERNOON, 12:00-16:30, [2, 1]], [EVENING, 17:00-22:00, [2, 0]]]
    units: [[SN-4, "three-compartment sink, scullery", SANITISER-PPM], [FR-2, "reach-in fridge, kitchen", COLD-HOLD-TEMP], [HH-7, "soup kettle, deli counter", HOT-HOLD-TEMP]]
  grill:
    dayparts: [[LUNCH, 11:00-15:00, [0, 1]], [DINNER, 17:00-21:00, [2, 1]], [LATE-NIGHT, 22:00-02:00, [2, 0]]]
    units: [[U-11, "walk-in freezer, yard", FREEZER-TEMP], [U-12, "prep table, grill line", COLD-HOLD-TEMP], [U-13, "steam table, pass", HOT-HOLD-TEMP]]
  bakery:
    dayparts: [[AM, 05:00-11:30, [0, 1, 2]], [PM, 13:00-19:00, [0, 1, 2]]]
    units: [[DW1, "dishwasher, wash-up", RINSE-TEMP], [MF1, "milk fridge, coffee bar", COLD-HOLD-TEMP], [PW1, "pie warmer, front window", HOT-HOLD-TEMP]]
  canteen:
    dayparts: [[BREAKFAST, 06:00-10:00, [0, 1]], [LUNCH, 11:00-14:30, [2, 1]], [TEA, 15:00-17:30, [1, 0]], [SUPPER, 18:00-21:30, [2, 0]]]
    units: [[K-01, "upright freezer, larder", FREEZER-TEMP], [K-02, "salad bar, dining room", COLD-HOLD-TEMP], [K-03, "hot cupboard, kitchen", HOT-HOLD-TEMP]]
  pizzeria:
    dayparts: [[OPEN, 09:00-11:30, [0, 1]], [MID, 12:00-16:00, [2, 1]], [CLOSE, 20:00-23:45, [2, 0]]]
    units: [[SAN-1, "sanitiser bucket station, cut table", SANITISER-PPM], [CLD-3, "undercounter chiller, dough station", COLD-HOLD-TEMP], [HOT-2, "holding cabinet, dispatch", HOT-HOLD-TEMP]]
held_out:
  sushi:
    dayparts: [[PREP, 08:00-11:00, [0, 1]], [NOON, 11:30-15:00, [2, 1]], [NIGHT, 18:00-23:00, [2, 0]]]
    units: [[A7, "blast chiller, back kitchen", FREEZER-TEMP], [B2, "sushi case, bar", COLD-HOLD-TEMP], [C9, "rice warmer, rolling station", HOT-HOLD-TEMP]]
  carvery:
    dayparts: [[BRUNCH, 09:00-12:30, [0, 1]], [MATINEE, 13:00-17:00, [2, 1]], [SUNDOWN, 18:00-22:30, [2, 0]]]
    units: [[GW-20, "glasswasher, cellar bar", RINSE-TEMP], [CR-21, "coolroom, loading dock", COLD-HOLD-TEMP], [CV-22, "carvery deck, restaurant", HOT-HOLD-TEMP]]
  kiosk:
    dayparts: [[EARLY, 04:30-09:30, [0, 1]], [DAYTIME, 10:00-16:00, [2, 1]], [TWILIGHT, 17:00-21:30, [2, 0]]]
    units: [[AS-310, "gelato cabinet, concourse", FREEZER-TEMP], [AS-311, "grab-and-go merchandiser, entrance", COLD-HOLD-TEMP], [AS-312, "roller grill, till point", HOT-HOLD-TEMP]]
