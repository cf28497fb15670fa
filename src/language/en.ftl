# Every phrase of oddsmith's tables, charts and reports, in Fluent: https://projectfluent.org
#
# To add a language, translate a copy and pass it to --lang. What it leaves out is said in English.
# Beside a count such as $cells there is $cells-count, which chooses among plural forms.

## The language and its numbers

language-tag = en
number-decimal-sign = { "." }
number-group-sign = ,
number-percent = { $number }%
number-points = { $number } points
number-range = { $low } to { $high }
number-or-more = { $low } or more
number-or-less = { $high } or less
number-none = none
number-all = all
number-unknown = unknown
number-no-limit = no limit

## Footers

seed = seed { $seed }
exact-odds = exact odds
played = { $fights } fights
played-a-cell = { $fights } fights a cell
played-or-more-a-cell = { $fights } fights or more a cell
played-or-more-a-match = { $fights } fights or more a match
played-in-each-match = { $fights } fights in each fresh match
played-of-each = { $fights } fights of each
played-for-each-value = { $fights } fights for each value
played-for-each-change = { $fights } fights for each change
played-for-each-figure = { $fights } fights for each figure
played-unseen = { $fights } fights that the search did not see, for each row
played-or-more-unseen = { $fights } fights or more that the search did not see, for each row
shares-within = shares within { $margin } at 95%
margin-of-error = margin of error { $margin } at 95%

## Metrics

wins-for = Wins for { $side }
draws = Draws
mean = Mean
median = Median
percentile-of = Percentile { $rank } of
metric-score = Score for { $side }
metric-ending = Ending: { $ending }
metric-length = { $statistic } length in { $units }
metric-length-within = Fights of { $least } to { $most } { $units }
metric-damage = { $statistic } damage to { $unit }
metric-harm = { $statistic } harm at the end: { $unit }
metric-wipe = All out: { $side }
metric-any-out = Any out: { $side }
metric-all-dead = All dead: { $side }
metric-any-dead = Any dead: { $side }
metric-reached = Reached: { $encounter }
metric-won = Won: { $encounter }
metric-uses = Mean uses of { $script }
metric-counter = Mean { $counter }
metric-own = { $statistic } { $metric }
metric-fired = Tactic { $tactic } of { $policy } fires
metric-attack-damage = { $statistic } damage
metric-damage-per-second = Damage a second

## Words that many pages share

interval = 95% interval
with-intervals = { $what }, with 95% intervals
in-percentage-points = { $words } (percentage points)
in-steps-of = { $quantity }, in steps of { $step }
change-in = The change in: { $metric }
both = { $first } and { $second }
key-of = { $owner } { $key }
each-of = { $unit } (each of { $count })
on-average = { $name }: { $mean } on average
no-clear-effect = no clear effect
assumption = assumption
at-least = at least
at-most = at most
chance = Chance
damage = Damage
points = Points
total = Total
share-of-fights = Share of fights
share-of-matches = Share of matches
heat-colours = Blue is above 50%, and orange below

## The headings of columns

column-ability = ability
column-chance = chance
column-change = change
column-circumstance = circumstance
column-damage = damage
column-fights = fights
column-house-rule = house rule
column-kind = kind
column-mean = mean
column-meaning = meaning
column-metric = metric
column-note = note
column-option = option
column-path = path
column-points = points
column-policy = policy
column-share = share
column-stat = stat
column-step = step
column-tactic = tactic
column-target = target
column-total = total
column-value = value
column-worth = worth

## Charts, and their text for screen readers

chart-first-panels = These are the first { $shown } of { $all } panels.
chart-first-bars = These are the first { $shown } of { $all } rows.
alt-bars = Bars: { $bars }
alt-groups = Bars in groups: { $x } { $y }
alt-histogram = A histogram: { $y } by { $x }
alt-lines = Lines: { $y } by { $x }
alt-heat-map = A heat map of { $y } against { $x }

## run

