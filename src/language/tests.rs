use super::*;
use std::collections::BTreeSet;
use std::path::Path;

fn sources(folder: &Path, texts: &mut Vec<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            sources(&path, texts);
        } else if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("language/tests.rs") {
            texts.push(std::fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
fn the_code_says_each_english_message_and_no_other() {
    let mut texts = Vec::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut texts);
    let calls = texts.iter().flat_map(|text| ["say!(", "phrase!("].into_iter().flat_map(|it| text.split(it).skip(1)));
    let said = calls.filter(|call| !call.starts_with('$')).map(|call| call.split('"').nth(1).unwrap());
    let said: BTreeSet<&str> = said.chain(["number-decimal-sign", "number-group-sign"]).collect();
    let places = Language::default().file.places();
    let written: BTreeSet<&str> = places.into_iter().filter(|place| place.1.is_none()).map(|place| place.0).collect();
    assert_eq!(Vec::from_iter(said.symmetric_difference(&written)), [&""; 0]);
}

#[test]
fn each_language_has_every_phrase_with_the_same_variables() {
    // With no values given, each variable is shown as `{$name}`.
    let variables = |language: Language, place: Place| -> BTreeSet<String> {
        let text = language.file.text(place, None).unwrap();
        text.split("{$").skip(1).map(|rest| rest.split('}').next().unwrap().to_owned()).collect()
    };
    for code in CODES {
        let language = Language::parse(TEXTS[index_of(code).unwrap()]).unwrap();
        assert_eq!(language.missing_and_unused(), [[""; 0]; 2], "{code}");
        assert_eq!(say!(language, "language-tag"), code);
        // A warning that has no translation is passed on only in English.
        for place in language.file.places().into_iter().filter(|place| place.0 != "warning-of-scenario") {
            assert_eq!(variables(language, place), variables(Language::default(), place), "{code} {place:?}");
        }
    }
}

#[test]
fn numbers_and_plurals_follow_the_language() {
    let figures = |code: &str| {
        let language = Language::built_in(code).unwrap();
        [language.count(10_000), say!(language, "number-percent", number = Phrase::Decimal("55.7".to_owned()))]
    };
    assert_eq!(figures("en"), ["10,000", "55.7%"]);
    assert_eq!(figures("NO"), ["10\u{a0}000", "55,7\u{a0}%"]);
    assert_eq!(figures("da-DK"), ["10.000", "55,7\u{a0}%"]);
    let seconds = [1_i64, 2].map(|count| say!(Language::built_in("nb").unwrap(), "stat-seconds", seconds = count));
    assert_eq!(seconds, ["1 sekund", "2 sekunder"]);
}

#[test]
fn a_users_language_falls_back_on_english_and_is_refused_if_it_is_broken() {
    let swedish = Language::parse("language-tag = sv\ndraws = Oavgjort\ndrows = Fel\n").unwrap();
    assert_eq!([say!(swedish, "draws"), say!(swedish, "wins-for", side = "a")], ["Oavgjort", "Wins for a"]);
    assert_eq!(swedish.missing_and_unused()[1], ["drows"]);
    for (text, cause) in [
        ("draws = { oops", "not Fluent"),
        ("draws = a\ndraws = b", "draws"),
        ("language-tag = ? ?", "not a language tag"),
        ("other = thing", "none of oddsmith's phrases"),
        ("number-none = <b>", "only words"),
        (&format!("draws = {}", "{".repeat(100_000)), "nested"),
    ] {
        assert!(Language::parse(text).err().unwrap().message.contains(cause), "{cause}");
    }
}
