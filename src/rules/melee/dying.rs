//! What becomes of a fighter at 0 hit points or fewer.

use super::attack::{D20P, D20P_AGAINST_D20P};
use super::fight::Fight;
use super::marks::{DEAD, UNCONSCIOUS};
use super::state::{Combatant, Field};
use super::story::Event;
use crate::chance::{Chance, Folded, Rule, Watcher};
use crate::engine::Marks;
use crate::rules::quantity::{Damage, Seconds};
use std::sync::LazyLock;

pub(super) const SECONDS_BETWEEN_DYING_CHECKS: Seconds = Seconds(10);
/// What is added to the d20p that the felled roll against.
pub(super) const DIFFICULTY: i64 = 11;
const MARGIN_TO_STABILISE: i64 = 10;
const MAX_CON: usize = 40;

/// A dying check depends on `con + hp` alone, so all scenarios share these.
static DYING_CHECKS: LazyLock<[Folded<DyingResult>; MAX_CON + 1]> =
    LazyLock::new(|| std::array::from_fn(|_| Folded::default()));

static TURNING_POINTS: LazyLock<[Folded<Option<Damage>>; MAX_CON + 1]> =
    LazyLock::new(|| std::array::from_fn(|_| Folded::default()));

/// What decides whether a felled fighter lives.
pub(crate) struct Constitution {
    con: i64,
    wis: i64,
    /// For 0 hit points and each one below, down to the last at which the fighter lives.
    fates: Vec<Folded<Marks>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DyingResult {
    Loses(Damage),
    Holds,
    Stabilises,
}

/// Help for one who is dying.
#[derive(Clone, Copy)]
pub(super) struct FirstAid {
    chance: f64,
    checks_before_it_comes: i32,
}

impl Fight {
    /// It comes when the fight is over, from the best healer on their side who is still in it.
    pub(super) fn first_aid(&self, field: Field, felled: &Combatant) -> FirstAid {
        let mut chance = 0.0;
        for (fighter, members) in self.fighters.iter().zip(&self.members) {
            let is_better = fighter.healer > chance && fighter.side == usize::from(felled.side);
            if is_better && field.combatants[members.clone()].iter().any(Combatant::is_in_fight) {
                chance = fighter.healer;
            }
        }
        let wait = field.now.min(self.options.last_second) - felled.felled_at;
        FirstAid { chance, checks_before_it_comes: wait.0 / SECONDS_BETWEEN_DYING_CHECKS.0 }
    }
}

impl Constitution {
    pub(super) fn new(con: i64, wis: i64) -> Self {
        Self { con, wis, fates: (0..=con / 2).map(|_| Folded::default()).collect() }
    }

    pub(super) fn half(&self) -> i64 {
        self.con / 2
    }

    pub fn lowest_living_hp(&self) -> Damage {
        Damage(-self.half())
    }

    /// The rule and its table for one who is left alone at `hp`; `None` if they are dead.
    pub fn untended(&self, hp: Damage) -> Option<(&Folded<Marks>, Untended<'_>)> {
        let below_zero = usize::try_from(-hp.0).ok()?;
        Some((self.fates.get(below_zero)?, Untended { constitution: self, hp }))
    }

