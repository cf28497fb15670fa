#![no_main]

const SCENARIO: &str = r#"
rules = "dogfight"
run.fights = 2
options.max_rounds = 3
params.nerve = 3
ships.a = { side = "a", size = 6, speed = 9, pilot = { fly = 5 }, tactics = "t" }
ships.b = { side = "b", size = 6, speed = 9, pilot = { fly = 5 } }
tactics.t = [{ do = "ram" }]
"#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut draft = oddsmith::Draft::parse(SCENARIO).unwrap();
    match draft.set("tactics.t.0.when", text).and_then(|()| draft.check()) {
        Ok(scenario) => drop(scenario.run().unwrap()),
        Err(error) => drop(error.to_string()),
    }
});
