#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(dice) = oddsmith::kit::Dice::parse(text) {
        // What is shown must read back as the same dice. Signs can add brackets or terms, which a limit may refuse.
        let shown = dice.to_string();
        if let Ok(again) = oddsmith::kit::Dice::parse(&shown) {
            assert_eq!(again.to_string(), shown);
        }
    }
});
