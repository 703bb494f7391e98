.PHONY: run test test-all test-web lint bench

# Flags for the server go in ARGS, as in: make run ARGS="--port 5000"
run:
	cargo run --release --locked -- serve $(ARGS)

test:
	cargo test --locked

# Also needs telnet, tintin++, tf5, and the sample worlds in MUDLARK_WORLDS.
test-all:
	cargo test --locked -- --include-ignored

# Needs Node.js and Chromium.
test-web:
	cargo build --locked
	cd web && npm ci --no-audit --no-fund && npm run lint && npm test

lint:
	cargo fmt --check
	cargo clippy --all-targets --locked -- -D warnings

# WORLD names the areas to measure with.
bench:
	WORLD="$(WORLD)" cargo bench --locked --bench loopback
