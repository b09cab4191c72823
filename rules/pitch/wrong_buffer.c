#include "rules/rule.h"

static void check_side(Check *check, const Transfer *transfer, const TransferSide *side)
{
    const Object *buffer = object_of(side->pointer.value.sym);
    const Atom *pitch = side->pitch.value.sym ? sym_find(side->pitch.value.sym, ATOM_PITCH) : NULL;
    if (!buffer || !pitch || !buffer->size || sym_is(transfer->height.value.sym, 1) ||
        !sym_is(sym_coefficient(check->symbols, buffer->size, pitch), 0))
        return;
    if (buffer->allocation &&
        !sym_is_constant(sym_subtract(check->symbols, buffer->allocation->width.value.sym, pitch->a)))
        return;
    Finding *finding = report(check, side->pitch.site, "this pitch belongs to another buffer than '%s'",
                              buffer->name ? buffer->name : "the one given");
    add_note(check, finding, buffer->created.site, "the buffer is allocated here");
    set_help(check, finding,
             "pass the buffer's own pitch, which for a dense buffer is its row's size in bytes");
}

static void check_transfer(Check *check, const Event *event)
{
    check_side(check, event->transfer, &event->transfer->destination);
    check_side(check, event->transfer, &event->transfer->source);
}

const Rule pitch_wrong_buffer = {
    .name = "pitch-wrong-buffer",
    .severity = SEVERITY_ERROR,
    .summary = "one buffer's pitch is given for another that is dense or of another width",
    .explanation =
        "Each side of a 2D or 3D copy has a pitch of its own. With another buffer's, every row after the "
        "first is read or written in the wrong place.",
    .events = ON(EVENT_TRANSFER),
    .check = check_transfer,
};
