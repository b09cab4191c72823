// Computing expressions, and initialising objects.
#include "analysis/replay/builtins/ptx.h"
#include "analysis/replay/machine.h"

static Datum offset_pointer(Machine *m, Datum pointer, Numbers offset)
{
    return datum_calculate(m, OP_ADD, FORMAT_POINTER, datum_convert(m, pointer, FORMAT_POINTER),
                           datum_of(offset, FORMAT_I64));
}

static Datum member_pointer(Machine *m, Datum object, const Node *member)
{
    Numbers offset = {0};
    offset.base = offset_of_member(m, member, &offset.doubt);
    return offset_pointer(m, object, offset);
}

static Action access_of(const Machine *m, const Type *type)
{
    return (Action){.size = size_of_type(m->routine->unit, type), .is_volatile = type->is_volatile};
}

static Datum with_stride(const Machine *m, Datum value, const Type *type)
{
    if (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY)
        value.stride = (uint32_t)size_of_type(m->routine->unit, unit_type(m->routine->unit, type->element));
    return value;
}

static void initialise_list(Machine *m, Datum pointer, const Node *list)
{
    const Unit *unit = m->routine->unit;
    const Type *type = type_at(m, list);
    if (list->flags & NODE_ZEROED)
        memory_write(m, list, pointer, access_of(m, type), datum_of(numbers_of(0), FORMAT_BYTES));
    const Type *element = unit_type(unit, type->element);
    for (size_t i = 0; i < list->child_count; i++) {
        const Node *item = child(list, i);
        if (item->kind == NODE_FIELD)
            initialise_at(m, member_pointer(m, pointer, item), type_at(m, item), child(item, 0));
        else
            initialise_at(m, offset_pointer(m, pointer, numbers_of((int64_t)i * size_of_type(unit, element))),
                          element, item);
    }
}

void initialise_at(Machine *m, Datum pointer, const Type *type, const Node *initialiser)
{
    if (initialiser->kind == NODE_LIST) {
        initialise_list(m, pointer, initialiser);
    } else if (initialiser->kind == NODE_CONSTRUCT) {
        run_call(m, initialiser, &pointer);
    } else if (initialiser->kind != NODE_NONE) {
        Datum value = datum_convert(m, compute(m, initialiser), format_of(type));
        memory_write(m, initialiser, pointer, access_of(m, type), with_stride(m, value, type));
    }
}

static Datum into_temporary(Machine *m, const Node *node)
{
    const Type *type = unit_type(m->routine->unit, node_used_type(node));
    Datum pointer = region_pointer(temporary_region(m, node, type->size));
    initialise_at(m, pointer, type, node);
    return pointer;
}

// The variable's region if it is the threads' own, so that it can be reached without an address.
static Region *own_variable(Machine *m, const Node *node)
{
    Region *region = node->kind == NODE_VARIABLE ? variable_region(m, m->routine->unit, node->ref) : NULL;
    return region && region->space == SPACE_LOCAL ? region : NULL;
}

static Datum read_at(Machine *m, const Node *node, const Region *own, Datum pointer)
{
    const Type *type = type_at(m, node);
    Datum value = own ? local_load(m, own, 0, size_of_type(m->routine->unit, type), format_of(type))
                      : memory_read(m, node, pointer, access_of(m, type), format_of(type));
    return with_stride(m, value, type);
}

static Datum compute_assignment(Machine *m, const Node *node, Datum *pointer)
{
    const Node *target = child(node, 0);
    const Type *type = type_at(m, target);
    Datum value = compute(m, child(node, 1));
    Region *own = own_variable(m, target);
    *pointer = own ? region_pointer(own) : compute_target(m, target);
    Action store = access_of(m, type);
    store.counts = (node->op == OP_ADD || node->op == OP_SUBTRACT) && child(node, 1)->kind == NODE_INTEGER;
    Datum old = value;
    if (node->op != OP_NONE) {
        old = read_at(m, target, own, *pointer);
        value = compute_operator(m, node, node->op, old, value);
    }
    value = datum_convert(m, value, format_of(type));
    if (own)
        local_store(m, own, 0, store.size, value);
    else
        memory_write(m, target, *pointer, store, value);
    return node->flags & NODE_POSTFIX ? old : value;
}

