# Works by itself with GNU make. `configure` is optional, and only writes config.mk. docs/building.md lists the targets.

srcdir = .
prefix = /usr/local
exec_prefix = $(prefix)
bindir = $(exec_prefix)/bin
libdir = $(exec_prefix)/lib
includedir = $(prefix)/include
datarootdir = $(prefix)/share
mandir = $(datarootdir)/man
BUILD = build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
-include config.mk

VERSION := $(shell sed -n 's/.*define PS_VERSION "\(.*\)"/\1/p' $(srcdir)/include/puzzlesearch/status.h)
SOVERSION = 1

# What the build needs stays apart from the user's flags. Fused multiply-adds would break ties differently by processor.
THREADS = -pthread
OWN_CFLAGS = -std=c11 -Wall -Wextra -ffp-contract=off $(THREADS) -I$(srcdir)/include
OWN_LIBS = -lm $(THREADS)

STATIC = $(BUILD)/libpuzzlesearch.a
SHARED = $(BUILD)/libpuzzlesearch.so.$(SOVERSION)
SHARED_LINK = $(BUILD)/libpuzzlesearch.so
SHARED_FLAGS = -shared -Wl,-soname,$(notdir $(SHARED)) -Wl,--version-script,$(srcdir)/lib/puzzlesearch.map
TOOL = $(BUILD)/puzzlesearch

sources = $(sort $(patsubst $(srcdir)/%,%,$(wildcard $(addprefix $(srcdir)/,$1))))
objects = $(patsubst %.c,$(BUILD)/%.o,$(call sources,$1))
package = $(shell $(PKG_CONFIG) --$1 $2)

LIB_OBJECTS := $(call objects,lib/*/*.c lib/puzzles/*/*.c)
EXAMPLES := $(basename $(call objects,examples/*.c))
FUZZERS := $(basename $(call objects,tests/fuzz/*.c))

# With `deps` among the goals, everything waits for it and may count on what it installs.
DEPS_FIRST := $(filter deps,$(MAKECMDGOALS))
HAVE_UTF8PROC := $(or $(DEPS_FIRST),$(shell $(PKG_CONFIG) --exists libutf8proc 2>/dev/null && echo yes))
WITH_TOOL := $(and $(HAVE_UTF8PROC),$(call sources,cli/*.c))

# Building

all: libraries $(if $(WITH_TOOL),$(TOOL))
	$(if $(HAVE_UTF8PROC),,@echo "Skipped the puzzlesearch tool: pkg-config finds no utf8proc ('make deps' installs it).")

libraries: $(STATIC) $(SHARED_LINK)
examples: $(EXAMPLES)

demo: libraries $(BUILD)/examples/demo $(BUILD)/examples/jugs
	@$(BUILD)/examples/demo
	@$(BUILD)/examples/jugs

deps:
	@$(srcdir)/scripts/deps

$(BUILD)/lib/%.o: PART_CFLAGS = -I$(srcdir)/lib -fPIC -fvisibility=hidden -fno-semantic-interposition
$(BUILD)/cli/%.o: PART_CFLAGS = $(call package,cflags,libutf8proc)
$(BUILD)/tests/%.o: PART_CFLAGS = $(call package,cflags,check)

$(BUILD)/%.o: $(srcdir)/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(PART_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Touched only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: export FLAGS = $(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(LDLIBS)
$(BUILD)/flags: FORCE | $(DEPS_FIRST)
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" >$@

link = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter-out %.map,$^) $1 $(OWN_LIBS) $(LDLIBS)

$(STATIC): $(LIB_OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^

$(SHARED): $(LIB_OBJECTS) $(srcdir)/lib/puzzlesearch.map
	$(call link,$(SHARED_FLAGS))

$(SHARED_LINK): $(SHARED)
	ln -sf $(<F) $@

$(TOOL): $(call objects,cli/*.c) $(STATIC)
	$(call link,$(call package,libs,libutf8proc))

$(EXAMPLES) $(FUZZERS): %: %.o $(STATIC)
	$(call link)

$(BUILD)/tests/run: $(call objects,tests/*.c tests/support/*.c) $(STATIC)
	$(call link,$(call package,libs,check))

$(BUILD)/tests/published/run: $(call objects,tests/published/*.c tests/support/*.c) $(STATIC)
	$(call link,$(call package,libs,check))

$(BUILD)/bench/run: ORIGIN = -Wl,-rpath,'$$ORIGIN/..'
$(BUILD)/bench/run: $(call objects,bench/*.c) $(SHARED)
	$(call link,$(ORIGIN))

# Testing. Tests run from the top of the source, and find what was built in $BUILD.

export CC CXX DATA
SCRIPTS := $(call sources,tests/*.sh)
run = cd $(srcdir) && BUILD="$(abspath $(BUILD))"

check: check-unit $(SCRIPTS:tests/%.sh=check-%)

check-unit: $(BUILD)/tests/run
	$(run) "$(abspath $<)"

$(SCRIPTS:tests/%.sh=check-%): check-%: all examples
	$(run) tests/$*.sh

check-published: $(BUILD)/tests/published/run
	$(run) "$(abspath $<)"

bench: $(BUILD)/bench/run
	$< $(ARGS)

# Installing

install: all
	mkdir -p "$(DESTDIR)$(libdir)/pkgconfig" "$(DESTDIR)$(includedir)/puzzlesearch"
	install -m 644 $(srcdir)/include/*.h "$(DESTDIR)$(includedir)"
	install -m 644 $(srcdir)/include/puzzlesearch/*.h "$(DESTDIR)$(includedir)/puzzlesearch"
	install -m 644 $(STATIC) "$(DESTDIR)$(libdir)"
	install -m 755 $(SHARED) "$(DESTDIR)$(libdir)"
	ln -sf $(notdir $(SHARED)) "$(DESTDIR)$(libdir)/$(notdir $(SHARED_LINK))"
	sed -e 's|@prefix@|$(prefix)|; s|@libdir@|$(libdir)|; s|@includedir@|$(includedir)|; s|@version@|$(VERSION)|' \
	    $(srcdir)/puzzlesearch.pc.in >"$(DESTDIR)$(libdir)/pkgconfig/puzzlesearch.pc"

clean:
	rm -rf $(BUILD)

.PHONY: all libraries examples demo deps check check-unit check-published bench install clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:
-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/lib/puzzles/*/*.d)