answer-favourite = The odds favour { $side }, with { $wins } of the fights against { $other_wins } for { $other }.
answer-even = It is too close to call: { $wins } for { $side }, and { $other_wins } for { $other }.
answer-drawn = A draw is the likeliest result, at { $draws }.
answer-median-length = Half of the fights are over within { $length } { $units }.
answer-mean-length = A fight lasts { $length } { $units } on average.
answer-out = In { $share } of them, { $unit } is put out.
answer-most-often-out = Most at risk is { $unit }, who is put out in { $share } of them.
result = Result
endings = Endings
ending-won = { $ending }: won by { $side }
ending-drawn = { $ending }: a draw
length-in = Length in { $units }
length-p5 = 5% end within
length-p50 = Half end within
length-p95 = 95% end within
units = Units
unit-mean-damage = mean damage
unit-median-damage = median damage
unit-p95-damage = 95% take at most
unit-mean-harm = mean harm at the end
encounters = Encounters
encounter-reached = reached
encounter-won = won
encounter-won-if-reached = won if reached
encounter-members-out = winners: members out
encounter-harm = harm each
own-metrics = Own metrics
further-figures = Further figures
run-left-out = Not computed, and left out: { $metrics }. Sample to get them.
who-wins = Who wins
of-all-fights = Shares of all fights
lengths-heading = How long it takes
lengths-subtitle = Half end within { $median } { $units }, and 95% within { $long }. Shares of all fights
damage-heading = Damage taken
damage-subtitle = In one fight, overkill included
encounters-heading = Who gets through
encounters-subtitle = Of all the parties that set out
encounters-axis = Share that wins the encounter
own-subtitle = At the end of a fight
points-heading = Where the crew's points go
points-subtitle = Mean points in each round, among the first { $fights } fights that reach it
points-round = Round
manoeuvres-heading = What is flown, and what is hit
manoeuvres-of-each-side = Means for each side, over the first { $fights } fights
manoeuvres-of-first-sides = Means for the first { $sides } sides, over the first { $fights } fights
manoeuvres-declared = Manoeuvres declared
manoeuvres-hits = Hits taken on each system
manoeuvres-times = Times in a fight
stats = Stats
stat-seconds = { $seconds } { $seconds-count ->
        [one] second
       *[other] seconds
    }
stat-of-hp = { $share } of hp
stat-less-harm = { $hp }, less { $harm }
stat-ammo = { $weapon } (ammo { $ammo })
stat-mount = { $weapon }, { $damage } at { $gunnery }
options-in-force = Options in force
other-assumptions = Other assumptions, where the rules are silent

## sweep

sweep-extremes = { $metric }: from { $lowest } ({ $at_lowest }) to { $highest } ({ $at_highest }).
sweep-warning = { $warning } (in { $cells } { $cells-count ->
        [one] cell
       *[other] cells
    })
sweep-warnings = { $count } warnings in all
sweep-hollow = A hollow point has a warning.
sweep-grey = Grey: most of the fights ran out of time, and had no winner.
csv-warning = warning: { $warning }
warning-timeouts = over { $share } of the fights end in a timeout
warning-rough-means = the intervals of means may be too narrow: a rare fight can last to the time limit
warning-unbounded = there are too few fights to bound `{ $metric }`
warning-two-hands = `{ $weapon }` takes two hands, but is used with a shield
# Any other warning. The terminal shows it in English, so another language may leave out the variable.
warning-of-scenario = { $english }

## attack and dice

attack-title = One attack by { $by } on { $on }
attack-time = It takes { $seconds } { $seconds-count ->
        [one] second
       *[other] seconds
    }.
attack-target = The target has { $hp } { $hp-count ->
        [one] hit point
       *[other] hit points
    }.
dice-summary = From { $least } to { $most }. Mean { $mean }, standard deviation { $sd }.
dice-sd = standard deviation
dice-least = least
dice-most = most
dice-exactly = The chance of each total
dice-at-least = The chance of at least each total
dice-at-most = The chance of at most each total

## compare

b-less-a = B less A
compare-title = { $b } (B) less { $a } (A)
compare-changes = B has { $changes }.
compare-subtitle = With 95% intervals. Grey is no clear difference
compare-note = { $clear } of { $all } differences are clear after Holm's correction for many comparisons. Shares differ in percentage points.
clear = clear
further-differences = Further differences

## tournament

tournament-title = { $name }: tournament
no-dominant-policy = No policy is dominant.
no-dominant-kind = No kind is dominant.
dominant = Dominant: { $names }.
cycle = A cycle: { $chain }.
beats = { $winner } beats { $loser }
standings = Standings
mean-wins = mean wins
clearly-beats = clearly beats
entrant-of = { $entrant } of { $unit }

## tune

