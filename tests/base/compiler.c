/* What other compilers get in place of gcc's builtins. */
#define PSI_STANDARD_C 1
#include "base/compiler.h"

#include "support/test.h"

/* Each is a run of ones: 0, the powers of two and the greatest number are among them. */
static uint64_t run_of_ones(int number) { return number ? UINT64_MAX >> number % 64 << number / 64 % 64 : 0; }

enum { RUNS = 64 * 64 + 1 };

TEST(standard_c_counts_bits_as_the_builtins_do)
{
    for (int i = 0; i < RUNS; i++)
        for (int j = 0; j < RUNS; j += 97) {
            uint64_t bits = run_of_ones(i) ^ run_of_ones(j);
            uint32_t low = (uint32_t)bits;
            expect(psi_bit_count64(bits) == __builtin_popcountll(bits));
            expect(psi_bit_count32(low) == __builtin_popcount(low));
            expect(psi_parity64(bits) == __builtin_parityll(bits) && psi_parity32(low) == __builtin_parity(low));
            expect(!bits || psi_lowest_bit64(bits) == __builtin_ctzll(bits));
            expect(!low || psi_lowest_bit32(low) == __builtin_ctz(low));
        }
}

TEST(standard_c_finds_overflow_as_the_builtins_do)
{
    for (int i = 0; i < RUNS; i++)
        for (int j = 0; j < RUNS; j += 31) {
            uint64_t a = run_of_ones(i), b = run_of_ones(j), found, wanted;
            expect(psi_sum_overflows(a, b, &found) == __builtin_add_overflow(a, b, &wanted) && found == wanted);
            expect(psi_product_overflows(a, b, &found) == __builtin_mul_overflow(a, b, &wanted) && found == wanted);
        }
}
