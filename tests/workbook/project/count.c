#include <stdlib.h>

/* Only C allows this name. */
int count_in(const char* class) { return atoi(class); }
