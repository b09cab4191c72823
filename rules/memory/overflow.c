#include "analysis/buffers/overflow.h"
#include "rules/rule.h"
#include "wording/buffer.h"

#include <inttypes.h>

static void check_event(Check *check, const Event *event)
{
    const NarrowProduct *product = narrow_product_in(event);
    if (!product)
        return;
    bool is_offset = event->kind == EVENT_NARROW_OFFSET;
    Overflow overflow = is_offset ? overflow_of_offset(event->narrow_offset) : overflow_of_size(product);
    if (overflow == OVERFLOW_NONE)
        return;
    const char *written = source_text(check, product->place.site);
    const char *subject = written ? text_format(check->scratch, "'%s'", written) : "this product";
    const char *value = "can pass";
    if (sym_is_constant(product->value))
        value = text_format(check->scratch, "is %" PRId64 ", which passes", product->value->constant);
    else if (overflow == OVERFLOW_CERTAIN && is_offset)
        value =
            text_format(check->scratch, "indexes %" PRId64 " elements, and so passes",
                        event->narrow_offset->buffer->size->constant / event->narrow_offset->element_size);
    bool is_cut = site_type(product->place.site)->size > (int64_t)sizeof(int32_t);
    Finding *finding =
        report(check, product->place.site, "%s is %s 32 bits, and %s %" PRId64 " before it is widened to %s",
               subject, is_cut ? "cut to" : "computed in", value, product->limit,
               is_offset ? "an offset" : "a size in bytes");
    if (event->place.statement != product->place.statement)
        add_note(check, finding, own_site(check, event->place), "it is used here");
    set_help(check, finding,
             is_cut ? "keep it in a size_t"
                    : "cast its first factor to a 64-bit type, and keep the result in one");
    if (overflow != OVERFLOW_CERTAIN)
        make_pedantic(finding);
    // A result that goes into a 32-bit variable would only be cut there.
    Site first = first_factor(product);
    const char *factor = source_text(check, first);
    if (!is_offset && factor &&
        unit_type(first.unit, product->place.site.node->converted)->size == sizeof(int64_t))
        fix_by_replacing(check, finding, first, text_format(check->scratch, "(size_t)%s", factor));
}

const Rule memory_overflow = {
    .name = "memory-overflow",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .summary = "a product of sizes overflows 32 bits before it is widened",
    .explanation =
        "In `nx * ny * nz * sizeof(float)`, the first two products are taken in `int`, whatever the result "
        "is assigned to. They overflow from 2³¹ elements on, which is 8 GiB of floats. The allocation then "
        "fails or comes out too small, and an index that is computed the same way wraps round. A count of "
        "bytes that is kept in an `int` is cut at 2 GiB.\n\n"
        "Cast the first factor to `size_t`, or begin with the `sizeof`.\n\n"
        "It is an error where the program's own sizes overflow. With `--pedantic` the rule also reports a "
        "product of three sizes that are not known, and a 32-bit index in a kernel that is written for "
        "larger data, as its 64-bit sizes show. Any other product of two sizes is not reported.",
    .events = ON(EVENT_NEW_BUFFER) | ON(EVENT_TRANSFER) | ON(EVENT_NARROW_OFFSET),
    .check = check_event,
};
