# Danish, translated by a language model and not yet read by a native speaker. See en.ftl.

## The language and its numbers

language-tag = da
number-decimal-sign = ,
number-group-sign = { "." }
number-percent = { $number }{ "\u00A0" }%
number-points = { $number } procentpoint
number-range = { $low } til { $high }
number-or-more = { $low } eller mere
number-or-less = { $high } eller mindre
number-none = ingen
number-all = alle
number-unknown = ukendt
number-no-limit = ingen grænse

## Footers

seed = frø { $seed }
exact-odds = eksakte sandsynligheder
played = { $fights } kampe
played-a-cell = { $fights } kampe pr. celle
played-or-more-a-cell = mindst { $fights } kampe pr. celle
played-or-more-a-match = mindst { $fights } kampe pr. møde
played-in-each-match = { $fights } kampe i hvert nyt møde
played-of-each = { $fights } kampe af hver
played-for-each-value = { $fights } kampe for hver værdi
played-for-each-change = { $fights } kampe for hver ændring
played-for-each-figure = { $fights } kampe for hvert tal
played-unseen = { $fights } kampe pr. række, som søgningen ikke så
played-or-more-unseen = mindst { $fights } kampe pr. række, som søgningen ikke så
shares-within = andele inden for { $margin } ved 95{ "\u00A0" }%
margin-of-error = fejlmargin { $margin } ved 95{ "\u00A0" }%

## Metrics

wins-for = Sejr til { $side }
draws = Uafgjort
mean = Gennemsnitlig
median = Median
percentile-of = { $rank }-percentil for
metric-score = Pointandel til { $side }
metric-ending = Udfald: { $ending }
metric-length = { $statistic } varighed i { $units }
metric-length-within = Kampe på { $least } til { $most } { $units }
metric-damage = { $statistic } skade på { $unit }
metric-harm = { $statistic } skade til sidst: { $unit }
metric-wipe = Alle ude: { $side }
metric-any-out = Mindst én ude: { $side }
metric-all-dead = Alle døde: { $side }
metric-any-dead = Mindst én død: { $side }
metric-reached = Nået: { $encounter }
metric-won = Vundet: { $encounter }
metric-uses = Gennemsnitlig brug af { $script }
metric-counter = Gennemsnitligt antal { $counter }
metric-own = { $statistic } { $metric }
metric-fired = Taktik { $tactic } i { $policy } bruges
metric-attack-damage = { $statistic } skade
metric-damage-per-second = Skade pr. sekund

## Words that many pages share

interval = 95{ "\u00A0" }%-interval
with-intervals = { $what }, med 95{ "\u00A0" }%-intervaller
in-percentage-points = { $words } (procentpoint)
in-steps-of = { $quantity }, i trin på { $step }
change-in = Ændring i: { $metric }
both = { $first } og { $second }
key-of = { $owner }: { $key }
each-of = { $unit } (hver af { $count })
on-average = { $name }: { $mean } i snit
no-clear-effect = ingen klar virkning
assumption = antagelse
at-least = mindst
at-most = højst
chance = Sandsynlighed
damage = Skade
points = Point
total = Sum
share-of-fights = Andel af kampene
share-of-matches = Andel af møderne
heat-colours = Blå er over 50{ "\u00A0" }%, orange under

## The headings of columns

column-ability = evne
column-chance = sandsynlighed
column-change = ændring
column-circumstance = omstændighed
column-damage = skade
column-fights = kampe
column-house-rule = husregel
column-kind = type
column-mean = snit
column-meaning = betydning
column-metric = mål
column-note = bemærkning
column-option = indstilling
column-path = sti
column-points = point
column-policy = spillestil
column-share = andel
column-stat = egenskab
column-step = trin
column-tactic = taktik
column-target = mål
column-total = sum
column-value = værdi
column-worth = værd

## Charts, and their text for screen readers

chart-first-panels = Dette er de første { $shown } af { $all } paneler.
chart-first-bars = Dette er de første { $shown } af { $all } rækker.
alt-bars = Søjler: { $bars }
alt-groups = Søjler i grupper: { $x } { $y }
alt-histogram = Et histogram: { $y } efter { $x }
alt-lines = Kurver: { $y } efter { $x }
alt-heat-map = Et varmekort over { $y } mod { $x }

## run

