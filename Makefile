.PHONY: check test

check:
	@scripts/prerequisites
	cargo run --release --locked -- utility
	cargo run --release --locked --quiet -- prove Boolean Byte Short

test:
	@scripts/prerequisites tests
	cargo test --profile quick --locked
