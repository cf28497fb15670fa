//! A round on the bridge.

use super::best_play::Solution;
use super::circumstances::{Circumstance, Modifier};
use super::harm::{Harm, HarmRule, Sharing};
use super::rolls::{Ability, Exchange, ExchangeId, Roller, Rolls};
use super::scripts::OwnAction;
use super::spending::{CrewTactic, Manoeuvre, Remaining};
use super::state::{Battle, Ending, Ends, Member, Phase, State};
use super::story::{self, Event};
use super::variables::When;
use super::{CREW, ENEMY};
use crate::chance::{Chance, Detail, TacticIndex, Watcher};
use crate::dice::Roll;
use crate::engine::{Game, Marks, Next, Outcome, Outline};
use crate::rules::quantity::Damage;
use crate::rules::scripts::{HealingRest, Scripts};
use crate::script::Who;
use std::sync::Arc;

pub(crate) struct Options {
    pub harm: HarmRule,
    pub shares_damage: bool,
    pub evacuation_counts_all_aboard: bool,
    pub evacuated_is_draw: bool,
    pub escaped_is_win: bool,
    pub best_play_has_all_manoeuvres: bool,
}

pub(crate) struct Enemy {
    pub attack: i64,
    pub captain: i64,
    pub hp: Damage,
    pub tactics: Vec<EnemyTactic>,
    pub policy_name: String,
}

pub(crate) struct EnemyTactic {
    pub index: TacticIndex,
    pub when: When,
    pub choice: EnemyChoice,
}

pub(crate) enum EnemyChoice {
    Attack,
    Flee,
    Own(OwnAction),
}

/// What no fight changes of a member.
#[derive(Clone)]
pub(crate) struct MemberStats {
    pub highest_skill: i64,
    pub bonus_dice: i64,
    pub defeat_at: u32,
    /// What they carry into the fight. `None` for one who is out from the start.
    pub harm: Option<Harm>,
    /// For one who is out from the start: see [`Member::last_record`].
    pub last_record: u64,
}

pub(crate) struct Fight {
    /// The members, and then the enemy.
    pub outline: Outline,
    pub options: Options,
    pub enemy: Enemy,
    /// For each member.
    pub crew_stats: Vec<MemberStats>,
    pub names: Vec<String>,
    pub crew_tactics: Vec<CrewTactic>,
    pub crew_policy_name: String,
    /// If there is one, the crew plays by it and not by `crew_tactics`.
    pub best_play: Option<Solution>,
    pub manoeuvres: Vec<Manoeuvre>,
    pub circumstances: Vec<Circumstance>,
    pub rolls: Rolls,
    pub scripts: Option<Scripts>,
    /// In a series with no other scripts: what follows this encounter.
    pub rest: Option<HealingRest>,
    /// With this change or a lower one, every Attack roll is 0. Traps stop stacking there, to keep the states few.
    pub harmless_attack_change: i64,
    /// From this round on, no condition or formula tells one round from another.
    pub round_settles_at: u32,
    /// Nor does any up to this round.
    pub rounds_are_alike_until: u32,
}

impl Fight {
    #[inline]
    pub fn health(&self, state: &State, member: usize) -> Damage {
        self.options.harm.health(state.crew[member].harm, self.crew_stats[member].defeat_at)
    }

    #[inline(always)]
    pub fn healths(&self, state: &State) -> impl Iterator<Item = Damage> + Clone {
        let active = state.crew.iter().zip(&self.crew_stats).filter(|(member, _)| member.is_active());
        let rule = self.options.harm;
        active.map(move |(member, stats)| rule.health(member.harm, stats.defeat_at))
    }

    pub fn ability(&self, state: &State, member: usize, stat: i64) -> Ability {
        Ability {
            stat,
            extra_dice: self.crew_stats[member].bonus_dice - self.options.harm.penalty_dice(state.crew[member].harm),
        }
    }

    pub fn captain(&self, state: &State) -> Ability {
        Ability::plain(self.enemy.captain + self.modifier(state, Modifier::Captain))
    }

    /// A new fight's state, before any script has run.
    #[inline(always)]
    pub fn set_up(&self, state: &mut State, detail: Detail) {
        let member = |stats: &MemberStats| Member {
            harm: stats.harm.unwrap_or_default(),
            marks: Marks::OUT.when(stats.harm.is_none()),
            last_record: stats.last_record,
            ..Member::default()
        };
        state.battle = Battle { round: 1, enemy_hp: self.enemy.hp, ..Battle::default() };
        state.circumstances.clear();
        state.crew.clear();
        state.crew.extend(self.crew_stats.iter().map(member));
        if let Some(scripts) = &self.scripts {
            state.scripted().reset(&scripts.program, detail);
        }
    }

