//! The exact odds of one attack with its triggers, a stage at a time.
//!
//! Two penetrating d20s fall thousands of ways, and each would need all the blows that can follow. So after the contest,
//! ways are merged where the later triggers cannot tell them apart.

use super::ScriptedFight;
use super::exchange::Exchange;
use super::order::Stage;
use super::state::State;
use super::story::Event;
use super::vocabulary::{Hook, Value};
use crate::chance::{Chance, Detail, Median, Nobody, Paths, Watcher};
use crate::engine::StateKey;
use crate::engine::attack::{AttackOdds, Attacking, Order, Refusal, Step, Toll, Upshot};
use crate::rules::melee::attack::Landing;
use crate::rules::melee::fight::Until;
use crate::rules::melee::formation::take_place;
use crate::rules::melee::lone_attack::{LoneAttack, Onlooker};
use crate::rules::melee::state::Choice;
use crate::rules::quantity::Seconds;
use crate::rules::scripts::Host;
use crate::script::{Clue, Job};
use std::ops::RangeInclusive;
use strum::IntoEnumIterator;

const FIRST_SECOND: Seconds = Seconds(1);
/// The values of the contest, which no later trigger can change.
const ROLLS: RangeInclusive<usize> = Value::Attack as usize..=Value::DefenceRoll as usize;
const ON_BLOW: [Hook; 4] = [Hook::Hit, Hook::Struck, Hook::ShieldHit, Hook::ShieldStruck];
const ON_CLOSING: [Hook; 2] = [Hook::AfterAttack, Hook::AfterDefence];
const AFTER_DAMAGE: [&str; 6] = ["trauma", "hurt", "out", "ally_out", "after_attack", "after_defence"];

impl Watcher<Event> for Onlooker {
    fn see(&mut self, event: Event) {
        match event {
            Event::Judged { landing, .. } => self.0 = landing,
            Event::Plain(event) => self.see(event),
            _ => {}
        }
    }

    fn detail(&self) -> Detail {
        Detail::Story
    }
}

/// Each with its event's stretch of the values.
type Clues = Vec<(Clue, RangeInclusive<usize>)>;

struct ScriptedAttack<'a> {
    fight: &'a ScriptedFight,
    plain: LoneAttack<'a>,
    choice: Choice,
    /// What the triggers of these stages read of the [`ROLLS`].
    blow_clues: Clues,
    closing_clues: Clues,
    /// If not, the rolls that follow the damage, such as those for morale, change no result and need no paths.
    aftermath_counts: bool,
}

struct UnderWay {
    state: State,
    exchange: Exchange,
    /// `None` for an attack that no trigger hears before its damage.
    stage: Option<Stage>,
    onlooker: Onlooker,
}

/// A derived `clone_from` would allocate.
impl Clone for UnderWay {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        self.state.clone_from(&other.state);
        (self.exchange, self.stage, self.onlooker) = (other.exchange, other.stage, other.onlooker);
    }
}

pub(super) fn odds(fight: &ScriptedFight, order: &Order) -> Result<AttackOdds, Refusal> {
    let plain = LoneAttack::new(&fight.plain, order)?;
    let (choice, start) = begin(fight, plain.choice)?;
    let program = &fight.scripts.program;
    let rolls: Vec<&str> = Value::iter().filter(|&value| ROLLS.contains(&(value as usize))).map(Into::into).collect();
    let clues_of = |hook: Hook| program.clues(hook.into(), &rolls).into_iter().zip(hook.values().into_iter().cycle());
    let made = plain.made(&start.state.combatants);
    let attack = ScriptedAttack {
        fight,
        plain,
        choice,
        blow_clues: ON_BLOW.into_iter().flat_map(clues_of).collect(),
        closing_clues: ON_CLOSING.into_iter().flat_map(clues_of).collect(),
        aftermath_counts: fight.plain.options.until == Until::Trauma
            || AFTER_DAMAGE.iter().any(|event| program.may_change_hit_points(event)),
    };
    AttackOdds::of(&attack, start, made)
}

