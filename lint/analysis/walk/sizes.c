// What a value remembers of how it was worked out as a size: the sizeof in it, the terms that this does
// not cover, and a product that was taken in 32 bits.
#include "analysis/walk/walker.h"

#include "analysis/buffers/overflow.h"

static int64_t size_factor(Operator op, Value left, Value right)
{
    switch (op) {
    case OP_MULTIPLY:
    case OP_ADD:
    case OP_SUBTRACT:
        return left.size_factor ? left.size_factor : right.size_factor;
    case OP_DIVIDE:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_BIT_AND:
        return right.size_factor ? 0 : left.size_factor;
    default:
        return 0;
    }
}

static const Sym *bare_terms(Symbols *s, Value left, Value right)
{
    const Sym *first = left.size_factor ? left.bare_terms : left.sym;
    const Sym *second = right.size_factor ? right.bare_terms : right.sym;
    if (first && second)
        return sym_add(s, first, second);
    return first ? first : second;
}

static bool is_integer_of(const Type *type, int64_t size)
{
    return type->kind == TYPE_INTEGER && type->size == size;
}

// One that is taken in 64 bits and then cut counts only if it is sure to lose by that.
static const NarrowProduct *narrow_product(Walker *w, const Node *node, const Sym *product)
{
    bool is_cut = !is_integer_of(type_of(w, node), sizeof(int32_t));
    const Type *type = unit_type(w->frame->unit, is_cut ? node->converted : node->type);
    int64_t limit = type->is_unsigned ? UINT32_MAX : INT32_MAX;
    if (!is_integer_of(type, sizeof(int32_t)) || (is_cut ? product->range.low : product->range.high) <= limit)
        return NULL;
    return arena_new(w->arena, NarrowProduct, here(w, node), product, limit);
}

// `int64_t i = blockIdx.x * blockDim.x + threadIdx.x` shows that more than 32 bits were meant.
static const NarrowProduct *product_in(Walker *w, Value value)
{
    const NarrowProduct *product = value.narrow_product;
    Site stored = value.assigned;
    if (!product || !w->run || product->is_kept_wide || !stored.node ||
        !is_integer_of(site_type(stored), sizeof(int32_t)) ||
        !is_integer_of(unit_type(stored.unit, stored.node->converted), sizeof(int64_t)))
        return product;
    return arena_new(w->arena, NarrowProduct, product->place, product->value, product->limit, true);
}

static void note_offset(Walker *w, const Node *node, Argument pointer, const NarrowProduct *product)
{
    const Object *buffer = object_of(pointer.value.sym);
    NarrowOffset offset = {product, buffer, pointee_size(pointer.site)};
    bool is_gpu_memory = buffer && (w->run ? buffer->kind != OBJECT_SHARED && buffer->kind != OBJECT_LOCAL
                                           : buffer->kind == OBJECT_DEVICE);
    if (is_gpu_memory && overflow_of_offset(&offset) != OVERFLOW_NONE)
        emit(w, (Event){EVENT_NARROW_OFFSET, here(w, node),
                        .narrow_offset = arena_copy(w->arena, &offset, sizeof offset)});
}

// Where a variable already holds a volume, the repair is there, and widens what is worked out from it.
static const NarrowProduct *blamed_on_operand(Walker *w, const NarrowProduct *product, Value operand)
{
    const NarrowProduct *earlier = operand.narrow_product;
    if (!product || !earlier || !operand.assigned.node || sym_is_constant(product->value) ||
        overflow_of_size(earlier) != OVERFLOW_WITH_LARGE_SIZES)
        return product;
    return arena_new(w->arena, NarrowProduct, earlier->place, product->value, product->limit);
}

void follow_size(Walker *w, const Node *node, Operator op, Argument left, Argument right, Value *result)
{
    result->size_factor = size_factor(op, left.value, right.value);
    if (op != OP_ADD && op != OP_SUBTRACT && op != OP_MULTIPLY)
        return;
    if (type_is_pointer(site_type(left.site))) {
        if (right.value.narrow_product)
            note_offset(w, node, left, product_in(w, right.value));
        return;
    }
    if (op == OP_ADD && result->size_factor)
        result->bare_terms = bare_terms(w->symbols, left.value, right.value);
    result->narrow_product = op == OP_MULTIPLY ? narrow_product(w, node, result->sym) : NULL;
    result->narrow_product =
        blamed_on_operand(w, result->narrow_product, left.value.narrow_product ? left.value : right.value);
    if (!result->narrow_product)
        result->narrow_product = product_in(w, left.value.narrow_product ? left.value : right.value);
}
