#include "wording/names.h"

enum {
    LONGEST_FORMULA = 40, // past this, a variable that holds the whole value says more
};

typedef struct {
    const Check *check;
    const Sym *wanted;
    const Object *holder; // the first that was declared
} Search;

static void consider(void *context, const Object *object, Value contents)
{
    Search *search = context;
    const Value *held = value_find_part(contents, sym_constant(search->check->symbols, 0));
    if (held && held->sym == search->wanted && object->kind == OBJECT_LOCAL && object->name &&
        *object->name && object->created.activation == search->check->event->place.activation &&
        sym_is(object->size, object->element_size) && (!search->holder || object->id < search->holder->id))
        search->holder = object;
}

static const char *holder_name(const Check *check, const Sym *value)
{
    Search search = {check, value};
    memory_each(check->event->memory, consider, &search);
    return search.holder ? search.holder->name : NULL;
}

static const Sym *with_local_name(Symbols *s, const Atom *atom, void *context)
{
    bool is_spelt_out = !atom->name && sym_text(s, atom->sym);
    const char *name = is_spelt_out || atom->kind == ATOM_PITCH ? NULL : holder_name(context, atom->sym);
    if (name && !(atom->name && text_equal(atom->name, name)))
        return sym_fresh_atom(s, (Atom){.range = atom->range, .name = name})->sym;
    return is_spelt_out ? NULL : atom->sym;
}

const char *local_text(const Check *check, const Sym *value)
{
    const char *text =
        sym_text(check->symbols, sym_rewrite(check->symbols, value, with_local_name, (void *)check));
    const char *name = text && strlen(text) <= LONGEST_FORMULA ? NULL : holder_name(check, value);
    return name ? name : text;
}
