//! What scripts add to the story of a melee. They tell their own rolls and triggers.

use super::ScriptedFight;
use crate::chance::{Detail, Watcher};
use crate::dice::Roll;
use crate::rules::melee::attack::Landing;
use crate::rules::melee::state::FighterId;
use crate::rules::melee::story::{self as plain, blow_told, landing_told};
use crate::rules::quantity::{Damage, Seconds};
use crate::script::Told;
use crate::text::counted;

pub(crate) enum Event {
    Plain(plain::Event),
    Script(Box<Told>),
    Skips { actor: FighterId },
    Starts { actor: FighterId, action: usize, seconds: Seconds },
    Finishes { actor: FighterId, action: usize },
    Strikes { attacker: FighterId, target: FighterId, weapon: usize },
    CalledOff { attacker: FighterId },
    Rolled { bonuses: [i64; 2] },
    Judged { attack: i64, defence: i64, landing: Landing },
    RolledBlow { blow: i64, bonus: i64 },
    Reduced { blow: Damage, reduction: Damage, damage: Damage },
    Hurt { victim: FighterId, damage: i64, damage_type: Option<String> },
    Healed { id: FighterId, gain: Damage, hp: Damage, is_back: bool },
    KnockedDown { id: FighterId, seconds: Seconds },
    Killed(FighterId),
    Left(FighterId),
}

/// Lets the plain rules tell their events.
pub(super) struct Plain<'a, W>(pub &'a mut W);

impl<W: Watcher<Event>> Watcher<plain::Event> for Plain<'_, W> {
    #[inline(always)]
    fn see(&mut self, event: plain::Event) {
        self.0.see(Event::Plain(event));
    }

    #[inline(always)]
    fn detail(&self) -> Detail {
        self.0.detail()
    }
}

pub(super) fn line(fight: &ScriptedFight, event: &Event, rolls: &[Roll]) -> Option<String> {
    let name = |id: FighterId| &fight.plain.names[id.index()];
    let action_id = |action: usize| &fight.scripts.program.declarations().actions[action].id;
    let time = |seconds: Seconds| counted(seconds.0, "second");
    Some(match *event {
        Event::Plain(ref event) => return plain::line(&fight.plain, event, rolls),
        Event::Script(ref told) => return fight.scripts.sentence(told, rolls),
        Event::Skips { actor } => format!("{} skips the turn.", name(actor)),
        Event::Starts { actor, action, seconds } => {
            format!("{} spends {} on {}.", name(actor), time(seconds), action_id(action))
        }
        Event::Finishes { actor, action } => format!("{} finishes {}.", name(actor), action_id(action)),
        Event::Strikes { attacker, target, weapon } => {
            format!("{} has a free attack on {}, with the {}.", name(attacker), name(target), fight.weapons[weapon].id)
        }
        Event::CalledOff { attacker } => format!("  {}'s attack is not made.", name(attacker)),
        Event::Rolled { bonuses } => {
            let [attack, defence] = [0, 1].map(|index| Roll::told(rolls.get(index), bonuses[index]));
            format!("  Attack {attack} against defence {defence}.")
        }
        Event::Judged { attack, defence, landing } => {
            format!("  {attack} against {defence}: {}.", landing_told(landing))
        }
        Event::RolledBlow { blow, bonus } => format!("  A blow of {}.", blow_told(Damage(blow), bonus, rolls)),
        Event::Reduced { blow, reduction, damage } => format!("  {blow} less {reduction} reduction: {damage} damage."),
        Event::Hurt { victim, damage, ref damage_type } => {
            let damage_type = damage_type.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
            format!("  {} takes {damage}{damage_type} damage.", name(victim))
        }
        Event::Healed { id, gain: Damage::NONE, is_back: false, .. } => format!("  {} is unhurt already.", name(id)),
        Event::Healed { id, gain, hp, is_back } => {
            let back = if is_back { " back in the fight" } else { "" };
            format!("  {} gets back {}, and is{back} at {hp}.", name(id), counted(gain.0, "hit point"))
        }
        Event::KnockedDown { id, seconds } => format!("  {} is knocked down for {}.", name(id), time(seconds)),
        Event::Killed(id) => format!("  {} is dead.", name(id)),
        Event::Left(id) => format!("  {} leaves the fight.", name(id)),
    })
}
