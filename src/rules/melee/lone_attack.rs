//! The exact odds of one attack, on a foe who is alert and has no stance.

use super::actions::Action;
use super::attack::Landing;
use super::fight::Fight;
use super::gear::Stance;
use super::marks::SHIELD_BROKEN;
use super::state::{Choice, Combatant, FighterId, State};
use super::story::Event;
use super::tactics::Tactic;
use super::trauma::TRAUMA_DIE;
use crate::chance::{Chance, Detail, Median, Nobody, Paths, Watcher};
use crate::engine::attack::{AttackOdds, Attacking, Made, Manner, Order, Refusal, Step, Toll, Upshot};
use crate::engine::{Game, Marks};
use crate::text::keyword;

const ACTIONS: [&str; 2] = ["attack", "jab"];

/// Notes how an attack lands. One that is called off is a miss.
#[derive(Clone, Copy)]
pub(super) struct Onlooker(pub Landing);

impl Onlooker {
    pub fn verdict(self) -> Step {
        Step::Over(Some(match self.0 {
            Landing::FullHit => Upshot::FullHit,
            Landing::ShieldHit => Upshot::ShieldHit,
            Landing::Miss => Upshot::Miss,
        }))
    }
}

impl Watcher<Event> for Onlooker {
    fn see(&mut self, event: Event) {
        if let Event::Contest { landing, .. } = event {
            self.0 = landing;
        }
    }

    fn detail(&self) -> Detail {
        Detail::Story
    }
}

pub(super) struct LoneAttack<'a> {
    fight: &'a Fight,
    pub choice: Choice,
}

pub(super) fn odds(fight: &Fight, order: &Order) -> Result<AttackOdds, Refusal> {
    let attack = LoneAttack::new(fight, order)?;
    let mut state = State::default();
    fight.start(&mut state, &mut Median, &mut Nobody);
    let made = attack.made(&state.combatants);
    AttackOdds::of(&attack, state, made)
}

impl<'a> LoneAttack<'a> {
    pub fn new(fight: &'a Fight, &Order { by, on, manner }: &Order) -> Result<Self, Refusal> {
        manner.allow(&["action", "weapon", "stance"], "an attack in a melee")?;
        let action = manner.pick("action", &ACTIONS)?.unwrap_or(0);
        let tactics = &fight.fighters[by].tactics;
        let own_weapon = fight.fighters[by].plain_attacks().next().map_or("", |tactic| &tactic.weapon);
        let weapon = keyword(manner.weapon.as_deref().unwrap_or(own_weapon));
        let stance = manner.stance.as_deref().map(keyword).filter(|stance| stance != "none");
        let is_wanted = |tactic: &Tactic| {
            Ok(tactic.action) == ACTIONS[action].parse::<Action>()
                && keyword(&tactic.weapon) == weapon
                && keyword(&tactic.stance_name) == stance.as_deref().unwrap_or(Stance::NONE.name)
        };
        // Only the attacks that a fighter's tactics name are compiled.
        let Some(tactic) = tactics.iter().position(is_wanted) else {
            let others = manner.given().filter(|given| given.0 != "action");
            let keys = [("do", Manner::span("action", ACTIONS[action]))].into_iter();
            return Err(Refusal::NeedsTactic(
                keys.chain(others.map(|(key, id)| (key, Manner::span(key, id)))).collect(),
            ));
        };
        let [actor, target] = [by, on].map(|unit| FighterId(fight.members[unit].start as u16));
        let guard = fight.fighters[on].guard(false, 0, fight.fighters[on].has_shield);
        Ok(Self { fight, choice: Choice { actor, tactic: tactic as u32, target, guard: guard as u32 } })
    }

    pub fn made(&self, combatants: &[Combatant]) -> Made {
        let tactic = self.fight.tactic(self.choice);
        let manner = Manner {
            action: Some(ACTIONS[usize::from(tactic.action == Action::Jab)].to_owned()),
            weapon: Some(tactic.weapon.clone()),
            stance: Some(tactic.stance_name.clone()).filter(|name| name != Stance::NONE.name),
            range: None,
        };
        Made {
            manner,
            seconds: Some(tactic.next_action_after.0 as u32),
            hit_points: combatants[self.choice.target].hp.0,
        }
    }

    pub fn toll_among(&self, combatants: &[Combatant]) -> Toll {
        let members = self.fight.members[self.fight.unit_of[self.choice.target.index()]].clone();
        combatants[members].iter().fold(Toll::default(), |toll, member| Toll {
            broken_shields: toll.broken_shields + usize::from(member.marks.has(SHIELD_BROKEN)),
            ..toll.and(member.damage().0 as u64, member.marks.has(Marks::OUT))
        })
    }
}

impl Attacking for LoneAttack<'_> {
    type State = State;
    const UPSHOTS: &'static [Upshot] =
        &[Upshot::FullHit, Upshot::ShieldHit, Upshot::Miss, Upshot::ShieldBroken, Upshot::Hurt, Upshot::Out];

    fn step(&self, state: &mut State, chance: &mut Paths) -> Result<Step, Refusal> {
        let mut onlooker = Onlooker(Landing::Miss);
        self.fight.make_attack(state, self.choice, chance, &mut onlooker);
        if let Some(id) = state.in_pain.take() {
            self.fight.trauma_check(state, id, chance.die(TRAUMA_DIE), &mut onlooker);
        }
        Ok(onlooker.verdict())
    }

    fn toll(&self, state: &State) -> Toll {
        self.toll_among(&state.combatants)
    }
}
