# Norwegian Bokmål, translated by a language model and not yet read by a native speaker. See en.ftl.

## The language and its numbers

language-tag = nb
number-decimal-sign = ,
number-group-sign = { "\u00A0" }
number-percent = { $number }{ "\u00A0" }%
number-points = { $number } prosentpoeng
number-range = { $low } til { $high }
number-or-more = { $low } eller mer
number-or-less = { $high } eller mindre
number-none = ingen
number-all = alle
number-unknown = ukjent
number-no-limit = ingen grense

## Footers

seed = frø { $seed }
exact-odds = eksakte sannsynligheter
played = { $fights } kamper
played-a-cell = { $fights } kamper per celle
played-or-more-a-cell = minst { $fights } kamper per celle
played-or-more-a-match = minst { $fights } kamper per møte
played-in-each-match = { $fights } kamper i hvert nytt møte
played-of-each = { $fights } kamper av hver
played-for-each-value = { $fights } kamper for hver verdi
played-for-each-change = { $fights } kamper for hver endring
played-for-each-figure = { $fights } kamper for hvert tall
played-unseen = { $fights } kamper per rad, som søket ikke så
played-or-more-unseen = minst { $fights } kamper per rad, som søket ikke så
shares-within = andeler innenfor { $margin } ved 95{ "\u00A0" }%
margin-of-error = feilmargin { $margin } ved 95{ "\u00A0" }%

## Metrics

wins-for = Seier til { $side }
draws = Uavgjort
mean = Gjennomsnittlig
median = Median
percentile-of = { $rank }-persentil for
metric-score = Poengandel til { $side }
metric-ending = Utfall: { $ending }
metric-length = { $statistic } varighet i { $units }
metric-length-within = Kamper på { $least } til { $most } { $units }
metric-damage = { $statistic } skade på { $unit }
metric-harm = { $statistic } skade ved slutt: { $unit }
metric-wipe = Alle ute: { $side }
metric-any-out = Minst én ute: { $side }
metric-all-dead = Alle døde: { $side }
metric-any-dead = Minst én død: { $side }
metric-reached = Nådd: { $encounter }
metric-won = Vunnet: { $encounter }
metric-uses = Gjennomsnittlig bruk av { $script }
metric-counter = Gjennomsnittlig antall { $counter }
metric-own = { $statistic } { $metric }
metric-fired = Taktikk { $tactic } i { $policy } brukes
metric-attack-damage = { $statistic } skade
metric-damage-per-second = Skade per sekund

## Words that many pages share

interval = 95{ "\u00A0" }%-intervall
with-intervals = { $what }, med 95{ "\u00A0" }%-intervaller
in-percentage-points = { $words } (prosentpoeng)
in-steps-of = { $quantity }, i trinn på { $step }
change-in = Endring i: { $metric }
both = { $first } og { $second }
key-of = { $owner }: { $key }
each-of = { $unit } (hver av { $count })
on-average = { $name }: { $mean } i snitt
no-clear-effect = ingen klar virkning
assumption = antakelse
at-least = minst
at-most = høyst
chance = Sannsynlighet
damage = Skade
points = Poeng
total = Sum
share-of-fights = Andel av kampene
share-of-matches = Andel av møtene
heat-colours = Blått er over 50{ "\u00A0" }%, oransje under

## The headings of columns

column-ability = evne
column-chance = sannsynlighet
column-change = endring
column-circumstance = omstendighet
column-damage = skade
column-fights = kamper
column-house-rule = husregel
column-kind = type
column-mean = snitt
column-meaning = betydning
column-metric = mål
column-note = merknad
column-option = valg
column-path = sti
column-points = poeng
column-policy = spillestil
column-share = andel
column-stat = egenskap
column-step = trinn
column-tactic = taktikk
column-target = mål
column-total = sum
column-value = verdi
column-worth = verdt

## Charts, and their text for screen readers

chart-first-panels = Dette er de første { $shown } av { $all } paneler.
chart-first-bars = Dette er de første { $shown } av { $all } rader.
alt-bars = Søyler: { $bars }
alt-groups = Søyler i grupper: { $x } { $y }
alt-histogram = Et histogram: { $y } etter { $x }
alt-lines = Kurver: { $y } etter { $x }
alt-heat-map = Et varmekart over { $y } mot { $x }

## run

