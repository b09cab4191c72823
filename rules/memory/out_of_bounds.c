#include "rules/rule.h"
#include "wording/buffer.h"
#include "wording/witness.h"

#include <inttypes.h>

static void check_kernel(Check *check, const Event *event)
{
    (void)event;
    each_witness (access, check, WITNESS_OUT_OF_BOUNDS) {
        const char *doer = text_format(check->scratch, "%s%s %s", setting_text(check, access),
                                       thread_text(check, access, access->second), verb_of(access->second));
        const char *array = array_text(check, access, "the buffer");
        if (access->is_length_inferred) {
            set_help(check,
                     report_witness(check, access,
                                    "%s %s past the %" PRId64 " that the grid was rounded up from", doer,
                                    array, access->length),
                     "compare the thread's index with that size, using <, before the access");
            continue;
        }
        Finding *finding = report_witness(check, access, "%s element %" PRId64 " of %s, which has %" PRId64,
                                          doer, access->element, array, access->length);
        if (access->buffer)
            note_origin(check, finding, access->buffer);
        set_help(check, finding,
                 access->element < 0 ? "guard the access at the lower edge"
                                     : "guard the index with < against the length, or make the array larger");
    }
}

const Rule memory_out_of_bounds = {
    .name = "memory-out-of-bounds",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_ACCESSES,
    .summary = "a thread reaches past the ends of a global, shared, constant or local array",
    .explanation =
        "A kernel that writes past its buffer usually returns `cudaSuccess`, and spoils whatever lies behind it. The "
        "usual causes are no guard under a grid that was rounded up, `>` for `>=`, `&&` for `||`, a guard on the wrong "
        "variable, and a stencil's edge.\n\n"
        "Compare each index with its own extent before the access.\n\n"
        "The rule reports a thread that it saw outside. Where the buffer is the caller's, the size that the grid was "
        "rounded up from stands for its length. A write is an error, and a read a warning. A read whose value is dropped, "
        "and a caller's buffer whose size the kernel is not told, are reported only with `--pedantic`. It stays quiet if "
        "the size divides or is asserted, if the buffer is padded, and on indices that come from data.",
    .needs_no_walk = true,
    .events = ON(EVENT_KERNEL),
    .check = check_kernel,
};
