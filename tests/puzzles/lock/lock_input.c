#include "support/test.h"

#include <math.h>

static const struct {
    const char *code, *message;
} bad_codes[] = {
    {NULL, " is NULL"},
    {"", " is \"\": its length is 0, not 4"},
    {"1", " is \"1\": its length is 1, not 4"},
    {"12", " is \"12\": its length is 2, not 4"},
    {"123", " is \"123\": its length is 3, not 4 (was a leading zero lost?)"},
    {"12345", " is \"12345\": its length is 5, not 4"},
    {"12a4", " is \"12a4\": \"a\" is not on the wheels"},
    {"1234\r", " is \"1234\\x0d\": \"\\x0d\" is not on the wheels"},
    {"1ä4", " is \"1ä4\": \"ä\" is not on the wheels"},
    {"123\xff", " is \"123\\xff\": \"\\xff\" is not on the wheels"},
};

static void expect_refusal(int status, const char *role, const char *message)
{
    expect_error(status, PS_INVALID, message);
    expect(strncmp(ps_last_error(), role, strlen(role)) == 0);
}

TEST_EACH(a_bad_code_is_refused_with_its_value, (int)COUNT(bad_codes))
{
    const char *code = bad_codes[variant].code, *message = bad_codes[variant].message;
    const char *deadends[] = {"0000", code};
    char state[4];
    ps_lock *lock;
    ps_result path;
    expect_refusal(ps_open_lock(deadends, 1, code), "the target", message);
    expect_refusal(ps_open_lock(deadends, 2, "0000"), "dead end 2", message);
    expect_refusal(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = 2}, &lock), "dead end 2",
                   message);
    expect(!lock);
    expect_ok(ps_lock_new(NULL, &lock));
    expect_refusal(ps_lock_encode(lock, code, state), "the code", message);
    expect_refusal(ps_lock_solve(lock, "0000", code, NULL, &path), "the target", message);
    if (code) expect_refusal(ps_lock_solve(lock, code, "0000", NULL, &path), "the start", message);
    ps_lock_free(lock);
}

TEST(only_digits_pass_in_every_place)
{
    for (int place = 0; place < 4; place++)
        for (int byte = 1; byte < 256; byte++) {
            char code[] = "0000";
            code[place] = (char)byte;
            int digit = byte - '0', turns = digit < 5 ? digit : 10 - digit;
            expect_number(ps_open_lock(NULL, 0, code), digit >= 0 && digit <= 9 ? turns : PS_INVALID);
        }
}

TEST(a_bad_spec_is_refused_with_its_value)
{
    static const struct {
        ps_lock_spec spec;
        const char *message;
    } cases[] = {
        {{.wheels = -1}, "wheels is -1"},
        {{.wheels = PS_MAX_WHEELS + 1}, "wheels is 65, not 1 to 64"},
        {{.symbols = ""}, "at least one"},
        {{.symbols = "abca"}, "\"abca\": \"a\" is there twice"},
        {{.symbols = "aä"}, "\"aä\": each must be printable ASCII"},
        {{.symbols = "a\n"}, "printable ASCII"},
        {{.symbols = "a\x7f"}, "printable ASCII"},
        {{.deadend_count = 1}, "deadends is NULL"},
        {{.reserved[7] = 1}, "ps_lock_spec.reserved[7]"},
    };
    ps_lock *lock;
    for (size_t i = 0; i < COUNT(cases); i++)
        expect_error(ps_lock_new(&cases[i].spec, &lock), PS_INVALID, cases[i].message);
    expect_error(ps_lock_new(&(ps_lock_spec){.allocator = &(ps_allocator){0}}, &lock), PS_INVALID, "resize is NULL");
}

TEST(too_many_dead_ends_are_refused_unread)
{
    const char *deadends[] = {"1234"};
    ps_lock *lock;
    expect_error(ps_open_lock(deadends, PS_MAX_DEADENDS + 1, "0001"), PS_LIMIT, "1000000001 dead ends");
    expect_status(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = PS_MAX_DEADENDS + 1}, &lock),
                  PS_LIMIT);
}

TEST(null_arguments_are_named_or_harmless)
{
    char code[5] = "1234";
    ps_lock *lock;
    ps_result path;
    memset(&path, 0xff, sizeof path);
    expect_error(ps_open_lock(NULL, 1, "0001"), PS_INVALID, "deadends is NULL");
    expect_error(ps_lock_new(NULL, NULL), PS_INVALID, "out is NULL");
    expect_ok(ps_lock_new(NULL, &lock));
    expect_error(ps_lock_encode(NULL, "0000", code), PS_INVALID, "lock is NULL");
    expect_error(ps_lock_encode(lock, "0000", NULL), PS_INVALID, "state is NULL");
    expect_error(ps_lock_solve(lock, "0000", "0001", NULL, NULL), PS_INVALID, "out is NULL");
    expect_error(ps_lock_solve(NULL, "0000", "0001", NULL, &path), PS_INVALID, "lock is NULL");
    expect(!path.states && !path.owner && !ps_lock_space(NULL));
    ps_lock_decode(lock, "0000", NULL);
    ps_lock_decode(lock, NULL, code);
    ps_lock_decode(NULL, "0000", code + 1);
    expect(!code[0] && !code[1]);
    ps_lock_free(lock);
    ps_lock_free(NULL);
}

TEST(a_dead_end_at_either_end_is_named_once_the_options_are_sound)
{
    char deadend[] = "1234";
    const char *deadends[] = {deadend};
    ps_lock *lock;
    ps_result path;
    expect_ok(ps_lock_new(&(ps_lock_spec){.deadends = deadends, .deadend_count = 1}, &lock));
    deadend[0] = '0'; /* the lock has its own copy */
    expect_error(ps_lock_solve(lock, "1234", "0000", NULL, &path), PS_NO_PATH, "the start, \"1234\", is a dead end");
    expect_error(ps_lock_solve(lock, NULL, "1234", NULL, &path), PS_NO_PATH, "the target, \"1234\", is a dead end");
    expect(path.stats.lower_bound == INFINITY);
    expect_error(ps_lock_solve(lock, NULL, "1234", &(ps_options){.weight = 0.5}, &path), PS_INVALID, "weight");
    ps_lock_free(lock);
}

TEST(the_spec_keeps_its_layout)
{
    size_t word = sizeof(void *), reserved = word == 8 ? 40 : _Alignof(uint64_t) == 4 ? 20 : 24;
    expect_number(offsetof(ps_lock_spec, wheels), 0);
    expect_number(offsetof(ps_lock_spec, symbols), word);
    expect_number(offsetof(ps_lock_spec, deadends), 2 * word);
    expect_number(offsetof(ps_lock_spec, deadend_count), 3 * word);
    expect_number(offsetof(ps_lock_spec, allocator), 4 * word);
    expect_number(offsetof(ps_lock_spec, reserved), reserved);
    expect_number(sizeof(ps_lock_spec), reserved + 64);
}
