// Gives variables and buffers their addresses. Each lies far from all others, so that an address tells its
// region even when it is out of bounds.
#include "analysis/replay/machine.h"

enum {
    // The low 32 bits of a shared variable's address tell it too, as PTX wants.
    WINDOW_BITS = 24,
    MOST_SHARED = 127,
};

static Region *add_region(Machine *m, uint64_t key, Region model)
{
    Region *region = arena_copy(m->arena, &model, sizeof model);
    region->contents = arena_new(m->arena, Contents, .owners = m->calculator->all);
    *table_slot(m->arena, &m->regions, key) = region;
    *table_slot(m->arena, &m->addresses, (uint64_t)region->address >> REGION_BITS) = region;
    return region;
}

static Region *add_local(Machine *m, const void *key, Region model)
{
    model.address = (int64_t)(2 * ++m->local_count) << REGION_BITS;
    return add_region(m, (uintptr_t)key, model);
}

Region *common_region(Machine *m, uint64_t key, Region model)
{
    Region *region = table_get(&m->regions, key);
    if (region)
        return region;
    model.address = scenario_address(m->scenario, key);
    bool has_window = model.space == SPACE_SHARED && m->shared.count < MOST_SHARED;
    if (has_window)
        model.address += (int64_t)(m->shared.count + 1) << WINDOW_BITS;
    region = add_region(m, key, model);
    if (has_window)
        vec_push(m->arena, &m->shared, region);
    vec_push(m->arena, &m->replay->regions, region);
    return region;
}

Region *elsewhere_region(Machine *m)
{
    return common_region(m, (uintptr_t)m->scenario->trace, (Region){SPACE_GLOBAL});
}

Region *temporary_region(Machine *m, const void *key, int64_t size)
{
    Region *region = table_get(&m->regions, (uintptr_t)key);
    region = region ? region : add_local(m, key, (Region){SPACE_LOCAL, .size = size});
    local_declare(m, region);
    return region;
}

// A constant is the same for all threads, wherever the first of them meets it.
static void fill_constant(Machine *m, Region *region, const Type *type)
{
    Global global = region->variable;
    Machine outer = *m;
    Routine routine = *m->routine;
    routine.unit = global.unit;
    m->routine = &routine;
    m->active = m->calculator->all;
    m->doubt = 0;
    m->journal = NULL;
    if (global.variable->initialiser) {
        initialise_at(m, region_pointer(region), type,
                      &global.unit->nodes.items[global.variable->initialiser]);
    } else {
        Format format = format_of(type);
        Numbers value = {scenario_constant(m->scenario, type), .doubt = DOUBT_HIDDEN};
        local_store(m, region, 0, size_of_type(global.unit, type),
                    datum_convert(m, datum_of(value, FORMAT_I32), format));
    }
    m->routine = outer.routine;
    m->active = outer.active;
    m->doubt = outer.doubt;
    m->journal = outer.journal;
}

static Region *dynamic_shared(Machine *m, Region model)
{
    const Sym *bytes = m->scenario->run->shared_bytes;
    unsigned doubt = 0;
    model.is_dynamic = true;
    model.size = bytes ? scenario_value(m->scenario, bytes, &doubt) : 0;
    model.size = doubt & ~DOUBT_SIZE ? 0 : model.size;
    return common_region(m, (uintptr_t)m->scenario, model);
}

static Region *new_variable_region(Machine *m, const Unit *unit, VariableId id)
{
    const Variable *declared = &unit->variables.items[id];
    Global global = declared->flags & VARIABLE_GLOBAL ? program_resolve_global(m->surveys->program, unit, id)
                                                      : (Global){unit, declared};
    uint32_t flags = global.variable->flags;
    const Type *type = unit_type(global.unit, global.variable->type);
    Region model = {SPACE_LOCAL, unit_string(global.unit, global.variable->name), .variable = global,
                    .size = type->size};
    if (flags & VARIABLE_SHARED) {
        model.space = SPACE_SHARED;
        return flags & VARIABLE_DEFINED ? common_region(m, (uintptr_t)global.variable, model)
                                        : dynamic_shared(m, model);
    }
    bool is_constant = type->is_const && global.variable->initialiser;
    if (!is_constant && (flags & (VARIABLE_DEVICE | VARIABLE_MANAGED))) {
        model.space = SPACE_GLOBAL;
        return common_region(m, (uintptr_t)global.variable, model);
    }
    // Of the host's variables a kernel can read only constants.
    Region *region = add_local(m, declared, model);
    if (flags & (VARIABLE_GLOBAL | VARIABLE_TEMPLATE_PARAMETER | VARIABLE_GUESSED))
        fill_constant(m, region, type);
    return region;
}

Region *variable_region(Machine *m, const Unit *unit, VariableId id)
{
    uintptr_t key = (uintptr_t)&unit->variables.items[id];
    Region *region = table_get(&m->regions, key);
    if (!region) {
        region = new_variable_region(m, unit, id);
        *table_slot(m->arena, &m->regions, key) = region;
    }
    return region;
}

Region *region_at(const Machine *m, int64_t address)
{
    uint64_t top = ((uint64_t)address + (UINT64_C(1) << (REGION_BITS - 1))) >> REGION_BITS;
    return top ? table_get(&m->addresses, top) : NULL;
}

Datum region_pointer(const Region *region)
{
    return datum_of(numbers_of(region->address), FORMAT_POINTER);
}

Datum pointer_into_shared(Machine *m, Datum address)
{
    Numbers numbers = datum_force(m, address);
    int64_t first = m->active->count ? number_at(numbers, threads_next(m->active, 0)) : 0;
    if (region_at(m, first))
        return datum_of(numbers, FORMAT_POINTER);
    uint64_t window = (((uint64_t)first + (1U << (WINDOW_BITS - 1))) >> WINDOW_BITS) - 1;
    if (window >= m->shared.count)
        return datum_stand_in(numbers.doubt & DOUBT_ROUGH ? DOUBT_ROUGH : DOUBT_UNKNOWN, FORMAT_POINTER);
    int64_t top = m->shared.items[window]->address >> REGION_BITS << REGION_BITS;
    return datum_of(numbers_calculate(m->calculator, OP_ADD, FORMAT_POINTER, numbers, numbers_of(top)),
                    FORMAT_POINTER);
}