    #[inline(always)]
    pub fn begin(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        if self.scripts.is_some() {
            self.with_scripts(state, &mut Remaining::default(), chance, watcher, |play| play.begin_fight());
        }
        state.battle.phase.next()
    }

    /// The circumstances are read and the enemy chooses. Its Captain roll for flight is made here, ahead of its Attack
    /// roll, which it does not depend on.
    pub fn open_round(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) {
        self.read_circumstances(state, chance, watcher);
        let (none, ship) = (&mut Remaining::default(), Who::Member(self.enemy_ship()));
        let tactics = if state.battle.is_caught { &[] } else { self.enemy.tactics.as_slice() };
        let taken = tactics.iter().find(|tactic| self.holds(&tactic.when, ship, state, none, chance, watcher));
        taken.inspect(|tactic| watcher.fired(tactic.index));
        state.battle.is_fleeing = taken.is_some_and(|tactic| matches!(tactic.choice, EnemyChoice::Flee));
        if state.battle.is_fleeing {
            self.flee(state, chance, watcher);
        }
        state.battle.phase = Phase::Exchange;
        if self.rolls.is_one_draw() {
            state.battle.exchange = Some(ExchangeId::of(self.exchange_of(state)));
        }
    }

    pub fn flee(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) {
        let captain = Roller::Ability(self.captain(state));
        state.battle.pool -= self.rolls.roll(state.cache.get(), captain, chance);
        watcher.see(Event::Flees { pool: state.battle.pool });
    }

    /// The rolls of a round that has opened.
    pub fn exchange_of<'a>(&self, state: &'a mut State) -> &'a Arc<Exchange> {
        self.list_rollers(state);
        self.rolls.exchange(state.cache.get())
    }

    pub fn attack_roller(&self, state: &State) -> Roller {
        let change = state.battle.attack_change + self.modifier(state, Modifier::EnemyAttack);
        Roller::Ability(Ability::plain(self.enemy.attack + change))
    }

    #[inline]
    pub fn member_roller(&self, state: &State, member: usize) -> Roller {
        let stat = self.crew_stats[member].highest_skill + self.modifier(state, Modifier::Crew);
        Roller::Ability(self.ability(state, member, stat))
    }

    pub fn assists(&self, state: &State) -> impl Iterator<Item = Roller> {
        state.circumstances.iter().filter(|&&index| self.rolls.has_assist(index)).map(|&index| Roller::Assist(index))
    }

    /// Lists who rolls in this round's exchange, in the state's cache.
    fn list_rollers(&self, state: &mut State) {
        let mut rollers = std::mem::take(&mut state.cache.get().rollers);
        rollers.clear();
        rollers.push(self.attack_roller(state));
        rollers.extend(state.active().map(|(member, _)| self.member_roller(state, member)));
        rollers.extend(self.assists(state));
        state.cache.get().rollers = rollers;
    }

    fn exchange(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) {
        let incoming = self.roll_and_spend(state, chance, watcher);
        self.close_round(state, incoming, watcher);
    }

    /// Gives the damage that is left to land.
    #[inline(always)]
    pub fn roll_and_spend(
        &self,
        state: &mut State,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Damage {
        let (incoming, points) = match state.battle.exchange.take() {
            Some(id) => match state.cache.get().last_exchange(id) {
                Some(exchange) => exchange.roll(chance, watcher),
                None => self.exchange_of(state).roll(chance, watcher),
            },
            None => {
                self.list_rollers(state);
                self.rolls.roll_one_by_one(state.cache.get(), chance)
            }
        };
        let mut left = Remaining { incoming, points };
        watcher.see(Event::Rolled { left, aboard: story::bits(state.active().map(|(member, _)| member)) });
        match &self.best_play {
            Some(solution) => solution.spend(self, state, &mut left, chance, watcher),
            None => self.spend_as_written(state, &mut left, chance, watcher),
        }
        watcher.see(Event::Unspent { points: left.points });
        Damage(left.incoming)
    }

    /// With no scripts: what is left of `incoming` lands, and the ending is checked.
    pub fn close_round(&self, state: &mut State, incoming: Damage, watcher: &mut impl Watcher<Event>) {
        self.deal_out(state, incoming, |state, member, hit| self.land(state, member, hit, watcher));
        end_round(state);
    }

    /// Gives each active member's part of the damage to `take`, which may change that member alone.
    #[inline(always)]
    pub fn deal_out(&self, state: &mut State, incoming: Damage, mut take: impl FnMut(&mut State, usize, Damage)) {
        let is_shared = self.options.shares_damage && state.active().next().is_some();
        let mut sharing = is_shared.then(|| Sharing::new(incoming, self.healths(state)));
        for member in 0..state.crew.len() {
            if state.crew[member].is_active() {
                let hit = sharing.as_mut().map_or(incoming, |sharing| sharing.share(self.health(state, member)));
                take(state, member, hit);
            }
        }
    }

    /// On an active member. A hit of 0 only ends last round's penalty die.
    #[inline(always)]
    pub fn land(&self, state: &mut State, index: usize, hit: Damage, watcher: &mut impl Watcher<Event>) {
        let member = &mut state.crew[index];
        let after = self.options.harm.after(member.harm, hit, self.crew_stats[index].defeat_at);
        watcher.see(Event::Lands { member: index, hit, before: member.harm, after });
        member.damage = member.damage + hit;
        match after {
            Some(harm) => member.harm = harm,
            None => {
                member.harm = self.options.harm.felled(member.harm, hit);
                state.remove(index, Marks::OUT);
            }
        }
    }

    /// On the track, one who is out has ticked the box `defeat_at`.
    #[inline]
    pub fn harm_level(&self, member: &Member, stats: &MemberStats) -> i64 {
        match self.options.harm {
            HarmRule::Track { .. } if member.marks.has(Marks::OUT) => stats.defeat_at.into(),
            rule => rule.level(member.lasting_harm()) as i64,
        }
    }

    pub fn winner(&self, ending: Ending, ends: Ends) -> Option<usize> {
        match ending {
            Ending::Destroyed => Some(CREW),
            Ending::Manoeuvre => (ends == Ends::Win).then_some(CREW),
            Ending::CrewDown => Some(ENEMY),
            Ending::Evacuated => (!self.options.evacuated_is_draw).then_some(ENEMY),
            Ending::Escaped => self.options.escaped_is_win.then_some(CREW),
            Ending::Mutual | Ending::Timeout => None,
        }
    }
}

