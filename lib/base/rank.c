/* An arrangement's rank is its Lehmer code, read in mixed radix. A set's is in the combinatorial number system. */
#include "base/compiler.h"

#include <puzzlesearch/rank.h>

enum { MAX_ITEMS = 64, FEW_ITEMS = 16 };

static bool in_range(unsigned n, unsigned k) { return k <= n && n <= MAX_ITEMS; }

uint64_t ps_permutation_count(unsigned n, unsigned k)
{
    uint64_t count = in_range(n, k);
    for (unsigned i = 0; i < k && count; i++)
        if (psi_product_overflows(count, n - i, &count)) return 0;
    return count;
}

/* An item's digit is how many unused items are smaller. For few items, one word holds all their digits at once. */
uint64_t ps_permutation_rank(const uint8_t *items, unsigned n, unsigned k)
{
    uint64_t rank = 0, used = 0, digits = 0xfedcba9876543210;
    if (!items || !in_range(n, k)) return 0;
    if (n <= FEW_ITEMS) {
        for (unsigned i = 0; i < k; i++) {
            unsigned shift = items[i] % FEW_ITEMS * 4U;
            rank = rank * (n - i) + (digits >> shift & 15);
            digits -= (uint64_t)0x1111111111111110 << shift;
        }
        return rank;
    }
    for (unsigned i = 0; i < k; i++) {
        uint64_t bit = (uint64_t)1 << items[i] % MAX_ITEMS;
        rank = rank * (n - i) + (unsigned)psi_bit_count64(~used & (bit - 1));
        used |= bit;
    }
    return rank;
}

void ps_permutation_unrank(uint64_t rank, uint8_t *items, unsigned n, unsigned k)
{
    if (!items || !in_range(n, k)) return;
    for (unsigned i = k; i--; rank /= n - i) items[i] = (uint8_t)(rank % (n - i));
    if (n <= FEW_ITEMS) {
        uint64_t unused = 0xfedcba9876543210;
        for (unsigned i = 0; i < k; i++) {
            uint64_t below = ((uint64_t)1 << 4 * items[i]) - 1;
            items[i] = unused >> 4 * items[i] & 15;
            unused = (unused & below) | (unused >> 4 & ~below);
        }
        return;
    }
    uint8_t unused[MAX_ITEMS];
    for (unsigned item = 0; item < n; item++) unused[item] = (uint8_t)item;
    for (unsigned i = 0; i < k; i++) {
        unsigned digit = items[i];
        items[i] = unused[digit];
        memmove(unused + digit, unused + digit + 1, n - 1 - digit);
    }
}

/* n! is odd * 2^twos. An odd number has an inverse modulo 2^64, so a binomial coefficient takes two products and a
   shift, and is exact, since all of them fit 64 bits. */
