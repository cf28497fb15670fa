//! From a checked melee scenario to its fight.

use super::ability_scores::ScoreBonuses;
use super::actions::{Action, PARRY_DEFENCE};
use super::attack::{D20P, Guard, Swing, Talent};
use super::dying::Constitution;
use super::fight::{Fight, Options};
use super::fighter::{Fighter, HitPoints};
use super::formation::{Formation, REACH_PAST_FRONT_RANK};
use super::gear::{self, Armour, Stance};
use super::initiative::{BASE_INITIATIVE, Initiative, Situation};
use super::stances::{AGGRESSIVE, Lasts, Parry};
use super::state::FighterId;
use super::tactics::{Tactic, VARIABLES, Variable};
use super::targeting::DANGEROUS;
use super::trauma::{BASE_PAIN_PERCENT, PainThreshold};
use super::weapon_turns::{MAX_WEAPONS, WeaponTurn};
use super::{class_and_race, marks, warnings};
use crate::chance::FoldedCases;
use crate::diagnostic::Diagnostic;
use crate::dice::Dice;
use crate::engine::Outline;
use crate::language::{Phrase, phrase};
use crate::problem::Problems;
use crate::rules::policy::{Aim, Vocabulary, chosen, is_expression, tactic_indices, takes_own_action};
use crate::rules::quantity::{Damage, Seconds};
use crate::rules::roster;
use crate::rules::scripts::HealingRest;
use crate::scenario::Node;
use crate::script::Condition;
use indexmap::{IndexMap, IndexSet};
use std::ops::Range;
use std::sync::Arc;

const MAX_ROLLED_HIT_POINTS: i64 = 1_000_000_000;

/// A tactic as it is written, for any fighter.
#[derive(Clone)]
struct WrittenTactic<'a> {
    when: Condition<Variable>,
    aim: Aim,
    action: Action,
    stance: Stance<'a>,
    /// In place of the fighter's own.
    weapon: Option<&'a str>,
}

/// What a fighter does when no written tactic is taken.
const PLAIN_ATTACK: WrittenTactic = WrittenTactic {
    when: Condition::ALWAYS,
    aim: Aim::Weakest,
    action: Action::Attack,
    stance: Stance::NONE,
    weapon: None,
};
/// What they do when a formation keeps them from every foe.
const HOLD_BACK: WrittenTactic = WrittenTactic {
    action: Action::Wait,
    when: Condition::ALWAYS,
    aim: Aim::Weakest,
    stance: Stance::NONE,
    weapon: None,
};

/// What each stance that a fighter uses adds to their defence, and for how long. No stance is first.
type StanceDefences = IndexSet<(i64, Lasts)>;

type Policies<'a> = IndexMap<&'a str, Vec<WrittenTactic<'a>>>;

struct Compiler<'a> {
    scenario: &'a Node,
    outline: Outline,
    policies: Policies<'a>,
    formation: Option<Formation>,
    /// The attacker's d20p against the defence dice of one who is helpless.
    against_helpless: Dice,
    /// For each side and aim.
    foes: IndexMap<(usize, Aim), Arc<[FighterId]>>,
    swings: Vec<Swing>,
    guards: Vec<Guard>,
}

/// For a scenario that needs no scripts.
pub(crate) fn fight(scenario: &Node, problems: &mut Problems) -> Option<Fight> {
    let fight = plain_part(scenario, problems)?;
    Some(Fight { rest: HealingRest::of(scenario, &fight.outline, problems), ..fight })
}