answer-favourite = Oddsene er bedst for { $side }, med { $wins } af kampene mod { $other_wins } for { $other }.
answer-even = Det står helt lige: { $wins } til { $side } og { $other_wins } til { $other }.
answer-drawn = Uafgjort er det hyppigste resultat, med { $draws }.
answer-median-length = Halvdelen af kampene er forbi inden for { $length } { $units }.
answer-mean-length = En kamp varer i snit { $length } { $units }.
answer-out = I { $share } af dem bliver { $unit } sat ud af spillet.
answer-most-often-out = Mest udsat er { $unit }, som bliver sat ud af spillet i { $share } af dem.
result = Resultat
endings = Udfald
ending-won = { $ending }: vundet af { $side }
ending-drawn = { $ending }: uafgjort
length-in = Varighed i { $units }
length-p5 = 5{ "\u00A0" }% er forbi inden for
length-p50 = Halvdelen er forbi inden for
length-p95 = 95{ "\u00A0" }% er forbi inden for
units = Enheder
unit-mean-damage = skade i snit
unit-median-damage = median skade
unit-p95-damage = 95{ "\u00A0" }% får højst
unit-mean-harm = skade til sidst, i snit
encounters = Møder
encounter-reached = nået
encounter-won = vundet
encounter-won-if-reached = vundet hvis nået
encounter-members-out = vindere: antal ude
encounter-harm = skade hver
own-metrics = Egne mål
further-figures = Flere tal
run-left-out = Ikke beregnet, og udeladt: { $metrics }. Simulér for at få dem.
who-wins = Hvem vinder
of-all-fights = Andele af alle kampe
lengths-heading = Hvor længe det varer
lengths-subtitle = Halvdelen er forbi inden for { $median } { $units }, og 95{ "\u00A0" }% inden for { $long }. Andele af alle kampe
damage-heading = Modtaget skade
damage-subtitle = I én kamp, overskydende skade medregnet
encounters-heading = Hvem kommer igennem
encounters-subtitle = Af alle grupper, der drager ud
encounters-axis = Andel, der vinder mødet
own-subtitle = Når kampen er forbi
points-heading = Hvad besætningens point går til
points-subtitle = Point i snit i hver runde, blandt de af de første { $fights } kampe, der når den
points-round = Runde
manoeuvres-heading = Hvad der flyves, og hvad der rammes
manoeuvres-of-each-side = Snit for hver side, over de første { $fights } kampe
manoeuvres-of-first-sides = Snit for de første { $sides } sider, over de første { $fights } kampe
manoeuvres-declared = Meldte manøvrer
manoeuvres-hits = Træffere på hvert system
manoeuvres-times = Gange pr. kamp
stats = Egenskaber
stat-seconds = { $seconds } { $seconds-count ->
        [one] sekund
       *[other] sekunder
    }
stat-of-hp = { $share } af livspointene
stat-less-harm = { $hp }, minus { $harm }
stat-ammo = { $weapon } ({ $ammo } skud)
stat-mount = { $weapon }, { $damage } med { $gunnery }
options-in-force = Gældende indstillinger
other-assumptions = Andre antagelser, hvor reglerne tier

## sweep

sweep-extremes = { $metric }: fra { $lowest } ({ $at_lowest }) til { $highest } ({ $at_highest }).
sweep-warning = { $warning } (i { $cells } { $cells-count ->
        [one] celle
       *[other] celler
    })
sweep-warnings = { $count } advarsler i alt
sweep-hollow = Et hult punkt har en advarsel.
sweep-grey = Grå: de fleste kampe løb tør for tid, uden vinder.
csv-warning = advarsel: { $warning }
warning-timeouts = over { $share } af kampene løber tør for tid
warning-rough-means = intervallerne for gennemsnit kan være for smalle: en sjælden kamp kan vare, til tiden er gået
warning-unbounded = der er for få kampe til at afgrænse `{ $metric }`
warning-two-hands = { $weapon } kræver to hænder, men bruges med skjold
warning-of-scenario = opsætningen har en værdi, der næppe er ment sådan

## attack and dice

attack-title = Ét angreb fra { $by } mod { $on }
attack-time = Det tager { $seconds } { $seconds-count ->
        [one] sekund
       *[other] sekunder
    }.
