#include "wording/kernel.h"

const char *count_text(const Check *check, const Sym *count, const char *noun, const char *otherwise)
{
    enum {
        LONGEST = 40,
    };
    const char *text = sym_varies(count) ? NULL : sym_text(check->symbols, count);
    if (!text || strlen(text) > LONGEST)
        return otherwise;
    return text_format(check->scratch, sym_is_constant(count) ? "%s %s" : "'%s' %s", text, noun);
}

const char *thread_count_text(const Check *check, unsigned axes)
{
    static const char *const sizes[AXES] = {"blockDim.x", "blockDim.y", "blockDim.z",
                                            "gridDim.x",  "gridDim.y",  "gridDim.z"};
    Buffer text = {0};
    for (int axis = 0; axis < AXES; axis++)
        if (axes & 1U << axis)
            buffer_format(check->scratch, &text, "%s%s", text.count ? " * " : "", sizes[axis]);
    return buffer_text(&text);
}

void raise_if_compounded(Check *check, Finding *finding, const Step *update)
{
    if (!update)
        return;
    finding->severity = SEVERITY_ERROR;
    add_note(check, finding, update->place.site, "this update is applied more than once to each element");
}
