// The standard library's containers, smart pointers and iterators. A vector is a record with its
// buffer and its size; an iterator or a smart pointer is just the address that it holds.
//
// Roles: t the object; n a count or an index; v a value.
#include "analysis/api/api.h"

#include "analysis/host/timeline.h"

static const Type *object_type(const Call *call)
{
    Site site = call->arguments[0].site;
    const Type *type = unit_type(site.unit, site.node->type);
    return type->kind == TYPE_RECORD ? type : unit_type(site.unit, type->element);
}

static int64_t element_size(const Call *call)
{
    int64_t size = unit_type(call->arguments[0].site.unit, object_type(call)->element)->size;
    return size ? size : 1;
}

static bool is_count(Argument argument)
{
    return argument.value.sym &&
           unit_type(argument.site.unit, argument.site.node->type)->kind <= TYPE_INTEGER;
}

static const Sym *data_of(Walker *w, const Call *call)
{
    const Sym *object = api_pointer(w, call, 't');
    if (text_starts_with(callee_name(call->callee), "std::array"))
        return field_address(w->symbols, object, "_M_elems");
    const Sym *data = as_pointer(w, get_property(w, object, VECTOR_DATA).sym);
    if (object_of(data) && !object_type(call)->has_own_allocator)
        object_of(data)->flags |= OBJECT_IN_VECTOR;
    return data;
}

static const Sym *size_of(Walker *w, const Call *call)
{
    if (text_starts_with(callee_name(call->callee), "std::array"))
        return sym_constant(w->symbols, object_type(call)->size / element_size(call));
    return get_property(w, api_pointer(w, call, 't'), VECTOR_SIZE).sym;
}

static Value element_address(Walker *w, const Call *call, const Sym *index)
{
    return value_of(sym_add(w->symbols, data_of(w, call), sym_scale(w->symbols, index, element_size(call))));
}

// A vector with an allocator of its own may hold any kind of memory.
static Object *new_buffer(Walker *w, Place place, const Sym *vector, const Sym *size, bool is_pageable)
{
    Object *buffer = new_object(w, is_pageable ? OBJECT_HEAP : OBJECT_FOREIGN, place, size);
    buffer->name = object_of(vector) ? object_of(vector)->name : NULL;
    return buffer;
}

static Value model_allocate_vector(Walker *w, const Call *call)
{
    Argument count = api_argument(call, 'n');
    const Sym *vector = api_pointer(w, call, 't');
    const Sym *size = is_count(count) ? count.value.sym : NULL;
    Object *buffer =
        new_buffer(w, call->place, vector, size ? sym_scale(w->symbols, size, element_size(call)) : NULL,
                   !object_type(call)->has_own_allocator);
    buffer->element_size = element_size(call);

    if (!size)
        size = call->count > 1 ? sym_opaque(w->symbols) : sym_constant(w->symbols, 0);
    set_property(w, vector, VECTOR_DATA, value_of(buffer->address));
    set_property(w, vector, VECTOR_SIZE, value_of(size));
    return (Value){0};
}

static Value model_push(Walker *w, const Call *call)
{
    const Sym *size = size_of(w, call);
    Object *buffer = object_of(data_of(w, call));
    if (buffer)
        buffer->size = NULL;
    Value address = element_address(w, call, size);
    Value pushed = call->count == 2 ? call->arguments[1].value : (Value){0};
    if (pushed.sym && (call->arguments[1].site.node->flags & NODE_BY_REFERENCE))
        pushed = api_pointee(w, call, 'v');

    memory_store(w->symbols, &w->state.memory, address.sym, pushed.sym ? pushed : unknown_value(w));
    set_property(w, api_pointer(w, call, 't'), VECTOR_SIZE, value_of(sym_offset(w->symbols, size, 1)));
    return address;
}

static Value model_pop(Walker *w, const Call *call)
{
    set_property(w, api_pointer(w, call, 't'), VECTOR_SIZE,
                 value_of(sym_offset(w->symbols, size_of(w, call), -1)));
    return (Value){0};
}

static Value model_data(Walker *w, const Call *call)
{
    return value_of(data_of(w, call));
}

static Value model_size(Walker *w, const Call *call)
{
    return value_of(size_of(w, call));
}

static Value model_empty(Walker *w, const Call *call)
{
    return value_of(sym_not(w->symbols, size_of(w, call)));
}

static Value model_element(Walker *w, const Call *call)
{
    return element_address(w, call, api_argument(call, 'n').value.sym);
}

// `detail` counts from the end.
static Value model_end(Walker *w, const Call *call)
{
    return element_address(w, call, sym_offset(w->symbols, size_of(w, call), call->api->detail));
}