answer-favourite = Oddsen er best for { $side }, med { $wins } av kampene mot { $other_wins } for { $other }.
answer-even = Det står helt jevnt: { $wins } til { $side } og { $other_wins } til { $other }.
answer-drawn = Uavgjort er det vanligste resultatet, med { $draws }.
answer-median-length = Halvparten av kampene er over innen { $length } { $units }.
answer-mean-length = En kamp varer i snitt { $length } { $units }.
answer-out = I { $share } av dem blir { $unit } satt ut av spill.
answer-most-often-out = Mest utsatt er { $unit }, som blir satt ut av spill i { $share } av dem.
result = Resultat
endings = Utfall
ending-won = { $ending }: vunnet av { $side }
ending-drawn = { $ending }: uavgjort
length-in = Varighet i { $units }
length-p5 = 5{ "\u00A0" }% er over innen
length-p50 = Halvparten er over innen
length-p95 = 95{ "\u00A0" }% er over innen
units = Enheter
unit-mean-damage = skade i snitt
unit-median-damage = median skade
unit-p95-damage = 95{ "\u00A0" }% får høyst
unit-mean-harm = skade ved slutt, i snitt
encounters = Møter
encounter-reached = nådd
encounter-won = vunnet
encounter-won-if-reached = vunnet om nådd
encounter-members-out = vinnere: antall ute
encounter-harm = skade hver
own-metrics = Egne mål
further-figures = Flere tall
run-left-out = Ikke beregnet, og utelatt: { $metrics }. Simuler for å få dem.
who-wins = Hvem vinner
of-all-fights = Andeler av alle kamper
lengths-heading = Hvor lenge det varer
lengths-subtitle = Halvparten er over innen { $median } { $units }, og 95{ "\u00A0" }% innen { $long }. Andeler av alle kamper
damage-heading = Skade som tas
damage-subtitle = I én kamp, overskytende skade medregnet
encounters-heading = Hvem kommer gjennom
encounters-subtitle = Av alle følger som legger ut
encounters-axis = Andel som vinner møtet
own-subtitle = Når kampen er over
points-heading = Hva mannskapets poeng går til
points-subtitle = Poeng i snitt i hver runde, blant de av de første { $fights } kampene som når den
points-round = Runde
manoeuvres-heading = Hva som flys, og hva som treffes
manoeuvres-of-each-side = Snitt for hver side, over de første { $fights } kampene
manoeuvres-of-first-sides = Snitt for de første { $sides } sidene, over de første { $fights } kampene
manoeuvres-declared = Meldte manøvrer
manoeuvres-hits = Treff på hvert system
manoeuvres-times = Ganger per kamp
stats = Egenskaper
stat-seconds = { $seconds } { $seconds-count ->
        [one] sekund
       *[other] sekunder
    }
stat-of-hp = { $share } av livspoengene
stat-less-harm = { $hp }, minus { $harm }
stat-ammo = { $weapon } ({ $ammo } skudd)
stat-mount = { $weapon }, { $damage } med { $gunnery }
options-in-force = Regelvalg som gjelder
other-assumptions = Andre antakelser, der reglene tier

## sweep

sweep-extremes = { $metric }: fra { $lowest } ({ $at_lowest }) til { $highest } ({ $at_highest }).
sweep-warning = { $warning } (i { $cells } { $cells-count ->
        [one] celle
       *[other] celler
    })
sweep-warnings = { $count } advarsler i alt
sweep-hollow = Et hult punkt har en advarsel.
sweep-grey = Grått: de fleste kampene gikk ut på tid, uten vinner.
csv-warning = advarsel: { $warning }
warning-timeouts = over { $share } av kampene går ut på tid
warning-rough-means = intervallene for gjennomsnitt kan være for smale: en sjelden kamp kan vare til tiden er ute
warning-unbounded = det er for få kamper til å avgrense `{ $metric }`
warning-two-hands = { $weapon } krever to hender, men brukes med skjold
warning-of-scenario = oppsettet har en verdi som neppe er ment slik

## attack and dice

attack-title = Ett angrep fra { $by } mot { $on }
attack-time = Det tar { $seconds } { $seconds-count ->
        [one] sekund
       *[other] sekunder
    }.