// A cast to a reference shows only in that its operand has an address.
static bool has_address(const Node *node)
{
    if (node->kind == NODE_CAST)
        return has_address(child(node, 0));
    if (node->kind == NODE_CONDITIONAL)
        return has_address(child(node, 1)) && has_address(child(node, 2));
    return node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE;
}

static bool is_reference_cast(const Machine *m, const Node *node)
{
    TypeKind kind = type_at(m, node)->kind;
    return has_address(node) && (kind == TYPE_UNKNOWN ? node->flags & NODE_AS_REFERENCE : kind >= TYPE_ARRAY);
}

Datum compute_target(Machine *m, const Node *node)
{
    return node->kind == NODE_CAST ? compute_target(m, child(node, 0)) : compute_address(m, node);
}

Datum compute_address(Machine *m, const Node *node)
{
    Datum pointer;
    m->calculator->work++;
    switch (node->kind) {
    case NODE_VARIABLE:
        return region_pointer(variable_region(m, m->routine->unit, node->ref));
    case NODE_MEMBER:
        return member_pointer(m, compute(m, child(node, 0)), node);
    case NODE_DEREFERENCE:
        return datum_convert(m, compute(m, child(node, 0)), FORMAT_POINTER);
    case NODE_ASSIGN:
        compute_assignment(m, node, &pointer);
        return pointer;
    case NODE_CAST:
        return is_reference_cast(m, node) ? compute_address(m, child(node, 0)) : into_temporary(m, node);
    default:
        return into_temporary(m, node);
    }
}

static Datum compute_stored(Machine *m, const Node *node)
{
    const Type *type = type_at(m, node);
    if (type->kind == TYPE_ARRAY)
        return with_stride(m, compute_address(m, node), type);
    const Region *own = own_variable(m, node);
    return read_at(m, node, own, own ? (Datum){0} : compute_address(m, node));
}

static Datum compute_cast(Machine *m, const Node *node)
{
    const Type *type = type_at(m, node);
    if (is_reference_cast(m, node))
        return compute_stored(m, node);
    return with_stride(m, datum_convert(m, compute(m, child(node, 0)), format_of(type)), type);
}

Datum compute_geometry(Machine *m, Geometry geometry, size_t axis)
{
    m->has_read_geometry = true;
    const Scenario *scenario = m->scenario;
    switch (geometry) {
    case GEOMETRY_THREAD_INDEX:
        return datum_of(m->thread_index[axis], FORMAT_U32);
    case GEOMETRY_BLOCK_INDEX:
        return datum_of((Numbers){m->replay->block[axis],
                                  .doubt = m->replay->block[axis] ? scenario->grid_doubt[axis] : 0},
                        FORMAT_U32);
    case GEOMETRY_BLOCK_SIZE:
        return datum_of(numbers_of(scenario->block[axis]), FORMAT_U32);
    default:
        return datum_of((Numbers){scenario->grid[axis], .doubt = scenario->grid_doubt[axis]}, FORMAT_U32);
    }
}

static Datum compute_truth(Machine *m, const Node *node)
{
    Verdict verdict = test_condition(m, node, true);
    Numbers truth = {verdict.passing == m->active, .doubt = verdict.doubt};
    if (verdict.passing != m->active && verdict.passing->count)
        truth = numbers_select(m->calculator, verdict.passing, numbers_of(1), truth);
    return datum_of(truth, FORMAT_BOOL);
}

static Datum compute_unary(Machine *m, const Node *node)
{
    Datum operand = compute(m, child(node, 0));
    if (node->op == OP_NOT)
        return datum_calculate(m, OP_EQUAL, FORMAT_BOOL, datum_convert(m, operand, FORMAT_BOOL),
                               datum_integer(0));
    Format format = format_for_both(operand.format, operand.format);
    Datum from = datum_convert(m, datum_integer(node->op == OP_NEGATE ? 0 : -1), format);
    return datum_calculate(m, OP_SUBTRACT, format, from, datum_convert(m, operand, format));
}

static bool is_block_size(const Node *node)
{
    return node->kind == NODE_GEOMETRY && node->ref == GEOMETRY_BLOCK_SIZE;
}

