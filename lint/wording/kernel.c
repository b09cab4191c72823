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

bool has_earlier_fault(const Check *check, const Event *event, KernelFault fault)
{
    static bool (*const tests[])(const Check *, const Event *) = {
        [FAULT_SINGLE_THREAD] = has_single_thread,       [FAULT_SERIAL_LOOP] = has_serial_loop,
        [FAULT_OVERLAPPING_LOOP] = has_overlapping_loop, [FAULT_UNUSED_DIMENSION] = has_unused_dimension,
        [FAULT_GRID_TRUNCATED] = has_truncated_grid,
    };
    for (size_t i = 0; i < COUNT_OF(tests) && i < (size_t)fault; i++)
        if (tests[i](check, event))
            return true;
    return false;
}