/// Passes over what only scripts can work out: such a `when` always holds, and one of `[actions]` is a wait.
pub(super) fn plain_part(scenario: &Node, problems: &mut Problems) -> Option<Fight> {
    let options = &scenario["options"];
    let mut outline = Outline::new("second", options["max_seconds"].whole() as u32, roster::ENDINGS);
    marks::add_all(&mut outline);
    let units = roster::enlist(scenario, "fighters", &mut outline, problems)?;
    let policies = policies(scenario, &outline, problems);
    gear::check_all(scenario, problems);
    units.iter().for_each(|unit| check_fighter(scenario, unit, problems));
    if problems.has_errors() {
        return None;
    }
    warnings::add_all(scenario, &units, &outline, problems);

    let mut compiler = Compiler {
        scenario,
        formation: Formation::of(options, &units, &outline),
        outline,
        policies,
        against_helpless: D20P.against(&options["helpless_defence"].dice()),
        foes: IndexMap::new(),
        swings: Vec::new(),
        guards: Vec::new(),
    };
    let fighters: Vec<Fighter> = units.iter().enumerate().map(|(unit, node)| compiler.fighter(unit, node)).collect();
    let Compiler { outline, formation, swings, guards, .. } = compiler;
    let unit_of = outline.unit_of_each_member();
    let first_member = |unit: usize| unit_of.partition_point(|&of| of < unit);
    Some(Fight {
        options: Options {
            surprised_helpless: options["surprised_helpless"].flag(),
            trauma_helpless: options["trauma_helpless"].flag(),
            pain_at_threshold: options["pain_at_threshold"].flag(),
            shout: chosen(&options["shout"]).expect("it has a default"),
            until: chosen(&options["until"]).expect("it has a default"),
            last_second: Seconds(outline.time_limit as i32),
        },
        choices_compete: formation.is_some() || fighters.iter().any(|fighter| fighter.brief_stance.is_some()),
        formation,
        members: (0..units.len()).map(|unit| first_member(unit)..first_member(unit + 1)).collect(),
        names: outline.member_names(),
        rest: None,
        attacks: FoldedCases::new(swings.len() * guards.len()),
        outline,
        fighters,
        unit_of,
        swings,
        guards,
    })
}

/// Every policy is checked, whether or not a fighter follows it.
fn policies<'a>(scenario: &'a Node, outline: &Outline, problems: &mut Problems) -> Policies<'a> {
    let vocabulary = Vocabulary::new(VARIABLES, scenario);
    let mut read = |tactic: &'a Node| {
        let is_own = takes_own_action(tactic, scenario);
        let action = if is_own { Action::Wait } else { chosen(&tactic["do"])? };
        let mut stance = Stance::of(tactic, scenario);
        if action == Action::Parry {
            if let Some(written) = tactic["stance"].given() {
                written.reject(Diagnostic::new("`parry` is a stance of its own, and takes no other"), problems);
            }
            stance.defence = PARRY_DEFENCE;
        }
        let weapon = tactic["weapon"].given();
        if let (Some(weapon), Action::Shout | Action::Wait | Action::Flee) = (weapon, action) {
            weapon.reject(Diagnostic::new(format!("`{}` takes no weapon", tactic["do"].text())), problems);
        }
        let (target, fighters) = (&tactic["target"], &scenario["fighters"]);
        let is_for_scripts = is_own || is_expression(target, fighters);
        let aim = if is_for_scripts { None } else { Aim::read(target, DANGEROUS, fighters, outline, problems) };
        let when = vocabulary.plain_condition(&tactic["when"]).unwrap_or(Condition::ALWAYS);
        Some(WrittenTactic { when, aim: aim.unwrap_or(Aim::Weakest), action, stance, weapon: weapon.map(Node::text) })
    };
    let policies = scenario["tactics"].entries();
    policies.map(|(id, tactics)| (id, tactics.items().iter().filter_map(&mut read).collect())).collect()
}

fn check_fighter(scenario: &Node, fighter: &Node, problems: &mut Problems) {
    let hp = &fighter["hp"];
    match hp.dice().without_penetration().bounds() {
        (_, Some(..=0)) if hp.dice().count() == 0 => {
            hp.reject(Diagnostic::new("a fighter needs at least 1 hit point to fight"), problems)
        }
        (_, Some(most)) if most > MAX_ROLLED_HIT_POINTS => {
            hp.reject(Diagnostic::new("rolled hit points are past the limit of 1,000,000,000"), problems);
        }
        (_, Some(most)) if most.max(1) <= fighter["harm"].whole() => {
            fighter["harm"].reject(Diagnostic::new("this `harm` leaves no hit points to fight with"), problems);
        }
        _ => {}
    }
    let weapon = &fighter["weapon"];
    let ids = gear::weapon_ids(fighter);
    if (ids.is_empty() || ids.contains(&"")) && weapon.span.is_some() && !problems.has_errors() {
        weapon.reject(Diagnostic::new("a fighter needs a weapon").hint("define fists under [weapons]"), problems);
    }
    if ids.len() > MAX_WEAPONS {
        weapon.reject(Diagnostic::new(format!("more than the limit of {MAX_WEAPONS} weapons in turn")), problems);
    }
    let two_handed = ids.iter().find(|id| scenario["weapons"][**id]["hands"].whole() == 2);
    if let (Some(shield), Some(id)) = (fighter["shield"].given(), two_handed) {
        shield.warn(Diagnostic::phrased(phrase!("warning-two-hands", weapon = Phrase::word("weapon", id))), problems);
    }
    class_and_race::warn_of_near_misses(fighter, problems);
}