attack-target = Målet har { $hp } livspoeng.
dice-summary = Fra { $least } til { $most }. Gjennomsnitt { $mean }, standardavvik { $sd }.
dice-sd = standardavvik
dice-least = minst
dice-most = høyst
dice-exactly = Sannsynlighet for hver sum
dice-at-least = Sannsynlighet for minst denne summen
dice-at-most = Sannsynlighet for høyst denne summen

## compare

b-less-a = B minus A
compare-title = { $b } (B) minus { $a } (A)
compare-changes = B har { $changes }.
compare-subtitle = Med 95{ "\u00A0" }%-intervaller. Grått er ingen klar forskjell
compare-note = { $clear } av { $all } forskjeller er klare etter Holms korreksjon for mange sammenligninger. Forskjeller i andeler er i prosentpoeng.
clear = klar
further-differences = Flere forskjeller

## tournament

tournament-title = { $name }: turnering
no-dominant-policy = Ingen spillestil dominerer.
no-dominant-kind = Ingen type dominerer.
dominant = Dominerer: { $names }.
cycle = En sirkel: { $chain }.
beats = { $winner } slår { $loser }
standings = Tabell
mean-wins = seire i snitt
clearly-beats = slår klart
entrant-of = { $entrant } for { $unit }

## tune

tune-title = { $name }: justering
tune-targets = Mål: { $targets }
tune-highest = Høyest mulig { $metric }
tune-lowest = Lavest mulig { $metric }
tune-at-worst-step = { $aim } på det dårligste trinnet
tune-best-few = De beste
tune-nearest-first = De beste, med de nærmest dagens egenskaper først
tune-best = best
tune-misses = bommer på { $targets }
tune-unsure-of = usikker på { $targets }
tune-meets-all = når alle
tune-with = { $figure } med { $flags }
tune-both-sides = Nærmest under er { $below }, og over { $above }
tune-blocked = Utenfor rekkevidde: { $target } sperrer. Nærmest er { $flags }
tune-blocked-by-steps = Utenfor rekkevidde: { $target } sperrer når alle trinn skal nås. Nærmest er { $flags }
tune-blocked-by-others = Utenfor rekkevidde: { $target } sperrer når de andre målene også skal nås. Nærmest er { $flags }
tune-unsure = Usikkert: for nær en grense for { $target }; utvid målet, eller øk -n. Nærmest er { $flags }
tune-best-is = Best er { $flags }
tune-reached = Nådd med { $flags }
tune-colours = Blått når målet, oransje bommer, og grått er usikkert

## train

train-title = { $name }: taktikk for { $unit }
train-better = Disse gjør det bedre enn oppsettets egne.
train-no-better = Disse gjør det ikke bedre enn oppsettets egne, så vidt kampene viser.
train-worse = Oppsettets egen taktikk er bedre enn alt som ble funnet.
train-where = Legg dem under [tactics], og oppgi navnet ved { $keys }.
train-against = mot
train-foes-as-written = fiendene som skrevet
train-all-foes = alle, i snitt
train-when-against = { $when }, mot { $foe }
train-worths = Hva hver taktikk gir i tillegg til de andre
train-tried = Søket prøvde { $policies } spillestiler, på andre kamper enn disse.
train-left-out = Det utelot det bare andre enheter gjør: { $actions }. --actions kan tillate dem.
train-subtitle = Fra kamper som søket ikke så
before = før
after = etter

## price

price-title = { $name }: poengkostnader
price-lead = For lag på omtrent { $points } poeng. Typene koster 100 i snitt, slik de er skrevet.
price-subtitle = Typene koster 100 i snitt. Med 95{ "\u00A0" }%-intervaller
price-added = for hver som legges til
price-swapped = minus prisen på det som byttes ut
price-build = { $kind } med { $gear }
price-unsettled = Prisene falt ikke til ro, så stol ikke på intervallene. Er én type nesten verdiløs?
price-no-matches = Ingen to ulike lag koster det samme, så det er ukjent hvor jevne de er.
price-fairness = Hvor jevnt like poeng er, i { $matches } nye møter
price-close = er jevne: { $low } til { $high }
price-favourite = favorittens poengandel i snitt
price-favourites = Favorittens poengandel, ved like poeng
price-least-fair = I det skjeveste fikk { $favourite } { $score } mot { $other }.
price-bargains = Lag som er verdt mer enn prisen
price-no-bargains = Ingen av lagene som ble prøvd, er klart verdt mer enn prisen.
price-line-up = lag
price-score = poengandel mot like poeng
price-note = Poengandelen er seirene og halvparten av de uavgjorte, fra begge sider.

