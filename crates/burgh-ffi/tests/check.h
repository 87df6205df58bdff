#include <stdio.h>
#include <stdlib.h>

#define CHECK(holds) \
    do { \
        if (!(holds)) { \
            fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #holds, burgh_last_error()); \
            exit(1); \
        } \
    } while (0)
#define OK(call) CHECK((call) == 0)