attack-target = Målet har { $hp } livspoint.
dice-summary = Fra { $least } til { $most }. Gennemsnit { $mean }, standardafvigelse { $sd }.
dice-sd = standardafvigelse
dice-least = mindst
dice-most = højst
dice-exactly = Sandsynlighed for hver sum
dice-at-least = Sandsynlighed for mindst denne sum
dice-at-most = Sandsynlighed for højst denne sum

## compare

b-less-a = B minus A
compare-title = { $b } (B) minus { $a } (A)
compare-changes = B har { $changes }.
compare-subtitle = Med 95{ "\u00A0" }%-intervaller. Grå er ingen klar forskel
compare-note = { $clear } af { $all } forskelle er klare efter Holms korrektion for mange sammenligninger. Forskelle i andele er i procentpoint.
clear = klar
further-differences = Flere forskelle

## tournament

tournament-title = { $name }: turnering
no-dominant-policy = Ingen spillestil dominerer.
no-dominant-kind = Ingen type dominerer.
dominant = Dominerer: { $names }.
cycle = En cirkel: { $chain }.
beats = { $winner } slår { $loser }
standings = Stilling
mean-wins = sejre i snit
clearly-beats = slår klart
entrant-of = { $entrant } for { $unit }

## tune

tune-title = { $name }: justering
tune-targets = Mål: { $targets }
tune-highest = Højest mulig { $metric }
tune-lowest = Lavest mulig { $metric }
tune-at-worst-step = { $aim } på det dårligste trin
tune-best-few = De bedste
tune-nearest-first = De bedste, med dem nærmest de nuværende egenskaber først
tune-best = bedst
tune-misses = rammer ikke { $targets }
tune-unsure-of = usikker på { $targets }
tune-meets-all = når alle
tune-with = { $figure } med { $flags }
tune-both-sides = Nærmest under er { $below }, og over { $above }
tune-blocked = Uden for rækkevidde: { $target } spærrer. Nærmest er { $flags }
tune-blocked-by-steps = Uden for rækkevidde: { $target } spærrer, når alle trin skal nås. Nærmest er { $flags }
tune-blocked-by-others = Uden for rækkevidde: { $target } spærrer, når de andre mål også skal nås. Nærmest er { $flags }
tune-unsure = Usikkert: for tæt på en grænse for { $target }; udvid målet, eller hæv -n. Nærmest er { $flags }
tune-best-is = Bedst er { $flags }
tune-reached = Nået med { $flags }
tune-colours = Blå når målet, orange rammer ikke, og grå er usikker

## train

train-title = { $name }: taktik for { $unit }
train-better = Disse klarer sig bedre end opsætningens egne.
train-no-better = Disse klarer sig ikke bedre end opsætningens egne, så vidt kampene viser.
train-worse = Opsætningens egen taktik er bedre end alt, der blev fundet.
train-where = Læg dem under [tactics], og angiv navnet ved { $keys }.
train-against = mod
train-foes-as-written = fjenderne som skrevet
train-all-foes = alle, i snit
train-when-against = { $when }, mod { $foe }
train-worths = Hvad hver taktik giver ud over de andre
train-tried = Søgningen prøvede { $policies } spillestile, på andre kampe end disse.
train-left-out = Den udelod det, kun andre enheder gør: { $actions }. --actions kan tillade dem.
train-subtitle = Fra kampe, som søgningen ikke så
before = før
after = efter

## price

price-title = { $name }: pointpriser
price-lead = For hold på omkring { $points } point. Typerne koster 100 i snit, som de er skrevet.
price-subtitle = Typerne koster 100 i snit. Med 95{ "\u00A0" }%-intervaller
price-added = for hver, der lægges til
price-swapped = minus prisen på det, der skiftes ud
price-build = { $kind } med { $gear }
price-unsettled = Priserne faldt ikke til ro, så stol ikke på intervallerne. Er én type næsten værdiløs?
price-no-matches = Ingen to forskellige hold koster det samme, så det er ukendt, hvor lige de er.
price-fairness = Hvor lige ens point er, i { $matches } nye møder
price-close = er tætte: { $low } til { $high }
price-favourite = favorittens pointandel i snit
price-favourites = Favorittens pointandel, ved ens point
price-least-fair = I det skæveste fik { $favourite } { $score } mod { $other }.
price-bargains = Hold, der er mere værd end prisen
price-no-bargains = Ingen af de prøvede hold er klart mere værd end prisen.
price-line-up = hold
price-score = pointandel mod ens point
price-note = Pointandelen er sejrene og halvdelen af de uafgjorte, fra begge sider.

