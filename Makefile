prefix = /usr/local
libdir = $(prefix)/lib
includedir = $(prefix)/include
BUILD = build
CFLAGS ?= -O2 -g

VERSION := $(shell sed -n 's/.*define PS_VERSION "\(.*\)"/\1/p' include/puzzlesearch/status.h)
SONAME = libpuzzlesearch.so.1
OWN_CFLAGS = -std=c11 -Wall -Wextra -pthread -ffp-contract=off -Iinclude -MMD -MP
LIB_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard lib/*/*.c lib/puzzles/*/*.c))
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/*.c tests/support/*.c))

all: $(BUILD)/libpuzzlesearch.a $(BUILD)/libpuzzlesearch.so

$(LIB_OBJECTS): OWN_CFLAGS += -Ilib -fPIC -fvisibility=hidden -fno-semantic-interposition
$(TEST_OBJECTS): OWN_CFLAGS += $(shell pkg-config --cflags check)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

$(BUILD)/libpuzzlesearch.a: $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/libpuzzlesearch.so: $(LIB_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $(BUILD)/$(SONAME) $^ -lm -pthread
	ln -sf $(SONAME) $@

$(BUILD)/tests/run: $(TEST_OBJECTS) $(BUILD)/libpuzzlesearch.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs check) -lm -pthread

check: $(BUILD)/tests/run
	$<

install: all
	mkdir -p $(DESTDIR)$(libdir)/pkgconfig $(DESTDIR)$(includedir)
	cp -R include/* $(DESTDIR)$(includedir)
	cp -P $(BUILD)/libpuzzlesearch.* $(DESTDIR)$(libdir)
	sed -e 's|@prefix@|$(prefix)|; s|@libdir@|$(libdir)|; s|@includedir@|$(includedir)|; s|@version@|$(VERSION)|' \
	    puzzlesearch.pc.in >$(DESTDIR)$(libdir)/pkgconfig/puzzlesearch.pc

clean:
	rm -rf $(BUILD)

.PHONY: all check install clean
-include $(LIB_OBJECTS:.o=.d) $(TEST_OBJECTS:.o=.d)