fn has_talent(fighter: &Node, talent: Talent) -> bool {
    fighter["talents"].items().iter().any(|written| chosen(written) == Some(talent))
}

fn hit_points(fighter: &Node) -> HitPoints {
    let dice = fighter["hp"].dice().without_penetration();
    match dice.bounds() {
        (Some(least), Some(most)) if least == most => HitPoints::Fixed(Damage(least.max(1))),
        (Some(1..), _) => HitPoints::Rolled(dice),
        _ => HitPoints::Rolled(dice.at_least(1)),
    }
}

fn pain_threshold(fighter: &Node) -> PainThreshold {
    match (fighter["pain_threshold"].given(), fighter["pain_share"].given()) {
        (Some(given), _) => PainThreshold::Given(Damage(given.whole())),
        (None, Some(share)) => PainThreshold::ShareOfHitPoints(share.number()),
        (None, None) => PainThreshold::PercentOfHitPoints(BASE_PAIN_PERCENT + class_and_race::pain_bonus(fighter)),
    }
}

fn initiative(fighter: &Node, armour: Armour) -> Initiative {
    let situation: Situation = chosen(&fighter["situation"]).expect("it has a default");
    let slowness = BASE_INITIATIVE + fighter["initiative"].whole() + armour.initiative;
    Initiative {
        die: situation.die(class_and_race::initiative_steps(fighter)),
        bonus: (slowness - ScoreBonuses::of(fighter).defence()) as i32,
        notice: fighter["notice"].number(),
    }
}