## weights

weights-title = { $name }: hva ett poeng er verdt
weights-subtitle = De { $shown } største av { $all } egenskaper, med 95{ "\u00A0" }%-intervaller. Grått er ingen klar virkning
weights-played-at = spilt med
weights-for = for { $units }
weights-acts-in-steps = virker i trinn
weights-next-step = virker i trinn: { $change } ved { $value }
weights-note = Der en egenskap virker i trinn, kan neste poeng være verdt langt mer eller mindre: lag en tabell for å se.

## audit

audit-title = { $name }: hva resultatet hviler på
grey-is-unclear = Med 95{ "\u00A0" }%-intervaller. Grått er ingen klar virkning
audit-as-written = { $metric }: { $figure } slik det er skrevet.
audit-range = { $metric }: { $figure } slik det er skrevet, og fra { $low } til { $high } om én antakelse om reglene endres.
audit-range-of-targets = Det går fra { $low } til { $high } med valget av mål.
audit-options = Med ett regelvalg endret
audit-circumstances = Med én omstendighet slått av
audit-house-rules = Med én husregel slått av
audit-abilities = Med én evne slått av
audit-tactics = Med én taktikk fjernet
audit-targets = Når én enhet eller side velger andre mål
audit-set-to = satt til
audit-times = ganger per kamp
audit-fires-in = brukes i
audit-mean-length = varighet i snitt
audit-matters = betyr noe
audit-never-fires = brukes aldri
audit-elsewhere = { $verdict } for { $metric }

## solve

solve-title = { $name }: beste spill for { $side }
solve-answer = Beste spill vinner { $best } av kampene, og den skrevne taktikken { $written }.
best-play = beste spill
as-written = som skrevet
solve-difference = forskjell (prosentpoeng)
solve-mistake = Koster { $loss } av alle kamper, og skjer { $often }
solve-often = { $times } ganger per kamp
solve-seldom = i 1 av { $fights } kamper
solve-worst-case = Verste tilfelle: { $situation }
solve-written = Som skrevet:     { $spend }
solve-better = Bedre:           { $spend }
solve-situation = { $enemy }; { $aboard } om bord, { $harm }; { $incoming } på vei inn, { $points } poeng
solve-attacks = Fienden angriper med { $hp } livspoeng
solve-flees = Fienden flykter med { $hp } livspoeng
solve-pool = pott { $pool }
solve-unhurt = uskadd
solve-harm = skade { $harm }
solve-spend = { $points } til { $purpose }
solve-try = prøv { $manoeuvre }
solve-nothing = ingenting
solve-no-mistakes = Den skrevne taktikken taper ingenting mot beste spill.
solve-note = Hvert punkt er én slags feil, ordnet etter hva den koster.
policy-heading = Beste bruk av poengene med { $incoming } i skade på vei inn
policy-subtitle = For mannskapet ved start. Blått er mest vern. { $key }
policy-points = Mannskapets poeng
policy-hit-points = Fiendens livspoeng

## Words for built-in ids

words-time =
    .round = runder
    .second = sekunder

words-name =
    .crew = mannskapet
    .enemy = fienden

words-ending =
    .victory = seier
    .rout = flukt
    .mutual = begge falt
    .timeout = tiden ute
    .destroyed = fienden ødelagt
    .manoeuvre = manøver
    .crew_down = mannskapet ute
    .evacuated = evakuert
    .escaped = fienden unnslapp

words-mark =
    .out = ute
    .fled = flyktet
    .dead = død
    .unconscious = bevisstløs
    .trauma = smertesjokk
    .shield_broken = skjold knust
    .evacuated = evakuert
    .escaped = unnslapp
    .exploded = eksploderte
    .pilot_hurt = pilot skadet
    .gunner_hurt = skytter skadet
    .hit_reactor = treff i reaktor
    .hit_bridge = treff på broen
    .hit_weapon = treff i våpen
    .hit_drive = treff i motor
    .hit_shield = treff i skjold
    .hit_star_drive = treff i stjernemotor
    .hit_misc = treff i annet

words-counter =
    .manoeuvre_tries = manøverforsøk

