/* Published figures, read from the folder that $DATA names. */
#ifndef DATA_H
#define DATA_H

#include "../support/test.h"

#include <stdio.h>

/* Fails the test if the file cannot be opened. The caller closes it. */
FILE *data_open(const char *name);

/* Reads the next line that is neither blank nor a # comment, without its line end. False at the end of the file. */
bool data_line(FILE *file, char *line, size_t size);

/* The numbers in the row of layers.txt with this name, such as "tiles-3x3". Returns how many there are. */
enum { MAX_FIGURES = 100 };
size_t data_figures(const char *name, uint64_t figures[MAX_FIGURES]);

#endif
