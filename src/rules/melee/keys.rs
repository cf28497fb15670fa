//! The keys of a melee scenario.

use super::actions::Action;
use super::attack::Talent;
use super::fight::Until;
use super::formation::Rank;
use super::initiative::Situation;
use super::shout::Shout;
use super::stances::{Lasts, Parry};
use crate::rules::scripts::keys::{self as shared, Declared, Further};
use crate::rules::{policy, roster};
use crate::scenario::{Key, Shape};
use strum::VariantNames;

pub(super) const SIZES: &[&str] = &["tiny", "small", "medium", "large", "huge", "giant"];
const TENACITIES: &[&str] = &["none", "nervous", "steady", "brave", "fearless"];

pub(super) fn all(declared: Declared) -> Vec<Key> {
    let tactic = vec![
        Key::new(
            "target",
            Shape::Text,
            "weakest (the default), strongest, random, dangerous, a fighter's id, or an expression.",
        )
        .optional(),
        Key::new("stance", Shape::Id("stances"), "The stance for this action, and for defence until the next.")
            .optional(),
        Key::new("weapon", Shape::Id("weapons"), "A weapon for this action, in place of the fighter's own.").optional(),
    ];
    let fighter = declared.unit_keys(fighter());
    let scripts = shared::tables(&fighter, of_scripts());
    let own = vec![
        Key::section("options", options(), "Readings of the rules."),
        Key::new("fighters", Shape::entries(fighter), "Those who fight, such as [fighters.knight]."),
        Key::new(
            "weapons",
            Shape::entries(declared.gear_keys("weapons", weapon())),
            "Your own weapons, or changes to built-in ones.",
        )
        .optional(),
        Key::new("armour", Shape::entries(armour()), "Your own armour, or changes to built-in kinds.").optional(),
        Key::new("shields", Shape::entries(shield()), "Your own shields, or changes to built-in ones.").optional(),
        Key::new("stances", Shape::entries(stance()), "Your own stances, or changes to built-in ones.").optional(),
        policy::tactics_key(Shape::ChoiceOrId(Action::VARIANTS, "actions"), tactic),
    ];
    [own, scripts].concat()
}

fn of_scripts() -> Further {
    let seconds = Shape::OrExpression(Box::new(Shape::POSITIVE));
    Further {
        trigger: vec![
            Key::new("every", Shape::POSITIVE, "For `tick`: the seconds between. The default is 1.").optional(),
        ],
        action: vec![
            Key::new("seconds", seconds, "How long it takes: a number or an expression. The default is 1.").optional(),
            Key::new("finish", Shape::Text, "A script that runs as it ends.").optional(),
        ],
    }
}

fn options() -> Vec<Key> {
    let flag = |name, default, help| Key::new(name, Shape::Flag, help).default(default);
    vec![
        Key::new("helpless_defence", Shape::Dice, "The whole defence of a helpless fighter.")
            .default("d8p")
            .assumption()
            .alternatives(&["d12p", "0"]),
        flag("surprised_helpless", "true", "Whether a surprised fighter is helpless.").assumption(),
        flag("trauma_helpless", "true", "Whether a fighter in trauma is helpless.").assumption(),
        flag("pain_at_threshold", "false", "Whether damage equal to the threshold of pain forces a trauma check.")
            .assumption(),
        flag("helpless_keeps_bonuses", "false", "Whether the helpless keep their defence bonuses.").assumption(),
        Key::new("shout", Shape::Choice(Shout::VARIANTS), "When surprised allies act after a shout.")
            .default("within_two_seconds")
            .assumption(),
        Key::new("parry", Shape::Choice(Parry::VARIANTS), "How long a parry takes: a second, or as long as an attack.")
            .default("one_second")
            .assumption(),
        Key::new("aggressive_lasts", Shape::Choice(Lasts::VARIANTS), "How long the aggressive stance lowers defence.")
            .default("next_action")
            .assumption(),
        Key::new("max_attackers", Shape::POSITIVE, "How many can attack one fighter in melee. The default is any.")
            .optional()
            .alternatives(&["3"]),
        flag("shield_breakage", "true", "Whether shields can break."),
        Key::new("until", Shape::Choice(Until::VARIANTS), "What puts a fighter out, besides 0 hit points.")
            .default("down"),
        Key::new("max_seconds", Shape::Whole(1, 100_000), "After this second the fight times out.").default("1800"),
    ]
}