    /// Follows a fighter at `hp`, which is at most 0, until they are stable or dead.
    #[inline]
    pub(super) fn fate(
        &self,
        mut hp: Damage,
        aid: FirstAid,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> Marks {
        if aid.chance > 0.0 && self.tend(&mut hp, aid, chance, watcher) {
            return Marks::NONE;
        }
        self.fate_untended(hp, chance, watcher)
    }

    /// As [`Self::fate`], with the hit points that they are left with. It is slower, having no table for all the checks.
    pub(super) fn fate_and_hit_points(
        &self,
        mut hp: Damage,
        aid: FirstAid,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> (Marks, Damage) {
        if aid.chance > 0.0 && self.tend(&mut hp, aid, chance, watcher) {
            return (Marks::NONE, hp);
        }
        while self.is_dying(hp) {
            let bonus = self.con + hp.0;
            match chance.resolve(&TURNING_POINTS[bonus as usize], || TurningPoint { bonus }, watcher) {
                Some(loss) => hp = hp - loss,
                None => return (Marks::NONE, hp),
            }
        }
        (self.fate_untended(hp, chance, watcher), hp)
    }

    pub(super) fn is_dying(&self, hp: Damage) -> bool {
        (self.lowest_living_hp()..Damage::NONE).contains(&hp)
    }

    /// Follows one who gets first aid for as long as they are dying, and tells whether they became stable.
    #[inline]
    fn tend(
        &self,
        hp: &mut Damage,
        aid: FirstAid,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> bool {
        let mut checks = 0;
        while self.is_dying(*hp) {
            if checks >= aid.checks_before_it_comes {
                let succeeds = chance.happens(aid.chance);
                watcher.see(Event::FirstAid { succeeds });
                if succeeds {
                    return true;
                }
            }
            checks += 1;
            match self.dying_check(*hp, chance, watcher) {
                DyingResult::Loses(loss) => *hp = *hp - loss,
                DyingResult::Holds => {}
                DyingResult::Stabilises => return true,
            }
        }
        false
    }

    fn fate_untended(&self, hp: Damage, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Marks {
        let Some((table, rule)) = self.untended(hp) else {
            watcher.see(Event::Dies { hp });
            return DEAD;
        };
        chance.resolve(table, || rule, watcher)
    }

    pub(super) fn dying_check(
        &self,
        hp: Damage,
        chance: &mut impl Chance,
        watcher: &mut impl Watcher<Event>,
    ) -> DyingResult {
        dying_check(self.con + hp.0, chance, watcher)
    }
}

fn dying_check(bonus: i64, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> DyingResult {
    chance.resolve(&DYING_CHECKS[bonus as usize], || DyingCheck { bonus }, watcher)
}

/// Dying checks until one changes something. Its outcome is the loss, or `None` for one who becomes stable.
struct TurningPoint {
    bonus: i64,
}

impl Rule for TurningPoint {
    type Outcome = Option<Damage>;
    type Event = Event;

    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Option<Damage> {
        loop {
            match dying_check(self.bonus, chance, watcher) {
                DyingResult::Loses(loss) => return Some(loss),
                DyingResult::Holds => {}
                DyingResult::Stabilises => return None,
            }
        }
    }
}

/// The fate of one who gets no first aid.
pub(crate) struct Untended<'a> {
    constitution: &'a Constitution,
    hp: Damage,
}

impl Rule for Untended<'_> {
    type Outcome = Marks;
    type Event = Event;

    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> Marks {
        let Self { constitution, hp } = *self;
        if hp == Damage::NONE {
            let conscious = chance.judge(&D20P_AGAINST_D20P, |margin| margin + constitution.wis > DIFFICULTY);
            watcher.see(Event::AtZero { bonus: constitution.wis, conscious });
            return UNCONSCIOUS.when(!conscious);
        }
        loop {
            match constitution.dying_check(hp, chance, watcher) {
                DyingResult::Loses(loss) => return constitution.fate_untended(hp - loss, chance, watcher),
                DyingResult::Holds => {}
                DyingResult::Stabilises => return Marks::NONE,
            }
        }
    }
}

struct DyingCheck {
    bonus: i64,
}

impl Rule for DyingCheck {
    type Outcome = DyingResult;
    type Event = Event;

    fn play(&self, chance: &mut impl Chance, watcher: &mut impl Watcher<Event>) -> DyingResult {
        let own = chance.roll(&D20P);
        let result = chance.judge(&D20P, |against| match own + self.bonus - against - DIFFICULTY {
            _ if own == 1 => DyingResult::Loses(Damage(2)),
            ..=0 => DyingResult::Loses(Damage(1)),
            MARGIN_TO_STABILISE.. => DyingResult::Stabilises,
            _ => DyingResult::Holds,
        });
        watcher.see(Event::DyingCheck { bonus: self.bonus, result });
        result
    }
}