## weights

weights-title = { $name }: hvad ét point er værd
weights-subtitle = De { $shown } største af { $all } egenskaber, med 95{ "\u00A0" }%-intervaller. Grå er ingen klar virkning
weights-played-at = spillet med
weights-for = for { $units }
weights-acts-in-steps = virker i trin
weights-next-step = virker i trin: { $change } ved { $value }
weights-note = Hvor en egenskab virker i trin, kan næste point være langt mere eller mindre værd: lav en tabel for at se det.

## audit

audit-title = { $name }: hvad resultatet hviler på
grey-is-unclear = Med 95{ "\u00A0" }%-intervaller. Grå er ingen klar virkning
audit-as-written = { $metric }: { $figure }, som det er skrevet.
audit-range = { $metric }: { $figure }, som det er skrevet, og fra { $low } til { $high }, hvis én antagelse om reglerne ændres.
audit-range-of-targets = Det går fra { $low } til { $high } med valget af mål.
audit-options = Med én indstilling ændret
audit-circumstances = Med én omstændighed slået fra
audit-house-rules = Med én husregel slået fra
audit-abilities = Med én evne slået fra
audit-tactics = Med én taktik fjernet
audit-targets = Når én enhed eller side vælger andre mål
audit-set-to = sat til
audit-times = gange pr. kamp
audit-fires-in = bruges i
audit-mean-length = varighed i snit
audit-matters = betyder noget
audit-never-fires = bruges aldrig
audit-elsewhere = { $verdict } for { $metric }

## solve

solve-title = { $name }: bedste spil for { $side }
solve-answer = Bedste spil vinder { $best } af kampene, og den skrevne taktik { $written }.
best-play = bedste spil
as-written = som skrevet
solve-difference = forskel (procentpoint)
solve-mistake = Koster { $loss } af alle kampe, og sker { $often }
solve-often = { $times } gange pr. kamp
solve-seldom = i 1 af { $fights } kampe
solve-worst-case = Værste tilfælde: { $situation }
solve-written = Som skrevet:     { $spend }
solve-better = Bedre:           { $spend }
solve-situation = { $enemy }; { $aboard } om bord, { $harm }; { $incoming } på vej ind, { $points } point
solve-attacks = Fjenden angriber med { $hp } livspoint
solve-flees = Fjenden flygter med { $hp } livspoint
solve-pool = pulje { $pool }
solve-unhurt = uskadt
solve-harm = skade { $harm }
solve-spend = { $points } til { $purpose }
solve-try = prøv { $manoeuvre }
solve-nothing = ingenting
solve-no-mistakes = Den skrevne taktik taber intet mod bedste spil.
solve-note = Hvert punkt er én slags fejl, ordnet efter hvad den koster.
policy-heading = Bedste brug af pointene med { $incoming } i skade på vej ind
policy-subtitle = For besætningen ved start. Blå er mest værn. { $key }
policy-points = Besætningens point
policy-hit-points = Fjendens livspoint

## Words for built-in ids

words-time =
    .round = runder
    .second = sekunder

words-name =
    .crew = besætningen
    .enemy = fjenden

words-ending =
    .victory = sejr
    .rout = flugt
    .mutual = begge faldt
    .timeout = tiden gået
    .destroyed = fjenden ødelagt
    .manoeuvre = manøvre
    .crew_down = besætningen ude
    .evacuated = evakueret
    .escaped = fjenden undslap

words-mark =
    .out = ude
    .fled = flygtet
    .dead = død
    .unconscious = bevidstløs
    .trauma = smertechok
    .shield_broken = skjold knust
    .evacuated = evakueret
    .escaped = undslap
    .exploded = eksploderede
    .pilot_hurt = pilot såret
    .gunner_hurt = skytte såret
    .hit_reactor = træffer i reaktor
    .hit_bridge = træffer på broen
    .hit_weapon = træffer i våben
    .hit_drive = træffer i motor
    .hit_shield = træffer i skjold
    .hit_star_drive = træffer i stjernemotor
    .hit_misc = træffer i andet

words-counter =
    .manoeuvre_tries = manøvreforsøg

words-result =
    .wins = sejre
    .draws = uafgjort
    .losses = nederlag

words-upshot =
    .full_hit = fuldtræffer
    .shield_hit = træffer på skjoldet
    .hit = træffer
    .miss = forbier
    .shield_broken = skjold knust
    .hurt = nogen skade
    .out = målet ude

