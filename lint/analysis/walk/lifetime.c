// Constructing and destroying objects.
#include "analysis/walk/walker.h"

#include "analysis/api/api.h"
#include "analysis/host/timeline.h"

typedef struct {
    const Unit *unit;
    const Type *type;
} Class;

static const char CLASS_PROPERTY[] = "(class)";

static const Member *member_at(Class class, size_t index)
{
    return &class.unit->members.items[class.type->first_member + index];
}

static const Member *find_virtual(Class class, const char *name)
{
    const Member *inherited = NULL;
    for (size_t i = 0; i < class.type->member_count; i++) {
        const Member *member = member_at(class, i);
        if (member->kind == MEMBER_VIRTUAL_METHOD &&
            (!name || text_equal(unit_string(class.unit, member->name), name)))
            return member;
        if (member->kind == MEMBER_BASE && !inherited)
            inherited = find_virtual((Class){class.unit, unit_type(class.unit, member->type)}, name);
    }
    return inherited;
}

void note_class(Walker *w, const Sym *address, const Unit *unit, const Type *type)
{
    Class class = {unit, type};
    bool is_derived = type->member_count && member_at(class, 0)->kind == MEMBER_BASE;
    if (!is_derived && !find_virtual(class, NULL))
        return;
    MapValue *slot = map_slot(w->arena, &w->interned, (const void *)&class.type, sizeof(const Type *));
    if (!slot->constant)
        slot->constant = sym_entity(w->symbols, ENTITY_CLASS, arena_copy(w->arena, &class, sizeof class));
    set_property(w, address, CLASS_PROPERTY, value_of(slot->constant));
}

static const Class *class_at(Walker *w, const Sym *address)
{
    return sym_as_entity(get_property(w, address, CLASS_PROPERTY).sym, ENTITY_CLASS);
}

Callee find_override(Walker *w, const Sym *address, Callee method)
{
    const Class *class = class_at(w, address);
    const char *separator = strrchr(callee_name(method), ':');
    const Member *found = class && separator ? find_virtual(*class, separator + 1) : NULL;
    return found ? summaries_resolve(w->summaries, class->unit, found->method).callee : (Callee){0};
}

static void initialise_list(Walker *w, const Sym *address, const Node *list)
{
    Symbols *s = w->symbols;
    const Type *type = type_of(w, list);
    if ((list->flags & NODE_ZEROED) && type->kind == TYPE_ARRAY && sym_atom(address))
        memory_fill(s, &w->state.memory, address, constant_value(w, 0));
    else if (list->flags & NODE_ZEROED)
        memory_store(s, &w->state.memory, address, constant_value(w, 0));
    int64_t element_size = unit_type(w->frame->unit, type->element)->size;
    for (size_t i = 0; i < list->child_count; i++) {
        const Node *item = child(list, i);
        if (item->kind != NODE_FIELD)
            initialise(w, sym_offset(s, address, (int64_t)i * (element_size ? element_size : 1)), item);
        else
            initialise(
                w, item->ref ? field_address(s, address, unit_string(w->frame->unit, item->ref)) : address,
                child(item, 0));
    }
    note_class(w, address, w->frame->unit, type);
}

// The number of elements, if they are records and few enough to be walked one by one; else 0.
static int64_t few_records(const Unit *unit, const Type *array)
{
    enum {
        MOST_ELEMENTS = 8,
    };
    const Type *element = unit_type(unit, array->element);
    int64_t count = element->kind == TYPE_RECORD && element->size ? array->size / element->size : 0;
    return count <= MOST_ELEMENTS ? count : 0;
}

// An array of records has one constructor call for all its elements.
static void construct_elements(Walker *w, const Sym *address, const Node *call)
{
    const Type *array = type_of(w, call);
    unsigned effects = summarise(w->summaries, w->frame->unit, call).effects;
    int64_t count = effects & EFFECT_TIMELINE ? few_records(w->frame->unit, array) : 0;
    for (int64_t i = 0; i < count; i++)
        construct(w, sym_offset(w->symbols, address, i * (array->size / count)), call);
    if (!count && (effects & (EFFECT_GPU | EFFECT_UNKNOWN)))
        anything_may_happen(w, here(w, call));
}

void initialise(Walker *w, const Sym *address, const Node *initialiser)
{
    if (initialiser->kind == NODE_NONE)
        return;
    if (initialiser->kind == NODE_CONSTRUCT) {
        if (type_of(w, initialiser)->kind == TYPE_ARRAY)
            construct_elements(w, address, initialiser);
        else
            construct(w, address, initialiser);
    } else if (initialiser->kind == NODE_LIST) {
        initialise_list(w, address, initialiser);
    } else if (type_of(w, initialiser)->kind == TYPE_ARRAY && initialiser->kind == NODE_UNKNOWN) {
        memory_fill(w->symbols, &w->state.memory, address, evaluate(w, initialiser));
    } else {
        Value value = library_copy(w, initialiser, evaluate(w, initialiser));
        value.assigned = here(w, initialiser).site;
        store(w, address, value, initialiser);
    }
}

static bool members_may_wait(Walker *w, const Unit *unit, const Type *type, int depth)
{
    enum {
        DEEPEST = 6, // a record can hold a container of itself
    };
    if (depth == DEEPEST || (type->kind != TYPE_RECORD && type->kind != TYPE_ARRAY))
        return false;
    if (type->destructor) {
        Callee destructor = summaries_resolve(w->summaries, unit, type->destructor).callee;
        if (!callee_body(destructor) ||
            (summarise(w->summaries, destructor.unit, callee_body(destructor)).effects &
             (EFFECT_GPU | EFFECT_UNKNOWN)))
            return true;
    }
    for (size_t i = 0; i < type->member_count; i++)
        if (members_may_wait(w, unit, unit_type(unit, member_at((Class){unit, type}, i)->type), depth + 1))
            return true;
    const char *name = unit_string(unit, type->name);
    if (type->is_library &&
        (strstr(name, "device_vector") || strstr(name, "universal_") || text_starts_with(name, "cv::cuda")))
        return true;
    return members_may_wait(w, unit, unit_type(unit, type->element), depth + 1);
}

