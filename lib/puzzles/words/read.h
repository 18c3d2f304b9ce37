#ifndef PSI_WORDS_READ_H
#define PSI_WORDS_READ_H

#include "list.h"

/* Finds the words in a file's text, and counts the lines left out. `*list` points into `*buffer`; both are arrays of
   words->memory. */
ps_status psi_words_read(ps_words *words, const char *text, size_t size, char **buffer, const char ***list,
                         size_t *count);

#endif
