//! From a checked scenario with scripts to its fight.

use super::ScriptedFight;
use super::figures::{AttackFigures, DiceList, TacticFigures, TacticScript, Time, UnitFigures, WeaponFigures};
use super::vocabulary::{Hook, Hooks, TICK, vocabulary};
use crate::diagnostic::Diagnostic;
use crate::problem::Problems;
use crate::rules::melee::ability_scores::ScoreBonuses;
use crate::rules::melee::actions::{Action, PARRY_DEFENCE};
use crate::rules::melee::compile::plain_part;
use crate::rules::melee::fight::Fight;
use crate::rules::melee::gear::{self, Armour, Stance};
use crate::rules::melee::keys;
use crate::rules::melee::state::FighterId;
use crate::rules::melee::tactics::{Tactic, VARIABLES};
use crate::rules::melee::targeting::DANGEROUS;
use crate::rules::policy::{self, is_expression};
use crate::rules::quantity::Seconds;
use crate::rules::scripts::keys::with_shared_unit_keys;
use crate::rules::scripts::{HealingRest, Holders, Reader};
use crate::scenario::Node;
use crate::script::declarations::{self, Aims, Owner, Policy, TextId, Type};
use crate::script::{Job, Member, Program, Who};
use crate::text::keyword;
use indexmap::IndexMap;
use std::sync::Arc;
use strum::IntoEnumIterator;

pub(crate) fn are_needed(scenario: &Node) -> bool {
    let vocabulary = policy::Vocabulary::new(VARIABLES, scenario);
    let is_plain = |tactic: &Node| {
        vocabulary.plain_condition(&tactic["when"]).is_some()
            && !is_expression(&tactic["target"], &scenario["fighters"])
    };
    Reader::is_needed(scenario)
        || scenario["fighters"].entries().any(|(_, fighter)| fighter["arrives"].given().is_some())
        || !scenario["tactics"].entries().flat_map(|(_, policy)| policy.items()).all(is_plain)
        || does_more_than_heal(scenario)
}

/// For the rest after an encounter.
fn does_more_than_heal(scenario: &Node) -> bool {
    let plain = || plain_part(scenario, &mut Problems::default());
    scenario["series"].given().is_some()
        && plain().is_some_and(|plain| !HealingRest::is_enough(scenario, &plain.outline))
}

pub(crate) fn fight(scenario: &Node, problems: &mut Problems) -> Option<ScriptedFight> {
    let mut plain = plain_part(scenario, problems)?;
    let fighters =
        Holders { entries: scenario["fighters"].entries().collect(), keys: with_shared_unit_keys(keys::fighter()) };
    let weapons = Holders { entries: scenario["weapons"].entries().collect(), keys: keys::weapon() };
    let mut reader = Reader::new(scenario, vocabulary(), &fighters, &weapons, problems);
    read_fighters(&mut reader, scenario);
    let beats = read_beats(&mut reader, scenario);
    let actions = scenario["actions"].entries().enumerate();
    let action_seconds = actions.map(|(index, (_, action))| read_action(&mut reader, index, action)).collect();
    let policies = read_policies(&mut reader, scenario);
    let scripts = reader.compile(&mut plain.outline)?;

    let mut dice = DiceList::new(&plain.swings, scenario["options"]["helpless_defence"].dice());
    let weapons = weapons.entries.iter().map(|(id, weapon)| WeaponFigures::of(id, weapon, &mut dice)).collect();
    let tactics = plain.outline.policies.iter().flat_map(|policy| &policies[policy.id.as_str()]).copied().collect();
    let program = &scripts.program;
    let parts = Parts { scenario, plain: &plain, program, dice: &dice, tactics, action_seconds };
    let units: Vec<_> = (0..plain.fighters.len()).map(|unit| Arc::new(parts.unit(unit))).collect();
    let members: Vec<_> = plain.unit_of.iter().map(|&unit| units[unit].clone()).collect();
    let heard: Vec<Hook> = Hook::iter().filter(|&hook| members.iter().any(|unit| unit.hears.has(hook))).collect();
    let tactics = || members.iter().flat_map(|unit| &unit.tactics);
    let has_finishing_actions = tactics().filter_map(TacticFigures::action).any(|it| program.has(Job::Finish(it)));
    let anyone_flees = tactics().any(|tactic| tactic.plain.action == Action::Flee);
    Some(ScriptedFight {
        hears: Hooks::of(&heard),
        has_finishing_actions,
        anyone_flees,
        no_damage_type: program.name_value("none") as i64,
        tick: program.broadcast(TICK),
        plain,
        scripts,
        members,
        weapons,
        dice,
        beats,
    })
}