pub(super) fn fighter() -> Vec<Key> {
    let score = |name, help| Key::new(name, Shape::Whole(3, 20), help).default("10");
    vec![
        Key::new("side", Shape::Text, "The name of the fighter's side, such as side = \"heroes\"."),
        roster::count_key(),
        Key::new("hp", Shape::Dice, "Hit points: a number, or dice that are rolled for each fight."),
        Key::new("harm", Shape::NOT_NEGATIVE, "Damage that is carried into the fight.").default("0"),
        Key::new(
            "weapon",
            Shape::OneOrMany(Box::new(Shape::Id("weapons"))),
            "A built-in weapon such as \"longsword\", one from [weapons], or a list of them to use in turn.",
        ),
        Key::new("shield", Shape::Id("shields"), "A built-in shield, or one from [shields].").optional(),
        Key::new("armour", Shape::Id("armour"), "A built-in armour, or one from [armour].").optional(),
        Key::new("level", Shape::NOT_NEGATIVE, "Raises the threshold of pain.").default("1"),
        Key::new("class", Shape::Text, "fighter, knight, paladin, ranger and barbarian are fighting classes.")
            .optional(),
        score("str", "Strength: gives damage."),
        score("int", "Intelligence: gives attack."),
        score("wis", "Wisdom: gives defence and initiative."),
        score("dex", "Dexterity: gives attack, defence and initiative."),
        Key::new("con", Shape::Whole(1, 40), "Constitution: resists trauma and death.").default("10"),
        Key::bonus("attack", "A further bonus to attack."),
        Key::bonus("defence", "A further bonus to defence."),
        Key::bonus("damage", "A further bonus to damage."),
        Key::bonus("speed", "Seconds added to the weapon's speed."),
        Key::bonus("dr", "Damage reduction from hide or fur."),
        Key::new("pain_threshold", Shape::NOT_NEGATIVE, "The threshold of pain, in place of the formula.").optional(),
        Key::new("pain_share", Shape::Number(0.0, 1.0), "The threshold as a share of hit points; 0.4 for a monster.")
            .optional(),
        Key::new("trauma_save", Shape::Whole(0, 20), "The highest d20 that passes. The default is half of `con`.")
            .optional(),
        Key::new("rank", Shape::Choice(Rank::VARIANTS), "Only missiles reach the back rank while the front stands.")
            .default("front"),
        Key::new("size", Shape::Choice(SIZES), "For house rules, such as knock-back.").default("medium"),
        Key::new("tenacity", Shape::Choice(TENACITIES), "For house rules, such as morale.").default("none"),
        Key::new("situation", Shape::Choice(Situation::VARIANTS), "Sets the initiative die, from d12 down to d4.")
            .default("standard"),
        Key::new("race", Shape::Text, "elf, grel, halfling and fairy roll better initiative dice.").optional(),
        Key::new("near_mother_tree", Shape::Flag, "For a fairy: two dice better.").default("false"),
        Key::bonus("initiative", "Added to the initiative roll; lower acts sooner."),
        Key::new(
            "notice",
            Shape::Number(f64::MIN_POSITIVE, 1.0),
            "The chance at each check to notice a hidden threat.",
        )
        .default("1"),
        Key::new("talents", Shape::list_of(Shape::Choice(Talent::VARIANTS)), "one_upsmanship wins tied attacks.")
            .optional(),
        Key::new("healer", Shape::Number(0.0, 1.0), "The chance for each try at first aid.").default("0"),
        Key::new("arrives", Shape::Expression, "The fighter waits outside the fight until this holds.").optional(),
        roster::tactics_id_key("A policy from [tactics]. The default is to attack the weakest."),
    ]
}

pub(super) fn weapon() -> Vec<Key> {
    vec![
        Key::new("damage", Shape::Dice, "The dice of a full hit, such as \"2d6p\"."),
        Key::new("shield_damage", Shape::Dice, "The dice of a shield hit. The default is half of `damage`.").optional(),
        Key::new("speed", Shape::NOT_NEGATIVE, "Seconds between attacks."),
        Key::new("jab_speed", Shape::NOT_NEGATIVE, "Seconds between jabs, if it can jab.").optional(),
        Key::new("missile", Shape::Flag, "Whether it is shot.").default("false"),
        Key::new("hands", Shape::Whole(1, 2), "With 2, using a shield draws a warning.").default("1"),
        Key::new("reach", Shape::Number(0.0, 1000.0), "In feet. With 7 or more it can be used from the back rank.")
            .default("0"),
        Key::new("pierces", Shape::NOT_NEGATIVE, "For house rules: the `dr` of heavy armour that it ignores.")
            .default("0"),
        Key::new("ranges", Shape::list_of(Shape::NOT_NEGATIVE), "For house rules: a missile's four ranges, in feet.")
            .optional(),
    ]
}

fn armour() -> Vec<Key> {
    vec![
        Key::bonus("dr", "Taken off each blow."),
        Key::bonus("defence", "Added to defence."),
        Key::bonus("initiative", "Added to the initiative roll."),
        Key::bonus("speed", "Seconds added to the weapon's speed."),
        Key::based_on("armour"),
    ]
}

fn shield() -> Vec<Key> {
    vec![
        Key::bonus("defence", "Added to defence."),
        Key::bonus("dr", "Taken off a blow on the shield."),
        Key::new(
            "breaks_at",
            Shape::list_of(Shape::NOT_NEGATIVE),
            "Four rising blows, from one that may break it to one that must.",
        )
        .optional(),
        Key::based_on("shields"),
    ]
}

fn stance() -> Vec<Key> {
    vec![
        Key::bonus("attack", "Added to attack."),
        Key::bonus("defence", "Added to defence."),
        Key::bonus("damage", "Added to damage."),
        Key::bonus("speed", "Seconds added to the weapon's speed."),
        Key::new("penetrates", Shape::Flag, "Whether the damage dice penetrate.").default("true"),
    ]
}
