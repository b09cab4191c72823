// The contents of all objects on one path through the program. It is persistent: a copy costs
// nothing, and comparing two copies costs only what differs.
#pragma once

#include "analysis/memory/object.h"

enum {
    MOST_OBJECTS = 1 << 21,
};

typedef struct {
    const struct MemoryNode *root;
} Memory;

Value memory_contents(Memory memory, const Object *object);
void memory_set_contents(Symbols *s, Memory *memory, const Object *object, Value contents);

// An address without a base holds an unknown value and ignores stores.
Value memory_load(Symbols *s, Memory memory, const Sym *address);
void memory_store(Symbols *s, Memory *memory, const Sym *address, Value value);

// Replaces the whole variable, field or buffer that the address points into.
void memory_fill(Symbols *s, Memory *memory, const Sym *address, Value value);

// Calls `merge` for each object whose contents differ, and keeps its result. An object that only
// one side has created keeps that side's contents.
typedef Value ContentsMerger(void *context, const Object *object, Value a, Value b);
Memory memory_merge(Symbols *s, Memory a, Memory b, ContentsMerger *merge, void *context);

// Calls `visit` for each object that has been stored to.
typedef void ContentsVisitor(void *context, const Object *object, Value contents);
void memory_each(Memory memory, ContentsVisitor *visit, void *context);
