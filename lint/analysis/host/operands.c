#include "analysis/host/operands.h"

#include "analysis/api/api.h"
#include "analysis/host/timeline.h"

static const char SAMPLED[] = "(sampled)";
static const char IS_SURFACE[] = "(is surface)";

Value new_texture(Walker *w, Place place, const Sym *memory, bool is_surface)
{
    const Sym *handle = new_object(w, OBJECT_HANDLE, place, NULL)->address;
    set_property(w, handle, SAMPLED, value_of(memory));
    set_property(w, handle, IS_SURFACE, constant_value(w, is_surface));
    return value_of(handle);
}

// The memory behind a texture or surface object, or NULL.
static const Object *sampled_by(Walker *w, const Sym *handle)
{
    const Object *object = object_of(handle);
    return object && object->kind == OBJECT_HANDLE ? object_of(get_property(w, handle, SAMPLED).sym) : NULL;
}

static void add_operand(Walker *w, Operands *operands, Operand operand)
{
    vec_each (known, operands) {
        if (known->object == operand.object) {
            known->may_write |= operand.may_write;
            return;
        }
    }
    vec_push(w->arena, operands, operand);
}

void add_operands(Walker *w, Operands *operands, Argument argument, bool may_write)
{
    Value value = argument.value;
    const Object *object = object_of(value.sym);
    const Object *sampled = sampled_by(w, value.sym);
    if (sampled)
        add_operand(w, operands,
                    (Operand){sampled, sym_is(get_property(w, value.sym, IS_SURFACE).sym, 1), argument.site});
    else if (object && !object_is_handle(object) && !object_is_pageable(object))
        add_operand(w, operands, (Operand){object, may_write, argument.site});
    for (size_t i = 0; value.parts && i < value.parts->count; i++)
        add_operands(w, operands, (Argument){value.parts->items[i].value, argument.site}, may_write);
}

// What the kernel's body shows wins over what its parameters allow.
static void settle_by_uses(Walker *w, Work *work)
{
    vec_each (operand, &work->operands)
        vec_each (use, &work->uses)
            operand->may_write &= use->object != operand->object;
    vec_each (use, &work->uses)
        add_operand(w, &work->operands, (Operand){use->object, use->writes});
}

// Which texels a kernel fetches is not followed, so a texture is read as a whole. A surface may be
// read or written, and counts as read.
static void add_fetches(Walker *w, Work *work, const Launch *launch)
{
    vec_each (argument, &launch->arguments) {
        const Object *sampled = sampled_by(w, argument->value.sym);
        if (sampled)
            vec_push(w->arena, &work->uses,
                     (Use){sampled, sym_constant(w->symbols, 0), sampled->size, .reads = true});
    }
}

const Work *queue_launch(Walker *w, Place place, const Launch *launch, Argument stream)
{
    Work work = {.kind = WORK_KERNEL,
                 .name = launch->kernel.function ? callee_name(launch->kernel) : NULL,
                 .place = place,
                 .stream = stream_of(w, stream),
                 .run = launch->run,
                 .starts_early = launch->starts_early};
    Call call = {.callee = launch->kernel};
    for (size_t i = 0; i < launch->arguments.count; i++) {
        Argument argument = launch->arguments.items[i];
        add_operands(w, &work.operands, argument,
                     may_write_through(&call, i) && !api_points_to_const(argument.site));
    }
    if (launch->run)
        work.uses = (Uses){launch->run->uses.items, launch->run->uses.count, launch->run->uses.count};
    settle_by_uses(w, &work);
    add_fetches(w, &work, launch);
    timeline_use_context(w, place, work.name);
    return timeline_issue(w, work);
}
