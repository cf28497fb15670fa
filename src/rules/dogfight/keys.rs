//! The keys of a dogfight scenario.

use super::manoeuvres::{MANOEUVRE_TIME, Manoeuvre};
use super::tactics::Fire;
use crate::rules::scripts::keys::{self as shared, Declared, Further};
use crate::rules::{policy, roster};
use crate::scenario::{Key, Shape};
use strum::VariantNames;

pub(super) fn all(declared: Declared) -> Vec<Key> {
    let tactic = vec![
        Key::new(
            "target",
            Shape::Text,
            "weakest, strongest, random, active, a ship's id, or an expression. The default is the ship it tails, else the weakest.",
        )
        .optional(),
        Key::new("fire", Shape::Choice(Fire::VARIANTS), "What is fired. The default is all, or none for drift.")
            .optional(),
    ];
    let shield = vec![
        Key::new("absorb", Shape::NOT_NEGATIVE, "Taken off each hit while the generator works.").default("0"),
        Key::based_on("shields"),
    ];
    let ship = declared.unit_keys(ship());
    let time = Key::new("time", Shape::NOT_NEGATIVE, "What it takes off the pilot's initiative for fire.")
        .default(&MANOEUVRE_TIME.to_string());
    let scripts = shared::tables(&ship, Further { action: vec![time], ..Further::default() });
    let own = vec![
        Key::section("options", options(), "Readings of the rules."),
        Key::new("ships", Shape::entries(ship), "The vehicles, such as [ships.viper]."),
        Key::new("weapons", Shape::entries(declared.gear_keys("weapons", weapon())), "Guns and missiles.").optional(),
        Key::new("shields", Shape::entries(shield), "Shield generators.").optional(),
        policy::tactics_key(Shape::ChoiceOrId(Manoeuvre::DECLARABLE, "actions"), tactic),
    ];
    [own, scripts].concat()
}

fn options() -> Vec<Key> {
    let choice = |name, words: &'static [&'static str], help| {
        Key::new(name, Shape::Choice(words), help).default(words[0]).assumption()
    };
    let dice = |name, help| Key::new(name, Shape::Dice, help).default("d20").assumption().alternatives(&["2d10"]);
    vec![
        dice("check", "The dice of every skill roll."),
        dice("initiative", "The dice of initiative."),
        choice(
            "break_off_stopped_by",
            &["attempt", "success"],
            "Whether any tail or attack run stops an escape, or only one that succeeds.",
        ),
        choice("attack_run_helps", &["ship", "side"], "Whose fire an attack run brings closer."),
        choice("hull_rounding", &["down", "up"], "How hull damage is rounded."),
        Key::new("escape_needs_star_drive", Shape::Flag, "Whether a ship needs its star drive to get away.")
            .default("false")
            .assumption(),
        Key::new("max_rounds", Shape::Whole(1, 10_000), "After this round the fight times out.").default("100"),
    ]
}

pub(super) fn ship() -> Vec<Key> {
    let gunnery = || Key::bonus("gunnery", "Intelligence + heavy weapons.");
    let initiative = || Key::bonus("initiative", "Added to the initiative roll.");
    let pilot = vec![
        Key::new("fly", Shape::SIGNED, "Agility + vehicle skill: for making a manoeuvre."),
        Key::new("watch", Shape::SIGNED, "Alertness + vehicle skill: for resisting one. The default is `fly`.")
            .optional(),
        gunnery(),
        initiative(),
        Key::new("wounds", Shape::POSITIVE, "After this many bridge hits the pilot is out.").default("3"),
    ];
    let turret = vec![Key::new("weapon", Shape::Id("weapons"), "A weapon from [weapons]."), gunnery(), initiative()];
    vec![
        Key::new("side", Shape::Text, "The name of the ship's side, such as side = \"fleet\"."),
        roster::count_key(),
        Key::new("size", Shape::Whole(1, 1000), "Damage is divided by it: motorcycle 2, car 4, fighter 6."),
        Key::new("speed", Shape::ABOVE_ZERO, "In any unit; only ratios count."),
        Key::new("armour", Shape::NOT_NEGATIVE, "Taken off each hit.").default("0"),
        Key::new("shield", Shape::Id("shields"), "A shield from [shields].").optional(),
        Key::new("hull", Shape::NOT_NEGATIVE, "Hull damage carried into the fight. At 10 a ship is disabled.")
            .default("0"),
        Key::new("pilot", Shape::Record(pilot), "The pilot's skills, such as pilot = { fly = 6 }."),
        Key::new("fixed", Shape::list_of(Shape::Id("weapons")), "The weapons that the pilot fires.").optional(),
        Key::new("turrets", Shape::list_of(Shape::Record(turret)), "Weapons with gunners of their own.").optional(),
        Key::new("arrives", Shape::Expression, "The ship waits outside the fight until this holds.").optional(),
        roster::tactics_id_key("A policy from [tactics]. The default is to hold course."),
    ]
}

pub(super) fn weapon() -> Vec<Key> {
    let missile = vec![
        Key::new("speed", Shape::ABOVE_ZERO, "In the unit of the ships' speeds."),
        Key::new("difficulty", Shape::SIGNED, "What check + gunnery must reach."),
    ];
    vec![
        Key::new("damage", Shape::Dice, "The dice of a hit, such as \"3d10\"."),
        Key::new("missile", Shape::Record(missile), "Makes it a missile.").optional(),
        Key::new("ammo", Shape::NOT_NEGATIVE, "Shots for each mount. The default is no limit.").optional(),
        Key::new(
            "scale",
            Shape::Choice(&["vehicle", "personal"]),
            "Against a personal weapon, size, armour and absorb count ten times.",
        )
        .default("vehicle"),
    ]
}
