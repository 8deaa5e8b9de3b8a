# The words by which the note reader knows things. A brand adds its own in a file of the same shape
# (`kit verify --vocabulary FILE`). Spaces and hyphens inside a name are optional, and so is a plural.

# Each row is one sort of equipment. A unit whose description has one of a row's names goes by all of them.
equipment:
  cold:
    - [cold rail, prep rail, topping rail, ingredient rail, refrigerated rail, cold well, make line rail, make rail]
    - [prep table, make table, prep fridge, prep cooler, sandwich unit, saladette, prep bench, prep counter]
    - [walk in cooler, walk in fridge, walk in chiller, walk in refrigerator, cool room, cold room, cold store, wic]
    - [display fridge, display cooler, display chiller, display case, display refrigerator, multideck]
    - [reach in fridge, reach in cooler, reach in refrigerator, reach in, upright fridge]
    - [undercounter chiller, undercounter fridge, undercounter cooler, undercounter, underbench fridge, lowboy, u/c chiller, u/c fridge]
    - [milk fridge, milk cooler, milk chiller, dairy fridge]
    - [salad bar, salad counter, salad cart, cold buffet]
    - [drinks fridge, drinks cooler, bottle cooler, beer fridge, wine fridge]
  frozen:
    - [walk in freezer, freezer room, wif]
    - [chest freezer, deep freeze]
    - [upright freezer, reach in freezer, stand up freezer, tall freezer]
    - [blast chiller, blast freezer]
    - [ice cream freezer, ice cream cabinet, dipping cabinet]
  hot:
    - [hot well, bain marie, steam table, steam well, heated well, food well, hot table]
    - [heated cabinet, holding cabinet, hot cabinet, warming cabinet, hot cupboard, hot box, hot holding cabinet, warming cupboard, heated cupboard]
    - [soup kettle, soup warmer, soup pot, soup well, soup urn]
    - [pie warmer, pie oven, pie cabinet]
  sanitising:
    - [sanitiser dispenser, sanitiser pump, sanitiser doser]
    - [sanitiser sink, three compartment sink, 3 compartment sink, 3 comp sink, three comp sink, triple sink, 3 comp, three comp, three bay sink, 3 bay sink, 3 bay, three bay]
    - [sanitiser bucket station, sanitiser bucket, sanitiser station, bucket station]
  washing:
    - [dishwasher, dish machine, warewasher]
    - [glasswasher, glass machine]

# Looser words. One may mean any unit of its family; whether it does is left to the sentence.
# A unit's family comes from its description or its check's name.
families:
  cold: [fridge, refrigerator, cooler, chiller, cold hold, cold holding, cold unit, cold temp, cold, chilled]
  frozen: [freezer, frozen]
  hot: [warmer, hot hold, hot holding, hot unit, hot temp, hot]
  sanitising: [sanitiser, ppm, quat]
  washing: [washer, rinse]

# The hours that a word for part of the day covers. It means the one daypart that lies in them.
dayparts:
  05:00-10:30: [morning, breakfast, brekkie, brekky, bfast]
  11:45-14:30: [lunch, lunchtime, midday, middle of the day]
  13:30-16:30: [afternoon, arvo]
  18:00-21:00: [evening, dinner, dinnertime, supper]
  19:00-23:59: [night]
  first: [opening, open, first shift, early shift, first service, first daypart]
  middle: [mid, middle shift, middle daypart]
  last: [closing, close, last shift, late shift, last service, last daypart, final daypart]

# Read as the word on the left.
spellings:
  sanitiser: [sanitizer, sani, sanny, sanitising, sanitizing]
  freezer: [frzr, fzr, frz]
  cabinet: [cab]
  dispenser: [disp]
  fridge: [frig, frige]
  heated: [htd]
  station: [stn]
  night: [nite]
  week: [wk]
  weekend: [wknd, wkend, wkd]
  next: [nxt]
  previous: [prev]
  through: [thru]
  until: [til, untill]
  monday: [mon]
  tuesday: [tue, tues]
  wednesday: [weds, wendsday, wensday]
  thursday: [thu, thur, thurs]
  friday: [fri]
