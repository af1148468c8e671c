#include <pthread.h>
#include <stdlib.h>

static void* pass_on(void* text) { return text; }

/* Only C allows this name. The simulator watches pthread_create, so that must link too. */
int count_in(const char* class) {
    pthread_t thread;
    void* text = NULL;
    pthread_create(&thread, NULL, pass_on, (void*)class);
    pthread_join(thread, &text);
    return atoi(text);
}
