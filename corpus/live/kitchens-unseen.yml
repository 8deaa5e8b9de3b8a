# The kitchens of the published live weeks, which no training text has. Model-written, in the format of kitchens.yml.
bayougumbo:
  country: US
  checks: {Box temps: [degF, 33, 41, 34, 39], Steam table temps: [degF, 135, null, 148, 178], Sani water: [ppm, 50, 100, 60, 90]}
  units: {Shrimp box: Box temps, Po-boy rail: Box temps, Out back walk-in: Box temps, Gumbo well: Steam table temps, Etouffee pan: Steam table temps, Shucker bucket: Sani water}
  dayparts:
    Roux and stock: [07:45-09:35, Box temps, Sani water]
    Plate lunch: [11:10-13:25, Box temps, Steam table temps]
    Supper: [17:15-19:35, Box temps, Steam table temps, Sani water]
    Scrub down: [21:10-22:45, Box temps]
islandpoke:
  country: US
  checks: {Raw bar cold hold: [degF, 32, 40, 33, 37], Frozen fish check: [degF, null, -4, -18, -8], Cooked hold: [degF, 135, null, 145, 168], Quat dip: [ppm, 200, 400, 230, 360]}
  units: {Ahi case: Raw bar cold hold, Mix-ins rail: Raw bar cold hold, Saku chest: Frozen fish check, Kalua pork insert: Cooked hold, Third sink: Quat dip}
  dayparts:
    Fish cutting: [08:15-10:05, Raw bar cold hold, Frozen fish check, Quat dip]
    Bowl rush: [11:25-13:50, Raw bar cold hold, Cooked hold]
    Pau hana: [16:35-18:55, Raw bar cold hold, Frozen fish check, Cooked hold, Quat dip]
nighthawkgyro:
  country: US
  checks: {Reach-in readings: [degF, 33, 41, 36, 40], Carved meat temp: [degF, 140, null, 149, 176], Bleach tub check: [ppm, 50, 200, 75, 140]}
  units: {Tzatziki lowboy: Reach-in readings, Cone cooler: Reach-in readings, Lamb pan: Carved meat temp, Chicken over rice well: Carved meat temp, Knife tub: Bleach tub check}
  dayparts:
    Spits on: [14:30-16:15, Reach-in readings, Bleach tub check]
    Dinner crowd: [18:10-20:25, Reach-in readings, Carved meat temp]
    Bar rush: [23:15-01:30, Reach-in readings, Carved meat temp, Bleach tub check]
maplecrestseniors:
  country: US
  checks: {Dietary fridge record: [degF, 34, 41, 35, 39], Tray line temps: [degF, 135, null, 150, 180], Frozen stores: [degF, null, 0, -12, -4], Dish machine gauge: [degF, 180, null, 183, 193]}
  units: {Nourishment fridge: Dietary fridge record, Thickened liquids cooler: Dietary fridge record, Puree well: Tray line temps, East wing hot cart: Tray line temps, Two-door Traulsen: Frozen stores, Hobart door type: Dish machine gauge}
  dayparts:
    Breakfast trays: [06:10-08:05, Dietary fridge record, Tray line temps, Frozen stores]
    Midday meal: [10:55-12:50, Tray line temps, Dish machine gauge]
    Evening trays: [16:05-17:55, Dietary fridge record, Tray line temps]
    HS snack: [18:50-20:30, Dietary fridge record, Frozen stores, Dish machine gauge]
boardwalkcustard:
  country: US
  checks: {Dairy temp: [degF, 33, 41, 35, 38], Hardening check: [degF, null, -10, -26, -15], Hot topping temp: [degF, 135, null, 139, 152]}
  units: {Vanilla hopper: Dairy temp, Mix bag cooler: Dairy temp, Pint cabinet: Hardening check, Fudge pump: Hot topping temp}
  dayparts:
    First batch: [10:05-11:45, Dairy temp, Hardening check]
    Beach crowd: [14:10-16:30, Dairy temp, Hot topping temp]
    Shutters down: [20:50-22:35, Dairy temp, Hardening check, Hot topping temp]
ballparkconcourse:
  country: US
  checks: {Stand cold check: [degF, 33, 41, 35, 40], Stand hot check: [degF, 140, null, 145, 171], Red bucket ppm: [ppm, 150, 400, 190, 330]}
  units: {Stand 114 reach-in: Stand cold check, Commissary cage cooler: Stand cold check, Dog roller: Stand hot check, Nacho cheese dispenser: Stand hot check, Brat tub: Stand hot check, Front counter bucket: Red bucket ppm}
  dayparts:
    Load in: [13:20-15:10, Stand cold check, Red bucket ppm]
    Gates open: [16:40-18:20, Stand cold check, Stand hot check]
    Middle innings: [19:25-21:00, Stand hot check, Red bucket ppm]
    Postgame: [21:50-23:30, Stand cold check]
