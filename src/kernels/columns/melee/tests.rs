use crate::kernels::columns::OF_MELEE;
use crate::kernels::testing::{assert_declines, assert_meets_the_same_fault, assert_takes_and_agrees, case};
use crate::rules::testing;
use crate::scenario::Scenario;

/// Between them, the abilities are on every event and use every verb.
const BASE: &str = r#"
    rules = "melee"
    options.max_seconds = 50
    fighters.a = { side = "left", hp = 29, weapon = "stick", shield = "medium" }
    fighters.b = { side = "right", hp = 25, weapon = "stick" }
    fighters.c = { side = "right", hp = 9, weapon = "stick" }
    shields.paper = { defence = 9, breaks_at = [1, 2, 3, 4] }
    counters.unit.rage = "d3"

    [weapons]
    stick = { damage = "d6", speed = 3, jab_speed = 1 }
    axe = { damage = "3d6", speed = 7, reach = 8 }
    sling = { damage = "d4p", speed = 5, missile = true }

    [abilities]
    dawdle = { on = "turn", do = "skip = d4 == 1; if d8 == 1 { knock_down(random(units), d3) }" }
    pant = { on = "turn_end", do = "if skip { heal(me, 1) } else { me.ready_in += d2 - 1 }" }
    hesitate = { on = "aim", do = "skip = first_meeting and chance(0.5); if d6 == 1 { strike(target); hurt(me, 1) }" }
    feint = [
        { on = "before_attack", do = "skip = d10 == 1; attack_sides = 8 + d20; armour -= 1" },
        { on = "before_defence", when = "not free", do = "defence_sides = 12; damage_bonus += me.attackers" },
    ]
    skill = [
        { on = "attack", do = "attack += me.rage + me.attacker_number; me.rage += if(jab, 1, 0)" },
        { on = "defend", when = "defence_die > 15", do = "let lead = d4; strike(target, 'axe'); defence += lead" },
        { on = "judge", when = "attack_roll == defence_roll or attack_die == 1", do = "landing = 'shield'" },
    ]
    heavy = [
        { on = "hit", when = "attack_die > 14", do = "blow += roll(dice); hurt(target, d3)" },
        { on = "struck", do = "reduction += d2; if blow > 8 { me.down_for += 2 }" },
        { on = "shield_hit", do = "blow += blow" },
        { on = "shield_struck", do = "hurt(target, blow / 3)" },
    ]
    riposte = [
        { on = "after_defence", when = "defence - attack >= 5", do = "strike(target)" },
        { on = "after_attack", when = "damage > 4 and me.last_target == target", do = "me.ready_in = 1" },
    ]
    cruel = { on = "deal", do = "damage += d3 - 2; if d12 == 1 { kill(target) }" }
    tough = { on = "take", do = "damage -= me.rage; if d12 == 1 { leave(me) }" }
    frail = { on = "trauma", do = "seconds = die; if d3 == 1 { hurt(me, d20) }" }
    thorns = { on = "hurt", when = "damage > 2", do = "hurt(target, d4)" }
    rise = [{ on = "out", uses = 1, do = "heal(me, d12)" }, { on = "ally_out", do = "me.rage += 2" }]
    mend = { on = "tick", every = 4, do = "heal(random(units where it.side == side), 2)" }
    ambush = { on = "start", do = "hurt(random(foes), d10)" }
    quit = [
        { on = "hurt", when = "d10 == 1", do = "end('truce')" },
        { on = "aim", when = "d40 == 1", do = "end('truce', side)" },
        { on = "turn", when = "d40 == 1", do = "end('truce')" },
        { on = "after_attack", when = "d40 == 1", do = "end('truce')" },
    ]

    [actions]
    potion = { aims = "self", uses = 1, seconds = 4, do = "heal(me, 2d4 + 6)" }
    spell = { seconds = "d3 + me.rage", do = "me.rage += 1", finish = "hurt(target, 2d6); knock_down(target, d2)" }
    curse = { seconds = 2, target = "dangerous", do = "if d20 == 1 { end('truce') }", finish = "me.ready_in = d2 - 1" }

    [tactics]
    lookout = [{ do = "shout" }, { when = "me.hp < 9", do = "potion" }, { do = "attack", target = "dangerous" }]
    mage = [{ when = "chance(0.4)", do = "spell" }, { when = "target.hp > 9 and d3 == 1", do = "curse" }]
    mob = [
        { when = "me.hp < 4 and d2 == 1", do = "flee" },
        { when = "d3 == 1", do = "attack", target = "me.last_target", stance = "aggressive" },
        { when = "target.rage > 1", do = "parry", target = "random" },
        { when = "d2 == 1", do = "attack", target = "c", weapon = "sling" },
    ]

    [metrics]
    fallen = "count(units where not it.in_fight)"
    hunted = "count(units where it.last_target.side == 'left') + sum(units, it.attackers + it.ready_in)"
    rolled = "roll(units[1].weapon.damage) + second"
