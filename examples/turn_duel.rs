//! A whole rule system on the public library: two fighters take turns, and each hits half the time.
//!
//!     cargo run --release --example turn_duel -- run examples/turn_duel.toml --exact

use oddsmith::kit::*;

pub struct TurnDuel;

impl RuleSystem for TurnDuel {
    fn name(&self) -> &'static str {
        "turn_duel"
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::new("hp", Shape::Whole(1, 1000), "The hit points of each fighter."),
            Key::new("damage", Shape::Dice, "The dice of a hit.").default("d8"),
            Key::new("to_hit", Shape::Number(0.0, 1.0), "The chance that a blow lands.").default("0.5"),
        ]
    }

    fn compile(&self, scenario: &Node, _: &mut Problems) -> Option<Compiled> {
        let mut outline = Outline::new("turn", 10_000, &["victory", "timeout"]);
        for name in NAMES {
            outline.add_unit(name, name, 1);
        }
        let (hp, damage, to_hit) = (scenario["hp"].whole(), scenario["damage"].dice(), scenario["to_hit"].number());
        Some(Compiled::finite(Duel { outline, hp, damage, to_hit }))
    }
}

const NAMES: [&str; 2] = ["first", "second"];

struct Duel {
    outline: Outline,
    hp: i64,
    damage: Dice,
    to_hit: f64,
}

#[derive(Clone, Default)]
struct State {
    taken: [i64; 2],
    striker: usize,
}

struct Blow {
    striker: usize,
    damage: i64,
}

impl Game for Duel {
    type State = State;
    type Event = Blow;

    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn start(&self, state: &mut State, _: &mut impl Chance, _: &mut impl Watcher<Blow>) -> Next {
        *state = State::default();
        Next::Wait(1)
    }

    fn step(&self, state: &mut State, chance: &mut impl Chance, watcher: &mut impl Watcher<Blow>) -> Next {
        let damage = if chance.happens(self.to_hit) { chance.roll(&self.damage).max(0) } else { 0 };
        watcher.see(Blow { striker: state.striker, damage });
        let struck = 1 - state.striker;
        state.taken[struck] += damage;
        state.striker = struck;
        if state.taken[struck] >= self.hp { Next::Finish } else { Next::Wait(1) }
    }

    fn finish(
        &self,
        state: &State,
        timed_out: bool,
        _: &mut impl Chance,
        _: &mut impl Watcher<Blow>,
        outcome: &mut Outcome,
    ) {
        for (fate, taken) in outcome.fates.iter_mut().zip(state.taken) {
            fate.damage = taken as u64;
            fate.marks = Marks::OUT.when(taken >= self.hp);
        }
        outcome.ending = usize::from(timed_out);
        outcome.winner = (!timed_out).then_some(1 - state.striker);
    }

    fn narrate(&self, blow: &Blow, _: &[Roll]) -> Option<String> {
        Some(format!("{} strikes for {}.", NAMES[blow.striker], blow.damage))
    }
}

impl Finite for Duel {
    fn identify(&self, state: &State, key: &mut StateKey) {
        state.taken.into_iter().for_each(|taken| key.push(taken));
        key.push(state.striker == 0);
    }
}

pub fn main() -> std::process::ExitCode {
    command_line(&[&TurnDuel])
}