calleochocubano:
  country: US
  checks: {Nevera check: [degF, 34, 41, 36, 39], Hot case check: [degF, 135, null, 143, 169], Freezer round: [degF, null, 0, -10, -2], Chlorine rinse: [ppm, 50, 100, 55, 85]}
  units: {Plancha prep table: Nevera check, Ventanita milk fridge: Nevera check, Lechon tray: Hot case check, Frijoles well: Hot case check, Croqueta freezer: Freezer round, Low temp dish machine: Chlorine rinse}
  dayparts:
    Cafecito: [05:55-07:50, Nevera check, Freezer round, Chlorine rinse]
    Almuerzo: [11:35-14:00, Nevera check, Hot case check]
    Merienda: [15:45-17:50, Nevera check, Hot case check, Freezer round, Chlorine rinse]
addisinjera:
  country: US
  checks: {Cooler walk: [degF, 33, 40, 35, 38], Stew holding: [degF, 140, null, 152, 181], Sanitizer reading: [ppm, 200, 400, 220, 340]}
  units: {Kitfo fridge: Cooler walk, Basement walk-in: Cooler walk, Doro wat pot: Stew holding, Veggie combo table: Stew holding, Platter sink: Sanitizer reading}
  dayparts:
    Injera bake: [09:05-10:50, Cooler walk, Sanitizer reading]
    Lunch platters: [12:15-14:35, Cooler walk, Stew holding]
    Dinner platters: [18:05-20:15, Stew holding, Sanitizer reading]
    Lock up: [21:35-23:20, Cooler walk]
ploughcarvery:
  country: UK
  checks: {Fridge diary: [degC, 0, 8, 1, 5], Carvery deck probe: [degC, 63, null, 68, 84], Freezer diary: [degC, null, -18, -24, -20], Pot wash rinse: [degC, 82, null, 83, 89]}
  units: {Joints cold room: Fridge diary, Puddings Foster: Fridge diary, Carving hotplate: Carvery deck probe, Gravy bain-marie: Carvery deck probe, Cellar chest freezer: Freezer diary, Pass-through washer: Pot wash rinse}
  dayparts:
    Joints in: [08:05-09:55, Fridge diary, Freezer diary]
    Lunch carve: [12:10-14:25, Fridge diary, Carvery deck probe, Pot wash rinse]
    Evening carve: [17:20-19:30, Carvery deck probe, Pot wash rinse]
    Kitchen sign-off: [20:45-22:25, Fridge diary, Freezer diary]
outbackroadhouse:
  country: Australia
  checks: {Cold food temps: [degC, 0, 5, 1, 4], Hot display temps: [degC, 60, null, 65, 79], Frozen goods temps: [degC, null, -15, -22, -17]}
  units: {Main coolroom: Cold food temps, Sanga display: Cold food temps, Pie warmer: Hot display temps, Dim sim bain: Hot display temps, Shed freezer: Frozen goods temps}
  dayparts:
    Truckie brekkie: [05:10-07:05, Cold food temps, Hot display temps, Frozen goods temps]
    Smoko: [09:30-11:10, Hot display temps]
    Arvo: [14:15-16:20, Cold food temps, Hot display temps]
    Knock-off: [19:15-21:05, Cold food temps, Frozen goods temps]
plateaupoutine:
  country: Canada
  checks: {Frigo log: [degC, 0, 4, 1, 3], Sauce and meat holding: [degC, 60, null, 66, 83], Sanitizer strip test: [ppm, 100, 200, 120, 180]}
  units: {Curd drawer: Frigo log, Blanched fries walk-in: Frigo log, Sauce brune kettle: Sauce and meat holding, Smoked meat steamer: Sauce and meat holding, Dish pit sink: Sanitizer strip test}
  dayparts:
    Mise en place: [11:05-12:55, Frigo log, Sanitizer strip test]
    Supper rush: [17:10-19:25, Frigo log, Sauce and meat holding]
    After the bars: [23:40-02:00, Frigo log, Sauce and meat holding, Sanitizer strip test]
acorncreche:
  country: Ireland
  checks: {Fridge monitoring: [degC, 0, 5, 2, 4], Freezer monitoring: [degC, null, -18, -23, -19], Dinner holding probe: [degC, 63, null, 69, 81]}
  units: {Baby room fridge: Fridge monitoring, Kitchen larder fridge: Fridge monitoring, Batch meals freezer: Freezer monitoring, Dinner trolley: Dinner holding probe}
  dayparts:
    Drop-off: [07:20-09:00, Fridge monitoring, Freezer monitoring]
    Toddler dinners: [11:15-13:00, Fridge monitoring, Dinner holding probe]
    Afterschool: [14:40-16:45, Fridge monitoring, Freezer monitoring, Dinner holding probe]
