# Model-written phrases from which short training notes are composed. They teach the encoder structure (spans,
# negation, two facts, corrections) more cheaply than whole notes can.
# <x> is any phrase under x, and (p|q) a choice. {a} and {b} are the first and last day, {a0} the day before, {b1} the day after,
# {n} their number, {list} all of them, {x} some other day, {past} and {future} days of other weeks.
one:
  - on {a}
  - (on|) {a}
  - on {a}
  - (on|on|all day|all of|for the whole of|throughout|all day on|for all of|the whole day|) {a}
  - "{a} (all day|from open to close|open to close|for the full day|only|the whole day)"
  - (on|all day|) {a}(,| and|;|.) (back|fine|ok|normal|right|back to normal|sorted) (again|) (before opening on|first thing|from|on|by opening|) {b1}
  - from (first thing|before opening on|the start of|opening on) {a} (until|to) (before opening on|first thing|opening on) {b1}
  - from after close on {a0} (until close on|through|to the end of) {a}
  - (on|all day) {a} and was (put right|fixed|sorted|reset) (that night|after close|overnight)
  - on {a}(,| but|;) not (on|) {x}
span:
  - (on|all day|all of|throughout||) {list}
  - (from|) {a} (to|through|-|right through) {b} (inclusive||||all day every day)
  - between {a} and {b} (inclusive||)
  - from {a} (until|till) (close on {b}|{b} inclusive|the end of {b}|{b} night|and including {b}|{b} after close)
  - from (open on|first thing|the start of|before opening on) {a} (until|to|through) (close on|the end of|closing time on) {b}
  - (from|since) {a}(,| and|;|.) (back|back in use|fixed|normal again|sorted|ok again|restored|put right) (before opening on|for opening on|first thing|before open|in time for opening on) {b1}
  - from {a} (until|till|to) (before opening on|first thing on|opening on) {b1}
  - from {a}(,|.|;) (fixed|repaired|sorted|put right) (after close on|overnight after|at the end of) {b}
  - from after close on {a0} (through|to|until close on) {b}
  - for {n} (full|whole||) days (from|starting|starting on|beginning) {a}
  - (from|starting) {a} for {n} (full|whole||) days
  - "{a} (to|through|-) {b}, (all|) {n} (full|) days"
apart:
  - (on|all day|) {a} and (again on|on|all day||) {b}
  - (on|all day|) {a} (and|+|&) {b}(,|.|;) (fine|ok|normal) (in between|between|the other days|on the days between)
open:
  - since {a}
  - (since|from) {a} (onwards|on|until further notice|and still is|and still so at the end of the week|to the end of the week|for the rest of the week|and it is still not fixed)
  - (on|) {a} and (for|) the rest of the week
  - since (before opening on|first thing|) {a}
  - from {a} (to|through|until) {future}
early:
  - (from|since) {past} (to|through|until close on) {b}
  - (from|since) {past}(,|.|;) (back|fixed|normal again) before opening on {b1}
  - (up to and including|from the start of the week through|from last week through) {b}
week: [all week, for the whole week, every day this week, the entire week, all seven days]
weekend: [over the weekend, all weekend, at the weekend, for the whole weekend, this weekend]
but_one: ["all week (except|apart from|but|except for|other than) {x}"]
elsewhen: ["(on|all day|) {past}", "(on|) {future}", "last week", "the week before"]

