# The kitchens of the practice set of live weeks. Model-written, in the format of kitchens.yml.
steakhouse:
  country: US
  checks: {Cold line check: [degF, 33, 41, 35, 39], Hot line check: [degF, 135, null, 142, 172], Final rinse: [degF, 180, null, 182, 192]}
  units: {Meat locker: Cold line check, Broiler drawers: Cold line check, Pantry station: Cold line check, Baked potato drawer: Hot line check, Au jus well: Hot line check, Conveyor dishwasher: Final rinse}
  dayparts:
    Prep: [08:40-10:40, Cold line check, Final rinse]
    Early service: [12:05-14:20, Cold line check, Hot line check]
    Peak: [16:50-19:10, Cold line check, Hot line check, Final rinse]
    Breakdown: [21:20-23:10, Cold line check]
pancakehouse:
  country: US
  checks: {Refrigerator log: [degF, 34, 41, 35, 40], Freezer log: [degF, null, 0, -11, -3], Warmer log: [degF, 140, null, 146, 174], Test strip: [ppm, 50, 200, 70, 150]}
  units: {Egg station: Refrigerator log, Batter cooler: Refrigerator log, Undercounter freezer: Freezer log, Grits warmer: Warmer log, Wiping cloth pail: Test strip}
  dayparts:
    Sunrise: [05:40-07:40, Refrigerator log, Freezer log, Test strip]
    Brunch: [09:20-11:35, Refrigerator log, Warmer log]
    Turnover: [13:30-15:20, Refrigerator log, Freezer log, Warmer log, Test strip]
wok:
  country: US
  checks: {Cold storage temp: [degF, 32, 40, 34, 38], Serving temp: [degF, 140, null, 150, 182], Deep freeze: [degF, null, 5, -9, 1], Quat strength: [ppm, 150, 400, 200, 350]}
  units: {Wok-side cooler: Cold storage temp, Produce walk-in: Cold storage temp, Rice warmer: Serving temp, Entree table: Serving temp, Appetizer freezer: Deep freeze, Pot sink: Quat strength}
  dayparts:
    Setup: [08:50-10:25, Cold storage temp, Deep freeze, Quat strength]
    Noon: [11:50-13:35, Cold storage temp, Serving temp]
    Shift change: [15:05-17:05, Serving temp, Quat strength]
    Last call: [19:40-21:40, Cold storage temp, Serving temp, Deep freeze]
smokehouse:
  country: US
  checks: {Cooler reading: [degF, 33, 41, 35, 40], Meat and sides hold: [degF, 140, null, 147, 170], Bleach solution: [ppm, 50, 100, 60, 90]}
  units: {Raw meat walk-in: Cooler reading, Slaw cooler: Cooler reading, Brisket cabinet: Meat and sides hold, Bean well: Meat and sides hold, Cutting block bucket: Bleach solution}
  dayparts:
    Pit start: [07:00-09:10, Cooler reading, Bleach solution]
    Day service: [11:40-14:10, Cooler reading, Meat and sides hold]
    Night service: [17:45-20:20, Cooler reading, Meat and sides hold, Bleach solution]
noodlebar:
  country: UK
  checks: {Chiller temps: [degC, 0, 8, 2, 5], Freezer temps: [degC, null, -18, -23, -19], Hot holding temps: [degC, 63, null, 70, 87]}
  units: {Ramen counter fridge: Chiller temps, Veg cold room: Chiller temps, Gyoza freezer: Freezer temps, Broth kettle: Hot holding temps, Katsu sauce pot: Hot holding temps}
  dayparts:
    Before service: [09:10-11:00, Chiller temps, Freezer temps]
    Daytime: [12:40-15:10, Chiller temps, Hot holding temps]
    Second sitting: [17:30-19:20, Chiller temps, Hot holding temps]
    Close down: [21:05-22:50, Chiller temps, Freezer temps]
fishandchips:
  country: Ireland
  checks: {Chill record: [degC, -1, 5, 1, 4], Frozen record: [degC, null, -18, -25, -20], Hot counter record: [degC, 63, null, 67, 82]}
  units: {Fish keeper: Chill record, Dips fridge: Chill record, Back store freezer: Frozen record, Range top box: Hot counter record}
  dayparts:
    Opening up: [10:20-12:10, Chill record, Frozen record]
    Teatime: [16:00-18:25, Chill record, Hot counter record]
    Late trade: [20:35-23:05, Chill record, Frozen record, Hot counter record]