words-result =
    .wins = seire
    .draws = uavgjort
    .losses = tap

words-upshot =
    .full_hit = fulltreff
    .shield_hit = treff i skjoldet
    .hit = treff
    .miss = bom
    .shield_broken = skjold knust
    .hurt = noe skade
    .out = målet ute

words-weapon =
    .dagger = Dolk
    .short_sword = Kortsverd
    .scimitar = Krumsabel
    .longsword = Langsverd
    .great_sword = Storsverd
    .two_handed_sword = Tohåndssverd
    .hand_axe = Håndøks
    .battle_axe = Stridsøks
    .club = Klubbe
    .mace = Stridsklubbe
    .warhammer = Stridshammer
    .staff = Stav
    .spear = Spyd
    .halberd = Hellebard
    .shortbow = Kortbue
    .longbow = Langbue
    .light_crossbow = Lett armbrøst
    .heavy_crossbow = Tung armbrøst
    .punch = Knyttneve

words-shield =
    .none = Uten skjold
    .buckler = Bukler
    .small = Lite skjold
    .medium = Middels skjold
    .large = Stort skjold
    .tower = Tårnskjold

words-armour =
    .none = Uten rustning
    .robes = Kappe
    .leather = Lær
    .padded = Vattert
    .studded = Naglet lær
    .ring = Ringpanser
    .chain = Ringbrynje
    .scale = Skjellpanser
    .plate = Platerustning

words-class =
    .fighter = kriger
    .knight = ridder
    .paladin = paladin
    .ranger = skogvokter
    .barbarian = barbar
    .thief = tyv
    .rogue = skurk
    .assassin = snikmorder
    .mage = magiker
    .cleric = prest

words-race =
    .elf = alv
    .grel = grel
    .halfling = halving
    .fairy = fe

words-stance =
    .aggressive = aggressiv
    .defensive = defensiv

words-range =
    .long = lang
    .short = kort
    .point_blank = kloss hold

words-kind =
    .board = bording
    .negotiate = forhandling
    .pursue = forfølgelse
    .catch = innhenting
    .trap = felle
    .superweapon = supervåpen

words-do =
    .negate = vern
    .attack = angrep
    .evacuate = evakuering
    .chase = jakt
    .manoeuvre = manøver
    .actions = handlinger
    .unspent = ubrukt
    .jab = stikk
    .shout = rop
    .wait = venting
    .parry = parering
    .flee = flukt
    .tail = henge på
    .attack_run = angrepsløp
    .reverse = vending
    .ram = vedring
    .evade = unnvikelse
    .break_off = bryte av
    .hold = holde kurs
    .drift = drive
    .undeclared = ikke meldt
    .action = handling
    .fire = ild
    .coup_de_grace = nådestøt

words-system =
    .reactor = reaktor
    .bridge = bro
    .weapon = våpen
    .drive = motor
    .shield = skjold
    .star_drive = stjernemotor
    .misc = annet

words-used =
    .naturals = naturlige kast
    .criticals = kritiske treff
    .perfect_defence = perfekt forsvar
    .fumbles = tabber
    .knock_back = tilbakeslag
    .approach = tilnærming
    .reach = rekkevidde
    .finishing = avslutning
    .knocked_out = slått ut
    .piercing = gjennomtrengning
    .two_handed_guard = tohåndsgarde
    .bows = buer
    .outnumbered = i undertall
    .morale = moral
    .give_ground = vike
    .coup_de_grace = nådestøt