/// Starts a fight in which everyone is alert, and the attack has just been chosen.
fn begin(fight: &ScriptedFight, choice: Choice) -> Result<(Choice, UnderWay), Refusal> {
    let (mut state, mut chance, mut nobody) = (State::default(), Median, Nobody);
    let mut play = fight.play_afresh(&mut state, &mut chance, &mut nobody);
    play.overall.bars_free_attacks = true;
    play.run(Job::Begin, []);
    play.set_clock(FIRST_SECOND);
    play.run(Job::Arrivals, []);
    fight.scripts.fault(play.machine).map_or(Ok(()), Err)?;
    if play.has_halted() || ![choice.actor, choice.target].iter().all(|&id| play.combatants[id].is_in_fight()) {
        return Err(Refusal::not_in_fight());
    }
    play.combatants.iter_mut().for_each(|fighter| fighter.alert_at = Seconds(0));
    play.extras[choice.actor].ready_at = FIRST_SECOND;

    let choice = Choice { guard: play.guard_of(choice.target) as u32, ..choice };
    take_place(play.combatants, choice, fight.tactic(choice).is_melee_attack());
    play.commit_to(choice, fight.tactic(choice));
    let stage = fight.is_heard(choice).then_some(Stage::Opening);
    let exchange = play.exchange(choice, fight.attack_of(choice));
    Ok((choice, UnderWay { state, exchange, stage, onlooker: Onlooker(Landing::Miss) }))
}

impl ScriptedAttack<'_> {
    /// Plays one stage. From the landing on it plays them all, since trauma leaves few states alike.
    fn play(&self, now: &mut UnderWay, chance: &mut impl Chance) {
        let mut play = self.fight.play(&mut now.state, chance, &mut now.onlooker);
        now.stage = match now.stage {
            None => Some(Stage::Dealing(play.unheard_hit(self.choice))),
            Some(landing @ Stage::Landing(_)) => {
                play.advance(&mut now.exchange, landing).and_then(|closing| play.advance(&mut now.exchange, closing))
            }
            Some(stage) => play.advance(&mut now.exchange, stage),
        };
    }
}

impl Attacking for ScriptedAttack<'_> {
    type State = UnderWay;
    const UPSHOTS: &'static [Upshot] = LoneAttack::UPSHOTS;

    fn step(&self, now: &mut UnderWay, chance: &mut Paths) -> Result<Step, Refusal> {
        match now.stage {
            Some(Stage::Landing(_) | Stage::Closing) if !self.aftermath_counts => self.play(now, &mut Median),
            _ => self.play(now, chance),
        }
        self.fight.scripts.fault(&now.state.machine).map_or(Ok(()), Err)?;
        Ok(if now.stage.is_some() { Step::GoesOn } else { now.onlooker.verdict() })
    }

    fn toll(&self, now: &UnderWay) -> Toll {
        self.plain.toll_among(&now.state.combatants)
    }

    fn identify(&self, now: &UnderWay, key: &mut StateKey) {
        key.push_fields(&(now.stage, now.onlooker.0));
        now.state.identify(key);
        let values = &now.exchange.values;
        let blow_may_follow = !matches!(now.stage, Some(Stage::Dealing(_) | Stage::Landing(_) | Stage::Closing));
        for (clues, counts) in [(&self.blow_clues, blow_may_follow), (&self.closing_clues, self.aftermath_counts)] {
            if counts {
                clues.iter().for_each(|(clue, stretch)| key.push_real(clue.given(&values[stretch.clone()])));
            }
        }
        if blow_may_follow || self.aftermath_counts {
            values[..*ROLLS.start()].iter().chain(&values[ROLLS.end() + 1..]).for_each(|&value| key.push(value));
        }
    }

    fn work(&self, now: &UnderWay) -> u64 {
        now.state.machine.work()
    }
}
