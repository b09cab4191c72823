// Pointers to pointers where a copy wants the elements themselves.
#include "analysis/pitch/copy.h"

static bool is_vector(const Unit *unit, const Type *type)
{
    return type->is_library && text_equal(unit_string(unit, type->name), "std::vector");
}

static bool holds_rows(Site pointer)
{
    return pointer.node &&
           (pointee_type(pointer)->kind == TYPE_POINTER || is_vector(pointer.unit, pointee_type(pointer)));
}

static bool is_address_of_name(const Node *node)
{
    node = without_casts(node);
    return node->kind == NODE_ADDRESS && child(node, 0)->kind != NODE_DEREFERENCE;
}

// A table may have passed through `void *` since it was allocated.
static bool is_table(const Side *side)
{
    Argument pointer = side->given->pointer;
    if (side->given->is_array || (side->buffer && side->buffer->allocation))
        return false;
    return holds_rows(pointer.site) ||
           (pointee_type(pointer.site)->kind == TYPE_VOID && holds_rows(pointer.value.assigned));
}

// Pointers may be the very data that is copied, so the sizes must show that they are not.
static bool is_taken_for_matrix(const Copy *copy, const Side *side)
{
    Symbols *s = copy->symbols;
    const Side *other = other_side(copy, side);
    const Sym *size = side->buffer ? side->buffer->size : NULL;
    const Sym *bytes = sym_multiply(s, copy->width, copy->rows);
    int64_t unit = copy->transfer->width.value.size_factor;
    bool is_too_small = size && exceeds(s, bytes, size);
    bool counts_other_things = unit > 0 && unit % (int64_t)sizeof(void *) != 0;
    TypeKind opposite = other ? pointee_type(other->given->pointer.site)->kind : TYPE_UNKNOWN;
    bool meets_numbers = other && (other->given->is_array || opposite == TYPE_REAL);
    if (copy->transfer->dimensions > 1)
        return is_too_small || counts_other_things || meets_numbers;
    if (is_address_of_name(side->given->pointer.site.node))
        return false;
    return (is_too_small && (meets_numbers || counts_other_things)) ||
           (counts_other_things && (opposite == TYPE_REAL || opposite == TYPE_INTEGER) &&
            !sym_is(bytes, unit));
}

// The variable at the root of `table[0]`, `&table[0][0]` or `table[0].data()`.
static const Node *indexed_variable(const Node *node)
{
    while (node->kind != NODE_VARIABLE && node->child_count)
        node = child(node, 0);
    return node->kind == NODE_VARIABLE ? node : NULL;
}

static bool is_allocation(const Node *node)
{
    node = without_casts(node);
    return node->kind == NODE_NEW || (node->kind == NODE_CALL && contains_kind(node, NODE_SIZEOF));
}

static size_t count_dimensions(const Node *node)
{
    node = without_casts(node);
    if (node->kind == NODE_VARIABLE || node->kind == NODE_MEMBER || node->kind == NODE_INTEGER)
        return 1;
    size_t count = 0;
    for (size_t i = 0; i < node->child_count; i++)
        count += count_dimensions(child(node, i));
    return count;
}

// Where the function gives the table one allocation for each row that the copy takes. The walk does
// not keep what a loop stores in a table, so this goes by the program's shape.
static const Node *find_row_allocation(Site within, VariableId table, Site height, bool is_per_row)
{
    const Node *node = within.node;
    if (node->kind == NODE_LOOP)
        is_per_row = is_written_within((Site){within.unit, child(node, LOOP_CONDITION)}, height);
    if (is_per_row && node->kind == NODE_ASSIGN && child(node, 0)->kind == NODE_DEREFERENCE) {
        const Node *variable = indexed_variable(child(node, 0));
        if (variable && variable->ref == table && is_allocation(child(node, 1)) &&
            count_dimensions(child(node, 1)) == 1)
            return node;
    }
    const Node *nested = node->kind == NODE_DECLARE && node->ref == table ? child(node, 0) : NULL;
    if (nested && nested->kind == NODE_CONSTRUCT && nested->child_count > 1 &&
        count_dimensions(child(nested, 1)) == 1 &&
        is_vector(within.unit, unit_type(within.unit, unit_type(within.unit, nested->type)->element)) &&
        is_written_within((Site){within.unit, child(nested, 0)}, height))
        return nested;
    const Node *found = NULL;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = find_row_allocation((Site){within.unit, child(node, i)}, table, height, is_per_row);
    return found;
}

static Fault diagnose_first_row(const Copy *copy, const Side *side)
{
    Argument pointer = side->given->pointer;
    const Node *table = indexed_variable(pointer.site.node);
    Callee callee = copy->event->place.activation->callee;
    const Node *body = callee_body(callee);
    if (!table || !body || copy->transfer->dimensions != 2 || sym_is(copy->rows, 1) ||
        side->pitch != copy->width || pointer.site.unit != callee.unit)
        return (Fault){0};
    const Node *rows =
        find_row_allocation((Site){callee.unit, body}, table->ref, copy->transfer->height.site, false);
    return rows ? (Fault){CAUSE_FIRST_ROW, .given = pointer, .alike = {{.site = {callee.unit, rows}}}}
                : (Fault){0};
}

Fault diagnose_row_table(const Copy *copy, const Side *side)
{
    Argument pointer = side->given->pointer;
    if (!copy->width || side->given->is_array)
        return (Fault){0};
    if (!is_table(side))
        return diagnose_first_row(copy, side);
    if (!is_taken_for_matrix(copy, side))
        return (Fault){0};
    bool is_address =
        is_address_of_name(pointer.site.node) && pointee_type(pointer.site)->kind == TYPE_POINTER;
    return (Fault){is_address ? CAUSE_POINTER_ADDRESS : CAUSE_ROW_TABLE, .given = pointer, .buffer = pointer};
}