words-value =
    .none = ingen
    .true = ja
    .false = nei
    .off = av
    .best = beste spill
    .best_play = beste spill
    .default = standard
    .weakest = svakeste
    .strongest = sterkeste
    .random = tilfeldig
    .dangerous = farligste
    .active = aktiv
    .within_two_seconds = innen to sekunder
    .two_seconds_sooner = to sekunder før
    .one_second = ett sekund
    .full = full
    .next_action = til neste handling
    .one_defence = ett forsvar
    .down = nede
    .trauma = smertesjokk
    .first_blood = første blod
    .front = foran
    .back = bak
    .tiny = bitteliten
    .small = liten
    .medium = middels
    .large = stor
    .huge = svær
    .giant = kjempe
    .nervous = nervøs
    .steady = stø
    .brave = modig
    .fearless = fryktløs
    .standard = vanlig
    .ready = beredt
    .hears = hører
    .doorway = døråpning
    .corner = hjørne
    .one_upsmanship = overtrumfing
    .unit = enhet
    .side = side
    .fight = kamp
    .foe = fiende
    .ally = alliert
    .self = seg selv
    .stop = stopp
    .continue = fortsett
    .each = hver
    .shared = delt
    .track = ruter
    .sum = sum
    .leaving = de som går
    .aboard = om bord
    .loss = tap
    .draw = uavgjort
    .win = seier
    .attempt = forsøk
    .success = suksess
    .ship = skip
    .up = opp
    .vehicle = fartøy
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
    .ammo = skudd
    .armour = rustning
    .armour_shield = panser + skjold
    .arrives = ankommer
    .assist = hjelp
    .attack = angrep
    .attack_run_helps = angrepsløp hjelper
    .bonus_dice = bonusterninger
    .break_off_stopped_by = flukt stanses av
    .breaks_at = knuses ved
    .captain = kaptein
    .catches = innhenter
    .check = ferdighetskast
    .class = klasse
    .con = konstitusjon
    .cost = kostnad
    .count = antall
    .crew = mannskap
    .damage = skade
    .damage_on_a_shield = skade på skjold
    .damage_reduction = skadereduksjon
    .default_action = standardhandling
    .defeat_at = slått ved
    .defence = forsvar
    .dex = smidighet
    .dice = terninger
    .difficulty = vanskegrad
    .dr = skadereduksjon
    .encounters = møter
    .ends = avslutter
    .enemy = fiende
    .enemy_attack = fiendens angrep
    .enemy_shield = fiendens skjold
    .escape_needs_star_drive = flukt krever stjernemotor
    .escaped_is = unnslipping er
    .evacuated_is = evakuering er
    .evacuation_cost = kostnad ved evakuering
    .fighters = krigere
    .fire = ild
    .fixed = faste våpen
    .fly = flyging
    .gear = utstyr
    .gunnery = skyting
    .hands = hender
    .harm = skade fra før
    .harm_penalties = straff for skade
    .healer = helbreder
    .health = helse
    .helpless_defence = forsvar som hjelpeløs
    .helpless_keeps_bonuses = hjelpeløse beholder bonuser
    .hit_points = livspoeng
    .hp = livspoeng
    .hull = skrog
    .hull_rounding = avrunding av skrogskade
    .hull_to_lose = skrog å miste
    .initiative = initiativ
    .int = intelligens
    .jab_speed = stikkfart
    .kind = type
    .level = nivå
    .manoeuvre = manøver
    .manoeuvre_cost = kostnad for manøver
    .max_attackers = flest angripere
    .max_rounds = flest runder
    .max_seconds = flest sekunder
    .members = medlemmer
    .missile = prosjektil
    .near_mother_tree = nær modertreet
    .notice = oppmerksomhet
    .on_draw = ved uavgjort
    .pain_at_threshold = smerte ved terskelen
    .pain_share = smerteandel
    .pain_threshold = smerteterskel
    .parry = parering
    .penetrates = penetrerer
    .pierces = gjennomborer
    .pilot = pilot
    .points = poeng
    .race = folkeslag
    .range = avstand
    .ranges = avstander
    .rank = rekke
    .reach = rekkevidde
    .rest = hvile
    .roll = kast
    .scale = skala
    .seconds = sekunder
    .series = serie
    .shield = skjold
    .shield_breakage = skjold kan knuses
    .shield_damage = skade på skjold
    .ships = skip
    .shout = rop
    .side = side
    .situation = situasjon
    .size = størrelse
    .skill = ferdighet
    .skills = ferdigheter
    .speed = fart
    .stance = holdning
    .str = styrke
    .surprised_helpless = overraskede er hjelpeløse
    .tactics = taktikk
    .talents = talenter
    .target = mål
    .tenacity = standhaftighet
    .threshold_of_pain = smerteterskel
    .time = tid
    .trauma_helpless = smertesjokk gjør hjelpeløs
    .trauma_save = kast mot smertesjokk
    .trauma_target = måltall mot smertesjokk
    .turrets = tårn
    .units = enheter
    .until = til
    .uses = bruk
    .watch = utkikk
    .weapon = våpen
    .wis = visdom
    .wounds = sår

## The rule systems' options and assumptions