tune-title = { $name }: tuning
tune-targets = Targets: { $targets }
tune-highest = The highest { $metric }
tune-lowest = The lowest { $metric }
tune-at-worst-step = { $aim } at the worst step
tune-best-few = The best few
tune-nearest-first = The best few, nearest to the present stats first
tune-best = best
tune-misses = misses { $targets }
tune-unsure-of = unsure of { $targets }
tune-meets-all = meets all
tune-with = { $figure } with { $flags }
tune-both-sides = The nearest below is { $below }, and above { $above }
tune-blocked = Out of reach: { $target } blocks. The closest is { $flags }
tune-blocked-by-steps = Out of reach: { $target } blocks, with every step to meet. The closest is { $flags }
tune-blocked-by-others = Out of reach: { $target } blocks, with the other targets to meet too. The closest is { $flags }
tune-unsure = Unsure: too near an edge of { $target } to tell; widen it, or raise -n. The closest is { $flags }
tune-best-is = The best is { $flags }
tune-reached = Reached with { $flags }
tune-colours = Blue meets the target, orange misses it, and grey is unsure

## train

train-title = { $name }: tactics for { $unit }
train-better = These do better than the scenario's own.
train-no-better = These do no better than the scenario's own, as far as the fights can tell.
train-worse = The scenario's own tactics do better than any that were found.
train-where = Put them under [tactics], and name them at { $keys }.
train-against = against
train-foes-as-written = the foes as written
train-all-foes = all, on average
train-when-against = { $when }, against { $foe }
train-worths = What each tactic adds to the others
train-tried = The search tried { $policies } policies, on other fights than these.
train-left-out = It left out what only other units' tactics do: { $actions }. --actions can allow those.
train-subtitle = From fights that the search did not see
before = before
after = after

## price

price-title = { $name }: point costs
price-lead = For line-ups of about { $points } points. The kinds cost 100 on average, as they are written.
price-subtitle = The kinds cost 100 on average. With 95% intervals
price-added = for each one that is added
price-swapped = less the price of what it replaces
price-build = { $kind } with { $gear }
price-unsettled = The prices did not settle, so do not trust their intervals. Is one kind worth almost nothing?
price-no-matches = No two different line-ups cost the same, so their fairness is not known.
price-fairness = How fair equal points are, in { $matches } fresh matches
price-close = are close: { $low } to { $high }
price-favourite = the favourite's mean score
price-favourites = The favourite's score, at equal points
price-least-fair = In the least fair, { $favourite } scored { $score } against { $other }.
price-bargains = Line-ups that beat their price
price-no-bargains = No line-up that was tried clearly beats its price.
price-line-up = line-up
price-score = score against equal points
price-note = A score is the wins and half the draws, from both seats.

## weights

weights-title = { $name }: what one point is worth
weights-subtitle = The { $shown } largest of { $all } stats, with 95% intervals. Grey is no clear effect
weights-played-at = played at
weights-for = for { $units }
weights-acts-in-steps = acts in steps
weights-next-step = acts in steps: { $change } at { $value }
weights-note = Where a stat acts in steps, the next point may be worth far more or less: sweep it to see.

## audit

audit-title = { $name }: what the result rests on
grey-is-unclear = With 95% intervals. Grey is no clear effect
audit-as-written = { $metric }: { $figure } as written.
audit-range = { $metric }: { $figure } as written, and from { $low } to { $high } if any one assumption about the rules is changed.
audit-range-of-targets = It runs from { $low } to { $high } with the choice of targets.
audit-options = With one option changed
audit-circumstances = With one circumstance turned off
audit-house-rules = With one house rule turned off
audit-abilities = With one ability turned off
audit-tactics = With one tactic removed
audit-targets = With one unit or side picking other targets
audit-set-to = set to
audit-times = times a fight
audit-fires-in = fires in
audit-mean-length = mean length
audit-matters = matters
audit-never-fires = never fires
audit-elsewhere = { $verdict } for { $metric }

## solve

solve-title = { $name }: best play for { $side }
solve-answer = Best play wins { $best } of the fights, and the written tactics { $written }.
best-play = best play
as-written = as written
solve-difference = difference (points)
solve-mistake = Costs { $loss } of all fights, and comes up { $often }
solve-often = { $times } times a fight
solve-seldom = in 1 fight of { $fights }
solve-worst-case = Worst case: { $situation }
solve-written = As written: { $spend }
solve-better = Better:     { $spend }
solve-situation = { $enemy }; { $aboard } aboard, { $harm }; { $incoming } incoming, { $points } { $points-count ->
        [one] point
       *[other] points
    }
