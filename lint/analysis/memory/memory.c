// A trie on the object's id, copied along the path of each store.
#include "analysis/memory/memory.h"

enum {
    LEVEL_BITS = 3,
    FANOUT = 1 << LEVEL_BITS,
    LEVELS = 7,
};

_Static_assert(1 << (LEVEL_BITS * LEVELS) == MOST_OBJECTS, "the trie holds every id");

typedef struct {
    const Object *object;
    Value contents;
} Leaf;

typedef struct MemoryNode {
    const void *slots[FANOUT]; // nodes, or leaves at level 0
    bool has_preexisting;      // some object below is OBJECT_PREEXISTING
} MemoryNode;

typedef struct {
    Symbols *symbols;
    ContentsMerger *merge;
    void *context;
} Merge;

static size_t slot_of(const Object *object, int level)
{
    return (object->id >> (level * LEVEL_BITS)) % FANOUT;
}

Value memory_contents(Memory memory, const Object *object)
{
    const void *at = memory.root;
    for (int level = LEVELS - 1; at && level >= 0; level--)
        at = ((const MemoryNode *)at)->slots[slot_of(object, level)];
    return at ? ((const Leaf *)at)->contents : object->initial;
}

static const void *with_leaf(Arena *arena, const MemoryNode *node, int level, const Leaf *leaf)
{
    if (level < 0)
        return leaf;
    MemoryNode *copy = node ? arena_copy(arena, node, sizeof *node) : arena_array(arena, MemoryNode, 1);
    const void **slot = &copy->slots[slot_of(leaf->object, level)];
    *slot = with_leaf(arena, *slot, level - 1, leaf);
    copy->has_preexisting |= (leaf->object->flags & OBJECT_PREEXISTING) != 0;
    return copy;
}

void memory_set_contents(Symbols *s, Memory *memory, const Object *object, Value contents)
{
    memory->root = with_leaf(s->arena, memory->root, LEVELS - 1, arena_new(s->arena, Leaf, object, contents));
}

static Value load_storage(Symbols *s, Memory memory, const Atom *base)
{
    if (base->kind == ATOM_ADDRESS)
        return memory_contents(memory, base->entity);
    return value_part(s, memory_load(s, memory, base->a), base->b);
}

static void store_storage(Symbols *s, Memory *memory, const Atom *base, Value storage)
{
    if (base->kind == ATOM_ADDRESS)
        memory_set_contents(s, memory, base->entity, storage);
    else
        memory_store(s, memory, base->a,
                     value_with_part(s, memory_load(s, *memory, base->a), base->b, storage));
}

Value memory_load(Symbols *s, Memory memory, const Sym *address)
{
    const Atom *base = sym_base(address);
    if (!base)
        return value_of(sym_derived(s, address, NULL));
    return value_part(s, load_storage(s, memory, base), sym_subtract(s, address, base->sym));
}

void memory_store(Symbols *s, Memory *memory, const Sym *address, Value value)
{
    const Atom *base = sym_base(address);
    if (base)
        store_storage(
            s, memory, base,
            value_with_part(s, load_storage(s, *memory, base), sym_subtract(s, address, base->sym), value));
}

void memory_fill(Symbols *s, Memory *memory, const Sym *address, Value value)
{
    const Atom *base = sym_base(address);
    if (base)
        store_storage(s, memory, base, value);
}

static const Leaf *merge_leaves(const Merge *merge, const Leaf *a, const Leaf *b)
{
    const Object *object = a ? a->object : b->object;
    if ((!a || !b) && !(object->flags & OBJECT_PREEXISTING))
        return a ? a : b;
    Value merged = merge->merge(merge->context, object, a ? a->contents : object->initial,
                                b ? b->contents : object->initial);
    if (b && value_identical(merged, b->contents) && merged.computed.node == b->contents.computed.node)
        return b;
    return arena_new(merge->symbols->arena, Leaf, object, merged);
}

// What comes out as it is in `b` stays shared with it, so that the next merge with that path skips it.
static const void *merge_nodes(const Merge *merge, const void *a, const void *b, int level)
{
    static const MemoryNode empty = {0};
    if (a == b)
        return a;
    if (level < 0)
        return merge_leaves(merge, a, b);
    const MemoryNode *first = a ? a : &empty;
    const MemoryNode *second = b ? b : &empty;
    MemoryNode merged = {.has_preexisting = first->has_preexisting || second->has_preexisting};
    if ((!a || !b) && !merged.has_preexisting)
        return a ? a : b;
    bool differs = false;
    for (size_t i = 0; i < FANOUT; i++) {
        merged.slots[i] = merge_nodes(merge, first->slots[i], second->slots[i], level - 1);
        differs |= merged.slots[i] != second->slots[i];
    }
    return differs ? arena_copy(merge->symbols->arena, &merged, sizeof merged) : b;
}

Memory memory_merge(Symbols *s, Memory a, Memory b, ContentsMerger *merge, void *context)
{
    return (Memory){merge_nodes(&(Merge){s, merge, context}, a.root, b.root, LEVELS - 1)};
}

static void visit_node(const void *at, int level, ContentsVisitor *visit, void *context)
{
    if (at && level < 0)
        visit(context, ((const Leaf *)at)->object, ((const Leaf *)at)->contents);
    for (size_t i = 0; at && level >= 0 && i < FANOUT; i++)
        visit_node(((const MemoryNode *)at)->slots[i], level - 1, visit, context);
}

void memory_each(Memory memory, ContentsVisitor *visit, void *context)
{
    visit_node(memory.root, LEVELS - 1, visit, context);
}
