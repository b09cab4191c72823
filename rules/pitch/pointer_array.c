#include "rules/rule.h"
#include "wording/pitch.h"

static void report_table(Check *check, const Fault *fault)
{
    Symbols *s = check->symbols;
    const Transfer *transfer = fault->transfer;
    const Sym *rows = sym_multiply(s, size_or(s, transfer->height, 1), size_or(s, transfer->depth, 1));
    const Sym *bytes = sym_multiply(s, sym_scale(s, size_in(transfer->width), transfer->width_unit), rows);
    Finding *finding =
        report(check, fault_site(fault),
               "%s is a table of row pointers, but %s takes it for the matrix itself, of %s bytes",
               buffer_name(check, fault->buffer), actor_text(check, fault), size_text(check, bytes));
    note_fault(check, finding, fault);
    set_help(check, finding, "keep the rows in one block, and pass the address of its first element");
}

static void report_first_row(Check *check, const Fault *fault)
{
    Finding *finding =
        report(check, fault->given.site,
               "this is one row of a table whose rows are allocated one by one, but %s takes %s rows from it",
               actor_text(check, fault), size_text(check, size_in(fault->transfer->height)));
    add_note(check, finding, fault->alike[0].site, "the rows are allocated here");
    set_help(check, finding, "keep the rows in one block, and pass the address of its first element");
}

static void report_address(Check *check, const Fault *fault)
{
    Finding *finding = report(check, fault->given.site,
                              "this is the address of a pointer, but %s takes it for the matrix itself",
                              actor_text(check, fault));
    note_fault(check, finding, &(Fault){.place = fault->place, .transfer = fault->transfer});
    set_help(check, finding, "leave out the '&'");
}

static void report_use_as_table(Check *check, const Fault *fault)
{
    Finding *finding =
        report(check, fault->given.site, "%s reads row pointers from %s, which holds the elements themselves",
               actor_text(check, fault), buffer_name(check, fault->buffer));
    note_fault(check, finding, fault);
    set_help(check, finding,
             "pass a plain pointer and the pitch: row y begins at (T *)((char *)base + y * pitch)");
}

static void check_event(Check *check, const Event *event)
{
    Faults faults = diagnose_pitches(check->trace, event);
    vec_each (fault, &faults) {
        if (fault->cause == CAUSE_ROW_TABLE)
            report_table(check, fault);
        else if (fault->cause == CAUSE_FIRST_ROW)
            report_first_row(check, fault);
        else if (fault->cause == CAUSE_POINTER_ADDRESS)
            report_address(check, fault);
        else if (fault->cause == CAUSE_USED_AS_TABLE)
            report_use_as_table(check, fault);
    }
}

const Rule pitch_pointer_array = {
    .name = "pitch-pointer-array",
    .severity = SEVERITY_ERROR,
    .subject = SUBJECT_PITCHES,
    .summary = "a table of row pointers is passed as if it were the matrix",
    .explanation =
        "Despite its name, `cudaMemcpy2D` does not follow pointers: it takes one block of memory whose rows lie a fixed "
        "distance apart. Given a `float **` or a vector of vectors, it copies the table's pointers as if they were "
        "numbers, and then whatever lies behind the table. The reverse is as wrong: pitched memory holds no pointers, so "
        "a kernel cannot index it as `a[y][x]`.\n\n"
        "Allocate the matrix as one block. A table may still point into it; pass `table[0]`.\n\n"
        "The rule stays quiet for true two-dimensional arrays such as `float a[H][W]`, and where the pointers "
        "themselves are what is copied.",
    .events = ON(EVENT_TRANSFER) | ON(EVENT_KERNEL),
    .check = check_event,
};