fn weapon_index(scenario: &Node, id: &str) -> usize {
    scenario["weapons"].table().and_then(|weapons| weapons.get_index_of(id)).unwrap_or(0)
}

fn read_fighters(reader: &mut Reader, scenario: &Node) {
    for (index, (_, fighter)) in scenario["fighters"].entries().enumerate() {
        let arrives = reader.optional_text(&fighter["arrives"]);
        let declared = &mut reader.declarations.units[index];
        declared.gear = gear::weapon_ids(fighter).into_iter().map(|id| weapon_index(scenario, id)).collect();
        declared.arrives = arrives;
        declared.policy = None;
    }
}

/// Gives each trigger on `tick` its `every`, and lists those.
fn read_beats(reader: &mut Reader, scenario: &Node) -> Vec<Seconds> {
    let mut beats = Vec::new();
    let abilities = scenario["abilities"].entries().chain(scenario["house_rules"].entries());
    for ((_, ability), declared) in abilities.zip(&mut reader.declarations.abilities) {
        for (trigger, declared) in ability.one_or_many().iter().zip(&mut declared.triggers) {
            let every = trigger["every"].given();
            if keyword(trigger["on"].text()) == TICK {
                declared.every = every.map(|every| every.whole() as u32);
                beats.push(Seconds(every.map_or(1, Node::whole) as i32));
            } else if let Some(every) = every {
                every.reject(Diagnostic::new("`every` is only for a trigger with on = \"tick\""), reader.problems);
            }
        }
    }
    beats.sort_unstable();
    beats.dedup();
    if beats.len() == 1 {
        // `tick` then comes only when all its triggers are due.
        let triggers = reader.declarations.abilities.iter_mut().flat_map(|ability| &mut ability.triggers);
        triggers.for_each(|trigger| trigger.every = None);
    }
    beats
}

/// Gives the index of the expression for its `seconds`.
fn read_action(reader: &mut Reader, index: usize, action: &Node) -> Option<usize> {
    reader.declarations.actions[index].target = action_target(reader, index, &action["target"]);
    reader.declarations.actions[index].finish = reader.optional_text(&action["finish"]);
    action["seconds"].given().map(|seconds| reader.expression(seconds, Type::Number, Owner::Unit, true))
}

/// The language knows the other words for a target.
fn action_target(reader: &mut Reader, action: usize, target: &Node) -> Option<TextId> {
    if keyword(target.given()?.text()) != DANGEROUS {
        return reader.optional_text(target);
    }
    let among = match reader.declarations.actions[action].aims.unwrap_or(Aims::Foe) {
        Aims::Foe => "foes",
        Aims::Ally => "(units where it.side == side)",
        Aims::Me => "[me]",
    };
    Some(reader.implied_text(&format!("lowest({among}, if(it.helpless, 1, 0), it.hp)"), target))
}

fn read_policies<'a>(reader: &mut Reader, scenario: &'a Node) -> IndexMap<&'a str, Vec<TacticScript>> {
    // The rules go through each policy themselves. This one holds the tactics of them all that take actions.
    reader.declarations.policies.push(Policy { id: String::new(), tactics: Vec::new() });
    let mut read = |policy: &Node| policy.items().iter().map(|tactic| read_tactic(reader, scenario, tactic)).collect();
    scenario["tactics"].entries().map(|(id, policy)| (id, read(policy))).collect()
}

