//! What can be told of a bridge fight besides playing it: exact odds, best play, a chart and stat blocks.

use super::fight::{Fight, MemberStats};
use super::rolls::Ability;
use super::{best_play, insight};
use crate::chance::Seed;
use crate::chart_data::{Chart, Speaker, StatBlock};
use crate::diagnostic::Diagnostic;
use crate::engine::{Analysis, BestPlay, Effort, Odds, Progress, exact_odds};
use crate::language::Phrase;
use crate::rules::quantity::Damage;

type Figures = Vec<(&'static str, Phrase)>;

impl Analysis for Fight {
    fn exact_odds(&self, effort: Effort) -> Result<Odds, Diagnostic> {
        exact_odds(self, effort.at_most(self.most_paths()?))
    }

    fn best_play(&self, all_manoeuvres: bool, progress: &Progress) -> Option<Result<BestPlay, Diagnostic>> {
        Some(best_play::against_written(self, all_manoeuvres, progress))
    }

    fn insight(&self, seed: Seed, fights: u64, speaker: &dyn Speaker) -> Option<Chart> {
        Some(insight::chart(self, seed, fights, speaker))
    }

    fn stat_blocks(&self) -> Vec<StatBlock> {
        // The enemy is the one unit with no entry in `crew_stats`.
        let units = self.outline.fates_by_unit(&self.crew_stats).map(|(unit, members)| {
            let figures = members.first().map_or_else(|| self.enemy_figures(), |member| self.member_figures(member));
            StatBlock::new(&unit.id, figures)
        });
        units.collect()
    }

    fn has_scripts(&self) -> bool {
        self.scripts.is_some()
    }

    fn general_path(&self) -> String {
        let scripts = if self.scripts.is_some() { ", and the scripts run between the rolls" } else { "" };
        format!("general, with one table draw for each roll{scripts}")
    }
}

impl Fight {
    fn member_figures(&self, member: &MemberStats) -> Figures {
        let tactics = if self.best_play.is_some() { "best play" } else { &self.crew_policy_name };
        let penalty = member.harm.map_or(0, |harm| self.options.harm.penalty_dice(harm));
        let health = member.harm.map_or(Damage::NONE, |harm| self.options.harm.health(harm, member.defeat_at));
        vec![
            ("tactics", Phrase::word("tactics", tactics)),
            ("roll", self.notation(Ability { stat: member.highest_skill, extra_dice: member.bonus_dice - penalty })),
            ("health", Phrase::of(health)),
        ]
    }

    fn enemy_figures(&self) -> Figures {
        vec![
            ("tactics", Phrase::word("tactics", &self.enemy.policy_name)),
            ("attack", self.notation(Ability::plain(self.enemy.attack))),
            ("captain", self.notation(Ability::plain(self.enemy.captain))),
            ("hit points", Phrase::of(self.enemy.hp)),
            ("manoeuvre cost", Phrase::of(self.manoeuvre_cost())),
        ]
    }

    fn notation(&self, ability: Ability) -> Phrase {
        Phrase::of(self.rolls.ability_dice(ability))
    }
}