words-weapon =
    .dagger = Dolk
    .short_sword = Kortsværd
    .scimitar = Krumsabel
    .longsword = Langsværd
    .great_sword = Storsværd
    .two_handed_sword = Tohåndssværd
    .hand_axe = Håndøkse
    .battle_axe = Stridsøkse
    .club = Kølle
    .mace = Stridskølle
    .warhammer = Stridshammer
    .staff = Stav
    .spear = Spyd
    .halberd = Hellebard
    .shortbow = Kortbue
    .longbow = Langbue
    .light_crossbow = Let armbrøst
    .heavy_crossbow = Tung armbrøst
    .punch = Knytnæve

words-shield =
    .none = Uden skjold
    .buckler = Bukler
    .small = Lille skjold
    .medium = Mellemstort skjold
    .large = Stort skjold
    .tower = Tårnskjold

words-armour =
    .none = Uden rustning
    .robes = Kappe
    .leather = Læder
    .padded = Polstret
    .studded = Nittet læder
    .ring = Ringpanser
    .chain = Ringbrynje
    .scale = Skælpanser
    .plate = Pladerustning

words-class =
    .fighter = kriger
    .knight = ridder
    .paladin = paladin
    .ranger = skovløber
    .barbarian = barbar
    .thief = tyv
    .rogue = slyngel
    .assassin = snigmorder
    .mage = magiker
    .cleric = præst

words-race =
    .elf = elver
    .grel = grel
    .halfling = halvling
    .fairy = fe

words-stance =
    .aggressive = aggressiv
    .defensive = defensiv

words-range =
    .long = lang
    .short = kort
    .point_blank = klos hold

words-kind =
    .board = entring
    .negotiate = forhandling
    .pursue = forfølgelse
    .catch = indhentning
    .trap = fælde
    .superweapon = supervåben

words-do =
    .negate = værn
    .attack = angreb
    .evacuate = evakuering
    .chase = jagt
    .manoeuvre = manøvre
    .actions = handlinger
    .unspent = ubrugt
    .jab = stik
    .shout = råb
    .wait = venten
    .parry = parade
    .flee = flugt
    .tail = hænge på
    .attack_run = angrebsløb
    .reverse = vending
    .ram = vædring
    .evade = undvigelse
    .break_off = bryde af
    .hold = holde kurs
    .drift = drive
    .undeclared = ikke meldt
    .action = handling
    .fire = ild
    .coup_de_grace = nådestød

words-system =
    .reactor = reaktor
    .bridge = bro
    .weapon = våben
    .drive = motor
    .shield = skjold
    .star_drive = stjernemotor
    .misc = andet

words-used =
    .naturals = naturlige slag
    .criticals = kritiske træffere
    .perfect_defence = perfekt forsvar
    .fumbles = fumlerier
    .knock_back = tilbageslag
    .approach = tilnærmelse
    .reach = rækkevidde
    .finishing = afslutning
    .knocked_out = slået ud
    .piercing = gennemtrængning
    .two_handed_guard = tohåndsgarde
    .bows = buer
    .outnumbered = i undertal
    .morale = moral
    .give_ground = vige
    .coup_de_grace = nådestød

words-value =
    .none = ingen
    .true = ja
    .false = nej
    .off = fra
    .best = bedste spil
    .best_play = bedste spil
    .default = standard
    .weakest = svageste
    .strongest = stærkeste
    .random = tilfældig
    .dangerous = farligste
    .active = aktiv
    .within_two_seconds = inden for to sekunder
    .two_seconds_sooner = to sekunder før
    .one_second = ét sekund
    .full = fuld
    .next_action = til næste handling
    .one_defence = ét forsvar
    .down = nede
    .trauma = smertechok
    .first_blood = første blod
    .front = forrest
    .back = bagest
    .tiny = lillebitte
    .small = lille
    .medium = mellem
    .large = stor
    .huge = enorm
    .giant = kæmpe
    .nervous = nervøs
    .steady = rolig
    .brave = modig
    .fearless = frygtløs
    .standard = almindelig
    .ready = parat
    .hears = hører
    .doorway = døråbning
    .corner = hjørne
    .one_upsmanship = overtrumfning
    .unit = enhed
    .side = side
    .fight = kamp
    .foe = fjende
    .ally = allieret
    .self = sig selv
    .stop = stop
    .continue = fortsæt
    .each = hver
    .shared = delt
    .track = felter
    .sum = sum
    .leaving = de, der går
    .aboard = om bord
    .loss = nederlag
    .draw = uafgjort
    .win = sejr
    .attempt = forsøg
    .success = succes
    .ship = skib
    .up = op
    .vehicle = fartøj
    .personal = personlig
    .all = alle
    .guns = kanoner