solve-attacks = Enemy attacks at { $hp } hp
solve-flees = Enemy flees at { $hp } hp
solve-pool = pool { $pool }
solve-unhurt = unhurt
solve-harm = harm { $harm }
solve-spend = { $points } to { $purpose }
solve-try = try { $manoeuvre }
solve-nothing = nothing
solve-no-mistakes = The written tactics lose nothing against best play.
solve-note = Each item is one kind of mistake, by how much it costs.
policy-heading = The best spend with { $incoming } damage incoming
policy-subtitle = For the crew as it starts. Blue is mostly to negate. { $key }
policy-points = The crew's points
policy-hit-points = Enemy hit points

## Words for built-in ids. English mostly keeps the ids, which are what one types

# In the plural.
words-time =
    .round = rounds
    .second = seconds

# Sides and units that the rules name.
words-name =
    .crew = crew
    .enemy = enemy

words-ending =
    .victory = victory
    .rout = rout
    .mutual = mutual
    .timeout = timeout
    .destroyed = destroyed
    .manoeuvre = manoeuvre
    .crew_down = crew_down
    .evacuated = evacuated
    .escaped = escaped

words-mark =
    .out = out
    .fled = fled
    .dead = dead
    .unconscious = unconscious
    .trauma = trauma
    .shield_broken = shield_broken
    .evacuated = evacuated
    .escaped = escaped
    .exploded = exploded
    .pilot_hurt = pilot_hurt
    .gunner_hurt = gunner_hurt
    .hit_reactor = hit_reactor
    .hit_bridge = hit_bridge
    .hit_weapon = hit_weapon
    .hit_drive = hit_drive
    .hit_shield = hit_shield
    .hit_star_drive = hit_star_drive
    .hit_misc = hit_misc

words-counter =
    .manoeuvre_tries = manoeuvre_tries

words-result =
    .wins = wins
    .draws = draws
    .losses = losses

# Of one attack.
words-upshot =
    .full_hit = full_hit
    .shield_hit = shield_hit
    .hit = hit
    .miss = miss
    .shield_broken = shield_broken
    .hurt = any damage
    .out = target out

words-weapon =
    .dagger = dagger
    .short_sword = short_sword
    .scimitar = scimitar
    .longsword = longsword
    .great_sword = great_sword
    .two_handed_sword = two_handed_sword
    .hand_axe = hand_axe
    .battle_axe = battle_axe
    .club = club
    .mace = mace
    .warhammer = warhammer
    .staff = staff
    .spear = spear
    .halberd = halberd
    .shortbow = shortbow
    .longbow = longbow
    .light_crossbow = light_crossbow
    .heavy_crossbow = heavy_crossbow
    .punch = punch

words-shield =
    .none = none
    .buckler = buckler
    .small = small
    .medium = medium
    .large = large
    .tower = tower

words-armour =
    .none = none
    .robes = robes
    .leather = leather
    .padded = padded
    .studded = studded
    .ring = ring
    .chain = chain
    .scale = scale
    .plate = plate

words-class =
    .fighter = fighter
    .knight = knight
    .paladin = paladin
    .ranger = ranger
    .barbarian = barbarian
    .thief = thief
    .rogue = rogue
    .assassin = assassin
    .mage = mage
    .cleric = cleric

words-race =
    .elf = elf
    .grel = grel
    .halfling = halfling
    .fairy = fairy

words-stance =
    .aggressive = aggressive
    .defensive = defensive

words-range =
    .long = long
    .short = short
    .point_blank = point_blank

# The bridge's manoeuvres.
words-kind =
    .board = board
    .negotiate = negotiate
    .pursue = pursue
    .catch = catch
    .trap = trap
    .superweapon = superweapon

# Actions. The bridge's first five are also shown by their first letters, which should differ.
words-do =
    .negate = negate
    .attack = attack
    .evacuate = evacuate
    .chase = chase
    .manoeuvre = manoeuvre
    .actions = actions
    .unspent = unspent
    .jab = jab
    .shout = shout
    .wait = wait
    .parry = parry
    .flee = flee
    .tail = tail
    .attack_run = attack run
    .reverse = reverse
    .ram = ram
    .evade = evade
    .break_off = break off
    .hold = hold
    .drift = drift
    .undeclared = undeclared
    .action = action
    .fire = fire
    .coup_de_grace = coup_de_grace

# Of a ship in a dogfight.
words-system =
    .reactor = reactor
    .bridge = bridge
    .weapon = weapon
    .drive = drive
    .shield = shield
    .star_drive = star drive
    .misc = misc

