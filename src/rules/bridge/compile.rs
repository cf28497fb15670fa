//! From a checked bridge scenario to its fight.

use super::best_play::Solution;
use super::circumstances::{Circumstance, Modifier};
use super::fight::{Enemy, Fight, MemberStats, Options};
use super::harm::{Harm, HarmRule};
use super::rolls::Rolls;
use super::spending::Manoeuvre;
use super::state::Ending;
use super::texts::{Setting, Texts};
use super::variables::{Variable, Written};
use super::{BEST, CREW, ENEMY, EVACUATED, MARK_BITS, tactics, warnings};
use crate::diagnostic::Diagnostic;
use crate::dice::{Dice, MAX_DICE_WITH_KEEP};
use crate::engine::{Marks, Outline};
use crate::key_path::KeyPath;
use crate::problem::Problems;
use crate::rules::policy::chosen;
use crate::rules::quantity::Damage;
use crate::rules::roster;
use crate::rules::scripts::{HealingRest, Reader};
use crate::scenario::{Node, Value};
use crate::script::Formula;
use crate::text::nearest;
use strum::VariantNames;

// A round's rolls are one table only if that table is small, and if a fight can call for few different tables.
const MAX_EXCHANGE_OUTCOMES: i64 = 4096;
/// When all take the same damage, their penalty dice come in few combinations.
const MAX_MEMBERS_HURT_ALIKE: usize = 32;
const MAX_MEMBERS_HURT_APART: usize = 6;
const MAX_CIRCUMSTANCES: usize = 8;

pub(super) fn fight(scenario: &Node, problems: &mut Problems) -> Option<Fight> {
    let mut fight = as_written(scenario, needs_scripts(scenario, problems), problems)?;
    let policy = &scenario["crew"]["tactics"];
    if policy.text() == BEST && !scenario["tactics"].keys().any(|id| id == BEST) {
        let solution = Solution::find(&fight, false, &crate::engine::Progress::default());
        fight.best_play = Some(solution.map_err(|diagnostic| policy.reject(diagnostic, problems)).ok()?);
    }
    Some(fight)
}

/// Whether it has more than the plain rules can read. They would find errors in a valid script, so after any error it
/// is left to the scripts to find the rest.
pub(super) fn needs_scripts(scenario: &Node, problems: &Problems) -> bool {
    Reader::is_needed(scenario)
        || problems.has_errors()
        || as_written(scenario, false, &mut Problems::default()).is_none()
}