words-hull_rounding =
    .down = ned

words-key =
    .abilities = evner
    .absorb = absorbering
    .action = handling
    .actions = handlinger
    .aggressive_lasts = aggressiv varer
    .all_manoeuvres = alle manøvrer
    .ammo = skud
    .armour = rustning
    .armour_shield = panser + skjold
    .arrives = ankommer
    .assist = hjælp
    .attack = angreb
    .attack_run_helps = angrebsløb hjælper
    .bonus_dice = bonusterninger
    .break_off_stopped_by = flugt standses af
    .breaks_at = knuses ved
    .captain = kaptajn
    .catches = indhenter
    .check = færdighedsslag
    .class = klasse
    .con = konstitution
    .cost = pris
    .count = antal
    .crew = besætning
    .damage = skade
    .damage_on_a_shield = skade på skjold
    .damage_reduction = skadereduktion
    .default_action = standardhandling
    .defeat_at = slået ved
    .defence = forsvar
    .dex = behændighed
    .dice = terninger
    .difficulty = sværhedsgrad
    .dr = skadereduktion
    .encounters = møder
    .ends = afslutter
    .enemy = fjende
    .enemy_attack = fjendens angreb
    .enemy_shield = fjendens skjold
    .escape_needs_star_drive = flugt kræver stjernemotor
    .escaped_is = undslippelse er
    .evacuated_is = evakuering er
    .evacuation_cost = pris for evakuering
    .fighters = krigere
    .fire = ild
    .fixed = faste våben
    .fly = flyvning
    .gear = udstyr
    .gunnery = skydning
    .hands = hænder
    .harm = skade fra før
    .harm_penalties = straf for skade
    .healer = helbreder
    .health = helbred
    .helpless_defence = forsvar som hjælpeløs
    .helpless_keeps_bonuses = hjælpeløse beholder bonusser
    .hit_points = livspoint
    .hp = livspoint
    .hull = skrog
    .hull_rounding = afrunding af skrogskade
    .hull_to_lose = skrog at miste
    .initiative = initiativ
    .int = intelligens
    .jab_speed = stikhastighed
    .kind = type
    .level = niveau
    .manoeuvre = manøvre
    .manoeuvre_cost = pris for manøvre
    .max_attackers = flest angribere
    .max_rounds = flest runder
    .max_seconds = flest sekunder
    .members = medlemmer
    .missile = projektil
    .near_mother_tree = nær modertræet
    .notice = opmærksomhed
    .on_draw = ved uafgjort
    .pain_at_threshold = smerte ved tærsklen
    .pain_share = smerteandel
    .pain_threshold = smertetærskel
    .parry = parade
    .penetrates = penetrerer
    .pierces = gennemborer
    .pilot = pilot
    .points = point
    .race = race
    .range = afstand
    .ranges = afstande
    .rank = række
    .reach = rækkevidde
    .rest = hvil
    .roll = slag
    .scale = skala
    .seconds = sekunder
    .series = serie
    .shield = skjold
    .shield_breakage = skjolde kan knuses
    .shield_damage = skade på skjold
    .ships = skibe
    .shout = råb
    .side = side
    .situation = situation
    .size = størrelse
    .skill = færdighed
    .skills = færdigheder
    .speed = hastighed
    .stance = stilling
    .str = styrke
    .surprised_helpless = overraskede er hjælpeløse
    .tactics = taktik
    .talents = talenter
    .target = mål
    .tenacity = standhaftighed
    .threshold_of_pain = smertetærskel
    .time = tid
    .trauma_helpless = smertechok gør hjælpeløs
    .trauma_save = slag mod smertechok
    .trauma_target = måltal mod smertechok
    .turrets = tårne
    .units = enheder
    .until = indtil
    .uses = brug
    .watch = udkig
    .weapon = våben
    .wis = visdom
    .wounds = sår

## The rule systems' options and assumptions

