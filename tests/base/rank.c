/* Ranks of arrangements and of sets, against counting them off in order. */
#include "support/test.h"

/* Lists the arrangements that begin with `placed` items in dictionary order, and checks that their ranks count up. */
static void expect_in_order(uint8_t *items, unsigned placed, unsigned n, unsigned k, uint64_t *rank)
{
    if (placed == k) {
        uint8_t back[8] = {0};
        expect(ps_permutation_rank(items, n, k) == *rank);
        ps_permutation_unrank((*rank)++, back, n, k);
        expect(memcmp(back, items, k) == 0 && back[k] == 0);
        return;
    }
    for (unsigned item = 0; item < n; item++) {
        items[placed] = (uint8_t)item;
        if (!memchr(items, (int)item, placed)) expect_in_order(items, placed + 1, n, k, rank);
    }
}

TEST(arrangements_are_ranked_in_dictionary_order)
{
    for (unsigned n = 0; n <= 64; n++)
        for (unsigned k = 0; k <= n && k <= (n <= 7 ? 7 : n <= 18 ? 3 : 2); k++) {
            uint8_t items[8];
            uint64_t count = 0;
            expect_in_order(items, 0, n, k, &count);
            expect(ps_permutation_count(n, k) == count);
        }
}

TEST(long_arrangements_keep_their_order_and_come_back)
{
    uint64_t seed = 1;
    for (unsigned n = 1; n <= 64; n++)
        for (unsigned k = 1; ps_permutation_count(n, k); k++) {
            uint64_t count = ps_permutation_count(n, k);
            uint64_t ranks[] = {0, count / 1000 * random_below(&seed, 1000), count - 1};
            uint8_t items[3][64];
            for (size_t i = 0; i < COUNT(ranks); i++) {
                ps_permutation_unrank(ranks[i], items[i], n, k);
                expect(ps_permutation_rank(items[i], n, k) == ranks[i]);
            }
            for (unsigned i = 0; i < k; i++) expect(items[0][i] == i && items[2][i] == n - 1 - i);
        }
}

TEST(a_count_that_does_not_fit_is_zero)
{
    expect(ps_permutation_count(20, 20) == 2432902008176640000U && ps_permutation_count(21, 21) == 0);
    expect(ps_permutation_count(64, 10) == 549666001924300800U && ps_permutation_count(64, 11) == 0);
    expect(ps_permutation_count(3, 4) == 0 && ps_permutation_count(65, 1) == 0);
    expect(ps_combination_count(3, 4) == 0 && ps_combination_count(65, 1) == 0);
}

TEST(sets_are_counted_by_pascals_triangle)
{
    uint64_t row[65] = {1};
    for (unsigned n = 0; n <= 64; n++) {
        for (unsigned k = n; k > 0; k--) row[k] += row[k - 1];
        for (unsigned k = 0; k <= n; k++) {
            uint64_t last = k ? UINT64_MAX >> (64 - k) << (n - k) : 0;
            expect(ps_combination_count(n, k) == row[k]);
            expect(ps_combination_rank(last) == row[k] - 1 && ps_combination_unrank(row[k] - 1, k) == last);
        }
    }
}

TEST(sets_are_ranked_in_the_order_of_their_masks)
{
    uint64_t counts[15] = {0};
    for (uint64_t set = 0; set < 1 << 14; set++) {
        unsigned k = (unsigned)__builtin_popcountll(set);
        expect(ps_combination_rank(set) == counts[k] && ps_combination_unrank(counts[k]++, k) == set);
    }
}

TEST(bad_arguments_write_nothing_out_of_place)
{
    uint8_t items[] = {200, 200, 7, 99};
    expect(ps_permutation_rank(NULL, 3, 3) == 0 && ps_permutation_rank(items, 2, 3) == 0);
    ps_permutation_unrank(1, NULL, 3, 3);
    ps_permutation_unrank(1, items, 65, 3);
    expect_number(items[0], 200);
    for (unsigned n = 3; n <= 64; n += 61) {
        ps_permutation_rank((const uint8_t[]){255, 255, 64}, n, 3);
        ps_permutation_unrank(UINT64_MAX, items, n, 3);
        expect(items[0] < n && items[1] < n && items[2] < n && items[3] == 99);
    }
}
