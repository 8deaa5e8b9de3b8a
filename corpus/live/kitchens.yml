# The kitchens of the training text. A check is [scale, low, high], with the span of usual readings after it.
# A unit is listed under its check, and every unit needs its own reading.
grill:
  country: US
  checks: {Cold Holding: [degF, 33, 41, 34, 40], Freezer Temp: [degF, null, 10, -8, 6], Hot Holding: [degF, 135, null, 140, 180], Sanitizer: [ppm, 150, 400, 180, 380]}
  units: {Walk-in cooler: Cold Holding, Prep table: Cold Holding, Reach-in freezer: Freezer Temp, Steam table: Hot Holding, Sanitizer bucket: Sanitizer}
  dayparts:
    Opening: [06:00-09:30, Cold Holding, Freezer Temp, Sanitizer]
    Lunch: [11:00-14:00, Cold Holding, Hot Holding]
    Dinner: [16:30-19:30, Cold Holding, Hot Holding, Sanitizer]
    Closing: [21:00-23:30, Cold Holding, Freezer Temp]
cafe:
  country: UK
  checks: {Fridge check: [degC, 0, 5, 1, 4], Freezer check: [degC, null, -15, -23, -17], Hot hold check: [degC, 63, null, 66, 85], Sanitiser check: [ppm, 150, 400, 180, 380]}
  units: {Milk fridge: Fridge check, Display chiller: Fridge check, Chest freezer: Freezer check, Soup kettle: Hot hold check, Sanitiser spray: Sanitiser check}
  dayparts:
    Morning: [06:30-09:30, Fridge check, Freezer check, Sanitiser check]
    Midday: [11:30-13:50, Fridge check, Hot hold check]
    Afternoon: [15:30-17:30, Fridge check, Hot hold check, Freezer check]
pizza:
  country: US
  checks: {Cooler temp: [degF, 33, 41, 34, 40], Hot hold: [degF, 140, null, 145, 175], Quat: [ppm, 200, 400, 220, 380]}
  units: {Make line: Cooler temp, Dough retarder: Cooler temp, Walk-in: Cooler temp, Slice warmer: Hot hold, Three-compartment sink: Quat}
  dayparts:
    Open: [09:00-10:45, Cooler temp, Quat]
    Mid: [13:10-15:45, Cooler temp, Hot hold]
    Rush: [17:15-19:45, Cooler temp, Hot hold]
    Close: [22:10-23:50, Cooler temp, Quat]
burger:
  country: US
  checks: {Refrigeration: [degF, 34, 40, 35, 39], Frozen: [degF, null, 0, -12, -2], Holding: [degF, 140, null, 145, 185]}
  units: {Cold rail: Refrigeration, Shake machine: Refrigeration, Meat drawer: Refrigeration, Walk-in freezer: Frozen, Holding cabinet: Holding}
  dayparts:
    Breakfast: [05:15-08:45, Refrigeration, Frozen, Holding]
    Lunch: [11:15-13:45, Refrigeration, Holding]
    Dinner: [17:15-19:45, Refrigeration, Holding]
    Late night: [22:15-00:45, Refrigeration, Frozen]
pub:
  country: UK
  checks: {Chilled: [degC, 1, 8, 2, 6], Frozen: [degC, null, -18, -24, -19], Hot hold: [degC, 63, null, 66, 88], Rinse: [degC, 82, null, 83, 90]}
  units: {Walk-in fridge: Chilled, Dessert fridge: Chilled, Upright freezer: Frozen, Bain marie: Hot hold, Dishwasher: Rinse}
  dayparts:
    AM: [08:15-10:45, Chilled, Frozen]
    Lunch: [12:15-14:45, Chilled, Hot hold, Rinse]
    Evening: [18:15-20:45, Chilled, Frozen, Hot hold]
taqueria:
  country: US
  checks: {Cold: [degF, 33, 41, 34, 40], Hot: [degF, 135, null, 140, 185], Freezer: [degF, null, 10, -5, 6], Chlorine: [ppm, 50, 100, 55, 95]}
  units: {Salsa bar: Cold, Reach-in cooler: Cold, Hot well: Hot, Chest freezer: Freezer, Dish machine: Chlorine}
  dayparts:
    Morning: [07:15-09:45, Cold, Freezer, Chlorine]
    Afternoon: [12:15-14:45, Cold, Hot]
    Night: [19:15-21:45, Cold, Hot, Chlorine]
deli:
  country: US
  checks: {Cold temp: [degF, 32, 41, 34, 40], Soup temp: [degF, 135, null, 145, 180], Sani: [ppm, 150, 400, 180, 380]}
  units: {Deli case: Cold temp, Sandwich unit: Cold temp, Lowboy: Cold temp, Soup well: Soup temp, Sani sink: Sani}
  dayparts:
    First shift: [06:15-09:45, Cold temp, Sani]
    Second shift: [13:15-15:45, Cold temp, Soup temp, Sani]
bakery:
  country: Australia
  checks: {Cold storage: [degC, 0, 5, 1, 4], Frozen storage: [degC, null, -15, -22, -17], Hot display: [degC, 60, null, 63, 80]}
  units: {Cool room: Cold storage, Cake cabinet: Cold storage, Drinks fridge: Cold storage, Blast freezer: Frozen storage, Pie warmer: Hot display}
  dayparts:
    Early: [04:30-07:45, Cold storage, Frozen storage]
    Lunch: [10:30-12:45, Cold storage, Hot display]
    Close: [15:15-16:45, Cold storage, Frozen storage]
chicken:
  country: US
  checks: {Cooler: [degF, 33, 40, 34, 39], Freezer: [degF, null, 5, -10, 2], Hot food: [degF, 140, null, 148, 180], Sanitizer ppm: [ppm, 200, 400, 220, 380]}
  units: {Breading cooler: Cooler, Salad bar: Cooler, Fry freezer: Freezer, Hot box: Hot food, Gravy warmer: Hot food, Sanitizer dispenser: Sanitizer ppm}
  dayparts:
    Pre-open: [08:15-09:45, Cooler, Freezer, Sanitizer ppm]
    Lunch: [11:15-13:45, Cooler, Hot food]
    Supper: [17:15-19:45, Cooler, Hot food]
    Close: [21:15-22:45, Cooler, Freezer]
canteen:
  country: UK
  checks: {Fridge: [degC, 0, 5, 1, 4], Freezer: [degC, null, -18, -25, -19], Servery: [degC, 63, null, 66, 85]}
  units: {Fridge 1: Fridge, Fridge 2: Fridge, Saladette: Fridge, Ice cream freezer: Freezer, Hot cupboard: Servery}
  dayparts:
    Breakfast: [06:30-08:45, Fridge, Freezer, Servery]
    Lunch: [11:30-13:45, Fridge, Servery]
    Tea: [16:15-18:45, Fridge, Freezer, Servery]
