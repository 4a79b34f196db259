WORKSPACE ?= $(HOME)/etude-practice
PREFIX ?= $(HOME)/.local
SERVER := bin/etude-lsp$(shell go env GOEXE)
# The server looks for the extension here, relative to itself, in a clone as in an installation.
EXTENSION := share/etude-lsp/etude.vsix
# Whether install builds the extension, which takes npm.
VSIX ?= $(if $(shell command -v npm),yes,no)
# Property tests take the same path on every run. Set another seed to explore.
RAPID_SEED ?= 1
RAPID_CHECKS ?= 50
export RAPID_SEED RAPID_CHECKS

.PHONY: build vsix install dist generate practice test lint bench bank fuzz

build:
	go build -o $(SERVER) ./cmd/etude-lsp

editors/vscode/node_modules: editors/vscode/package-lock.json
	npm --prefix editors/vscode ci --no-audit --no-fund
	touch $@

vsix: build editors/vscode/node_modules
	npm --prefix editors/vscode run package
	mkdir -p $(dir $(EXTENSION)) && cp editors/vscode/etude.vsix $(EXTENSION)

install: export PREFIX := $(PREFIX)
install: build $(if $(filter yes,$(VSIX)),vsix)
	@sh internal/release/install.sh "$$PREFIX" $(SERVER) $(if $(filter yes,$(VSIX)),$(EXTENSION))
	@echo "Installed $$PREFIX/bin/etude-lsp$(if $(filter yes,$(VSIX)),, without the VS Code extension). With that folder on your PATH, run: etude-lsp init ~/etude-practice && etude-lsp open"

dist: vsix
	@sh internal/release/dist.sh $(SERVER) $(EXTENSION)

generate: editors/vscode/node_modules
	go test -count=1 ./coach/internal/workspace ./internal/release -run '^TestGenerated' -update

# The extension is built only for someone who has VS Code, since that needs npm.
practice: build
	@if (command -v code || command -v codium || command -v code-insiders) >/dev/null && command -v npm >/dev/null; then $(MAKE) vsix; fi
	@$(SERVER) init "$(WORKSPACE)"
	@cd "$(WORKSPACE)" && "$(CURDIR)/$(SERVER)" open

# The editors go by themselves, so that a browser never starves a run of its deadline.
test:
	go test -p 2 -count=1 -timeout 20m $(TESTFLAGS) $$(go list ./... | grep -v '/editors$$')
	go test -count=1 -timeout 20m $(TESTFLAGS) ./editors

lint: editors/vscode/node_modules
	golangci-lint run
	GOOS=windows go vet ./runner/... ./coach/internal/textfile
	GOOS=darwin go vet ./runner/...
	ruff check runner
	ruff format --check runner
	mypy --strict runner/harness/python
	mypy --strict --python-executable "$$(dirname "$$(command -v jupyter-kernel)")/python" runner/harness/kernel
	npm --prefix editors/vscode run lint
	npm --prefix editors/vscode run typecheck
	editors/vscode/node_modules/.bin/eslint --max-warnings 0 --config editors/vscode/scripts/eslint.harness.mjs runner/harness/typescript/*.mjs
	editors/vscode/node_modules/.bin/tsc -p runner/harness/typescript
	javac -Xlint:all -Werror -d bin/lint runner/harness/jvm/etude/*.java
	editors/nvim/lint.sh
	shellcheck .ci/run editors/nvim/lint.sh internal/release/*.sh
	actionlint .github/workflows/*.yml

bank: build
	$(SERVER) pack check --seeds 50

bench:
	go test -p 1 -run '^$$' -bench . -benchtime 1x -timeout 30m ./lsp ./coach

# FUZZTIME is for each target: a count, or a time such as 5m.
# A failing input lands in its package's testdata/fuzz, where `make test` replays it.
FUZZTIME ?= 100000x
fuzz:
	set -e; for package in ./analysis ./coach/internal/drill ./coach/internal/value; do \
		targets=$$(go test -list '^Fuzz' $$package); \
		for target in $$(echo "$$targets" | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package; \
		done; \
	done
