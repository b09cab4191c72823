#include "frontend/shared_objects.h"

#include "source/scanner.h"

static const char WRITTEN[] = "__shared__";
static const char SHOWN[] = "__ShareD__"; // see prelude/runtime.h

const char *shared_objects_hidden(Arena *arena, const char *text, size_t size)
{
    char *copy = NULL;
    for (const char *at = strstr(text, WRITTEN); at; at = strstr(at + 1, WRITTEN)) {
        const char *type = lexeme_after(lexeme_before(at + strlen(WRITTEN))).text;
        if (!text_starts_with(type, "cuda::barrier") &&
            !text_starts_with(type, "cuda::pipeline_shared_state"))
            continue;
        copy = copy ? copy : text_slice(arena, text, size);
        memcpy(copy + (at - text), SHOWN, sizeof SHOWN - 1);
    }
    return copy ? copy : text;
}
