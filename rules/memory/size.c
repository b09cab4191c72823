#include "analysis/buffers/counts.h"
#include "analysis/pitch/blame.h"
#include "rules/rule.h"
#include "wording/buffer.h"

#include <inttypes.h>

static const char *const FAULTS[] = {
    [MISCOUNT_ELEMENTS] = "counts elements",
    [MISCOUNT_NARROW_SIZEOF] = "has the sizeof of a smaller type",
    [MISCOUNT_WIDE_SIZEOF] = "has the sizeof of a larger type",
    [MISCOUNT_CONTAINER_SIZEOF] = "has the sizeof of the vector itself",
    [MISCOUNT_POINTER_SIZEOF] = "has the sizeof of a pointer",
    [MISCOUNT_BARE_TERMS] = "has terms that its sizeof does not cover",
};

static void fix_with_sizeof(Check *check, Finding *finding, const Miscount *miscount)
{
    const Object *buffer = object_of(miscount->pointer.value.sym);
    Site pointer = miscount->pointer.site.node ? miscount->pointer.site : addressed(buffer->origin->output);
    const Node *count = miscount->bytes.site.node;
    const char *written = source_text(check, miscount->bytes.site);
    // A loose analogy or another function's kernel says too little of what other callers pass.
    if (written && always_holds(check->event->place, pointer, buffer) &&
        pointee_size(pointer) == miscount->element_size && pointer.node->kind == NODE_VARIABLE &&
        (count->kind != NODE_BINARY || count->op == OP_MULTIPLY) && count->kind != NODE_CONDITIONAL &&
        !(count->flags & NODE_IN_MACRO) &&
        (!miscount->evidence || miscount->evidence->place.activation == check->event->place.activation))
        fix_by_replacing(
            check, finding, miscount->bytes.site,
            text_format(check->scratch, "%s * sizeof(*%s)", written, source_text(check, pointer)));
}

static void report_unit(Check *check, const Miscount *miscount)
{
    const char *buffer = buffer_name(check, miscount->pointer);
    // A size with a sizeof is mended where it is worked out, however many calls take it.
    Site computed = miscount->bytes.value.computed;
    Site site = miscount->kind != MISCOUNT_ELEMENTS && location_of(check, computed).source
                    ? computed
                    : miscount->bytes.site;
    const char *due =
        miscount->due ? text_format(check->scratch, ", so %s are due", bytes_text(check, miscount->due)) : "";
    Finding *finding =
        report(check, site, "the size %s %s: %s takes bytes, and each element of %s has %" PRId64 "%s",
               argument_text(check, (Argument){miscount->bytes.value, site}), FAULTS[miscount->kind],
               miscount->function, buffer, miscount->element_size, due);
    if (miscount->evidence)
        add_note(check, finding, own_site(check, miscount->evidence->place), "%s",
                 miscount->evidence->kind == EVENT_KERNEL || miscount->evidence->kind == EVENT_LAUNCH
                     ? "this kernel goes through that many elements"
                     : "here the same count is one of elements");
    else if (miscount->allocation.node)
        add_note(check, finding, miscount->allocation, "here the same count is one of elements");
    else
        note_origin(check, finding, object_of(miscount->pointer.value.sym));
    set_help(check, finding, "multiply the whole count by the sizeof of an element of %s", buffer);
    // The buffer may be long enough for it.
    if (miscount->kind == MISCOUNT_WIDE_SIZEOF)
        finding->severity = SEVERITY_WARNING;
    if (miscount->kind == MISCOUNT_ELEMENTS)
        fix_with_sizeof(check, finding, miscount);
}