/// With no best play.
pub(super) fn as_written(scenario: &Node, has_scripts: bool, problems: &mut Problems) -> Option<Fight> {
    let options = &scenario["options"];
    let enemy = &scenario["enemy"];
    let members = roster::present(&scenario["crew"]["members"], problems)?;
    check_kind(scenario, enemy, "the enemy", problems);
    members.iter().for_each(|(_, member)| check_kind(scenario, member, "a member", problems));
    let mut outline = outline(options, &members, problems);
    let members: Vec<&Node> =
        members.iter().flat_map(|&(_, member)| vec![member; member["count"].whole() as usize]).collect();
    let harm = if options["harm"].text() == "sum" {
        HarmRule::Sum
    } else {
        HarmRule::Track { penalties: options["harm_penalties"].flag() }
    };
    let crew_stats: Vec<MemberStats> =
        members.iter().map(|member| member_stats(member, harm, &options["dice"], problems)).collect();
    if crew_stats.iter().all(|stats| stats.harm.is_none()) && !problems.has_errors() {
        scenario["crew"]
            .reject(Diagnostic::new("a fight needs two sides: the crew has nobody able to fight"), problems);
    }
    if options["dice"].dice().with_extra_dice(0).is_none() && !problems.has_errors() {
        options["dice"].reject(
            Diagnostic::new("`dice` must be plain dice of one kind").hint("such as \"3dF\" or \"2d6\""),
            problems,
        );
    }

    let mut texts = Texts::new(scenario, has_scripts, problems);
    let (crew_tactics, enemy_tactics) = tactics::read(scenario, &mut outline, &mut texts);
    let manoeuvres: Vec<Manoeuvre> =
        scenario["manoeuvres"].entries().map(|entry| manoeuvre(scenario, entry, &members, &mut texts)).collect();
    let circumstances: Vec<Circumstance> =
        scenario["circumstances"].entries().map(|entry| Circumstance::read(entry, &mut texts)).collect();
    let scripts = texts.into_scripts(&mut outline);
    let rest = if has_scripts { None } else { HealingRest::of(scenario, &outline, problems) };
    if problems.has_errors() {
        return None;
    }
    warnings::add_all(scenario, problems);

    // The machine keeps track of how its own expressions read the round.
    let conditions = crew_tactics
        .iter()
        .map(|tactic| &tactic.when)
        .chain(enemy_tactics.iter().map(|tactic| &tactic.when))
        .chain(circumstances.iter().map(|it| &it.when));
    let formulas = crew_tactics.iter().flat_map(|tactic| &tactic.cap).chain(manoeuvres.iter().map(|it| &it.damage));
    let conditions = conditions.filter_map(|when| when.plain());
    let formulas_settle_at =
        formulas.filter_map(|it| Some(it.plain()?.settles_at(Variable::Round))).fold(1.0, f64::max);
    let settles_at = conditions.clone().map(|when| when.settles_at(Variable::Round)).fold(formulas_settle_at, f64::max);
    let alike_until = conditions.map(|when| when.is_alike_until(Variable::Round)).fold(settles_at, f64::min);
    let best_attack = options["dice"].dice().bounds().1?
        + enemy["attack"].whole()
        + circumstances.iter().map(|it| it.fixed.of(Modifier::EnemyAttack).max(0)).sum::<i64>();
    let may_attack_better = manoeuvres.iter().any(|it| it.enemy_attack > 0)
        || circumstances.iter().flat_map(|it| &it.expressions).any(|entry| entry.0 == Modifier::EnemyAttack);
    Some(Fight {
        round_settles_at: settles_at as u32,
        rounds_are_alike_until: if settles_at.is_finite() { alike_until as u32 } else { 0 },
        harmless_attack_change: if may_attack_better { i64::MIN } else { (-best_attack).min(0) },
        rolls: rolls(scenario, &crew_stats),
        options: Options {
            harm,
            shares_damage: options["damage"].text() == "shared",
            evacuation_counts_all_aboard: options["evacuation_cost"].text() == "aboard",
            evacuated_is_draw: options["evacuated_is"].text() == "draw",
            escaped_is_win: options["escaped_is"].text() == "win",
            best_play_has_all_manoeuvres: options["all_manoeuvres"].flag(),
        },
        enemy: Enemy {
            attack: enemy["attack"].whole(),
            captain: enemy["captain"].whole(),
            hp: Damage(enemy["hp"].whole()),
            tactics: enemy_tactics,
            policy_name: enemy["tactics"].shown(),
        },
        names: outline.member_names(),
        best_play: None,
        scripts,
        rest,
        crew_policy_name: scenario["crew"]["tactics"].shown(),
        outline,
        crew_stats,
        crew_tactics,
        manoeuvres,
        circumstances,
    })
}

/// The enemy and the members share one table of kinds, though their keys differ.
fn check_kind(scenario: &Node, unit: &Node, who: &str, problems: &mut Problems) {
    let Some(kind) = unit["kind"].given() else { return };
    let mut given = scenario["kinds"][kind.text()].entries().filter(|(_, value)| value.given().is_some());
    if let Some((key, _)) = given.find(|&(key, _)| !unit.keys().any(|own| own == key)) {
        kind.reject(Diagnostic::new(format!("this kind gives `{key}`, which {who} does not have")), problems);
    }
}

fn outline(options: &Node, members: &[(&str, &Node)], problems: &mut Problems) -> Outline {
    let mut outline = Outline::new("round", options["max_rounds"].whole() as u32, Ending::VARIANTS);
    assert_eq!(outline.add_mark("evacuated"), EVACUATED);
    assert_eq!(outline.marks.len(), MARK_BITS);
    outline.add_counter("manoeuvre_tries");
    outline.seats_differ = true;
    outline.knows_harm = true;
    for &(id, member) in members {
        if id == "enemy" {
            member.reject(
                Diagnostic::new("a member cannot have the id `enemy`, which metrics use for the enemy ship"),
                problems,
            );
        }
        assert_eq!(outline.add_unit(id, "crew", member["count"].whole() as usize), CREW);
    }
    let enemy_side = outline.add_unit("enemy", "enemy", 1);
    assert!(enemy_side == ENEMY || members.is_empty());
    for unit in &mut outline.units {
        unit.path = KeyPath::of(["crew", "members", &unit.id]);
        unit.tactics = Some(KeyPath::of(["crew", "tactics"]));
    }
    let enemy = &mut outline.units[members.len()];
    enemy.path = KeyPath::of(["enemy"]);
    enemy.tactics = Some(KeyPath::of(["enemy", "tactics"]));
    enemy.marks = Marks::OUT;
    outline
}

