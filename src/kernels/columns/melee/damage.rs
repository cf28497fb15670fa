//! The events of damage, from an attack or from `hurt`.

use super::lanes::{LanePlay, Notes};
use super::passes::Melees;
use crate::engine::Marks;
use crate::rules::melee::attack::Hit;
use crate::rules::melee::scripts::{Hook, Hooks};
use crate::rules::melee::state::FighterId;
use crate::rules::quantity::Damage;
use crate::script::{Job, Member, Operands, Question, Request, Selection};

/// Damage on its way.
#[derive(Clone, Copy, Default)]
pub(super) struct Wound {
    attacker: Option<FighterId>,
    victim: FighterId,
    pub hit: Hit,
    /// Those of `deal` and `take`, and then of `trauma`.
    values: [i64; 2],
    /// Before those events.
    was_in_fight: bool,
    /// No `hurt` or `out` is to follow.
    is_told: bool,
}

impl Wound {
    #[inline(always)]
    pub fn new(attacker: Option<FighterId>, victim: FighterId, hit: Hit) -> Self {
        Self { attacker, victim, hit, ..Self::default() }
    }

    #[inline(always)]
    fn victim_has_dropped_out(&self, play: &LanePlay) -> bool {
        self.was_in_fight && !play.combatants[self.victim].is_in_fight()
    }
}

impl Melees<'_, '_> {
    /// Leaves of each hit what is left after `deal` and `take`.
    pub fn deal(&mut self, fights: &mut Selection) {
        if !self.fight.hears.has_any(Hooks::of(&[Hook::Deal, Hook::Take])) {
            return;
        }
        self.each(fights, |play, Notes { wound, .. }| {
            wound.was_in_fight = play.combatants[wound.victim].is_in_fight();
            wound.values = [wound.hit.damage.0, play.fight.no_damage_type];
        });
        for hook in [Hook::Deal, Hook::Take] {
            self.when(
                fights,
                |_, notes| notes.wound.values[0] > 0,
                |melees, fights| melees.hear_of_wound(hook, fights),
            );
            self.each(fights, |play, Notes { wound, .. }| {
                if wound.victim_has_dropped_out(play) {
                    wound.values[0] = 0;
                }
                wound.hit.damage = Damage(wound.values[0].max(0));
            });
        }
    }

    pub fn deliver(&mut self, fights: &mut Selection) {
        self.land(fights);
        if !self.fight.scripts.program.has(Job::AfterLanding) {
            return;
        }
        let has_events = |play: &mut LanePlay, Notes { wound, .. }: &mut Notes| {
            play.machine.set_argument(0, Member::value(wound.attacker.map(Member::from)));
            play.machine.set_argument(1, Member::value(Some(wound.victim.into())));
            play.machine.set_argument(2, wound.hit.damage.0 as f64);
            wound.hit.damage > Damage::NONE && !wound.is_told
        };
        self.when(fights, has_events, |melees, fights| melees.run(Job::AfterLanding, fights));
    }

    /// The verb.
    pub fn hurt(&mut self, operands: Operands, fights: &mut Selection) {
        self.each(fights, move |play, notes| {
            let request = play.machine.request(Question::Land, operands);
            let Request::Land { victim, damage, .. } = request else { unreachable!("the question is of damage") };
            notes.wound = Wound::new(None, victim.into(), Hit { damage: Damage(damage), breaks_shield: false });
        });
        self.land(fights);
        self.each(fights, move |play, notes| play.machine.reply(operands, notes.wound.is_told.into()));
    }

    fn land(&mut self, fights: &mut Selection) {
        let is_painful = |play: &mut LanePlay, Notes { wound, .. }: &mut Notes| {
            wound.is_told = play.combatants[wound.victim].marks.has(Marks::OUT);
            play.land(wound.victim, wound.hit)
        };
        self.when(fights, is_painful, Self::trauma_check);
    }

    fn trauma_check(&mut self, fights: &mut Selection) {
        let fails = |play: &mut LanePlay, Notes { wound, .. }: &mut Notes| {
            wound.was_in_fight = play.combatants[wound.victim].is_in_fight();
            play.roll_for_trauma(wound.victim).inspect(|&values| wound.values = values).is_some()
        };
        self.when(fights, fails, |melees, fights| {
            melees.hear_of_wound(Hook::Trauma, fights);
            melees.each(fights, |play, Notes { wound, .. }| {
                if wound.victim_has_dropped_out(play) {
                    wound.is_told = true;
                } else {
                    play.suffer_trauma(wound.victim, wound.values);
                }
            });
        });
    }

    /// All but `deal` are the victim's.
    fn hear_of_wound(&mut self, hook: Hook, fights: &mut Selection) {
        let cast = move |_: &LanePlay, &Notes { wound, .. }: &Notes| match wound.attacker {
            Some(attacker) if hook == Hook::Deal => (attacker, Some(wound.victim)),
            attacker => (wound.victim, attacker),
        };
        self.hear(hook, fights, cast, |notes| &mut notes.wound.values);
    }
}