static const struct factorial {
    uint64_t odd, inverse;
    unsigned twos;
} factorials[MAX_ITEMS + 1] = {
    {0x0000000000000001, 0x0000000000000001, 0},  {0x0000000000000001, 0x0000000000000001, 0},
    {0x0000000000000001, 0x0000000000000001, 1},  {0x0000000000000003, 0xaaaaaaaaaaaaaaab, 1},
    {0x0000000000000003, 0xaaaaaaaaaaaaaaab, 3},  {0x000000000000000f, 0xeeeeeeeeeeeeeeef, 3},
    {0x000000000000002d, 0x4fa4fa4fa4fa4fa5, 4},  {0x000000000000013b, 0x2ff2ff2ff2ff2ff3, 4},
    {0x000000000000013b, 0x2ff2ff2ff2ff2ff3, 7},  {0x0000000000000b13, 0x938cc70553e3771b, 7},
    {0x000000000000375f, 0xb71c27cddd93e49f, 8},  {0x0000000000026115, 0xb38e3229fcdee63d, 8},
    {0x000000000007233f, 0xe684bb63544a4cbf, 10}, {0x00000000005cca33, 0xc2f684917ca340fb, 10},
    {0x0000000002898765, 0xf747c9cba417526d, 11}, {0x00000000260eeeeb, 0xbb26eb51d7bd49c3, 11},
    {0x00000000260eeeeb, 0xbb26eb51d7bd49c3, 15}, {0x0000000286fddd9b, 0xb0a7efb985294093, 15},
    {0x00000016beecca73, 0xbe4b8c69f259eabb, 16}, {0x000001b02b930689, 0x6854d17ed6dc4fb9, 16},
    {0x00000870d9df20ad, 0xe1aa904c915f4325, 18}, {0x0000b141df4dae31, 0x3b8206df131cead1, 18},
    {0x00079dd498567c1b, 0x79c6009fea76fe13, 19}, {0x00af2e19afc5266d, 0xd8c5d381633cd365, 19},
    {0x020d8a4d0f4f7347, 0x4841f12b21144677, 22}, {0x335281867ec241ef, 0x4a91ff68200b0d0f, 22},
    {0x9b3093d46fdd5923, 0x8f9513a58c4f9e8b, 23}, {0x5e1f9767cc5866b1, 0x2b3e690621a42251, 23},
    {0x92dd23d6966aced7, 0x4f520f00e03c04e7, 25}, {0xa30d0f4f0a196e5b, 0x2edf84ee600211d3, 25},
    {0x8dc3e5a1977d7755, 0xadcaa2764aaacdfd, 26}, {0x2ab8ce915831734b, 0x161f4f9033f4fe63, 26},
    {0x2ab8ce915831734b, 0x161f4f9033f4fe63, 31}, {0x81d2a0bc5e5fdcab, 0xbada2932ea4d3e03, 31},
    {0x9efcac82445da75b, 0xcec189f3efaa30d3, 32}, {0xbc8b95cf58cde171, 0xf7475bb68330bf91, 32},
    {0xa0e8444a1f3cecf9, 0x37eb7bf7d5b01549, 34}, {0x4191deb683ce3ffd, 0x46b35660a4e91555, 34},
    {0xddd3878bc84ebfc7, 0xa567c12d81f151f7, 35}, {0xcb39a64b83ff3751, 0x4c724007bb2071b1, 35},
    {0xf8203f7993fc1495, 0x0f4a0cce58a016bd, 38}, {0xbd2a2a78b35f4bdd, 0xfa21068e66106475, 38},
    {0x84757be6b6d13921, 0x244ab72b5a318ae1, 39}, {0x3fbbcfc0b524988b, 0x366ce67e080d0f23, 39},
    {0xbd11ed47c8928df9, 0xd666fdae5dd2a449, 41}, {0x3c26b59e41c2f4c5, 0xd740ddd0acc06a0d, 41},
    {0x677a5137e883fdb3, 0xb050bbbb28e6f97b, 42}, {0xff74e943b03b93dd, 0x70b003fe890a5c75, 42},
    {0xfe5ebbcb10b2bb97, 0xd03aabff83037427, 46}, {0xb021f1de3235e7e7, 0x13ec4ca72c783bd7, 46},
    {0x33509eb2e743a58f, 0x90282c06afdbd96f, 47}, {0x390f9da41279fb7d, 0x4414ddb9db4a95d5, 47},
    {0xe5cb0154f031c559, 0xa2c68735ae6832e9, 49}, {0x93074695ba4ddb6d, 0xbf72d71455676665, 49},
    {0x81c471caa636247f, 0xa8469fab6b759b7f, 50}, {0xe1347289b5a1d749, 0xc1e55b56e606caf9, 50},
    {0x286f21c3f76ce2ff, 0x40455630fc4a1cff, 53}, {0x00be84a2173e8ac7, 0x0120a7b0046d16f7, 53},
    {0x1595065ca215b88b, 0xa7c3553b08faef23, 54}, {0xf95877595b018809, 0x9f0bfd1b08d48639, 54},
    {0x9c2efe3c5516f887, 0xa433ffce9a304d37, 56}, {0x373294604679382b, 0xa22ad1d53915c683, 56},
    {0xaf1ff7a888adcd35, 0xcb6cbc723ba5dd1d, 57}, {0x18ddf279a2c5800b, 0x547fb1b8ab9d0ba3, 57},
    {0x18ddf279a2c5800b, 0x547fb1b8ab9d0ba3, 63},
};

static uint64_t binomial(unsigned n, unsigned k)
{
    if (k > n) return 0;
    const struct factorial *all = &factorials[n], *in = &factorials[k], *out = &factorials[n - k];
    return all->odd * in->inverse * out->inverse << (all->twos - in->twos - out->twos);
}

uint64_t ps_combination_count(unsigned n, unsigned k) { return in_range(n, k) ? binomial(n, k) : 0; }

uint64_t ps_combination_rank(uint64_t set)
{
    uint64_t rank = 0;
    for (unsigned k = 1; set; set &= set - 1, k++) rank += binomial((unsigned)psi_lowest_bit64(set), k);
    return rank;
}

uint64_t ps_combination_unrank(uint64_t rank, unsigned k)
{
    uint64_t set = 0;
    for (unsigned item = MAX_ITEMS; k && item--;) {
        uint64_t without = binomial(item, k); /* the sets of smaller items, which come first */
        if (rank < without) continue;
        set |= (uint64_t)1 << item;
        rank -= without;
        k--;
    }
    return set;
}
