/* What the hand-written solvers are made of. */
#ifndef CONTAINERS_H
#define CONTAINERS_H

#include <htslib/khash.h>

/* A growing array. */
#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *at;                                                                                                      \
        size_t count, room;                                                                                            \
    }

#define APPEND(list, item)                                                                                             \
    do {                                                                                                               \
        if ((list).count == (list).room) {                                                                             \
            (list).room = (list).room ? 2 * (list).room : 64;                                                          \
            (list).at = realloc((list).at, (list).room * sizeof *(list).at);                                           \
            if (!(list).at) abort();                                                                                   \
        }                                                                                                              \
        (list).at[(list).count++] = (item);                                                                            \
    } while (0)

/* The hash of a 64-bit key. */
#define MIX(key) ((uint32_t)((key)*0x9e3779b97f4a7c15U >> 32))

/* khash narrows its own numbers without casts. */
#define HASH_TABLE(...)                                                                                                \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wconversion\"") KHASH_INIT(__VA_ARGS__)          \
        _Pragma("GCC diagnostic pop")

#endif
