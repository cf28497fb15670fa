//! The scripts' part in a ship's turn, which lasts from declaring to flying.

use super::host::Play;
use super::{Hook, Plan, TacticScript};
use crate::chance::{Chance, Watcher};
use crate::rules::dogfight::manoeuvres::Manoeuvre;
use crate::rules::dogfight::ship_set::ShipId;
use crate::rules::dogfight::story::Event;
use crate::rules::dogfight::tactics::Tactic;
use crate::rules::scripts::Host;
use crate::script::{Job, Member, Who};

impl<const WORDS: usize, C: Chance, W: Watcher<Event>> Play<'_, WORDS, C, W> {
    /// Returns whether the ship goes on to declare.
    #[inline]
    pub fn start_turn(&mut self, ship: ShipId) -> bool {
        let mut skip = [0];
        if self.state.in_fight.has(ship) {
            self.hear(Hook::Turn, ship, None, &mut skip);
        }
        let is_in_fight = self.state.in_fight.has(ship);
        let skips = skip != [0];
        if is_in_fight && skips {
            self.state.scripted.plans[ship.index()] = Plan::Skip;
            self.state[ship].declared = Manoeuvre::Hold;
            self.watcher.see(Event::Skips { ship });
        }
        is_in_fight && !skips
    }

    /// The round's target, if the tactic's `when` holds and it is possible.
    #[inline(never)]
    pub fn choose(&mut self, me: ShipId, initiative: i64, tactic: &Tactic, script: TacticScript) -> Option<ShipId> {
        match script {
            TacticScript::Action { choice, action } => {
                let target = self.ship_from(Job::Choose { policy: 0, tactic: choice }, me)?;
                let was_target_in_fight = self.state.in_fight.has(target);
                self.state.scripted.plans[me.index()] = Plan::Action { action, target, was_target_in_fight };
                self.watcher.see(Event::Plans { ship: me, initiative, action, target });
                if self.fight.foes(self.state, me).has(target) {
                    return Some(target);
                }
                // Weapons keep to the default target. With no foe left, they have none to fire at.
                self.fight.pick_target(self.state, me, tactic, self.chance).or(Some(me))
            }
            TacticScript::Manoeuvre { when, target } => {
                let target = match target {
                    None => self.fight.pick_target(self.state, me, tactic, self.chance)?,
                    Some(target) => self
                        .ship_from(Job::Expression(target), me)
                        .filter(|&target| self.fight.possible_targets(self.state, me, tactic).has(target))?,
                };
                let who = Who::Member(me.into());
                let holds = |when| self.run_for(Job::Expression(when), who, Some(target.into())) != 0.0;
                when.is_none_or(holds).then_some(target)
            }
        }
    }

    fn ship_from(&mut self, job: Job, me: ShipId) -> Option<ShipId> {
        Member::of_value(self.run_for(job, Who::Member(me.into()), None)).map(ShipId::from)
    }

    /// For a ship that has flown its manoeuvre. If it declared an action, it takes that now.
    #[inline(always)]
    pub fn end_turn(&mut self, me: ShipId) {
        let plan = self.state.scripted.plans[me.index()];
        let has_scripts = matches!(plan, Plan::Action { .. }) || self.scripts.hears(me, Hook::TurnEnd);
        if has_scripts && self.state.in_fight.has(me) {
            self.run_end_of_turn(me, plan);
        }
    }

    #[inline(never)]
    fn run_end_of_turn(&mut self, me: ShipId, plan: Plan) {
        if let Plan::Action { action, target, was_target_in_fight } = plan
            && (self.state.in_fight.has(target) || !was_target_in_fight)
        {
            self.watcher.see(Event::Acts { ship: me });
            self.run_for(Job::Act(action), Who::Member(me.into()), Some(target.into()));
        }
        self.hear(Hook::TurnEnd, me, None, &mut [(plan == Plan::Skip).into()]);
    }
}