static Value model_hold(Walker *w, const Call *call)
{
    Value held = api_argument(call, 'v').value;
    if (held.sym && (api_argument(call, 'v').site.node->flags & NODE_BY_REFERENCE))
        held = api_pointee(w, call, 'v');
    api_output(w, call, 't', held.sym ? held : constant_value(w, 0));
    return api_argument(call, 't').value;
}

// A string made from a literal keeps it, so that it can serve as a key.
static Value model_hold_text(Walker *w, const Call *call)
{
    return api_literal(api_argument(call, 'v').value.sym) ? model_hold(w, call) : call_library(w, call);
}

// What it held before is destroyed.
static Value model_replace(Walker *w, const Call *call)
{
    const Unit *unit = call->arguments[0].site.unit;
    if (!sym_is(api_pointee(w, call, 't').sym, 0))
        library_destroy(w, api_pointer(w, call, 't'), unit, object_type(call), call->place);
    return model_hold(w, call);
}

static Value model_refill_vector(Walker *w, const Call *call)
{
    const Type *type = object_type(call);
    if (type->has_own_allocator || destructor_may_wait(w, call->arguments[0].site.unit, type))
        timeline_may_drain(w);
    return model_allocate_vector(w, call);
}

// The old elements are gone, and what comes next takes their place.
static Value model_clear_vector(Walker *w, const Call *call)
{
    const Object *old = object_of(data_of(w, call));
    if (old && !object_type(call)->has_own_allocator)
        touch(w, call->place, TOUCH_CLEAR, old->address, old->size);
    return model_refill_vector(w, call);
}

static Value model_held(Walker *w, const Call *call)
{
    return api_pointee(w, call, 't');
}

static Value model_held_element(Walker *w, const Call *call)
{
    const Unit *unit = call->callee.unit;
    int64_t size = unit_type(unit, unit_type(unit, call->callee.function->result)->element)->size;
    const Sym *offset = sym_scale(w->symbols, api_argument(call, 'n').value.sym, size ? size : 1);
    return value_of(sym_add(w->symbols, as_pointer(w, api_pointee(w, call, 't').sym), offset));
}

static Value model_invoke(Walker *w, const Call *call)
{
    Argument callee = call->arguments[0];
    if (!sym_as_entity(callee.value.sym, ENTITY_CLOSURE))
        callee.value = api_pointee(w, call, 't');
    return call_closure(w, call->place, callee, call->arguments + 1, call->count - 1);
}

static bool is_vector(const Unit *unit, const Type *type)
{
    return type->is_library && text_equal(unit_string(unit, type->name), "std::vector");
}

Value library_copy(Walker *w, const Node *source, Value value)
{
    bool is_named =
        source->kind == NODE_VARIABLE || source->kind == NODE_MEMBER || source->kind == NODE_DEREFERENCE;
    if (!is_named || (source->flags & NODE_MOVED) || !is_vector(w->frame->unit, type_of(w, source)))
        return value;
    const Sym *data = value_field(w->symbols, value, VECTOR_DATA).sym;
    const Object *original = object_of(data);
    Object *copy =
        new_buffer(w, here(w, source), NULL, original ? original->size : NULL, object_is_pageable(original));
    if (original) {
        copy->initial = memory_contents(w->state.memory, original);
        copy->element_size = original->element_size;
    }
    return value_with_field(w->symbols, value, VECTOR_DATA, value_of(copy->address));
}

static bool is_smart_pointer(const Unit *unit, const Type *type)
{
    return text_among(unit_string(unit, type->name), "std::unique_ptr std::shared_ptr");
}

static Object *held_buffer(Walker *w, const Sym *address, const Unit *unit, const Type *type)
{
    if (is_vector(unit, type))
        return object_of(get_property(w, address, VECTOR_DATA).sym);
    return is_smart_pointer(unit, type) ? object_of(memory_load(w->symbols, w->state.memory, address).sym)
                                        : NULL;
}

void library_hand_on(Walker *w, const Sym *address, const Unit *unit, const Type *type)
{
    Object *held = held_buffer(w, address, unit, type);
    if (held)
        held->flags |= OBJECT_HANDED_ON;
}

static Value model_release(Walker *w, const Call *call)
{
    Value held = model_held(w, call);
    api_output(w, call, 't', constant_value(w, 0));
    return held;
}

