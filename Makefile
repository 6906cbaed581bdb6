.PHONY: audit check test

# The proofs are made outside the project, so that they take the other bundled specs for true, as a user's do.
check:
	@scripts/prerequisites
	cargo run --release --locked -- utility
	@empty=$$(mktemp -d) && trap 'rm -r "$$empty"' EXIT && \
	cargo run --release --locked --quiet -- -C "$$empty" prove Boolean Byte Short

test:
	@scripts/prerequisites tests
	cargo test --profile quick --locked
	cd workflows/vscode && npm ci --no-audit --no-fund && npm test

# The archive and the wheel for this system, in dist/.
.PHONY: release
release:
	python3 scripts/release.py

# The long run of the judge of blame.
.PHONY: blame
blame:
	FCTD_CASES=$${FCTD_CASES:-500} cargo test --profile quick --locked --test author blame -- --nocapture

# The long run of tests/promise. FCTD_SEED is the first seed.
.PHONY: promise
promise:
	@scripts/prerequisites tests
	FCTD_CASES=$${FCTD_CASES:-5000} cargo test --profile quick --locked --test promise -- --nocapture

# Holds fctd's reading of some Java against javac's: make audit SOURCES="src/main/java src/test/java" JARS=a.jar:b.jar
ENCODING ?= UTF-8
audit:
	@test -n "$(SOURCES)" || { echo 'Name the folders or files: make audit SOURCES="..." [JARS=a.jar:b.jar]' >&2; exit 2; }
	classes=$$(mktemp -d) && trap 'rm -r "$$classes"' EXIT && \
	find $(SOURCES) -name '*.java' > "$$classes/sources" && \
	javac -nowarn -proc:none -parameters -encoding $(ENCODING) -cp "$(JARS)" -d "$$classes" "@$$classes/sources" && \
	cargo run --release --locked --quiet -- audit "$$classes" --encoding $(ENCODING) \
		$(addprefix --tests ,$(SOURCES)) $(addprefix --classpath ,$(subst :, ,$(JARS)))

# The long run of tests/spec_programs. FCTD_SEED picks other programs.
.PHONY: spec-programs
spec-programs:
	@scripts/prerequisites tests
	FCTD_CASES=$${FCTD_CASES:-10000} cargo test --profile quick --locked --test spec_programs -- --nocapture