bool destructor_may_wait(Walker *w, const Unit *unit, const Type *type)
{
    return !w->run && members_may_wait(w, unit, type, 0);
}

bool dynamic_destructor_may_wait(Walker *w, const Sym *address)
{
    const Class *class = class_at(w, address);
    return class && destructor_may_wait(w, class->unit, class->type);
}

static bool holds_owner(Class class)
{
    for (size_t i = 0; i < class.type->member_count; i++) {
        const Type *part = unit_type(class.unit, member_at(class, i)->type);
        if (member_at(class, i)->kind != MEMBER_VIRTUAL_METHOD && part->kind == TYPE_RECORD &&
            (part->destructor || part->is_library || holds_owner((Class){class.unit, part})))
            return true;
    }
    return false;
}

bool has_walked_copies(const Unit *unit, const Type *type)
{
    return type->kind == TYPE_RECORD && !type->is_library && type->destructor &&
           !holds_owner((Class){unit, type});
}

void destroy(Walker *w, const Sym *address, const Unit *unit, TypeId type, Place place)
{
    Class class = {unit, unit_type(unit, type)};
    if (class.type->kind == TYPE_ARRAY && destructor_may_wait(w, unit, class.type))
        timeline_may_drain(w);
    if (class.type->kind != TYPE_RECORD || !is_live(w))
        return;
    if (class.type->is_library) {
        library_destroy(w, address, unit, class.type, place);
        return;
    }
    if (class.type->destructor) {
        Resolution destructor = summaries_resolve(w->summaries, unit, class.type->destructor);
        perform_call(w, &(Call){place, destructor.callee, destructor.api,
                                &(Argument){value_of(address), place.site}, 1});
    }
    for (size_t i = class.type->member_count; i-- > 0;) {
        const Member *member = member_at(class, i);
        if (member->kind == MEMBER_BASE)
            destroy(w, address, unit, member->type, place);
        else if (member->kind == MEMBER_FIELD && unit_type(unit, member->type)->kind == TYPE_RECORD)
            destroy(w, field_address(w->symbols, address, unit_string(unit, member->name)), unit,
                    member->type, place);
    }
}

void hand_on(Walker *w, const Sym *address, const Unit *unit, const Type *type)
{
    if (type->kind != TYPE_RECORD)
        return;
    if (type->is_library) {
        library_hand_on(w, address, unit, type);
        return;
    }
    for (size_t i = 0; i < type->member_count; i++) {
        const Member *member = member_at((Class){unit, type}, i);
        const Type *part = unit_type(unit, member->type);
        if (member->kind == MEMBER_BASE)
            hand_on(w, address, unit, part);
        else if (member->kind == MEMBER_FIELD)
            hand_on(w, field_address(w->symbols, address, unit_string(unit, member->name)), unit, part);
    }
}

void leave_scope(Walker *w, size_t scope, const Object *spared)
{
    const Frame *frame = w->frame;
    for (size_t i = frame->scope.count; i > scope && is_live(w); i--) {
        Local local = frame->scope.items[i - 1];
        if (local.object == spared)
            continue;
        destroy(w, local.object->address, frame->unit, frame->unit->variables.items[local.variable].type,
                local.declared);
        touch(w, local.declared, TOUCH_SCOPE_END, local.object->address, local.object->size);
    }
}

// With an `operator new` of its own, which often hands out managed memory.
static bool may_allocate_itself(const Type *type)
{
    return type->kind == TYPE_UNKNOWN || (type->kind == TYPE_RECORD && !type->is_library);
}

Value evaluate_new(Walker *w, const Node *node)
{
    int64_t element_size = unit_type(w->frame->unit, type_of(w, node)->element)->size;
    const Sym *count =
        child(node, 0)->kind == NODE_NONE ? sym_constant(w->symbols, 1) : evaluate(w, child(node, 0)).sym;
    Object *object = new_object(w, OBJECT_HEAP, here(w, node),
                                element_size ? sym_scale(w->symbols, count, element_size) : NULL);
    object->element_size = element_size;
    if (!w->run && !may_allocate_itself(pointee_type(here(w, node).site)))
        note_allocation_of(w, object, (Origin){ALLOCATOR_NEW, "new"});
    initialise(w, object->address, child(node, 1));
    return value_of(object->address);
}

void evaluate_delete(Walker *w, const Node *node)
{
    Argument pointer = {evaluate(w, child(node, 0)), {w->frame->unit, child(node, 0)}};
    const Sym *address = pointer.value.sym;
    const Object *object = object_of(address);
    if (!object)
        return;
    const Class *class = class_at(w, address);
    if (class)
        destroy(w, address, class->unit, (TypeId)(class->type - class->unit->types.items), here(w, node));
    else
        destroy(w, address, w->frame->unit, type_of(w, child(node, 0))->element, here(w, node));
    touch(w, here(w, node), TOUCH_RELEASE, address, object->size);
    if (!may_allocate_itself(pointee_type(pointer.site)))
        note_release(w, here(w, node), (Release){ALLOCATOR_NEW, "delete", pointer});
    else
        give_away(w, pointer.value, MAY_KEEP);
}
