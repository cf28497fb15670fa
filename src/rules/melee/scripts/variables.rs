//! The variables that a melee gives to scripts.

use super::ScriptedFight;
use super::state::{Extra, Scene, down_until, next_action};
use crate::rules::melee::attack::DEFENCE_WITH_NO_SHIELD;
use crate::rules::melee::gear::Stance;
use crate::rules::melee::state::{Field, FighterId};
use crate::rules::quantity::Seconds;
use crate::script::declarations::{Owner, Type, Variable};
use crate::script::{Member, Reading};
use strum::{EnumIter, FromRepr, IntoStaticStr};

/// Each is its own index among the vocabulary's variables.
#[derive(Clone, Copy, EnumIter, FromRepr, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Known {
    AlliesSurprised,

    ReadyIn,
    DownFor,
    InTrauma,
    Surprised,
    Helpless,
    HelplessFor,
    CanAct,
    Shield,
    LastTarget,
    Weapon,
    Interval,
    Attackers,
    AttackerNumber,
    PainThreshold,
    TraumaSave,
    SizeNumber,

    StrDamage,
    IntAttack,
    DexAttack,
    WisDefence,
    DexDefence,
    ArmourDefence,
    ArmourDr,
    ArmourSpeed,
    ShieldDefence,
    ShieldDr,
    StanceAttack,
    StanceDefence,
    StanceDamage,
    StanceSpeed,

    ShieldDamage,
    ShortRange,
    MediumRange,
    LongRange,
    MaxRange,
}

impl Known {
    pub fn declared(self) -> Variable {
        let (owner, of_type) = match self {
            Self::ReadyIn | Self::DownFor => return Variable::open(self.into(), Owner::Unit, Type::Number),
            Self::AlliesSurprised => (Owner::Side, Type::Number),
            Self::InTrauma | Self::Surprised | Self::Helpless | Self::CanAct | Self::Shield => {
                (Owner::Unit, Type::Truth)
            }
            Self::LastTarget => (Owner::Unit, Type::Unit),
            Self::Weapon => (Owner::Unit, Type::Gear),
            Self::ShieldDamage => (Owner::Gear, Type::Dice),
            Self::ShortRange | Self::MediumRange | Self::LongRange | Self::MaxRange => (Owner::Gear, Type::Number),
            _ => (Owner::Unit, Type::Number),
        };
        Variable::fixed(self.into(), owner, of_type)
    }

    pub fn at(index: usize) -> Self {
        Self::from_repr(index).expect("scripts know only the vocabulary's variables")
    }
}

impl ScriptedFight {
    #[inline]
    pub(super) fn read(&self, scene: Scene, Reading { variable, subject, .. }: Reading) -> f64 {
        let id = FighterId::from(Member(subject));
        let Scene { field: Field { now, combatants, .. }, extras } = scene;
        let seconds_to = |time: Seconds| i64::from((time - now).0.max(0));
        let is_helpless = || self.plain.is_helpless(&combatants[id], now);
        let shield = || self.unit(id).shield.filter(|_| combatants[id].has_shield);
        let stance = || extras[id].last_tactic.map_or(Stance::NONE, |nth| self.unit(id).tactics[nth as usize].stance);
        let range = |nth: usize| self.weapons[subject].ranges.get(nth).copied().unwrap_or(0);
        let whole: i64 = match Known::at(variable) {
            Known::AlliesSurprised => scene.field.surprised_on(subject) as i64,

            Known::ReadyIn => seconds_to(next_action(&combatants[id], &extras[id])),
            Known::DownFor => seconds_to(down_until(&combatants[id])),
            Known::InTrauma => (now < combatants[id].recovers_at).into(),
            Known::Surprised => (now < combatants[id].alert_at).into(),
            Known::Helpless => is_helpless().into(),
            Known::HelplessFor => i64::from(is_helpless()) * i64::from((now - extras[id].helpless_since).0),
            Known::CanAct => scene.can_act(id).into(),
            Known::Shield => combatants[id].has_shield.into(),
            Known::LastTarget => return Member::value(extras[id].last_target.map(Member::from)),
            Known::Weapon => self.scripts.program.gear_value(extras[id].weapon as usize, id.into()),
            Known::Interval => (self.weapons[extras[id].weapon as usize].speed + self.unit(id).slowness).max(1),
            Known::Attackers => attackers_of(scene, id).count() as i64,
            Known::AttackerNumber => attacker_number(scene, id),
            Known::PainThreshold => self.plain.fighter(id).threshold_of_pain(combatants[id].max_hp).0,
            Known::TraumaSave => self.plain.fighter(id).trauma_save.into(),
            Known::SizeNumber => self.unit(id).size_number,

            Known::StrDamage => self.unit(id).scores.str_damage,
            Known::IntAttack => self.unit(id).scores.int_attack,
            Known::DexAttack => self.unit(id).scores.dex_attack,
            Known::WisDefence => self.unit(id).scores.wis_defence,
            Known::DexDefence => self.unit(id).scores.dex_defence,
            Known::ArmourDefence => self.unit(id).armour.defence,
            Known::ArmourDr => self.unit(id).armour.dr,
            Known::ArmourSpeed => self.unit(id).armour.speed,
            Known::ShieldDefence => shield().map_or(DEFENCE_WITH_NO_SHIELD, |shield| shield.defence),
            Known::ShieldDr => shield().map_or(0, |shield| shield.dr.0),
            Known::StanceAttack => stance().attack,
            // A stance that lasts one defence may be used up.
            Known::StanceDefence => i64::from(combatants[id].stance != 0) * stance().defence,
            Known::StanceDamage => stance().damage,
            Known::StanceSpeed => stance().speed,

            Known::ShieldDamage => self.weapons[subject].dice.on_shield.into(),
            Known::ShortRange => range(0),
            Known::MediumRange => range(1),
            Known::LongRange => range(2),
            Known::MaxRange => range(3),
        };
        whole as f64
    }
}

fn attackers_of(scene: Scene<'_>, foe: FighterId) -> impl Iterator<Item = &Extra> {
    let fighters = scene.field.combatants.iter().zip(scene.extras);
    fighters.filter(move |(fighter, _)| fighter.engages == Some(foe) && fighter.is_in_fight()).map(|(_, extra)| extra)
}

fn attacker_number(scene: Scene, id: FighterId) -> i64 {
    let Some(foe) = scene.field.combatants[id].engages else { return 0 };
    1 + attackers_of(scene, foe).filter(|other| other.engagement < scene.extras[id].engagement).count() as i64
}