impl Compiler<'_> {
    fn fighter(&mut self, unit: usize, node: &Node) -> Fighter {
        let side = self.outline.units[unit].side;
        let armour = Armour::of(node, self.scenario);
        let (tactics, stance_defences) = self.tactics(node, side, armour);
        let constitution = Constitution::new(node["con"].whole(), node["wis"].whole());
        let brief_stance = stance_defences.iter().position(|&(_, lasts)| lasts == Lasts::OneDefence);
        Fighter {
            side,
            hit_points: hit_points(node),
            harm: Damage(node["harm"].whole()),
            pain_threshold: pain_threshold(node),
            trauma_save: node["trauma_save"].given().map_or(constitution.half(), Node::whole) as u32,
            constitution,
            initiative: initiative(node, armour),
            healer: node["healer"].number(),
            has_shield: node["shield"].given().is_some(),
            tactics,
            guards: self.add_guards(node, armour, &stance_defences),
            stances: stance_defences.len(),
            brief_stance: brief_stance.map(|index| index as u32),
            gear: ["weapon", "shield", "armour", "tactics"].map(|key| (key, node[key].as_words(key))).to_vec(),
        }
    }

    /// A written tactic that uses the fighter's weapons becomes one for each of them.
    fn tactics(&mut self, fighter: &Node, side: usize, armour: Armour) -> (Vec<Tactic>, StanceDefences) {
        let mut policy = Vec::new();
        if let Some(id) = fighter["tactics"].given().map(Node::text) {
            let written = &self.policies[id];
            policy.extend(written.iter().cloned().zip(tactic_indices(&mut self.outline, id, written.len()).map(Some)));
        }
        policy.push((PLAIN_ATTACK, None));
        policy.extend(self.formation.is_some().then_some((HOLD_BACK, None)));

        let options = &self.scenario["options"];
        let parries_fully = chosen(&options["parry"]) == Some(Parry::Full);
        let aggressive_lasts = chosen(&options["aggressive_lasts"]).expect("it has a default");
        let own_weapons = WeaponTurn::of_each(&gear::weapon_ids(fighter));
        let mut tactics = Vec::new();
        let mut stance_defences = IndexSet::from([(Stance::NONE.defence, Lasts::NextAction)]);
        let mut swings = IndexMap::new();
        for (WrittenTactic { when, aim, action, stance, weapon }, index) in policy {
            let speed_key = match action {
                Action::Attack => Some("speed"),
                Action::Jab => Some("jab_speed"),
                Action::Parry if parries_fully => Some("speed"),
                Action::Shout | Action::Wait | Action::Parry | Action::Flee => None,
            };
            let weapons = match (weapon, speed_key) {
                (Some(named), _) => &[(named, None)][..],
                (None, Some(_)) => &own_weapons,
                (None, None) => &[(own_weapons[0].0, None)],
            };
            let lasts = if stance.name == AGGRESSIVE { aggressive_lasts } else { Lasts::NextAction };
            let slowness = fighter["speed"].whole() + armour.speed + stance.speed;
            for &(id, weapon_turn) in weapons {
                let weapon = &self.scenario["weapons"][id];
                let seconds = match speed_key.map(|key| weapon[key].given()) {
                    Some(Some(speed)) => (speed.whole() + slowness).max(1),
                    Some(None) => continue,
                    None => 1,
                };
                let swing = matches!(action, Action::Attack | Action::Jab).then(|| {
                    let entry = swings.entry((action, stance.name, id));
                    *entry.or_insert_with(|| self.add_swing(fighter, weapon, action, stance))
                });
                tactics.push(Tactic {
                    index,
                    reads_target: when.reads(Variable::is_of_target),
                    when: when.clone(),
                    aim,
                    foes: self.foes(side, aim),
                    action,
                    swing,
                    weapon: id.to_owned(),
                    weapon_turn,
                    stance: stance_defences.insert_full((stance.defence, lasts)).0 as u32,
                    stance_name: stance.name.to_owned(),
                    next_action_after: Seconds(seconds as i32),
                });
            }
        }
        (tactics, stance_defences)
    }

    fn foes(&mut self, side: usize, aim: Aim) -> Arc<[FighterId]> {
        let outline = &self.outline;
        let can_be_target = |unit: usize| {
            let is_another_named = matches!(aim, Aim::Unit(named) if named != Some(unit));
            outline.units[unit].side != side && !is_another_named
        };
        let foes = self.foes.entry((side, aim)).or_insert_with(|| {
            let members = (0..).map(FighterId).zip(outline.unit_of_each_member());
            members.filter(|&(_, unit)| can_be_target(unit)).map(|(id, _)| id).collect()
        });
        foes.clone()
    }

    /// Returns its index.
    fn add_swing(&mut self, fighter: &Node, weapon: &Node, action: Action, stance: Stance) -> usize {
        let [dice, shield_dice] = gear::dice_of(weapon).map(|dice| match action {
            Action::Jab => dice.without_penetration().halved(),
            _ if !stance.penetrates => dice.without_penetration(),
            _ => dice,
        });
        self.swings.push(Swing {
            attack: ScoreBonuses::of(fighter).attack() + fighter["attack"].whole() + stance.attack,
            dice,
            shield_dice,
            damage_bonus: ScoreBonuses::of(fighter).str_damage + fighter["damage"].whole() + stance.damage,
            is_missile: weapon["missile"].flag(),
            is_long: weapon["reach"].number() >= REACH_PAST_FRONT_RANK,
            wins_ties: has_talent(fighter, Talent::OneUpsmanship),
        });
        self.swings.len() - 1
    }

    /// Adds them in the order of [`Fighter::guards`], and returns their indices.
    fn add_guards(&mut self, fighter: &Node, armour: Armour, stance_defences: &StanceDefences) -> Range<usize> {
        let bare = Guard {
            helpless: None,
            defence: ScoreBonuses::of(fighter).defence() + fighter["defence"].whole() + armour.defence,
            shield: None,
            dr: Damage(armour.dr + fighter["dr"].whole()),
            wins_ties: has_talent(fighter, Talent::OneUpsmanship),
        };
        let shield = gear::shield_of(fighter, self.scenario);
        let first = self.guards.len();
        let defence = if self.scenario["options"]["helpless_keeps_bonuses"].flag() { bare.defence } else { 0 };
        self.guards.push(Guard { helpless: Some(self.against_helpless.clone()), defence, ..bare.clone() });
        for (stance_defence, _) in stance_defences {
            let defence = bare.defence + stance_defence;
            self.guards.extend([shield, None].map(|shield| Guard { defence, shield, ..bare.clone() }));
        }
        first..self.guards.len()
    }
}