static void report_length(Check *check, const Miscount *miscount)
{
    const Object *buffer = object_of(miscount->pointer.value.sym);
    const char *name = buffer_name(check, miscount->pointer);
    const char *bytes = bytes_text(check, miscount->bytes.value.sym);
    Finding *finding =
        sym_is(miscount->offset, 0)
            ? report(check, miscount->bytes.site, "%s is given %s, but %s has room for %s",
                     miscount->function, bytes, name, size_text(check, miscount->due))
            : report(check, miscount->bytes.site, "%s is given %s at an offset of %s, but %s has %s in all",
                     miscount->function, bytes, bytes_text(check, miscount->offset), name,
                     bytes_text(check, buffer->size));
    note_origin(check, finding, buffer);
    set_help(check, finding, "work out the buffer's size and this one from the same count and type");
}

static void report_holder(Check *check, const Miscount *miscount)
{
    Site holder = addressed(miscount->pointer.site);
    bool is_vector = is_container(holder.unit, site_type(holder));
    Finding *finding = report(
        check, miscount->pointer.site, "%s is given the address of the %s %s, and not of its elements",
        miscount->function, is_vector ? "vector" : "pointer", buffer_name(check, (Argument){.site = holder}));
    set_help(check, finding, is_vector ? "pass its data()" : "leave out the '&'");
}

static void check_fill(Check *check, const Transfer *fill)
{
    int64_t element_size = misfilled_element_size(fill);
    if (has_swapped_arguments(fill)) {
        Finding *finding =
            report(check, fill->byte.site, "%s is given the size %s as its value, and %s as its size",
                   fill->function, argument_text(check, fill->byte), argument_text(check, fill->width));
        set_help(check, finding, "the value comes first, and the count of bytes second");
        if (fill->byte.value.size_factor &&
            fix_by_replacing(check, finding, fill->byte.site, source_text(check, fill->width.site)))
            fix_by_replacing(check, finding, fill->width.site, source_text(check, fill->byte.site));
    } else if (element_size) {
        Finding *finding =
            report(check, fill->byte.site,
                   "%s sets bytes, so %s goes into each of the %" PRId64 " bytes of an element of %s",
                   fill->function, argument_text(check, fill->byte), element_size,
                   buffer_name(check, fill->destination.pointer));
        finding->severity = SEVERITY_WARNING;
        set_help(check, finding, "fill the buffer with a kernel, thrust::fill or cuMemsetD32");
    }
}

static void check_event(Check *check, const Event *event)
{
    Miscount miscount = find_miscount(check->trace, event);
    if (miscount.kind == MISCOUNT_TOO_LONG)
        report_length(check, &miscount);
    else if (miscount.kind == MISCOUNT_OF_HOLDER)
        report_holder(check, &miscount);
    else if (miscount.kind)
        report_unit(check, &miscount);
    if (event->kind == EVENT_TRANSFER)
        check_fill(check, event->transfer);
}

const Rule memory_size = {
    .name = "memory-size",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_BUFFERS,
    .yields_to = "pitch-ignored pitch-overrun pitch-units pitch-pointer-array",
    .summary = "a count of bytes disagrees with its type or its buffers",
    .explanation =
        "Allocations, copies and fills take bytes. A count of elements such as a vector's `size()`, the "
        "`sizeof` of a smaller type, of the pointer or of the vector, or a `sizeof` that covers only the "
        "first term of a sum gives a part of what was meant, and no call fails. A copy that is longer than "
        "its device buffer fails. One that is longer than its host buffer, or is given `&pointer` or "
        "`&vector` for their elements, overruns it. `cudaMemset` takes the value before the size and puts "
        "it into every byte, so 1 makes an `int` 16843009.\n\n"
        "Write sizes as `count * sizeof(*pointer)`, once for the allocation and its copies. `--fix` adds a "
        "missing `sizeof` where the same function shows what was meant.\n\n"
        "A count with no `sizeof` is reported only if the program shows that it is one of elements: by the "
        "buffer's size, another copy, a kernel's bound, or the same count multiplied by a `sizeof` "
        "elsewhere. The rule stays quiet for spare bytes in an allocation, for buffers of bytes, and for "
        "fills with a pattern such as 0xff or 0x7f.",
    .events = ON(EVENT_NEW_BUFFER) | ON(EVENT_TRANSFER),
    .check = check_event,
};
