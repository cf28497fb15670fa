//! The exact odds of one shot or one ram, on a ship that holds its course.

use super::fight::Fight;
use super::fire::{Attack, Range};
use super::hits::DISABLED_AT;
use super::manoeuvres::Manoeuvre;
use super::ship_set::ShipId;
use super::state::State;
use super::story::Event;
use crate::chance::{Detail, Median, Nobody, Paths, Watcher};
use crate::diagnostic::Diagnostic;
use crate::engine::attack::{AttackOdds, Attacking, Made, Manner, Order, Refusal, Step, Toll, Upshot};
use crate::engine::{Game, Marks};
use strum::VariantNames;

const FIRE: &str = "fire";
const RAM: &str = "ram";

struct LoneAttack<'a, const WORDS: usize> {
    fight: &'a Fight<WORDS>,
    attacker: ShipId,
    /// The target's unit.
    on: usize,
    /// `None` for a ram.
    shot: Option<Attack>,
}

/// Notes whether the attack hits.
struct Onlooker {
    landing: Upshot,
    detail: Detail,
}

impl Watcher<Event> for Onlooker {
    fn see(&mut self, event: Event) {
        if matches!(event, Event::Damages { .. } | Event::RollsDamage | Event::Collides { .. }) {
            self.landing = Upshot::Hit;
        }
    }

    fn detail(&self) -> Detail {
        self.detail
    }
}

pub(super) fn odds<const WORDS: usize>(fight: &Fight<WORDS>, order: &Order) -> Result<AttackOdds, Refusal> {
    let [attacker, target] = [order.by, order.on].map(|unit| fight.members[unit].first().expect("a unit has members"));
    let (shot, manner) = if order.manner.pick("action", &[FIRE, RAM])? == Some(1) {
        order.manner.allow(&["action"], "a ram")?;
        (None, order.manner.clone())
    } else {
        let (shot, manner) = shot(fight, attacker, target, order.manner)?;
        (Some(shot), manner)
    };
    let attack = LoneAttack { fight, attacker, on: order.on, shot };

    let mut state = State::default();
    fight.start(&mut state, &mut Median, &mut Nobody);
    state.round = 1;
    if let Some(mut play) = fight.scripted(&mut state, &mut Median, &mut Nobody) {
        play.start_round();
    }
    attack.refuse_fault(&state)?;
    if !state.in_fight.has(attacker) || !state.in_fight.has(target) {
        return Err(Refusal::not_in_fight());
    }
    state[attacker].declared = if shot.is_some() { Manoeuvre::Hold } else { Manoeuvre::Ram };
    state[attacker].target = target;
    state[target].declared = Manoeuvre::Hold;
    let made = Made { manner, seconds: None, hit_points: (DISABLED_AT - state[target].hull).0 };
    AttackOdds::of(&attack, state, made)
}

/// With the first weapon and from long range, unless the `manner` says otherwise.
fn shot<const WORDS: usize>(
    fight: &Fight<WORDS>,
    shooter: ShipId,
    target: ShipId,
    manner: &Manner,
) -> Result<(Attack, Manner), Refusal> {
    manner.allow(&["action", "weapon", "range"], "a shot")?;
    let mounts = &fight.design(shooter).mounts;
    if mounts.is_empty() {
        return Err(Refusal::Unable(Diagnostic::new("the attacker has no weapon, and can only take --action ram")));
    }
    let weapons: Vec<&str> = mounts.iter().map(|mount| fight.setup.weapons[mount.weapon].name.as_str()).collect();
    let mount = manner.pick("weapon", &weapons)?.unwrap_or(0);
    let range = manner.pick("range", Range::VARIANTS)?.unwrap_or(0);
    let [action, weapon, range_name] = [FIRE, weapons[mount], Range::VARIANTS[range]].map(|id| Some(id.to_owned()));
    let attack = Attack { shooter, weapon: mounts[mount].weapon, target, range: Range::BY_STEPS_CLOSER[range] };
    Ok((attack, Manner { action, weapon, stance: None, range: range_name }))
}

impl<const WORDS: usize> LoneAttack<'_, WORDS> {
    fn refuse_fault(&self, state: &State<WORDS>) -> Result<(), Refusal> {
        let scripts = self.fight.setup.scripts.as_ref();
        Ok(scripts.and_then(|scripts| scripts.shared.fault(&state.scripted.machine)).map_or(Ok(()), Err)?)
    }
}

impl<const WORDS: usize> Attacking for LoneAttack<'_, WORDS> {
    type State = State<WORDS>;
    const UPSHOTS: &'static [Upshot] = &[Upshot::Hit, Upshot::Miss, Upshot::Hurt, Upshot::Out];

    fn step(&self, state: &mut State<WORDS>, chance: &mut Paths) -> Result<Step, Refusal> {
        // A shot's table does not tell a miss from a harmless hit. A ram's tables hide nothing, and spare many paths.
        let detail = if self.shot.is_some() { Detail::Story } else { Detail::Silent };
        let mut onlooker = Onlooker { landing: Upshot::Miss, detail };
        match self.shot {
            Some(shot) => self.fight.shoot(state, shot, chance, &mut onlooker),
            None => self.fight.fly(state, self.attacker, chance, &mut onlooker),
        }
        self.refuse_fault(state)?;
        Ok(Step::Over(Some(onlooker.landing)))
    }

    fn toll(&self, state: &State<WORDS>) -> Toll {
        let ships = self.fight.members[self.on].into_iter().map(|id| &state[id]);
        ships.fold(Toll::default(), |toll, it| toll.and((it.hull - it.old_hull).0 as u64, it.marks.has(Marks::OUT)))
    }

    fn work(&self, state: &State<WORDS>) -> u64 {
        self.fight.setup.scripts.as_ref().map_or(0, |_| state.scripted.machine.work())
    }
}