sentences =
    .helpless_defence = Hele forsvaret til en hjelpeløs kriger.
    .surprised_helpless = Om en overrasket kriger er hjelpeløs.
    .trauma_helpless = Om en kriger i smertesjokk er hjelpeløs.
    .pain_at_threshold = Om skade lik smerteterskelen krever et kast mot smertesjokk.
    .helpless_keeps_bonuses = Om hjelpeløse beholder forsvarsbonusene sine.
    .shout = Når overraskede allierte handler etter et rop.
    .parry = Hvor lang tid en parering tar: ett sekund, eller like lenge som et angrep.
    .aggressive_lasts = Hvor lenge den aggressive holdningen senker forsvaret.
    .max_attackers = Hvor mange som kan angripe én kriger i nærkamp. Ellers er det ingen grense.
    .shield_breakage = Om skjold kan knuses.
    .until = Hva som setter en kriger ut av spill, utenom 0 livspoeng.
    .max_seconds = Etter dette sekundet er tiden ute.
    .dice = Terningene i hvert kast: vanlige terninger av ett slag.
    .harm_penalties = Om avkryssede ruter gir straffeterninger.
    .damage = Om alle tar hele skaden, eller om den fordeles.
    .harm = Om et treff krysser av en rute, eller om treff legges sammen.
    .evacuation_cost = Hvem som telles, pluss én, i kostnaden ved å evakuere.
    .evacuated_is = Hvordan det teller når ingen er igjen om bord.
    .escaped_is = Hvordan det teller når fienden slipper unna.
    .max_rounds = Etter denne runden er tiden ute.
    .all_manoeuvres = Om beste spill har alle manøvrer, og ikke bare dem taktikken nevner.
    .check = Terningene i hvert ferdighetskast.
    .initiative = Terningene for initiativ.
    .break_off_stopped_by = Om ethvert forsøk på å henge på eller ethvert angrepsløp stanser en flukt, eller bare et som lykkes.
    .attack_run_helps = Hvem som får skyte på kortere hold etter et angrepsløp.
    .hull_rounding = Hvordan skrogskade avrundes.
    .escape_needs_star_drive = Om et skip trenger stjernemotoren for å slippe unna.
    .default_action = Handlingen som tas når ingen taktikk velger en.
    .one_second = Alt som skjer i ett sekund, skjer samtidig.
    .tied_attack = Står angrep og forsvar likt mot en kriger med skjold, treffes skjoldet.
    .stance = En holdning gjelder for forsvaret ut sekundet for neste handling.
    .jab = Et stikk kaster våpenets terninger uten penetrering, og halverer dem.
    .shouted = Et rop gir overraskede allierte sin første handling innen 2 sekunder.
    .fighting_class = En krigerklasse får bedre initiativterning på nivå 6, 12 og 19.
    .dying = Står et dødskast likt, koster det ett livspoeng, og førstehjelp kommer først etter kampen.
    .gear = Et langsverd har fart 10, og platerustning skadereduksjon 7.
    .within_reach = Alle er innen rekkevidde. Bare skript gir kritiske treff, tabber, tilbakeslag eller magi.
    .protection = Panser og et virksomt skjold trekkes fra hvert treff, og resten deles på størrelsen.
    .opposed = En manøver med motstand må kaste høyest; hvert treff i motor eller bro gir -2, på begge sider.
    .tail = Å henge på varer ut neste runde, og gir kort avstand begge veier.
    .fixed = En pilot skyter med hvert faste våpen én gang per runde, selv med initiativ under 1.
    .missile = En rakett med under det dobbelte av målets fart får -2; en som er tregere enn målet, får -4.
    .pilot = En pilot er ute etter like mange treff på broen som piloten tåler sår, og skytteren skades sammen med tårnet i 1 av 2 tilfeller.
    .disabled = Et lammet skip er ute av kampen. En reaktor som eksploderer etter kampen, endrer ikke vinneren.
    .highest_skill = Hvert medlem kaster sin høyeste ferdighet, og alles poeng kan betale for alt.
    .not_negated = Skade som ikke avverges, treffer selv om fienden blir slått i samme runde.
    .manoeuvre_cost = En spesialmanøver koster halvparten av fiendens livspoeng ved start, rundet opp.
    .manoeuvres = Hva bording, forhandling, forfølgelse, felle og supervåpen gjør; oppsettet kan endre det.