down:
  - (was|was|has been|is|) (out of service|out of service|out of use|out of order|out of action|down|off|offline|broken|dead|out|o/o/s|oos|u/s|unavailable|unusable|switched off|turned off|unplugged|isolated|shut down|inoperative|non-operational|tagged out|empty and off|away for repair|out of commission|disconnected|decommissioned)
  - (was not|wasn't|not) (working|in use|in service|in operation|running|operational|usable|available|used)
  - (did not|didn't) (work|run|operate|turn on)
  - (could not|couldn't) be used
  - (was taken out of|had to be taken out of|was pulled out of|was removed from|was withdrawn from) (service|use)
  - (sat empty|stood idle|held no food|stayed off)
up:
  - (was|stayed|remained|is) (in service|in use|working|running|fine|ok|operational|in normal use|working fine|available)
  - (was not|wasn't|was never|never was) (out of service|out of use|down|off|broken|offline|switched off|taken out of use)
  - (worked|ran|operated) (fine|normally|as usual)
  - (was|got) (cleaned|serviced in place|inspected|restocked|checked|wiped down|relabelled)
outage:
  - "{unit} <down> {when}"
  - "{unit} <down> {when}"
  - "{unit} <down> {when} <cause>"
  - (we|staff|the crew) (could not use|couldn't use|were without|had to do without|did not have|had to stop using|lost) {unit} {when}
  - "{unit} (failed|broke down|died|packed up|quit|broke) and <down> {when}"
  - "{unit} <down> {when}(,|.|;| but) {other} <up>"
  - "{other} <up>(, but|.|;) {unit} <down> {when}"
  - "{unit}(, not the spare,|, not {other},) <down> {when}"
  - "{unit} <down> {when}(, so we|. we|, we) (used|moved everything to|switched to) (the spare|a spare|{other}|a loaner|ice baths|the backup)"
  - "{unit} (has been|is) (down|out of service|off|broken|out of order) {when}"
  - <thing> <up>(, but|.|;) {unit} <down> {when}
no_outage:
  - "{unit} <up> {when}"
  - "{unit} (was going to be|was due to be|was supposed to be|was meant to be|was scheduled to be|would have been) (out of service|down|off|shut down|taken out of use) {when}(, but|.|;) <fell_through>"
  - (someone said|there was a rumour that|it was reported that|we were told|the ticket says) {unit} <down> {when}(, but|.|;) <untrue>
  - (the spare|a spare|the second|the old|the backup|the portable|the staff room|the unregistered|the neighbour's|the other store's|another) {bare} <down> {when}
  - "{unit} (at the mall store|at another branch|next door|at our sister site|at the other store) <down> {when}"
  - "{unit} <down> {when}(,|.|;) (but that is|that's|this is|i mean) (the spare|the portable one|the other store's|the one that is not on the register)(, not ours|, ours was fine|)"
  - (please|can you|we should|requesting to|pls) (take|mark|treat|put) {unit} (as out of service|out of service|out of use|as down) {when}
  - (if|should|in case) {unit} (is|goes|were to be) (down|out of service|off) {when}(,|) (we will use the spare|call the engineer|let the office know)
  - "{unit} (was down to its last case|ran out of stock|was out of chips|was empty by close as we sold out|ran low|was packed full) (on|) {day}"
  - <thing> <down> {when}(|, {unit} <up>|. {unit} <up>| <cause>)
  - "{unit}'s (lamp|light|lid|door handle|label|wheel) (was broken|was out|was out of service) {when}"
  - (the light|the lid|the handle|the door seal|a shelf|the label|the display|a wheel) (on|of|above|next to) {unit} (was broken|was loose|was out|broke) {when}(,|.|;| but) (it|the unit) <up>
  - "{unit} <down> <elsewhen>"
unclear_outage:
  - "{unit} <down>(| <cause>| for a while| at some point| for a couple of days| for part of the week| earlier| again| for a few days this week| today| yesterday)"
  - "{unit} <down> (for part of|for two hours on|for a few hours on|for half of|for an hour on|briefly on|until 2pm on|from 3pm on|from 10:00 to 14:00 on|on and off on|for most of|during lunch on|on the morning of) {day}"
  - "{unit} <down> (on|) {day} (morning|afternoon|evening|night|until noon|for three hours|from 2pm|till lunch|during the rush)"
  - (was|is it true that|can anyone confirm whether|not sure if|does anyone know if) {unit} (out of service|down|off|broken) {when}?
  - "{unit} (may have been|might have been|was possibly|was probably|was apparently|was reportedly) (out of service|down|off) {when}"
  - (i think|i heard|rumour has it|maybe|someone said) {unit} <down> {when}
  - "{unit} <down> (on|either|) {day} or {x}"
  - one (person|report|shift) says {unit} <down> {when}(,|;| and) (another|the other) says it <up>(|. we cannot tell who is right)
  - "{unit}'s (fan|element|thermostat|pump) (was faulty|was playing up) and it may have been off {when}"
  - (it|a unit|one of the units|something|one of them) <down> {when}

lost:
  - (did not|didn't) (trade|run|operate|open|happen|go ahead)
  - (was|) (cancelled|closed|shut|not traded|not served|lost|skipped|called off|suspended|dropped)
ran:
  - (ran|traded|went ahead|operated|was|were) (as normal|as usual|normally)
  - (ok|fine|normal|unaffected|same as always|not affected|as usual)
part_lost:
  - "{parts} (|shift|service|daypart) <lost> {when}"
  - "{parts} (|shift|service|daypart) <lost> {when} <cause>"
  - (no|there was no|we had no|we did no) {parts} (|shift|service|svc|trade|trading) {when}
  - (we|the store|site|the restaurant) (were closed|was closed|closed|shut|stayed shut|did not trade|didn't open|did not serve) (for|over|during|through) {parts} {when}
  - (we|the store|site) (skipped|cancelled|lost|missed|did not trade|didn't run|omitted|dropped) (the|) {parts} (shift|service|daypart|period) {when}
  - <trouble> (kept us shut for|closed us for|cost us|meant no) {parts} {when}
  - (we only traded|we only ran|we opened only for|the only service was|open only for) {kept} {when}
  - "{kept} only {when}(,|.|;) (no {parts}|{parts} <lost>|shut for {parts})"
  - (no|we were closed for|we skipped) {parts} {when}(,|.|;) {kept} <ran>
  - "{kept} <ran>(, but|,|.) {parts} <lost> {when}"
day_lost:
  - (we|the store|site|the restaurant|store) (were closed|was closed|closed|shut|was shut|stayed shut|did not trade|didn't open|did not open|never opened|was not trading) {when}(| <cause>)
  - (closed|shut|no trading|no trade|no service|not open|store closed|full closure) {when}(| <cause>)
  - <trouble> (kept us shut|closed the store|shut us down|kept the doors locked) {when}
no_closure:
  - (we|the store|site) (traded|opened|was open|stayed open|did not close|never closed|was not closed) (as normal|as usual|) {when}
  - "{parts} (<ran>|was not cancelled|was very quiet|was dead|was slammed|was short staffed) {when}"
  - (we were going to|we nearly had to|we planned to|we thought we would have to|we were told to) (close|close for {parts}|cancel {parts}|skip {parts}|shut) {when}(, but|.|;) <fell_through>
  - (the road|the school|the bank|the shop next door|the car park|the patio|the restroom|main street|the mall store|head office|the bridge|the play area|our supplier|the pool|the depot) (was closed|closed|was shut|did not open) (|for {parts}) {when}
  - (rain|wind|the heat|roadworks|the match) (kept|left) (the patio|the terrace|the dining room|the car park|the garden) (empty|quiet|deserted|full) ({when}|for most of the week|for part of {day})
  - (sales|complaints|waste|footfall|tips|orders) (were|was|) (down|off|up) (by half|a bit|10%|) ({when}|this month|this week)
  - (the city|the council|police) (had|kept) (the street|the road|the lane) closed {when}
  - (please|you should|we recommend you|can we) (close|suspend|shut) (the store|{parts}|the line) {when}
  - (we were closed|no {parts}|store shut) <elsewhen>
unclear_closure:
  - (we|the store) (closed early|opened late|closed for an hour|shut for a while|closed for part of the day|was evacuated for a time|missed a shift|closed for part of {parts}) (on|) {day}
  - (we were closed|no {parts}|we lost a shift|we did not trade) (one day this week|at some point|today|yesterday|on {day} or {x}|)
  - (did we trade|were we closed for|was there any) {parts} {when}?

terminal: [the terminal clock, the terminal's clock, the logging terminal's clock, the log tablet, the terminal, terminal clock, the line terminal, the logging terminal, terminal time, the clock on the terminal, the checklist tablet's clock, the terminal LT-1 clock]
wrong_by:
  - (was|ran|was running|is|) {amount} (fast/slow|fast/slow|ahead/behind|ahead of/behind real time|ahead of/behind the correct time|too_fast/too_slow)
  - (was|ran|) (fast/slow|ahead/behind) by {amount}
  - (showed|displayed|was stamping everything|stamped entries|read|was showing times) {amount} later/earlier than (it really was|the real time|actual|local time|the true time)
  - (had|) gained/lost {amount}
  - (was|ran) {amount} in_advance_of/in_arrears_of the (true|correct) time
drift:
  - <terminal> <wrong_by> {when}
  - <terminal> <wrong_by> {when}
  - <terminal> <wrong_by> {when} <cause>
  - (IT found that|support confirmed|we noticed) <terminal> <wrong_by> {when}
  - (subtract/add) {amount} from/to (every|each) (terminal|logged|log) (time|stamp|timestamp) {when} (to get the real time|)
  - (entries|checks|log stamps) {when} (carry a time|show|are stamped|read) {amount} later/earlier than (they were really done|the actual time|real time)
  - (every check|each entry|everything) {when} was (really|actually) (done|taken) {amount} earlier/later than (it shows|the log says|stamped|recorded)
  - <terminal> <wrong_by> {when}(,|.|;) <clock> (was right|was fine|was correct)
clock: [the wall clock, the oven clock, the punch clock, the payroll clock, the CCTV clock, the till clock, my watch, the office clock, the microwave clock, the fryer timer, the kitchen clock, the card terminal's clock, the dining room clock, the time clock, the menu board clock]
no_drift:
  - <clock> <wrong_by> {when}(||. <terminal> was right|, not the terminal|; <terminal> was not affected)
  - <terminal> (was not|wasn't|was never) {amount} fast/slow {when}
  - <terminal> (was right|was correct|was checked and is accurate|showed no drift) {when}
  - (someone said|reported:|the crew thought) <terminal> <wrong_by> {when}(, but|.|;) <untrue>
  - (the delivery|the driver|service|the drive-thru|the bus|prep) (was|ran) {amount} (late|early|behind|ahead of schedule|slow) {when}
  - <terminal> <wrong_by> <elsewhen>
unclear_drift:
  - <terminal> (was wrong|was out|had the wrong time|was not right) {when}
  - <terminal> was (off by {amount}|{amount} out|wrong|fast|slow|wrong by {amount}|a bit fast|{amount} off) {when}
  - <terminal> <wrong_by> (|at some point|for part of {day}|until lunch on {day}|{day} morning|today|for a few days)
  - (was|is) <terminal> {amount} fast/slow {when}?

mistyped: [was keyed in error, was mis-keyed, was a typo, was entered wrongly, was a keying error, had the wrong number entered, was mistyped, is a data entry mistake, was entered in error, was fat-fingered, was miskeyed, is wrong]
miskey:
  - (entry|) {wrong} <mistyped>(,| and|;|.) (re-taken as|retaken as|redone as|the re-take is|use|corrected by|replaced by|see) {right}
  - "{right} (is the re-take of|replaces|corrects|supersedes|is the redo of) {wrong}(, which <mistyped>|)"
  - "{wrong}(:|,|) (typo|keyed in error|mis-keyed|wrong number|entered in error|<mistyped>)(,| and|;) (re-taken|retaken|redone|checked again|the check was redone)"
  - (ignore|disregard|void) {wrong}(,|:|.) (typo|it <mistyped>)(,|.|;) {right} (is right|is the real one|stands|is correct)
  - "{wrong} (was not|wasn't) (a real reading|a true reading|genuine)(,|:|;) (it <mistyped>|finger slipped)(,|.) {right} (is|is the re-take)"
no_miskey:
  - "{wrong} (is a real reading|was not a keying error|was not mis-keyed|is accurate)(:|.|;) (the unit really was that warm|that is what the probe said|we adjusted {unit})(.|, and) {right} (is a follow-up|is a later check|was taken afterwards|is an additional reading)"
  - "{wrong} (was not keyed in error|is not a typo|was no mistake|is a true reading|is genuine|is correct|was entered correctly|really read that)(.|;|,| and) ({right} is an extra check|we took a second one, {right}|so is {right}|we adjusted it and checked again as {right}|it stands)"
  - "{wrong} and {right} (are both genuine|are both good|both stand|are two real checks|are separate checks)(|, neither is a typo|, no error in either)"
  - (please|can you) (delete|remove|overlook) {wrong}(, it makes us look bad|, the reading was real but high)

pulled: [rescinded, withdrawn, cancelled, revoked, pulled, scrapped, dropped, retracted, called off, shelved]
rescinded:
  - (bulletin|) {bulletin} was <pulled> (before it took effect|before its effective date|before it came in|ahead of its start date|before it started|on {before}|on {before}, before it began|and never applied|and never came into force)(||, so the old range stands|, so the table still applies)
  - the (new|tighter|stricter) (range|limits) in {bulletin} was <pulled> before (it came in|it started)(||, so table 3 still applies|, so the old numbers stand)
  - (head office|corporate|area office|QA) (confirms that {bulletin} was <pulled>|<pulled> {bulletin}) (before it took effect|on {before}|before the start date|a week beforehand)
  - "{bulletin}(, due {effective},| was due {effective} but) (was|got) <pulled> (on {before}|the week before|beforehand|before then)"
no_rescinding:
  - "{bulletin} (was not|has not been|wasn't|was never) <pulled>(|, it stands|; it applies from {effective}|, whatever you heard)"
  - "{bulletin} (stands|is in force|applies from {effective}|is confirmed|took effect on {effective})(|, it was not <pulled>|; talk of it being <pulled> is wrong)"
  - (someone said|there is a rumour that|we were told) {bulletin} was <pulled>(, but|.|;) <untrue>
  - "{bulletin} was <pulled> (after it took effect|on {after}|on {after}, after it came in|only after its start date|on {after}, {few} days after it took effect)"
  - "{bulletin} (did come in|did go live|took effect|was in force|did start|applied) (for a while|for some days|as planned|on {effective}) (before it was|until it was|before being|and was later|and only then was) <pulled>"
  - (please|can you|we have asked them to) (rescind|withdraw|cancel) {bulletin}
  - (bulletin|) BL-9{few} (on uniforms|about allergen labels|on cash handling|about gloves) was <pulled> before it (started|took effect)
unclear_rescinding:
  - "{bulletin} (was|has been) <pulled>"
  - (was|has) {bulletin} (been|) <pulled>?
  - "{bulletin} (may have been|might have been|was possibly) <pulled>(|, nobody is sure|, not sure when)"

thing: [the ice machine, the fryer, the toaster, the oven, the grill, the coffee machine, the shake machine, the wifi, the printer, the card reader, the air con, the hand dryer, the microwave, the soda fountain, the kiosk, the lift, the headset, the hand sink, the sign, the mixer, the slicer]
trouble: [a power cut, a gas leak, a burst main, the storm, a flood, a staff shortage, the refit, a boil-water order, snow, a fire alarm fault]
cause: ["(because of|due to|owing to|after|following) <trouble>", "(with a fault|for repairs|for maintenance|while we waited for a part|for works)", "(,|.|;|-) (ticket raised|engineer called|part on order|waiting on the contractor|area office informed)"]
fell_through: [that was cancelled, it did not go ahead, the work was postponed, that never happened, the contractor never came, in the end there was no need, it was called off and we carried on as usual]
untrue: [that is wrong, that is not true, it was not, that was a mistake, we checked and it was not so, no such thing happened, that turned out to be false]
opener: ["Equipment desk:", "Area desk:", "Operations desk:", "FYI", "Note that", "Ticket:", "Manager:", "For the record,", "Just so you know,", "Sorry,"]
closer:
  - (the rest of the week|the remainder of the week|everything else|every other day|the rest) (was normal|is unaffected|traded as usual|was fine|ran as normal|was not affected)
  - (no other problems|all other checks were done|no issues otherwise|thanks|nothing else to report|all good since|back to normal now)
  - (the invoice came|the engineer phoned|paperwork was filed|we reported it|the area manager visited) on {x}
joint: [". ", ". Also, ", "; ", ". Separately, ", ", and ", " and ", ". also ", ". In addition, "]
amending: ["Correction:", "Correction to my earlier note:", "Sorry, I got that wrong.", "Scratch that,", "Amendment:", "Update:", "My mistake,", "Actually", "I had the dates wrong above.", "To correct the note above,"]
amended:
  - <amending> {again}
  - <amending> {again}(,|.|;) (not|it was fine on|it was normal on|all was as usual on|nothing wrong on) {dropped}
  - <amending> (it was|that was|the days were|it should say) {list}
  - <amending> (it was only|it was really|the days were|that should read|make that|the right dates are) {list}(|, not {dropped}|. {dropped} was fine|; {dropped} was listed in error)
retraction:
  - (that|the earlier|the previous|our) (report|note|entry|ticket) (concerned|was about|belonged to|was meant for) (a different restaurant|another store|last week|a different site)( and was filed here by mistake|)(|. we were fine|. nothing was lost here)
  - (ignore|disregard|please ignore|scratch|withdraw|cancel) (my earlier note|the note above|that|the last note|the previous note)(|, it never happened|, it was for another store|, wrong week|. <untrue>)
  - <amending> (that never happened|that was another store|everything was normal after all|there was no such problem here)
