// Symbolic values as the C expressions that a message shows.
#include "analysis/symbolic/sym.h"

#include <inttypes.h>

enum {
    DEEPEST = 3, // a longer expression explains nothing
};

static const char *text_at(Symbols *s, const Sym *sym, int depth);

static const char *operand_text(Symbols *s, const Sym *sym, int depth)
{
    const char *text = text_at(s, sym, depth + 1);
    return text && strchr(text, ' ') ? text_format(s->arena, "(%s)", text) : text;
}

static const char *atom_text(Symbols *s, const Atom *atom, int depth)
{
    if (atom->name || !atom->a || !atom->b)
        return atom->name;
    const char *a = operand_text(s, atom->a, depth);
    const char *b = operand_text(s, atom->b, depth);
    if (!a || !b)
        return NULL;
    switch (atom->kind) {
    case ATOM_DIVIDE:
    case ATOM_RATIO:
        return text_format(s->arena, "%s / %s", a, b);
    case ATOM_REMAINDER:
        return text_format(s->arena, "%s %% %s", a, b);
    case ATOM_MINIMUM:
    case ATOM_MAXIMUM:
        return text_format(s->arena, "%s(%s, %s)", atom->kind == ATOM_MINIMUM ? "min" : "max", a, b);
    default:
        return NULL;
    }
}

static bool append_term(Symbols *s, Buffer *text, const Term *term, int depth)
{
    uint64_t size = term->coefficient < 0 ? 0 - (uint64_t)term->coefficient : (uint64_t)term->coefficient;
    uint64_t divisor = 1;
    for (size_t i = 0; i < term->count; i++)
        divisor *= term->factors[i]->kind == ATOM_PITCH ? PITCH_ALIGNMENT : 1;
    while (divisor > 1 && size % 2 == 0) {
        size /= 2;
        divisor /= 2;
    }
    if (text->count)
        buffer_format(s->arena, text, term->coefficient < 0 ? " - " : " + ");
    else if (term->coefficient < 0)
        buffer_format(s->arena, text, "-");
    bool shows_size = size != 1 || !term->count;
    if (shows_size)
        buffer_format(s->arena, text, "%" PRIu64, size);
    for (size_t i = 0; i < term->count; i++) {
        const char *factor = atom_text(s, term->factors[i], depth);
        if (!factor)
            return false;
        bool follows = i || shows_size;
        buffer_format(s->arena, text, follows && strchr(factor, ' ') ? "%s(%s)" : "%s%s",
                      follows ? " * " : "", factor);
    }
    if (divisor > 1)
        buffer_format(s->arena, text, " / %" PRIu64, divisor);
    return true;
}

static const char *text_at(Symbols *s, const Sym *sym, int depth)
{
    Buffer text = {0};
    for (size_t i = 0; i < sym->count; i++)
        if (depth > DEEPEST || !append_term(s, &text, &sym->terms[i], depth))
            return NULL;
    if (sym->constant || !sym->count)
        append_term(s, &text, &(Term){.coefficient = sym->constant}, depth);
    return buffer_text(&text);
}

const char *sym_text(Symbols *s, const Sym *sym)
{
    return text_at(s, sym, 0);
}
