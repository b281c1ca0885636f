# Installing, the Debian package and the source archive.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*define VERSION "\(.*\)"/\1/p' src/cli/version.h)

ROOT = $(DESTDIR)$(PREFIX)
ZSH_FUNCTIONS = share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
DOC_FOLDER := share/doc/loopscope
# Each file that is installed, and after the colon its place under the prefix.
INSTALLED = $(BUILD)/loopscope:bin/loopscope \
	$(BUILD)/loopscope.man:share/man/man1/loopscope.1 \
	$(BUILD)/loopscope.bash:share/bash-completion/completions/loopscope \
	$(BUILD)/loopscope.zsh:$(ZSH_FUNCTIONS)/_loopscope \
	$(BUILD)/loopscope.fish:share/fish/vendor_completions.d/loopscope.fish \
	$(BUILD)/NOTICES:$(DOC_FOLDER)/NOTICES \
	$(foreach file,LICENSE $(wildcard README.md docs/*.*),$(file):$(DOC_FOLDER)/$(file))

ARCHIVE := loopscope-$(VERSION)

.PHONY: install uninstall deb dist picture test-shipping test-libuv

install: all
	@set -e; for pair in $(INSTALLED); do \
		case $$pair in *:bin/*) mode=755 ;; *) mode=644 ;; esac; \
		install -D -m $$mode "$${pair%:*}" "$(ROOT)/$${pair#*:}"; \
	done
	@echo "Installed $(ROOT)/bin/loopscope"

uninstall:
	@set -e; for pair in $(INSTALLED); do rm -f "$(ROOT)/$${pair#*:}"; done
	@for folder in "$(ROOT)/$(DOC_FOLDER)/docs" "$(ROOT)/$(DOC_FOLDER)"; do \
		[ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done

deb: all
	@$(SETUP) check deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory -s install DESTDIR=$(BUILD)/deb/debian/loopscope PREFIX=/usr
	@CC='$(CC)' sh src/build/deb.sh $(BUILD)/deb $(VERSION)

# What git tracks, as it is in the working tree, and the generated files.
dist: $(GENERATED_FILES)
	@git ls-files -z >$(BUILD)/tracked
	@tar --create --auto-compress --file $(BUILD)/$(ARCHIVE).tar.gz \
		--owner=0 --group=0 --numeric-owner --mode=go=rX --mtime=@$$(git log -1 --format=%ct) \
		--transform='s,^$(BUILD:/%=%)/,generated/,S;s,^,$(ARCHIVE)/,S' \
		$(GENERATED_FILES) --null --files-from=$(BUILD)/tracked
	@echo "Wrote $(BUILD)/$(ARCHIVE).tar.gz"

picture: all
	@$(SETUP) check picture
	LOOPSCOPE_BUILD=$(BUILD) node tests/shipping/draw-picture.js docs/screen.svg

# Slow: builds a clone of the last commit and its source archive, and tries what they install.
test-shipping:
	@$(SETUP) install build scripts test deb ship
	@CC='$(CC)' $(MAKE) --no-print-directory run-tests \
		TESTS='$(patsubst %,tests/shipping/%.test.js,packages shells picture)'

# Builds against the libuv that is installed under the prefix LIBUV, runs every test on that build,
# and compares its traces with those of the usual one.
test-libuv: all
	@test -f '$(LIBUV)/lib/pkgconfig/libuv.pc' || \
		{ echo 'Give the prefix of another libuv: make test-libuv LIBUV=FOLDER' >&2; exit 2; }
	@PKG_CONFIG_PATH='$(abspath $(LIBUV))/lib/pkgconfig' LOOPSCOPE_USUAL='$(abspath $(BUILD))/loopscope' \
		$(MAKE) --no-print-directory run-tests BUILD=$(BUILD)/libuv \
		LDFLAGS='$(LDFLAGS) -Wl,-rpath,$(abspath $(LIBUV))/lib' \
		TESTS='$(or $(TESTS),$(wildcard tests/*.test.js)) tests/shipping/libuv.test.js'