fn read_tactic(reader: &mut Reader, scenario: &Node, tactic: &Node) -> TacticScript {
    let Some(action) = reader.index_in("actions", &tactic["do"]) else {
        let when = tactic["when"].given().map(|when| reader.expression(when, Type::Truth, Owner::Unit, true));
        let target = tactic["target"].given().filter(|target| is_expression(target, &scenario["fighters"]));
        let target = target.map(|target| reader.expression(target, Type::Unit, Owner::Unit, false));
        return TacticScript::BuiltIn { when, target };
    };
    let id = tactic["do"].text();
    if scenario["actions"][id]["seconds"].given().is_none() {
        let diagnostic = Diagnostic::new(format!("`{id}` has no `seconds`, so it takes 1"));
        tactic["do"].warn(diagnostic.hint("an attack with a longsword takes 10"), reader.problems);
    }
    let (when, target) = (reader.optional_text(&tactic["when"]), action_target(reader, action, &tactic["target"]));
    let choices = &mut reader.declarations.policies[0].tactics;
    choices.push(declarations::Tactic { when, action, target });
    TacticScript::Action { action, choice: choices.len() - 1 }
}

/// What the figures of units and tactics are gathered from.
struct Parts<'a> {
    scenario: &'a Node,
    plain: &'a Fight,
    program: &'a Program,
    dice: &'a DiceList,
    /// In the order of the outline's tactics.
    tactics: Vec<TacticScript>,
    /// For each action, the index of the expression for its `seconds`.
    action_seconds: Vec<Option<usize>>,
}

impl Parts<'_> {
    fn unit(&self, unit: usize) -> UnitFigures {
        let Self { scenario, plain, program, .. } = *self;
        let fighter = &scenario["fighters"][plain.outline.units[unit].id.as_str()];
        let who = Who::Member(Member(plain.members[unit].start));
        let heard: Vec<Hook> = Hook::iter().filter(|&hook| program.has(Job::Hear(hook as usize, who))).collect();
        let wins_ties = plain.guards[plain.fighters[unit].guards.start].wins_ties;
        let scores = ScoreBonuses::of(fighter);
        let armour = Armour::of(fighter, scenario);
        UnitFigures {
            first_member: FighterId(plain.members[unit].start as u16),
            hears: Hooks::of(&heard),
            tactics: plain.fighters[unit].tactics.iter().map(|tactic| self.tactic(tactic, wins_ties)).collect(),
            first_weapon: weapon_index(scenario, gear::weapon_ids(fighter)[0]) as u32,
            scores,
            armour,
            shield: gear::shield_of(fighter, scenario),
            attack: scores.attack() + fighter["attack"].whole(),
            damage_bonus: scores.str_damage + fighter["damage"].whole(),
            wins_ties,
            slowness: fighter["speed"].whole() + armour.speed,
            size_number: keys::SIZES.iter().position(|&size| size == fighter["size"].text()).unwrap_or(0) as i64 + 1,
        }
    }

    fn tactic(&self, tactic: &Tactic, wins_ties: bool) -> TacticFigures {
        let script = tactic.index.map_or(TacticScript::BuiltIn { when: None, target: None }, |it| self.tactics[it.0]);
        let (reads_target, time) = match script {
            TacticScript::BuiltIn { when, .. } => {
                (when.is_some_and(|when| self.program.reads_target(when)), Time::Fixed(tactic.next_action_after))
            }
            TacticScript::Action { action, .. } => {
                (false, self.action_seconds[action].map_or(Time::Fixed(Seconds(1)), Time::Expression))
            }
        };
        let attack = tactic.swing.map(|swing| AttackFigures {
            weapon: weapon_index(self.scenario, &tactic.weapon) as u32,
            attack_bonus: self.plain.swings[swing].attack,
            damage_bonus: self.plain.swings[swing].damage_bonus,
            dice: self.dice.of_swings[swing],
            is_missile: self.plain.swings[swing].is_missile,
            is_jab: tactic.action == Action::Jab,
            wins_ties,
        });
        let stance = stance(self.scenario, tactic);
        TacticFigures { plain: tactic.clone(), script, reads_target, attack, time, stance }
    }
}

fn stance(scenario: &Node, tactic: &Tactic) -> Stance<'static> {
    match scenario["stances"][tactic.stance_name.as_str()].given() {
        Some(stance) => Stance::read("", stance),
        None if tactic.action == Action::Parry => Stance { defence: PARRY_DEFENCE, ..Stance::NONE },
        None => Stance::NONE,
    }
}
