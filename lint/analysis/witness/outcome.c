// A function and a buffer are named by their rank in the basis, and a node by its rank in its function.
#include "analysis/witness/outcome.h"

// One description serves both directions, so that they cannot drift apart.
typedef struct {
    Arena *arena;
    const Basis *basis;
    Writer *writer; // NULL when reading
    Reader *reader;
    bool has_failed;
} Wire;

static void pass_number(Wire *wire, size_t *number)
{
    if (wire->writer)
        write_number(wire->writer, *number);
    else
        *number = read_number(wire->reader);
}

static void pass_text(Wire *wire, const char **text)
{
    if (wire->writer)
        write_text(wire->writer, *text);
    else
        *text = read_text(wire->reader);
}

// The pointers in it must be passed afterwards.
static void pass_record(Wire *wire, void *record, size_t size)
{
    if (wire->writer) {
        write_bytes(wire->writer, record, size);
        return;
    }
    size_t stored = 0;
    const char *bytes = read_bytes(wire->reader, &stored);
    wire->has_failed |= stored != size;
    if (stored == size)
        memcpy(record, bytes, size);
}

// Adds the nodes up to `wanted` to `*rank`. Returns whether it is among them.
static bool count_up_to(const Node *node, const Node *wanted, size_t *rank)
{
    ++*rank;
    bool is_found = node == wanted;
    for (size_t i = 0; !is_found && i < node->child_count; i++)
        is_found = count_up_to(child(node, i), wanted, rank);
    return is_found;
}

static const Node *count_down(const Node *node, size_t *rank)
{
    const Node *found = --*rank ? NULL : node;
    for (size_t i = 0; !found && i < node->child_count; i++)
        found = count_down(child(node, i), rank);
    return found;
}

static void pass_node(Wire *wire, const Node *body, const Node **node)
{
    size_t rank = 0; // from 1
    if (wire->writer && *node)
        wire->has_failed |= !count_up_to(body, *node, &rank);
    pass_number(wire, &rank);
    if (!wire->writer)
        *node = rank ? count_down(body, &rank) : NULL;
}

static void pass_place(Wire *wire, Place *place)
{
    const Basis *basis = wire->basis;
    Activation call = wire->writer && place->activation ? *place->activation : (Activation){0};
    size_t rank = 0; // from 1
    for (size_t i = 0; call.callee.function && i < basis->functions.count; i++)
        rank = basis->functions.items[i].function == call.callee.function ? i + 1 : rank;
    pass_number(wire, &rank);
    wire->has_failed |= (call.callee.function && !rank) || rank > basis->functions.count;
    const Node *body = rank && !wire->has_failed ? callee_body(basis->functions.items[rank - 1]) : NULL;
    if (!body) {
        *place = (Place){0};
        return;
    }
    call.callee = basis->functions.items[rank - 1];
    pass_node(wire, body, &place->site.node);
    pass_node(wire, body, &place->statement);
    pass_place(wire, &call.call);
    call.depth = call.call.activation ? call.call.activation->depth + 1 : 0;
    place->site.unit = call.callee.unit;
    place->activation = arena_copy(wire->arena, &call, sizeof call);
}

static void pass_buffer(Wire *wire, const Object **buffer)
{
    const Basis *basis = wire->basis;
    size_t rank = 0; // from 1
    for (size_t i = 0; wire->writer && i < basis->buffers.count; i++)
        rank = basis->buffers.items[i] == *buffer ? i + 1 : rank;
    pass_number(wire, &rank);
    wire->has_failed |= wire->writer ? !rank && *buffer : rank > basis->buffers.count;
    *buffer = rank && !wire->has_failed ? basis->buffers.items[rank - 1] : NULL;
}

static const Setting *pass_setting(Wire *wire, const Setting *written)
{
    Setting *setting = wire->writer ? arena_copy(wire->arena, written, sizeof *written)
                                    : arena_array(wire->arena, Setting, 1);
    pass_record(wire, setting, sizeof *setting);
    if (!wire->writer)
        setting->sizes.items = arena_array(wire->arena, NamedSize, setting->sizes.count);
    vec_each (size, &setting->sizes) {
        pass_record(wire, size, sizeof *size);
        pass_text(wire, &size->name);
    }
    return setting;
}

static Witness pass_witness(Wire *wire, Witness witness)
{
    pass_record(wire, &witness, sizeof witness);
    pass_place(wire, &witness.first.place);
    pass_place(wire, &witness.second.place);
    pass_place(wire, &witness.loop);
    pass_place(wire, &witness.reading);
    pass_text(wire, &witness.array);
    pass_buffer(wire, &witness.buffer);
    witness.setting = pass_setting(wire, witness.setting);
    return witness_copy(wire->arena, witness);
}

static Gap pass_gap(Wire *wire, Gap gap)
{
    pass_record(wire, &gap, sizeof gap);
    pass_place(wire, &gap.place);
    pass_text(wire, &gap.reason);
    return gap;
}

bool outcome_write(Writer *writer, const Basis *basis, const Outcome *outcome)
{
    Wire wire = {writer->arena, basis, writer};
    write_number(writer, outcome->work);
    write_number(writer, outcome->witnesses.count);
    vec_each (witness, &outcome->witnesses)
        pass_witness(&wire, *witness);
    write_number(writer, outcome->gaps.count);
    vec_each (gap, &outcome->gaps)
        pass_gap(&wire, *gap);
    return !wire.has_failed;
}

bool outcome_read(Arena *arena, Reader *reader, const Basis *basis, Outcome *outcome)
{
    Wire wire = {arena, basis, .reader = reader};
    *outcome = (Outcome){.work = read_number(reader)};
    for (size_t count = read_count(reader); count; count--)
        vec_push(arena, &outcome->witnesses, pass_witness(&wire, (Witness){0}));
    for (size_t count = read_count(reader); count; count--)
        vec_push(arena, &outcome->gaps, pass_gap(&wire, (Gap){0}));
    return !wire.has_failed && !reader->failed;
}
