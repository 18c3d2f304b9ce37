/* The fewest turns that open a combination lock, without ever showing a dead end. */
#include <puzzlesearch.h>
#include <stdio.h>

int main(void)
{
    const char *deadends[] = {"0201", "0101", "0102", "1212", "2002"};
    printf("%d turns\n", ps_open_lock(deadends, 5, "0202")); /* 6 turns */
}