void library_destroy(Walker *w, const Sym *address, const Unit *unit, const Type *type, Place place)
{
    stopwatch_destroy(w, address, unit_string(unit, type->name), place);
    stream_guard_destroy(w, address, unit_string(unit, type->name));
    bool is_owner = is_smart_pointer(unit, type);
    const Object *held = held_buffer(w, address, unit, type);
    // Memory that is not plainly the heap's may go back through cudaFree.
    if (!w->run && (destructor_may_wait(w, unit, type) ||
                    (is_owner && held && dynamic_destructor_may_wait(w, held->address)) ||
                    (held && !object_is_pageable(held) && (is_owner || type->has_own_allocator))))
        timeline_may_drain(w);
    else if (object_is_pageable(held) && !(held->flags & OBJECT_HANDED_ON) &&
             !text_equal(unit_string(unit, type->name), "std::shared_ptr"))
        touch(w, place, TOUCH_SCOPE_END, held->address, held->size);
}

// The constructor that the library calls is out of sight.
static Value model_make_owned(Walker *w, const Call *call)
{
    const Unit *unit = call->callee.unit;
    const Type *made = unit_type(unit, unit_type(unit, call->callee.function->result)->element);
    const Sym *address = new_object(w, OBJECT_HEAP, call->place, NULL)->address;
    if (made->kind == TYPE_RECORD && !made->is_library) {
        call_unknown(w, call);
        note_class(w, address, unit, made);
    }
    return value_of(address);
}

// A map's element is a field that is named after its key.
static Value model_entry(Walker *w, const Call *call)
{
    Argument key = api_argument(call, 'n');
    const Sym *sym = key.site.node->flags & NODE_BY_REFERENCE ? api_pointee(w, call, 'n').sym : key.value.sym;
    const Sym *entries = field_address(w->symbols, api_pointer(w, call, 't'), VECTOR_DATA);
    const char *text = api_literal(sym);
    if (text && *text)
        return value_of(field_address(w->symbols, entries, text));
    return value_of(sym_add(w->symbols, entries, sym_base(sym) ? sym_opaque(w->symbols) : sym));
}

const Api api_containers[] = {
    {"std::vector::vector", model_allocate_vector, "t|n", 0, 0},
    {"std::stack::stack", model_allocate_vector, "t", 0, 0},
    {"std::vector::pop_back std::stack::pop", model_pop, "t", 0, 0},
    {"std::vector::resize", model_refill_vector, "t|n", 0, 0},
    {"std::vector::assign std::vector::clear", model_clear_vector, "t|n", 0, 0},
    {"std::unique_ptr::reset std::unique_ptr::operator= std::shared_ptr::operator= std::__shared_ptr::reset",
     model_replace, "t|v", 0, 0},
    {"std::vector::reserve", model_nothing, "", 0, 0},
    {"std::vector::push_back std::vector::emplace_back std::stack::push std::stack::emplace", model_push,
     "t|v", 0, 0},
    {"std::vector::data std::vector::begin std::vector::cbegin std::vector::front std::array::data std::array::begin std::array::front",
     model_data, "t", 0, 0},
    {"std::vector::size std::array::size", model_size, "t", 0, 0},
    {"std::vector::empty std::stack::empty", model_empty, "t", 0, 0},
    {"std::vector::operator[[]] std::vector::at std::array::operator[[]] std::array::at", model_element, "tn",
     0, 0},
    {"std::vector::end std::vector::cend std::array::end", model_end, "t", 0, 0},
    {"std::vector::back std::stack::top  std::array::back", model_end, "t", 0, -1},
    {"std::unique_ptr::unique_ptr  std::shared_ptr::shared_ptr std::function::function std::function::operator= __gnu_cxx::__normal_iterator::__normal_iterator",
     model_hold, "t|v", 0, 0},
    {"std::unique_ptr::get std::unique_ptr::operator-> std::unique_ptr::operator[*] std::__shared_ptr::get std::__shared_ptr_access::operator-> std::__shared_ptr_access::operator[*] __gnu_cxx::__normal_iterator::operator[*] __gnu_cxx::__normal_iterator::operator->",
     model_held, "t", 0, 0},
    {"std::unique_ptr::operator[[]] __gnu_cxx::__normal_iterator::operator[[]]", model_held_element, "tn", 0,
     0},
    {"std::unique_ptr::release", model_release, "t", 0, 0},
    {"std::make_unique std::make_shared", model_make_owned, "", 0, 0},
    {"std::basic_string::basic_string", model_hold_text, "t|v", 0, 0},
    {"std::map::operator[[]] std::map::at std::unordered_map::operator[[]] std::unordered_map::at",
     model_entry, "tn", 0, 0},
    {"std::function::operator() std::invoke", model_invoke, "t", API_CALLS_BACK, 0},
    {0},
};
