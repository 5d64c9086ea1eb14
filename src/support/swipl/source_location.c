#include "support/swipl/source_location.h"

#include "support/util/files.h"

#include <SWI-Stream.h>

#include <SWI-Prolog.h>
#include <glib.h>

typedef struct {
    IOSTREAM *stream;
    char *name;
} TrackedStream;

/* Innermost first. */
static _Thread_local GSList *inputs;

static foreign_t track_stream(term_t handle, term_t name) {
    TrackedStream input;
    if (!PL_get_chars(name, &input.name, CVT_ATOM | CVT_STRING | CVT_EXCEPTION | REP_UTF8) ||
        !PL_get_stream(handle, &input.stream, SIO_INPUT))
        return FALSE;
    input.name = g_strdup(input.name);
    protect_input(input.name);
    inputs = g_slist_prepend(inputs, g_memdup2(&input, sizeof input));
    return PL_release_stream(input.stream);
}

static void on_close(IOSTREAM *stream) {
    for (GSList *link = inputs; link; link = link->next) {
        TrackedStream *input = link->data;
        if (input->stream == stream) {
            inputs = g_slist_delete_link(inputs, link);
            g_free(input->name);
            g_free(input);
            return;
        }
    }
}

const char *get_source_location(int *line) {
    const TrackedStream *input = inputs ? inputs->data : nullptr;
    if (!input || !input->stream->position)
        return nullptr;
    *line = input->stream->position->lineno;
    return input->name;
}

void source_location_install(void) {
    Sclosehook(on_close);
    PL_register_foreign_in_module("metaphi_foreign", "reading", 2, (void *)track_stream, 0);
}
