// Follows an allocator's pitch through arithmetic. An address alone does not tell
// `floats + y * pitch` from `bytes + 4 * y * pitch`, so the step is noted where it is taken.
#include "analysis/walk/walker.h"

static void note_use(Walker *w, const Node *node, PitchUse use)
{
    emit(w, (Event){EVENT_PITCH_USE, here(w, node), .pitch_use = arena_copy(w->arena, &use, sizeof use)});
}

void follow_pitch(Walker *w, const Node *node, Operator op, Argument left, Argument right, Value *result)
{
    Argument pitched = left.value.has_byte_pitch ? left : right;
    Argument other = left.value.has_byte_pitch ? right : left;
    int64_t size = pointee_size(other.site);
    if (op == OP_DIVIDE && left.value.has_byte_pitch)
        note_use(w, node, (PitchUse){pitched, other, result->sym, 0});
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_MULTIPLY)
        return;
    if (!type_is_pointer(site_type(other.site)))
        result->has_byte_pitch = type_of(w, node)->kind == TYPE_INTEGER && sym_find(result->sym, ATOM_PITCH);
    else if (size > 1)
        note_use(w, node, (PitchUse){pitched, other, result->sym, size});
}
