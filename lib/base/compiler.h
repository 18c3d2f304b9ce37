/* Hints to the compiler, and loads and stores that mean the same on every processor. */
#ifndef PSI_COMPILER_H
#define PSI_COMPILER_H

#include <stdint.h>
#include <string.h>

/* For a function that is specialised by calling it with a constant argument. */
#ifdef __OPTIMIZE__
#define PSI_INLINE static inline __attribute__((always_inline))
#else
#define PSI_INLINE static inline
#endif
#define PSI_NOINLINE __attribute__((noinline))
#if defined(__MINGW32__) && !defined(__clang__)
#define PSI_PRINTF(position) __attribute__((format(gnu_printf, (position), (position) + 1)))
#else
#define PSI_PRINTF(position) __attribute__((format(printf, (position), (position) + 1)))
#endif

#define psi_likely(condition) __builtin_expect(!!(condition), 1)
#define psi_unlikely(condition) __builtin_expect(!!(condition), 0)
/* Into the second-level cache, which can wait on twice as many lines as the first. */
#define psi_prefetch(address) __builtin_prefetch((address), 0, 2)

/* Leaves a value in the register that clang pushes to make an 8-byte frame, in the next function to be called. */
#ifdef __x86_64__
#define psi_seed_frame(value) __asm__ volatile("" : : "a"(value))
#else
#define psi_seed_frame(value) ((void)(value))
#endif

#define PSI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PSI_MAX(a, b) ((a) > (b) ? (a) : (b))

enum { PSI_CACHE_LINE = 64 };

/* Between this processor's byte order and little-endian, either way. */
PSI_INLINE uint64_t psi_little_endian(uint64_t value)
{
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(value);
#else
    return value;
#endif
}

/* A little-endian number of 1 to 8 bytes, at any alignment. */
PSI_INLINE uint64_t psi_load(const void *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return psi_little_endian(value);
}

PSI_INLINE void psi_save(void *bytes, size_t size, uint64_t value)
{
    value = psi_little_endian(value);
    memcpy(bytes, &value, size);
}

/* Doubles that are not negative sort as their bits do. */
PSI_INLINE uint64_t psi_double_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

PSI_INLINE double psi_bits_double(uint64_t bits)
{
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
