// A kernel's arguments, from what the host's walk knows of them. The rest is read from a region of
// parameters, which makes up each field when it is first used.
#include "analysis/replay/machine.h"

#include "analysis/memory/object.h"

enum {
    ROOM_OF_PARAMETER = 1 << 24,
    MOST_ELEMENTS = 16,
};

typedef struct {
    Machine *m;
    Region *parameter;
    const Unit *unit;
} Binding;

static Numbers buffer_address(Machine *m, const Sym *sym, const char *name)
{
    const Atom *base = sym_base(sym);
    const Object *object = base && base->kind == ATOM_ADDRESS ? base->entity : NULL;
    Numbers address = {0};
    address.base = scenario_value(m->scenario, sym, &address.doubt);
    if (!object)
        return sym_is_constant(sym) ? address : (Numbers){.doubt = DOUBT_ROUGH};
    unsigned doubt = 0;
    int64_t size = object->size ? scenario_value(m->scenario, object->size, &doubt) : 0;
    common_region(m, (uintptr_t)object,
                  (Region){SPACE_GLOBAL, object->name ? object->name : name, object,
                           .size = doubt & ~DOUBT_SIZE ? 0 : size});
    return address;
}

static void bind_scalar(Binding *b, int64_t offset, const Type *type, const Sym *sym)
{
    Machine *m = b->m;
    Format format = format_of(type);
    Datum value = datum_of((Numbers){0}, FORMAT_I64);
    if (sym_base(sym) || (format == FORMAT_POINTER && sym_is_constant(sym))) {
        value = datum_of(buffer_address(m, sym, b->parameter->name), FORMAT_POINTER);
    } else if (format == FORMAT_POINTER || format == FORMAT_BYTES ||
               (format_is_real(format) && !sym_is_constant(sym))) {
        return;
    } else {
        if (format_size(format) == 1 || type->is_enum)
            scenario_treat_as_flag(m->scenario, sym);
        value.numbers.base = scenario_value(m->scenario, sym, &value.numbers.doubt);
    }
    local_store(m, b->parameter, offset, size_of_type(b->unit, type), datum_convert(m, value, format));
}

static void bind_value(Binding *b, int64_t offset, const Type *type, Value value)
{
    Symbols *s = b->m->scenario->trace->symbols;
    if (type->kind == TYPE_ARRAY) {
        const Type *element = unit_type(b->unit, type->element);
        for (int64_t i = 0; value.parts && element->size && i < type->length && i < MOST_ELEMENTS; i++)
            bind_value(b, offset + i * element->size, element,
                       value_part(s, value, sym_constant(s, i * element->size)));
    } else if (type->kind == TYPE_RECORD) {
        for (size_t i = 0; i < type->member_count; i++) {
            const Member *member = &b->unit->members.items[type->first_member + i];
            const Type *part = unit_type(b->unit, member->type);
            const char *name = unit_string(b->unit, member->name);
            if (member->kind == MEMBER_BASE)
                bind_value(b, offset, part, value);
            else if (member->kind == MEMBER_FIELD && member->offset != OFFSET_UNKNOWN)
                bind_value(b, offset + member->offset, part,
                           part->kind == TYPE_ARRAY ? value_part(s, value, sym_name(s, name))
                                                    : value_field(s, value, name));
        }
    } else {
        bind_scalar(b, offset, type, value.sym);
    }
}

void bind_kernel_arguments(Machine *m)
{
    const KernelRun *run = m->scenario->run;
    const Unit *unit = run->kernel.unit;
    Region *unknown = common_region(m, (uintptr_t)run, (Region){SPACE_PARAMETER});
    for (size_t i = 0; i < run->kernel.function->parameter_count; i++) {
        VariableId id = unit_parameter(unit, run->kernel.function, i);
        const Type *type = unit_type(unit, unit->variables.items[id].type);
        Binding binding = {m, variable_region(m, unit, id), unit};
        int64_t size =
            type->size || type->kind == TYPE_REFERENCE ? size_of_type(unit, type) : ROOM_OF_PARAMETER;
        Action *load = arena_new(m->arena, Action, ACTION_LOAD, .threads = m->active, .region = unknown,
                                 .offset = numbers_of((int64_t)i * ROOM_OF_PARAMETER), .size = size);
        Datum value = datum_load(m, load, format_of(type));
        bool is_passed = i < run->arguments.count && run->arguments.items[i].value.sym;
        if (type->kind == TYPE_POINTER && !is_passed) {
            value = datum_of(datum_force(m, value), FORMAT_POINTER);
            region_at(m, value.numbers.base)->name = binding.parameter->name;
        }
        local_store(m, binding.parameter, 0, size, value);
        if (is_passed)
            bind_value(&binding, 0, type, run->arguments.items[i].value);
    }
}

void bind_unknown_arguments(Machine *m)
{
    Callee function = m->scenario->run->kernel;
    m->routine->self = datum_stand_in(DOUBT_ROUGH, FORMAT_POINTER);
    for (size_t i = 0; i < function.function->parameter_count; i++) {
        VariableId id = unit_parameter(function.unit, function.function, i);
        const Type *type = unit_type(function.unit, function.unit->variables.items[id].type);
        local_store(m, variable_region(m, function.unit, id), 0, size_of_type(function.unit, type),
                    datum_stand_in(DOUBT_ROUGH, format_of(type)));
    }
}