/// A member's skill by name, or else their highest.
fn skill(member: &Node, name: Option<&str>) -> i64 {
    match (member["skill"].given(), name) {
        (Some(every), _) => every.whole(),
        (None, Some(name)) => member["skills"]
            .entries()
            .find(|skill| skill.0.to_lowercase() == name.to_lowercase())
            .map_or(0, |skill| skill.1.whole()),
        (None, None) => member["skills"].entries().map(|skill| skill.1.whole()).max().unwrap_or(0),
    }
}

fn member_stats(member: &Node, harm_rule: HarmRule, dice: &Node, problems: &mut Problems) -> MemberStats {
    match (member["skill"].given(), member["skills"].given()) {
        (Some(_), Some(_)) => member.reject(Diagnostic::new("give `skill` or `skills`, not both"), problems),
        (None, None) if !problems.has_errors() => {
            member.reject(Diagnostic::new("a member needs `skill` or `skills`").hint("such as skill = 2"), problems)
        }
        _ => {}
    }
    let bonus_dice = member["bonus_dice"].whole();
    // It is 0 only after an error has been reported.
    let defeat_at = member["defeat_at"].whole().max(1) as u32;
    if bonus_dice != 0 && dice.dice().count() + bonus_dice.unsigned_abs() > MAX_DICE_WITH_KEEP.into() {
        member["bonus_dice"].reject(
            Diagnostic::new("with these, a roll has more than the limit of 100 dice with keep or drop"),
            problems,
        );
    }
    let carried = harm_rule.after(Harm::default(), Damage(member["harm"].whole()), defeat_at);
    MemberStats {
        highest_skill: skill(member, None),
        bonus_dice,
        defeat_at,
        harm: carried.map(|harm| Harm { is_bruised: false, ..harm }),
        last_record: harm_rule.felled(Harm::default(), Damage(member["harm"].whole())).record,
    }
}

fn manoeuvre(scenario: &Node, (name, node): (&str, &Node), members: &[&Node], texts: &mut Texts) -> Manoeuvre {
    let skill_name = node["skill"].given().map(Node::text);
    let listed: Vec<&str> = members.iter().flat_map(|member| member["skills"].keys()).collect();
    if let Some(wanted) =
        skill_name.filter(|wanted| !listed.iter().any(|known| known.to_lowercase() == wanted.to_lowercase()))
        && let Some(near) = nearest(wanted, &listed)
    {
        node["skill"].warn(
            Diagnostic::new(format!("no member lists the skill `{wanted}`")).hint(format!("did you mean `{near}`?")),
            texts.problems(),
        );
    }
    let is_in_a_tactic =
        scenario["tactics"].entries().flat_map(|policy| policy.1.items()).any(|tactic| tactic["kind"].text() == name);
    Manoeuvre {
        name: name.to_owned(),
        ends: chosen(&node["ends"]).unwrap_or_default(),
        catches: node["catches"].flag(),
        enemy_attack: node["enemy_attack"].whole(),
        damage: texts.amount(&node["damage"], Setting::MANOEUVRE).unwrap_or(Written::Plain(Formula::ZERO)),
        skills: members.iter().map(|member| skill(member, skill_name)).collect(),
        is_named: is_in_a_tactic || !node.is_built_in(),
    }
}

fn rolls(scenario: &Node, crew_stats: &[MemberStats]) -> Rolls {
    let dice = scenario["options"]["dice"].dice();
    let dice_of = |assist: &Node| matches!(assist.value, Value::Dice(_) | Value::Whole(_)).then(|| assist.dice());
    let assists: Vec<Option<Dice>> =
        scenario["circumstances"].entries().map(|entry| dice_of(&entry.1["assist"])).collect();
    let spread = |dice: &Dice| {
        dice.table().map_or(MAX_EXCHANGE_OUTCOMES, |table| {
            table.outcomes()[table.outcomes().len() - 1].0 - table.outcomes()[0].0
        })
    };
    let points =
        spread(&dice) * crew_stats.len() as i64 + assists.iter().flatten().map(spread).fold(1, i64::saturating_add);
    let most_members =
        if scenario["options"]["damage"].text() == "shared" { MAX_MEMBERS_HURT_APART } else { MAX_MEMBERS_HURT_ALIKE };
    let is_small = points.saturating_mul(spread(&dice) + 1) <= MAX_EXCHANGE_OUTCOMES;
    let is_one_draw = is_small && crew_stats.len() <= most_members && assists.len() <= MAX_CIRCUMSTANCES;
    Rolls::new(dice, assists, is_one_draw)
}
