//! The figures that a melee scenario leads to, for people to read.

use super::attack::Swing;
use super::fight::Fight;
use super::fighter::{Fighter, HitPoints};
use super::tactics::Tactic;
use super::trauma::PainThreshold;
use crate::chart_data::StatBlock;
use crate::dice::Dice;
use crate::language::{Phrase, phrase};
use crate::rules::quantity::Damage;

pub(super) fn all(fight: &Fight) -> Vec<StatBlock> {
    let block = |(fighter, unit): (&Fighter, &crate::engine::Unit)| StatBlock::new(&unit.id, figures(fight, fighter));
    fight.fighters.iter().zip(&fight.outline.units).map(block).collect()
}

fn figures(fight: &Fight, fighter: &Fighter) -> Vec<(&'static str, Phrase)> {
    let for_each_weapon = |figure: fn(&Tactic, &Swing) -> Phrase| {
        Phrase::list(fighter.plain_attacks().filter_map(|tactic| Some(figure(tactic, &fight.swings[tactic.swing?]))))
    };
    let guard = &fight.guards[fighter.guard(false, 0, fighter.has_shield)];
    let (hit_points, threshold) = match (&fighter.hit_points, &fighter.pain_threshold) {
        (HitPoints::Fixed(hp), _) => (hp.to_string(), Phrase::of(fighter.threshold_of_pain(*hp))),
        (HitPoints::Rolled(dice), PainThreshold::Given(threshold)) => (dice.to_string(), Phrase::of(threshold)),
        (HitPoints::Rolled(dice), PainThreshold::PercentOfHitPoints(percent)) => {
            (dice.to_string(), phrase!("stat-of-hp", share = phrase!("number-percent", number = percent.to_string())))
        }
        (HitPoints::Rolled(dice), PainThreshold::ShareOfHitPoints(share)) => {
            (dice.to_string(), phrase!("stat-of-hp", share = Phrase::Decimal(share.to_string())))
        }
    };
    let hit_points = match fighter.harm > Damage::NONE {
        true => phrase!("stat-less-harm", hp = hit_points, harm = fighter.harm.to_string()),
        false => hit_points.into(),
    };
    let on_shield = |_: &Tactic, swing: &Swing| {
        Phrase::of(if swing.is_missile { Dice::constant(1) } else { swing.shield_dice.plus(swing.damage_bonus) })
    };
    let derived = [
        ("hit points", hit_points),
        ("attack", for_each_weapon(|_, swing| format!("d20p{:+}", swing.attack).into())),
        ("defence", format!("d20p{:+}", guard.bonus_against(false)).into()),
        ("damage", for_each_weapon(|_, swing| Phrase::of(swing.dice.plus(swing.damage_bonus)))),
        ("damage on a shield", for_each_weapon(on_shield)),
        ("speed", for_each_weapon(|tactic, _| phrase!("stat-seconds", seconds = tactic.next_action_after.0))),
        ("damage reduction", Phrase::of(guard.dr)),
        ("threshold of pain", threshold),
        ("trauma target", Phrase::of(fighter.trauma_save)),
        ("initiative", format!("d{}{:+}", fighter.initiative.die, fighter.initiative.bonus).into()),
    ];
    fighter.gear.iter().cloned().chain(derived).collect()
}

/// Says so if damage reduction takes all of every blow, but for a very rare one.
pub(super) fn stalemate(fight: &Fight) -> Option<String> {
    const VERY_RARE: f64 = 1e-4;
    let can_hurt = |fighter: &Fighter| {
        let foes = fight.fighters.iter().filter(|foe| foe.side != fighter.side);
        let least_dr = foes.map(|foe| fight.guards[foe.guards.start].dr).min().unwrap_or(Damage::NONE);
        fighter.tactics.iter().filter_map(|tactic| tactic.swing).map(|swing| &fight.swings[swing]).any(|swing| {
            let gets_through = |total: &&(i64, f64)| Damage((total.0 + swing.damage_bonus).max(1)) > least_dr;
            swing.dice.table().is_none_or(|table| {
                table.outcomes().iter().filter(gets_through).map(|total| total.1).sum::<f64>() > VERY_RARE
            })
        })
    };
    (!fight.fighters.iter().any(can_hurt))
        .then(|| "the fighters cannot hurt each other: damage reduction takes all of their damage".to_owned())
}
