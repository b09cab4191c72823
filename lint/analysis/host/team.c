#include "analysis/host/team.h"

static const char RANK = 0; // its address tells the atom from all others

const Sym *team_rank(Walker *w)
{
    if (!w->team_depth)
        return sym_opaque(w->symbols);
    return sym_intern_atom(w->symbols, (Atom){.entity = &RANK, .kind = ATOM_OPAQUE, .range = {0, INT32_MAX}});
}

bool is_team_rank(const Sym *sym)
{
    return sym_atom(sym) && sym_atom(sym)->entity == &RANK;
}

void leave_team(Walker *w)
{
    w->team_depth--;
    if (is_team_rank(w->state.timeline.device))
        w->state.timeline.device = sym_constant(w->symbols, 0);
}
