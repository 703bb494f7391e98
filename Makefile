.PHONY: run test test-all test-web lint bench journey deep editor torture

# Flags for the server go in ARGS, as in: make run ARGS="--port 5000"
run:
	cargo run --release --locked -- serve $(ARGS)

test:
	cargo test --locked

# Also needs telnet, tintin++, tf5, Neovim, the sample worlds in MUDLARK_WORLDS, and a binary of the
# first release in MUDLARK_RELEASED.
test-all:
	cargo test --locked -- --include-ignored

# Needs Node.js, Chromium and openssl. It uses the server that `make test` builds, since `cargo build` would pick other
# features of the dependencies and compile it again.
test-web:
	cargo test --locked --no-run --test program
	cd web && npm ci --no-audit --no-fund && npm run lint && npm test

lint:
	cargo fmt --check
	cargo clippy --all-targets --locked -- -D warnings

# WORLD names the areas to measure with, and SCENES picks among those in benches/load/main.rs.
bench:
	WORLD="$(WORLD)" SCENES="$(SCENES)" cargo bench --locked --bench load

# A bot of each class plays the built-in world to its end. CLASS picks one.
journey:
	CLASS="$(CLASS)" cargo bench --locked --bench journey

# Bot parties of level 30 go down into the Deep until they fall. SEEDS says how many of each.
deep:
	SEEDS="$(SEEDS)" cargo bench --locked --bench deep

# Times the language server. WORLD names a folder of native areas.
editor:
	WORLD="$(WORLD)" cargo bench --locked --bench editor

# Kills the server a thousand times and two hundred migrations, plays a million random commands, and balances a hundred economies.
torture:
	KILLS=1000 MIGRATIONS=100 SEEDS=1000 ECONOMIES=100 cargo test --release --locked --test torture -- --show-output
