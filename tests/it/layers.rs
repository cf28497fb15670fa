//! No folder of `src` imports one above it. Code that is compiled only for tests may.

use crate::support::*;
use std::path::{Path, PathBuf};

/// From the top down. The other single files beside `lib.rs` are all in the last layer.
const LAYERS: [&[&str]; 11] = [
    &["lib", "main", "kit", "cli", "playground"],
    &["built_in"],
    &["report"],
    &["study"],
    &["stats"],
    &["kernels"],
    &["rules"],
    &["scenario"],
    &["engine"],
    &["script"],
    &["chance", "dice", "language", "simd"],
];

/// How far down a name at the crate's root is. A re-export such as `crate::Scenario` would hide its folder, so it
/// counts as part of `lib.rs`.
fn depth(name: &str) -> usize {
    let source = Path::new(ROOT).join("src");
    let is_constant = name.chars().all(|letter| letter.is_ascii_uppercase() || letter == '_');
    match LAYERS.iter().position(|layer| layer.contains(&name)) {
        Some(depth) => depth,
        None if is_constant || source.join(format!("{name}.rs")).exists() => LAYERS.len() - 1,
        None if name.starts_with(char::is_lowercase) => panic!("`{name}` has no layer"),
        None => 0,
    }
}

/// The code without its comments and its items under `#[cfg(test)]`, and the names of the modules among those items.
/// This relies on rustfmt, which ends an item on a line with the indent of its first.
fn without_tests(text: &str) -> (String, Vec<&str>) {
    let mut code = String::new();
    let mut test_modules = Vec::new();
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    while let Some(line) = lines.next() {
        let Some(indent) = line.strip_suffix("#[cfg(test)]") else {
            code.extend([line, "\n"]);
            continue;
        };
        let ends_item =
            |line: &&str| !line[indent.len().min(line.len())..].starts_with(' ') && line.ends_with([';', '}', ',']);
        test_modules.extend(lines.find(ends_item).and_then(|last| last.split_once("mod ")?.1.strip_suffix(';')));
    }
    (code, test_modules)
}

/// The names that some code takes from the crate's root, which is `levels` uses of `super` above it.
fn imports(code: &str, levels: usize) -> Vec<&str> {
    let first_name = |path| str::trim_start(path).split([':', ';', ',', ' ', '}', '(', ')', '.', '\n']).next().unwrap();
    let mut names = Vec::new();
    for root in ["crate::", &"super::".repeat(levels)] {
        for path in code.split(root).skip(1) {
            let mut open_braces = 0;
            for (at, sign) in path.char_indices() {
                open_braces += i32::from(sign == '{') - i32::from(sign == '}');
                if open_braces == 0 {
                    break;
                }
                if open_braces == 1 && matches!(sign, '{' | ',') {
                    names.push(first_name(&path[at + 1..]));
                }
            }
            names.extend((!path.starts_with('{')).then(|| first_name(path)));
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn no_folder_imports_one_above_it() {
    let mut test_modules: Vec<PathBuf> = Vec::new();
    let mut modules = Vec::new();
    for file in files_under("src", "rs") {
        let path = file.strip_prefix(Path::new(ROOT).join("src")).unwrap().with_extension("");
        let module = if path.ends_with("mod") { path.parent().unwrap().to_owned() } else { path };
        let text = std::fs::read_to_string(&file).unwrap();
        let (code, tests) = without_tests(&text);
        test_modules.extend(tests.iter().map(|name| module.join(name)));
        modules.push((module, code));
    }
    modules.retain(|(module, _)| !test_modules.iter().any(|tests| module.starts_with(tests)));
    assert!(modules.len() > 100);

    let mut upward = Vec::new();
    for (module, code) in &modules {
        let own_depth = depth(module.iter().next().unwrap().to_str().unwrap());
        let above = imports(code, module.iter().count()).into_iter().filter(|name| depth(name) < own_depth);
        upward.extend(above.map(|name| format!("{} imports {name}", module.display())));
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn imports_are_found_however_they_are_written() {
    let (code, test_modules) = without_tests(
        "// crate::comment
use crate::{a::{B, C}, d};
#[cfg(test)]
mod checks;
#[cfg(test)]
fn only_for_tests() {
    crate::hidden();
}
fn play() -> crate::e::F { super::super::g::h(super::sibling) }",
    );
    assert_eq!(test_modules, ["checks"]);
    assert_eq!(imports(&code, 2), ["a", "d", "e", "g"]);
}