"#;

const ABILITIES: &[&str] = &[
    "",
    "['dawdle', 'pant']",
    "['hesitate', 'frail']",
    "['feint', 'thorns']",
    "['skill', 'rise']",
    "['heavy', 'mend']",
    "['riposte', 'ambush']",
    "['cruel', 'tough']",
    "['quit']",
    "['dawdle', 'hesitate', 'skill', 'heavy', 'riposte', 'cruel', 'tough', 'frail', 'thorns', 'rise', 'quit']",
];

fn scenario(changes: &str) -> Scenario {
    testing::scenario(BASE, "fighters", changes).unwrap_or_else(|error| panic!("{changes}: {error}"))
}

#[test]
fn generated_melees_are_the_fights_of_the_general_path() {
    let fighter: &[(&str, &[&str])] = &[
        ("count", &["1", "1", "2", "5"]),
        ("hp", &["", "", "d20", "17+d6"]),
        ("weapon", &["", "axe", "sling", "['stick', 'axe']"]),
        ("shield", &["none", "small", "paper"]),
        ("con", &["", "1", "30"]),
        ("initiative", &["", "-20", "-8"]),
        ("healer", &["", "0.5"]),
        ("pain_threshold", &["", "", "2"]),
        ("rank", &["", "", "", "back"]),
        ("abilities", ABILITIES),
        ("tactics", &["", "lookout", "mage", "mob"]),
    ];
    let others: &[(&str, &[&str])] = &[
        ("c.side", &["left", "right", "third"]),
        ("c.arrives", &["", "", "d8 == 1", "second > 20"]),
        ("options.max_attackers", &["", "", "1"]),
        ("options.aggressive_lasts", &["", "one_defence"]),
        ("options.until", &["", "", "", "trauma", "first_blood"]),
        ("options.max_seconds", &["1", "12", "", "", "120"]),
    ];
    for seed in 0..60 {
        let changes = testing::generated_for(seed, &["a", "b", "c"], fighter, others);
        assert_takes_and_agrees(&OF_MELEE, &scenario(&changes), 3, &changes);
    }
}

#[test]
fn the_case_and_the_shipped_house_rules_are_the_fights_of_the_general_path() {
    assert_takes_and_agrees(&OF_MELEE, &case("scripted_melee"), 3, "the case");
    let brawl = format!("include = ['oddsmith:hackmaster']\n{BASE}");
    let changes = "params.distance=30; a.count=2; a.weapon=axe; a.tenacity=nervous; b.count=4; b.charges=true; \
        b.tactics=[{do='coup_de_grace'}]; c.weapon=shortbow; c.abilities=give_ground";
    assert_takes_and_agrees(&OF_MELEE, &testing::scenario(&brawl, "fighters", changes).unwrap(), 3, changes);
}

#[test]
fn the_first_fight_with_a_fault_is_reported() {
    let huge = "house_rules.huge={on='hit', when='chance(0.0002)', do='blow = 1000000 * 1000000'}";
    let endless = "house_rules.more={on='turn', when='chance(0.0002)', do='repeat 1000000 * 1000 { strike(foes[1]) }'}";
    let link = |nth| format!("house_rules.link{nth}={{on='struck', when='me.rage > 5', do='strike(random(foes))'}}; ");
    let deep = (0..9).map(link).collect::<String>()
        + "a.count=5; b.count=5; a.hp=9999; b.hp=9999; a.attack=99; b.attack=99; options.max_seconds=1; \
           a.initiative=-20; b.initiative=-20; \
           house_rules.fury={on='start', when='chance(0.002)', do='for it in units { it.rage = 9 }'}";
    for changes in [huge, endless, &deep] {
        assert_meets_the_same_fault(&OF_MELEE, &scenario(changes));
    }
}

#[test]
fn a_battle_takes_the_general_path() {
    assert_takes_and_agrees(&OF_MELEE, &scenario("b.count=14; options.max_seconds=15"), 0, "the most that fit");
    assert_declines(&OF_MELEE, &scenario("b.count=15"), "too many fighters", "one more");
}
