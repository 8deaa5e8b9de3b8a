# The words by which the note reader knows things. A brand adds its own in a file of the same shape
# (`kit verify --vocabulary FILE`). Spaces and hyphens inside a name are optional, and so is a plural.

# Each row is one sort of equipment. A unit whose description has one of a row's names goes by all of them.
equipment:
  cold:
    - [cold rail, prep rail, topping rail, ingredient rail, refrigerated rail, cold well, make line rail, make rail, riel, riel frio]
    - [prep table, make table, prep fridge, prep cooler, sandwich unit, saladette, prep bench, prep counter,
       make line, sandwich table, sandwich station, pizza table, cold table, mesa fria, mesa de prep, mesa de preparacion,
       mesa prep, linea fria, mesa de sandwiches, mesa de armado, topping table, topping station, mesa de toppings,
       sub station, salad fridge, salad unit]
    - [walk in cooler, walk in fridge, walk in chiller, walk in refrigerator, cool room, coolie, cold room, cold store, wic,
       big cooler, big fridge, coldroom, cuarto frio, camara fria, refri grande, cooler grande]
    - [display fridge, display cooler, display chiller, display case, display refrigerator, multideck,
       deli case, deli counter, serve over, cake cabinet, cake fridge, cake display, cake counter, vitrina]
    - [reach in fridge, reach in cooler, reach in refrigerator, reach in, upright fridge, tall fridge, stand up fridge, stand up cooler, refri vertical]
    - [undercounter chiller, under counter fridge, undercounter fridge, undercounter cooler, undercounter, underbench fridge, lowboy, u/c chiller, u/c fridge,
       refri bajo, refri de abajo, fridge de abajo, refri chaparro]
    - [milk fridge, milk cooler, milk chiller, dairy fridge, refri de la leche]
    - [salad bar, salad counter, salad cart, cold buffet, barra de ensaladas]
    - [salsa bar, salsa station, barra de salsas, salsera]
    - [dough retarder, dough cooler, dough fridge, refri de la masa, retardador]
    - [shake machine, milkshake machine, milkshake maker, soft serve machine, maquina de malteadas, maquina de shakes, maquina de nieve]
    - [meat drawer, chef base, cold drawer, grill drawer, cajon de carne, cajon de la carne]
    - [dessert fridge, pudding fridge, pud fridge, dessert chiller]
    - [drinks fridge, drinks cooler, bottle cooler, beer fridge, wine fridge, refri de bebidas]
  frozen:
    - [walk in freezer, freezer room, wif, big freezer, freezer grande, congelador grande]
    - [chest freezer, deep freeze, congelador horizontal]
    - [upright freezer, reach in freezer, stand up freezer, tall freezer]
    - [blast chiller, blast freezer]
    - [ice cream freezer, ice cream cabinet, dipping cabinet]
  hot:
    - [hot well, bain marie, steam table, steam well, heated well, food well, hot table, hot line, wet well,
       mesa caliente, mesa de vapor, vaporera, bano maria, banos maria, linea caliente]
    - [heated cabinet, holding cabinet, hot cabinet, warming cabinet, hot cupboard, hot box, hot holding cabinet, warming cupboard, heated cupboard,
       caja caliente, gabinete caliente]
    - [soup kettle, soup warmer, soup pot, soup well, soup urn, sopera, olla de sopa]
    - [pie warmer, pie oven, pie cabinet]
    - [slice warmer, pizza warmer, heated display, hot display, hot case, vitrina caliente]
  sanitising:
    - [sanitiser dispenser, sanitiser pump, sanitiser doser, dispensador]
    - [sanitiser sink, three compartment sink, 3 compartment sink, 3 comp sink, three comp sink, triple sink, 3 comp, three comp, three bay sink, 3 bay sink, 3 bay, three bay,
       tarja, fregadero, sink de 3, sink de tres]
    - [sanitiser bucket station, sanitiser bucket, sanitiser station, bucket station, red bucket, cubeta, cubeta de sanitiser,
       cubeta del sanitiser, cubeta roja, balde]
    - [sanitiser spray, spray bottle, sanitiser bottle, atomizador]
  washing:
    - [dishwasher, dish machine, warewasher, dishy, pot wash, lavaplatos, lavavajillas, lavalozas, lavatrastes,
       maquina de trastes, maquina de platos]
    - [glasswasher, glass machine]