# The house rules and abilities of oddsmith:hackmaster.
words-used =
    .naturals = naturals
    .criticals = criticals
    .perfect_defence = perfect_defence
    .fumbles = fumbles
    .knock_back = knock_back
    .approach = approach
    .reach = reach
    .finishing = finishing
    .knocked_out = knocked_out
    .piercing = piercing
    .two_handed_guard = two_handed_guard
    .bows = bows
    .outnumbered = outnumbered
    .morale = morale
    .give_ground = give_ground
    .coup_de_grace = coup_de_grace

# Of any key that has no family of its own above.
words-value =
    .none = none
    .true = true
    .false = false
    .off = off
    .best = best
    .best_play = best play
    .default = default
    .weakest = weakest
    .strongest = strongest
    .random = random
    .dangerous = dangerous
    .active = active
    .within_two_seconds = within_two_seconds
    .two_seconds_sooner = two_seconds_sooner
    .one_second = one_second
    .full = full
    .next_action = next_action
    .one_defence = one_defence
    .down = down
    .trauma = trauma
    .first_blood = first_blood
    .front = front
    .back = back
    .tiny = tiny
    .small = small
    .medium = medium
    .large = large
    .huge = huge
    .giant = giant
    .nervous = nervous
    .steady = steady
    .brave = brave
    .fearless = fearless
    .standard = standard
    .ready = ready
    .hears = hears
    .doorway = doorway
    .corner = corner
    .one_upsmanship = one_upsmanship
    .unit = unit
    .side = side
    .fight = fight
    .foe = foe
    .ally = ally
    .self = self
    .stop = stop
    .continue = continue
    .each = each
    .shared = shared
    .track = track
    .sum = sum
    .leaving = leaving
    .aboard = aboard
    .loss = loss
    .draw = draw
    .win = win
    .attempt = attempt
    .success = success
    .ship = ship
    .up = up
    .vehicle = vehicle
    .personal = personal
    .all = all
    .guns = guns

words-hull_rounding =
    .down = down

# The keys of a scenario, and the rows of its stats.
words-key =
    .abilities = abilities
    .absorb = absorb
    .action = action
    .actions = actions
    .aggressive_lasts = aggressive_lasts
    .all_manoeuvres = all_manoeuvres
    .ammo = ammo
    .armour = armour
    .armour_shield = armour + shield
    .arrives = arrives
    .assist = assist
    .attack = attack
    .attack_run_helps = attack_run_helps
    .bonus_dice = bonus_dice
    .break_off_stopped_by = break_off_stopped_by
    .breaks_at = breaks_at
    .captain = captain
    .catches = catches
    .check = check
    .class = class
    .con = con
    .cost = cost
    .count = count
    .crew = crew
    .damage = damage
    .damage_on_a_shield = damage on a shield
    .damage_reduction = damage reduction
    .default_action = default_action
    .defeat_at = defeat_at
    .defence = defence
    .dex = dex
    .dice = dice
    .difficulty = difficulty
    .dr = dr
    .encounters = encounters
    .ends = ends
    .enemy = enemy
    .enemy_attack = enemy_attack
    .enemy_shield = enemy_shield
    .escape_needs_star_drive = escape_needs_star_drive
    .escaped_is = escaped_is
    .evacuated_is = evacuated_is
    .evacuation_cost = evacuation_cost
    .fighters = fighters
    .fire = fire
    .fixed = fixed
    .fly = fly
    .gear = gear
    .gunnery = gunnery
    .hands = hands
    .harm = harm
    .harm_penalties = harm_penalties
    .healer = healer
    .health = health
    .helpless_defence = helpless_defence
    .helpless_keeps_bonuses = helpless_keeps_bonuses
    .hit_points = hit points
    .hp = hp
    .hull = hull
    .hull_rounding = hull_rounding
    .hull_to_lose = hull to lose
    .initiative = initiative
    .int = int
    .jab_speed = jab_speed
    .kind = kind
    .level = level
    .manoeuvre = manoeuvre
    .manoeuvre_cost = manoeuvre cost
    .max_attackers = max_attackers
    .max_rounds = max_rounds
    .max_seconds = max_seconds
    .members = members
    .missile = missile
    .near_mother_tree = near_mother_tree
    .notice = notice
    .on_draw = on_draw
    .pain_at_threshold = pain_at_threshold
    .pain_share = pain_share
    .pain_threshold = pain_threshold
    .parry = parry
    .penetrates = penetrates
    .pierces = pierces
    .pilot = pilot
    .points = points
    .race = race
    .range = range
    .ranges = ranges
    .rank = rank
    .reach = reach
    .rest = rest
    .roll = roll
    .scale = scale
    .seconds = seconds
    .series = series
    .shield = shield
    .shield_breakage = shield_breakage
    .shield_damage = shield_damage
    .ships = ships
    .shout = shout
    .side = side
    .situation = situation
    .size = size
    .skill = skill
    .skills = skills
    .speed = speed
    .stance = stance
    .str = str
    .surprised_helpless = surprised_helpless
    .tactics = tactics
    .talents = talents
    .target = target
    .tenacity = tenacity
    .threshold_of_pain = threshold of pain
    .time = time
    .trauma_helpless = trauma_helpless
    .trauma_save = trauma_save
    .trauma_target = trauma target
    .turrets = turrets
    .units = units
    .until = until
    .uses = uses
    .watch = watch
    .weapon = weapon
    .wis = wis
    .wounds = wounds