sentences =
    .helpless_defence = Hele forsvaret for en hjælpeløs kriger.
    .surprised_helpless = Om en overrasket kriger er hjælpeløs.
    .trauma_helpless = Om en kriger i smertechok er hjælpeløs.
    .pain_at_threshold = Om skade lig med smertetærsklen kræver et slag mod smertechok.
    .helpless_keeps_bonuses = Om hjælpeløse beholder deres forsvarsbonusser.
    .shout = Hvornår overraskede allierede handler efter et råb.
    .parry = Hvor lang tid en parade tager: ét sekund eller lige så længe som et angreb.
    .aggressive_lasts = Hvor længe den aggressive stilling sænker forsvaret.
    .max_attackers = Hvor mange der kan angribe én kriger i nærkamp. Ellers er der ingen grænse.
    .shield_breakage = Om skjolde kan knuses.
    .until = Hvad der sætter en kriger ud af spillet, ud over 0 livspoint.
    .max_seconds = Efter dette sekund er tiden gået.
    .dice = Terningerne i hvert slag: almindelige terninger af én slags.
    .harm_penalties = Om afkrydsede felter giver strafterninger.
    .damage = Om alle tager hele skaden, eller om den fordeles.
    .harm = Om en træffer krydser et felt af, eller om træffere lægges sammen.
    .evacuation_cost = Hvem der tælles, plus én, i prisen for at evakuere.
    .evacuated_is = Hvordan det tæller, når ingen er tilbage om bord.
    .escaped_is = Hvordan det tæller, når fjenden slipper væk.
    .max_rounds = Efter denne runde er tiden gået.
    .all_manoeuvres = Om bedste spil har alle manøvrer, og ikke kun dem, taktikken nævner.
    .check = Terningerne i hvert færdighedsslag.
    .initiative = Terningerne for initiativ.
    .break_off_stopped_by = Om ethvert forsøg på at hænge på eller ethvert angrebsløb standser en flugt, eller kun et, der lykkes.
    .attack_run_helps = Hvem der må skyde på kortere hold efter et angrebsløb.
    .hull_rounding = Hvordan skrogskade afrundes.
    .escape_needs_star_drive = Om et skib har brug for stjernemotoren for at slippe væk.
    .default_action = Handlingen, der tages, når ingen taktik vælger en.
    .one_second = Alt, der sker i ét sekund, sker samtidig.
    .tied_attack = Står angreb og forsvar lige mod en kriger med skjold, rammes skjoldet.
    .stance = En stilling gælder for forsvaret til udgangen af sekundet for næste handling.
    .jab = Et stik slår våbnets terninger uden penetrering og halverer dem.
    .shouted = Et råb giver overraskede allierede deres første handling inden for 2 sekunder.
    .fighting_class = En krigerklasse får en bedre initiativterning på niveau 6, 12 og 19.
    .dying = Står et dødsslag lige, koster det ét livspoint, og førstehjælp kommer først efter kampen.
    .gear = Et langsværd har hastighed 10, og pladerustning skadereduktion 7.
    .within_reach = Alle er inden for rækkevidde. Kun scripts giver kritiske træffere, fumlerier, tilbageslag eller magi.
    .protection = Panser og et virksomt skjold trækkes fra hver træffer, og resten deles med størrelsen.
    .opposed = En manøvre med modstand skal slå højest; hver træffer i motor eller bro giver -2, på begge sider.
    .tail = At hænge på varer næste runde ud og giver kort afstand begge veje.
    .fixed = En pilot skyder med hvert fast våben én gang pr. runde, selv med initiativ under 1.
    .missile = Et missil med under det dobbelte af målets fart får -2; et, der er langsommere end målet, får -4.
    .pilot = En pilot er ude efter lige så mange træffere på broen, som piloten tåler sår, og skytten såres sammen med tårnet i 1 af 2 tilfælde.
    .disabled = Et lammet skib er ude af kampen. En reaktor, der eksploderer efter kampen, ændrer ikke vinderen.
    .highest_skill = Hvert medlem slår sin højeste færdighed, og alles point kan betale for alt.
    .not_negated = Skade, der ikke afværges, rammer, selv om fjenden bliver slået i samme runde.
    .manoeuvre_cost = En særlig manøvre koster halvdelen af fjendens livspoint ved start, rundet op.
    .manoeuvres = Hvad entring, forhandling, forfølgelse, fælde og supervåben gør; opsætningen kan ændre det.