# Looser words. One may mean any unit of its family; whether it does is left to the sentence.
# A unit's family comes from its description or its check's name.
families:
  cold: [fridge, refrigerator, cooler, chiller, cold hold, cold holding, cold unit, cold temp, cold, chilled, refri,
         refrigerador, nevera, enfriador, barra fria]
  frozen: [freezer, frozen, congelador, congeladora]
  hot: [warmer, hot hold, hot holding, hot unit, hot temp, hot, calentador]
  sanitising: [sanitiser, ppm, quat]
  washing: [washer, rinse]

# The hours that a word for part of the day covers. It means the one daypart that lies in them.
dayparts:
  05:00-10:30: [morning, breakfast, brekkie, brekky, bfast, manana, desayuno]
  11:45-14:30: [lunch, lunchtime, midday, middle of the day, mediodia, almuerzo, lonche]
  13:30-16:30: [afternoon, aft, arvo, tarde]
  18:00-21:00: [evening, eve, dinner, dinnertime, supper, cena]
  19:00-23:59: [night, noche]
  first: [opening, open, first shift, early shift, first service, first daypart, apertura, primer turno, 1st shift]
  second: [second shift, 2nd shift, segundo turno]
  middle: [mid, middle shift, middle daypart, turno de en medio]
  last: [closing, close, last shift, late shift, last service, last daypart, final daypart, cierre, ultimo turno]

# Words that tell units of one family apart, in Spanish. They are not put into English in the note.
telling:
  beer: [cerveza, cervezas]
  bread: [pan]
  cheese: [queso, quesos]
  chicken: [pollo]
  dessert: [postre, postres]
  dough: [masa]
  drawer: [cajon, cajones]
  drinks: [bebidas, sodas]
  egg: [huevo, huevos]
  fish: [pescado]
  fry: [papas]
  meat: [carne, carnes]
  milk: [leche]
  rice: [arroz]
  salad: [ensalada, ensaladas]
  sauce: [salsa, salsas]
  seafood: [mariscos]
  soup: [sopa, sopas]
  vegetable: [verdura, verduras]

# Read as the word on the left.
spellings:
  sanitiser: [sanitizer, sani, sanny, sanitising, sanitizing, sanitizante, desinfectante]
  freezer: [frzr, fzr, frz, friser, frizer]
  cabinet: [cab]
  dispenser: [disp]
  fridge: [frig, frige, frdg]
  table: [tbl]
  bucket: [bkt]
  sandwich: [sammich, sarnie, sando]
  today: [hoy, tdy, tday, oy]
  tonight: [tonite, tnite, tn]
  yesterday: [ayer, yday, yest, yesty, ystrdy, yestrday, yesterdy, ydy, yd]
  tomorrow: [tmrw, tmr, tmw, tomoz, tomoro]
  heated: [htd]
  station: [stn]
  morning: [mornin, morn]
  opening: [openin]
  closing: [closin]
  night: [nite]
  week: [wk]
  weekend: [wknd, wkend, wkd]
  next: [nxt]
  previous: [prev]
  through: [thru]
  until: [til, untill]
  monday: [mon, lunes, lun]
  tuesday: [tue, tues, martes]
  wednesday: [weds, wendsday, wensday, miercoles, mierc, mier, mie]
  thursday: [thu, thur, thurs, jueves, jue, juebes]
  friday: [fri, viernes, vier, vie, biernes]
  saturday: [sabado, sab, savado]
  sunday: [domingo]