/// Checks the ending, and leaves behind what held for this round alone.
#[inline]
pub(super) fn end_round(state: &mut State) {
    state.battle.phase = ending(state).map_or(Phase::Opening, Phase::Over);
    state.battle = Battle { round: state.battle.round + 1, is_fleeing: false, shield_left: 0, ..state.battle };
    state.circumstances.clear();
}

#[inline]
fn ending(state: &State) -> Option<Ending> {
    let battle = &state.battle;
    let destroyed = battle.enemy_hp == Damage::NONE;
    let manoeuvred = battle.ends != Ends::None;
    let deserted = state.active().next().is_none();
    let fell = deserted && battle.has_last_fallen;
    Some(match () {
        // The scripts put their own ending in its place.
        _ if state.has_halted() => Ending::Timeout,
        _ if (destroyed || manoeuvred) && fell => Ending::Mutual,
        _ if destroyed => Ending::Destroyed,
        _ if manoeuvred => Ending::Manoeuvre,
        _ if fell => Ending::CrewDown,
        _ if deserted => Ending::Evacuated,
        _ if battle.has_enemy_left => Ending::Escaped,
        _ if battle.is_fleeing && !battle.is_caught && battle.pool <= 0 => Ending::Escaped,
        _ => return None,
    })
}

impl Game for Fight {
    type State = State;
    type Event = Event;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn start(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        self.set_up(state, watcher.detail());
        self.begin(state, chance, watcher)
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Next {
        match state.battle.phase {
            _ if self.scripts.is_some() => {
                self.with_scripts(state, &mut Remaining::default(), chance, watcher, |play| play.step())
            }
            Phase::Opening => self.open_round(state, chance, watcher),
            Phase::Exchange | Phase::Closing | Phase::Over(_) => self.exchange(state, chance, watcher),
        }
        state.battle.phase.next()
    }

    fn finish(
        &self,
        state: &State,
        timed_out: bool,
        chance: &mut impl Chance,
        _: &mut impl Watcher<Event>,
        outcome: &mut Outcome,
    ) {
        let battle = &state.battle;
        let lost = self.enemy.hp - battle.enemy_hp;
        let damage = state.scripted.as_ref().map_or(lost, |scripted| Damage(scripted.enemy_damage as i64));
        let enemy = (damage, Marks::OUT.when(battle.enemy_hp == Damage::NONE), lost.0);
        let crew = state.crew.iter().zip(&self.crew_stats);
        let crew = crew.map(|(member, stats)| (member.damage, member.marks, self.harm_level(member, stats)));
        for (fate, (damage, marks, harm)) in outcome.fates.iter_mut().zip(crew.chain([enemy])) {
            fate.damage = damage.0 as u64;
            fate.marks = marks;
            fate.set_harm(harm);
        }
        let ending = if let Phase::Over(ending) = battle.phase { ending } else { Ending::Timeout };
        outcome.ending = ending as usize;
        outcome.winner = self.winner(ending, battle.ends);
        outcome.counters[0] = battle.manoeuvre_tries;
        if self.scripts.is_some() {
            self.conclude_scripts(state, timed_out, chance, outcome);
        }
    }

    fn narrate(&self, event: &Event, rolls: &[Roll]) -> Option<String> {
        story::line(self, event, rolls)
    }
}
