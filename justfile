# List the recipes
default:
    @just --list

# Play a scenario and write its report
run file="scenarios/melee/knight_vs_raider.toml" *flags:
    cargo run --release -- run {{ file }} {{ flags }}

# The Rust tests
test:
    cargo test --release

# The unit tests whose names contain the filter, unoptimised and without polars: quick after a small change
unit filter:
    cargo test --lib --no-default-features {{ filter }}

# All that CI checks
ci:
    .ci/run

# The table of ratios; name sections for only those: fights, scripts, edits, costs, studies, gate
bench *sections:
    cargo bench --bench speed -- {{ sections }}

# The duel in plain Python and under numba, and exact odds in icepool
bench-python:
    .ci/python pip install --quiet numba icepool
    .ci/python cargo bench --bench speed -- python

# Build the playground into web/dist; needs Node.js and `rustup target add wasm32-unknown-unknown`
web:
    cd web && npm ci && npm run build

# Serve the playground, after building it if there is no build
web-serve:
    test -d web/dist || just web
    cd web && npm run serve

# Drive the built playground in Chromium
web-test:
    cargo build --release
    cd web && PATH="$PWD/../target/release:$PATH" npm test

# The built playground's speed beside the command's, and how soon it follows a change
web-bench:
    cargo build --release
    cd web && PATH="$PWD/../target/release:$PATH" npm run bench

# Shards on a local Dask cluster of two workers, with a worker and a shard killed midway
cluster-test:
    cargo build --release
    .ci/python pytest tests/python/test_cluster.py

# Store the shipped scenarios' balance, where it has really moved
baseline:
    cargo run --release -- check scenarios --baseline scenarios/balance.lock --update

# Fuzz one of dice, tactics, script and scenario; needs `cargo install cargo-fuzz`
fuzz target seconds="600":
    mkdir -p fuzz/corpus/scenario && cp tests/cases/*.toml fuzz/corpus/scenario
    cargo fuzz run --sanitizer none --debug-assertions {{ target }} -- -max_total_time={{ seconds }} -max_len=2048
