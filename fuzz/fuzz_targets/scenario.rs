#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An include would read this machine's files, and best play can rightly take minutes.
    if ["include", "best", "\\"].iter().any(|word| text.to_lowercase().contains(word)) {
        return;
    }
    let checked = oddsmith::Draft::parse(text).and_then(|mut draft| {
        oddsmith::Draft::parse(&draft.to_toml()).expect("what is written out reads back");
        draft.set("run.fights", "1")?;
        draft.check()?.run()
    });
    if let Err(error) = checked {
        drop(error.to_string());
    }
});
