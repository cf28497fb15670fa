//! The exact odds of one action, taken as the first round opens. The machine parks before each draw.

use super::fight::{Fight, Play};
use crate::chance::{Median, Nobody, Paths};
use crate::diagnostic::Diagnostic;
use crate::engine::StateKey;
use crate::engine::attack::{AttackOdds, Attacking, Made, Manner, Order, Refusal, Step, Toll, Upshot};
use crate::rules::scripts::Host;
use crate::script::{Job, Machine, Member, Status};
use std::ops::Range;

struct LoneAction<'a> {
    fight: &'a Fight,
    action: usize,
    actor: Member,
    /// The members of the target's unit. The action is aimed at the first.
    targets: Range<usize>,
}

pub(super) fn odds(fight: &Fight, order: &Order) -> Result<AttackOdds, Refusal> {
    let (action, id) = action(fight, order.manner)?;
    let units = &fight.outline.units;
    let [actor, target] = [order.by, order.on].map(|unit| Member(units[..unit].iter().map(|it| it.count).sum()));

    let mut machine = Machine::with_action(&fight.scripts.program, action)?;
    let mut play = Play { fight, machine: &mut machine, chance: &mut Median, watcher: &mut Nobody };
    play.run(Job::Begin, []);
    play.machine.set_clock(1);
    for job in [Job::Arrivals].into_iter().chain(fight.scripts.round_start) {
        play.run(job, []);
    }
    fight.scripts.fault(&machine).map_or(Ok(()), Err)?;
    if machine.halt().is_some() || [actor, target].iter().any(|&it| machine.status(it) != Status::InFight) {
        return Err(Refusal::not_in_fight());
    }
    let manner = Manner { action: Some(id.to_owned()), ..Manner::default() };
    let made = Made { manner, seconds: None, hit_points: machine.hp(target) };
    let targets = target.0..target.0 + units[order.on].count;
    AttackOdds::of(&LoneAction { fight, action, actor, targets }, machine, made)
}

/// Its index and its id.
fn action<'a>(fight: &'a Fight, manner: &Manner) -> Result<(usize, &'a str), Refusal> {
    manner.allow(&["action"], "an attack in a custom game")?;
    let declarations = fight.scripts.program.declarations();
    let ids: Vec<&str> = declarations.actions.iter().map(|action| action.id.as_str()).collect();
    match manner.pick("action", &ids)?.or(declarations.default_action) {
        Some(action) => Ok((action, ids[action])),
        None if ids.is_empty() => Err(Diagnostic::new("this game has no [actions], so it has no single attack")
            .hint("move the attack from its phase to an action, and have the phase `use` it")
            .into()),
        None => Err(Diagnostic::new("this game has several actions, and no default")
            .hint(format!("give --action one of: {}", ids.join(", ")))
            .into()),
    }
}

impl Attacking for LoneAction<'_> {
    type State = Machine;
    const UPSHOTS: &'static [Upshot] = &[Upshot::Hurt, Upshot::Out];

    fn step(&self, machine: &mut Machine, chance: &mut Paths) -> Result<Step, Refusal> {
        if !machine.is_parked() {
            let parties = [self.actor, Member(self.targets.start)].map(|member| Member::value(Some(member)));
            machine.start(Job::Act(self.action), &parties);
        }
        machine.allow_draws(1);
        Play { fight: self.fight, machine, chance, watcher: &mut Nobody }.go_on();
        self.fight.scripts.fault(machine).map_or(Ok(()), Err)?;
        Ok(if machine.is_parked() { Step::GoesOn } else { Step::Over(None) })
    }

    fn toll(&self, machine: &Machine) -> Toll {
        let is_out = |member| matches!(machine.status(member), Status::Out | Status::Dead);
        self.targets.clone().map(Member).fold(Toll::default(), |toll, it| toll.and(machine.damage(it), is_out(it)))
    }

    fn identify(&self, machine: &Machine, key: &mut StateKey) {
        machine.identify(|value| key.push(value));
    }

    fn work(&self, machine: &Machine) -> u64 {
        machine.work()
    }
}