## The rule systems' options and assumptions, word for word as their code has them

sentences =
    .helpless_defence = The whole defence of a helpless fighter.
    .surprised_helpless = Whether a surprised fighter is helpless.
    .trauma_helpless = Whether a fighter in trauma is helpless.
    .pain_at_threshold = Whether damage equal to the threshold of pain forces a trauma check.
    .helpless_keeps_bonuses = Whether the helpless keep their defence bonuses.
    .shout = When surprised allies act after a shout.
    .parry = How long a parry takes: a second, or as long as an attack.
    .aggressive_lasts = How long the aggressive stance lowers defence.
    .max_attackers = How many can attack one fighter in melee. The default is any.
    .shield_breakage = Whether shields can break.
    .until = What puts a fighter out, besides 0 hit points.
    .max_seconds = After this second the fight times out.
    .dice = The dice of every roll: plain dice of one kind.
    .harm_penalties = Whether ticked boxes give penalty dice.
    .damage = Whether everyone takes the damage in full, or it is dealt out.
    .harm = Whether a hit ticks a box, or hits add up.
    .evacuation_cost = Who is counted, plus one, for the cost of evacuating.
    .evacuated_is = How it counts when nobody is left aboard.
    .escaped_is = How it counts when the enemy gets away.
    .max_rounds = After this round the fight times out.
    .all_manoeuvres = Whether best play has every manoeuvre, and not only those that tactics name.
    .check = The dice of every skill roll.
    .initiative = The dice of initiative.
    .break_off_stopped_by = Whether any tail or attack run stops an escape, or only one that succeeds.
    .attack_run_helps = Whose fire an attack run brings closer.
    .hull_rounding = How hull damage is rounded.
    .escape_needs_star_drive = Whether a ship needs its star drive to get away.
    .default_action = The action to take when no tactic chooses one.
    .one_second = All that happens in one second is simultaneous.
    .tied_attack = A tied attack on a fighter with a shield is a shield hit.
    .stance = A stance holds for defence until the end of the second of the next action.
    .jab = A jab rolls the weapon's dice without penetration, and halves them.
    .shouted = A shout gives surprised allies their first action within 2 seconds.
    .fighting_class = A fighting class rolls a better initiative die at levels 6, 12 and 19.
    .dying = A tied dying check costs a hit point, and first aid comes only after the fight.
    .gear = A longsword has speed 10, and plate armour dr 7.
    .within_reach = Everyone is within reach. Only scripts add critical hits, fumbles, knock-back or magic.
    .protection = Armour and a working shield come off each hit, and the rest is divided by size.
    .opposed = An opposed manoeuvre must roll higher; each drive or bridge hit is -2 on either side of it.
    .tail = A tail lasts to the end of the next round, and makes the range short both ways.
    .fixed = A pilot fires each fixed weapon once a round, even on a count below 1.
    .missile = A missile under twice its target's speed is at -2; one slower than its target is at -4.
    .pilot = A pilot is out after `wounds` bridge hits, and a turret's gunner is hurt with it on 1 in 2.
    .disabled = A disabled ship is out of the fight. A reactor that blows after the fight does not change the winner.
    .highest_skill = Each member rolls their highest skill, and anyone's points can pay for anything.
    .not_negated = Damage that is not negated lands even if the enemy is beaten in that round.
    .manoeuvre_cost = A special manoeuvre costs half the enemy's starting hit points, rounded up.
    .manoeuvres = What board, negotiate, pursue, trap and superweapon do; [manoeuvres] changes it.