static Datum compute_binary(Machine *m, const Node *node)
{
    if (node->op == OP_AND || node->op == OP_OR)
        return compute_truth(m, node);
    Datum left = compute(m, child(node, 0));
    Datum right = compute(m, child(node, 1));
    if (node->op == OP_DIVIDE && is_block_size(child(node, 0)) && right.kind == DATUM_NUMBERS &&
        !right.numbers.column && !right.numbers.doubt && !format_is_real(right.format) &&
        right.numbers.base > 0)
        m->replay->splits_block_unevenly |= left.numbers.base % right.numbers.base != 0;
    return node->op == OP_COMMA ? right : compute_operator(m, node, node->op, left, right);
}

// With no operands it is a constant that the parser could not work out.
static Datum compute_unknown(Machine *m, const Node *node)
{
    const Type *type = type_at(m, node);
    if (!node->child_count && type->kind <= TYPE_INTEGER)
        return datum_of((Numbers){scenario_constant(m->scenario, type), .doubt = DOUBT_HIDDEN}, FORMAT_I32);
    for (size_t i = 0; i < node->child_count; i++)
        datum_use(m, compute(m, child(node, i)));
    bool is_data = !node->child_count || type->kind == TYPE_REAL || type->kind >= TYPE_ARRAY;
    return datum_stand_in(is_data ? DOUBT_ROUGH : DOUBT_UNKNOWN, format_of(type));
}

static Datum compute_leaf(Machine *m, const Node *node)
{
    const Unit *unit = m->routine->unit;
    Format format = format_of(type_at(m, node));
    switch (node->kind) {
    case NODE_INTEGER:
        if (format_is_real(format))
            return datum_of(numbers_of(real_bits(format, (double)node->value)), format);
        return datum_of(numbers_of(format == FORMAT_BYTES ? node->value : scalar_wrap(format, node->value)),
                        format == FORMAT_BYTES ? FORMAT_I32 : format);
    case NODE_REAL:
        format = format == FORMAT_F32 ? format : FORMAT_F64;
        return datum_of(numbers_of(real_bits(format, node->real)), format);
    case NODE_SIZEOF:
        return datum_of(
            node->value ? numbers_of(node->value)
                        : (Numbers){size_of_type(unit, unit_type(unit, node->ref)), .doubt = DOUBT_HIDDEN},
            FORMAT_U64);
    case NODE_FUNCTION:
    case NODE_LAMBDA:
        return function_value(m, node);
    case NODE_THIS:
        return m->routine->self;
    case NODE_GEOMETRY:
        return compute_geometry(m, (Geometry)node->ref, (size_t)node->value);
    case NODE_NONE:
    case NODE_STRING:
        return datum_of(numbers_of(node->kind == NODE_STRING), format);
    case NODE_LOST:
        log_unknown_code(m, node, "this code did not parse");
        m->doubt |= DOUBT_UNKNOWN; // it may have been a guard
        return datum_stand_in(DOUBT_UNKNOWN, format);
    default:
        return compute_unknown(m, node);
    }
}

Datum compute(Machine *m, const Node *node)
{
    m->calculator->work++;
    switch (node->kind) {
    case NODE_VARIABLE:
    case NODE_MEMBER:
    case NODE_DEREFERENCE:
        return compute_stored(m, node);
    case NODE_CONSTRUCT:
    case NODE_LIST:
        return type_at(m, node)->kind == TYPE_ARRAY ? into_temporary(m, node)
                                                    : read_at(m, node, NULL, into_temporary(m, node));
    case NODE_ADDRESS: {
        Datum pointer = compute_address(m, child(node, 0));
        pointer.stride = (uint32_t)size_of_type(m->routine->unit, type_at(m, child(node, 0)));
        return pointer;
    }
    case NODE_UNARY:
        return compute_unary(m, node);
    case NODE_BINARY:
        return compute_binary(m, node);
    case NODE_ASSIGN:
        return compute_assignment(m, node, &(Datum){0});
    case NODE_CONDITIONAL:
        return run_branch(m, node);
    case NODE_CAST:
        return compute_cast(m, node);
    case NODE_CALL:
    case NODE_CALL_INDIRECT:
        return run_call(m, node, NULL);
    case NODE_ASSEMBLY:
        ptx_run(m, node);
        return datum_integer(0);
    case NODE_BLOCK:
        run_statement(m, node);
        return datum_integer(0);
    default:
        return compute_leaf(m, node);
    }
}
