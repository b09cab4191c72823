#include "wording/kernel.h"

const char *value_text(const Check *check, const Sym *value, const char *otherwise)
{
    enum {
        LONGEST = 40,
    };
    const char *text = sym_varies(value) ? NULL : local_text(check, value);
    if (!text || strlen(text) > LONGEST)
        return otherwise;
    return sym_is_constant(value) ? text : text_format(check->scratch, "'%s'", text);
}

const char *count_text(const Check *check, const Sym *count, const char *noun, const char *otherwise)
{
    const char *text = value_text(check, count, NULL);
    return text ? text_format(check->scratch, "%s %s", text, noun) : otherwise;
}

bool is_grid_computed_here(const Check *check, const Kernel *kernel, int axis)
{
    Callee function = check->event->place.activation->callee;
    const Node *body = callee_body(function);
    Site site = kernel->run->grid_computed[axis];
    return site.node && site.unit == function.unit && site.node->span.file == body->span.file &&
           site.node->span.begin >= body->span.begin && site.node->span.end <= body->span.end;
}

Finding *report_grid(Check *check, const Kernel *kernel, int axis, const char *message)
{
    Site computed = kernel->run->grid_computed[axis];
    bool is_here = is_grid_computed_here(check, kernel, axis);
    Finding *finding = report(check, is_here ? computed : kernel->launch, "%s", message);
    if (is_here)
        add_note(check, finding, kernel->launch, "'%s' is launched here", callee_name(kernel->run->kernel));
    else
        add_note(check, finding, computed, "the size is computed here");
    return finding;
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
