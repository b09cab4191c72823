#include "rules/rule.h"
#include "wording/pitch.h"

#include <inttypes.h>

static const char *find_sizeof(const Check *check, Site site, int64_t size)
{
    const char *text =
        site.node->kind == NODE_SIZEOF && site.node->value == size ? source_text(check, site) : NULL;
    for (size_t i = 0; !text && i < site.node->child_count; i++)
        text = find_sizeof(check, (Site){site.unit, child(site.node, i)}, size);
    return text;
}

// The size of an element in words that are valid in the call, even in a template; or NULL.
static const char *sizeof_text(const Check *check, Site call, Site pointer, int64_t size)
{
    const char *text = find_sizeof(check, call, size);
    if (text || !pointer.node)
        return text;
    pointer.node = without_casts(pointer.node);
    bool is_name = pointer.node->kind == NODE_VARIABLE || pointer.node->kind == NODE_MEMBER;
    text = is_name && pointee_type(pointer)->size == size ? source_text(check, pointer) : NULL;
    return text ? text_format(check->scratch, "sizeof(*%s)", text) : NULL;
}

// The sizeof to multiply the argument by, if it stands in the copy or the allocation itself.
static const char *sizeof_for(const Check *check, const Fault *fault, Argument argument)
{
    Site call = fault->owner ? fault->owner->object->created.site : (Site){0};
    if (call.node && is_argument_of(call, argument.site) && !argument.value.size_factor)
        return sizeof_text(check, call, addressed((Site){call.unit, child(call.node, 0)}),
                           fault->element_size);
    return is_in_call(fault, argument) && !argument.value.size_factor
               ? sizeof_text(check, fault->place.site, fault->buffer.site, fault->element_size)
               : NULL;
}

static void fix_by_scaling(Check *check, Finding *finding, const Fault *fault, Argument argument)
{
    const Node *node = argument.site.node;
    if (is_in_call(fault, argument) && node->kind == NODE_BINARY && node->op == OP_DIVIDE &&
        without_casts(child(node, 1))->kind == NODE_SIZEOF &&
        without_casts(child(node, 1))->value == fault->element_size) {
        fix_by_replacing(check, finding, argument.site,
                         source_text(check, (Site){argument.site.unit, child(node, 0)}));
        return;
    }
    const char *text = source_text(check, argument.site);
    const char *size = sizeof_for(check, fault, argument);
    bool binds_loosely = node->kind == NODE_CONDITIONAL || node->kind == NODE_ASSIGN ||
                         (node->kind == NODE_BINARY && node->op != OP_MULTIPLY && node->op != OP_DIVIDE);
    fix_by_replacing(check, finding, argument.site,
                     text && size
                         ? text_format(check->scratch, binds_loosely ? "(%s) * %s" : "%s * %s", text, size)
                         : NULL);
}

static void report_elements(Check *check, const Fault *fault)
{
    Finding *finding;
    if (fault->run && fault->given.site.node == fault->place.site.node)
        finding =
            report(check, fault->given.site,
                   "%s steps through %s by %s bytes a row, which is the pitch in elements: %s bytes are due",
                   actor_text(check, fault), buffer_name(check, fault->buffer),
                   size_text(check, size_in(fault->given)), size_text(check, fault->due));
    else
        finding = report(check, fault_site(fault),
                         "%s %s counts elements of %" PRId64 " bytes, but %s bytes are due", fault->role,
                         given_text(check, fault), fault->element_size, size_text(check, fault->due));
    note_fault(check, finding, fault);
    fix_by_scaling(check, finding, fault, fault->given);
    for (size_t i = 0; i < COUNT_OF(fault->alike); i++) {
        if (!size_in(fault->alike[i]))
            continue;
        add_note(check, finding, fault->alike[i].site, "this counts elements too");
        fix_by_scaling(check, finding, fault, fault->alike[i]);
    }

    const char *size = sizeof_for(check, fault, fault->given);
    set_help(check, finding, "multiply it by %s", size ? size : "the size of an element");
}

// `n` of `n * sizeof(T)`.
static const char *unscaled_text(const Check *check, Site site)
{
    const Node *node = site.node;
    for (size_t i = 0; node->kind == NODE_BINARY && node->op == OP_MULTIPLY && i < 2; i++)
        if (without_casts(child(node, i))->kind == NODE_SIZEOF)
            return source_text(check, (Site){site.unit, child(node, 1 - i)});
    return NULL;
}

static void report_bytes(Check *check, const Fault *fault)
{
    const char *given = given_text(check, fault);
    const char *due = size_text(check, fault->due);
    Finding *finding =
        fault->cause == CAUSE_SCALED_TWICE
            ? report(check, fault->given.site,
                     "%s %s multiplies what is in bytes already by %" PRId64 ": %s bytes are due",
                     fault->role, given, fault->element_size, due)
            : report(check, fault->given.site, "%s %s is in bytes, but %s %s are due", fault->role, given,
                     due, fault->unit);
    note_fault(check, finding, fault);
    if (fault->cause == CAUSE_SCALED_TWICE)
        set_help(check, finding, "leave out the sizeof");
    else
        set_help(check, finding, "leave out the sizeof: here %s counts %s", actor_text(check, fault),
                 fault->unit);
    if (is_in_call(fault, fault->given))
        fix_by_replacing(check, finding, fault->given.site, unscaled_text(check, fault->given.site));
}

static void report_empty(Check *check, const Fault *fault)
{
    Finding *finding = report(check, fault->given.site, "%s is 0, so %s moves nothing: 1 %s is due",
                              fault->role, actor_text(check, fault), fault->unit);
    note_fault(check, finding, fault);
    set_help(
        check, finding,
        "give the copy an extent of its own; 0 stands for a missing dimension only where an array is allocated");
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_ELEMENTS_FOR_BYTES)
            report_elements(check, fault);
        else if (fault->cause == CAUSE_BYTES_FOR_COUNT || fault->cause == CAUSE_SCALED_TWICE)
            report_bytes(check, fault);
        else if (fault->cause == CAUSE_ZERO_EXTENT)
            report_empty(check, fault);
    }
}

const Rule pitch_units = {
    .name = "pitch-units",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "a width, height, pitch or position counts elements where bytes are due, or the reverse",
    .explanation =
        "The pitched APIs mix their units. Pitches are always bytes, and heights and depths are rows and slices. "
        "Widths and x positions are bytes, except for these, which count elements: the width of a CUDA array or of a "
        "texture, the extent of a `cudaMemcpy3D` that involves an array, a position within that array, and the width "
        "of `cuMemsetD2D16` and `cuMemsetD2D32`. A width in elements breaks no constraint, so the call succeeds and "
        "moves part of each row. So does a 3D copy with a depth of 0, which moves nothing.\n\n"
        "Add or remove the `sizeof`.\n\n"
        "The rule needs evidence from the buffers, such as a row that is exactly one element size times the width. "
        "It stays quiet for elements of one byte, for sizes that were scaled with a literal or a shift, for "
        "sub-rectangles, and for the `xsize` of a `cudaPitchedPtr`, which may be in either unit.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_ALLOCATION) | ON(EVENT_KERNEL),
    .check = check_event,
};
