.PHONY: check test

check:
	@scripts/prerequisites
	cargo run --release --locked -- check

test:
	@scripts/prerequisites tests
	cargo test --release --locked
