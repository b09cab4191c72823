// One cause gives one finding: which witnesses a single change would cure.
#include "analysis/witness/readers.h"

static bool are_in_one_function(const Witness *a, const Witness *b)
{
    return a->second.place.activation->callee.function == b->second.place.activation->callee.function;
}

static bool only_stores(const Witness *race)
{
    return race->first.action == ACTION_STORE && race->second.action == ACTION_STORE;
}

static bool covers_race(const Witness *known, const Witness *race)
{
    // The steps of a reduction that counts on lockstep are one fault.
    if (known->harm == race->harm && race->harm != HARM_CERTAIN && are_in_one_function(known, race))
        return true;
    // So are stores that all run over their neighbours' elements.
    return known->harm <= race->harm &&
           ((known->array == race->array && only_stores(known) && only_stores(race)) ||
            known->second.place.statement == race->second.place.statement);
}

static bool have_one_cause(const Witness *known, const Witness *witness)
{
    if (known->kind != witness->kind)
        return false;
    if (known->second.place.site.node == witness->second.place.site.node)
        return true;
    // Other sizes may show one fault from its other end.
    if (known->setting != witness->setting && shares_place(known, witness))
        return true;
    switch (witness->kind) {
    case WITNESS_SHARED_RACE:
    case WITNESS_GLOBAL_RACE:
    case WITNESS_EARLY_USE:
        return covers_race(known, witness);
    case WITNESS_ABSENT_LANE:
        return known->first.place.site.node == witness->first.place.site.node;
    case WITNESS_STRAY_VALUE:
        return are_in_one_function(known, witness);
    case WITNESS_OUT_OF_BOUNDS:
        // One missing guard lets a thread out of all its buffers.
        return known->space == witness->space &&
               (witness->space == SPACE_GLOBAL || known->array == witness->array);
    default:
        return witness->kind == WITNESS_SHARED_SIZE;
    }
}

bool shares_place(const Witness *a, const Witness *b)
{
    const Node *first = a->first.place.site.node;
    const Node *second = a->second.place.site.node;
    return second == b->second.place.site.node || second == b->first.place.site.node ||
           (first && (first == b->first.place.site.node || first == b->second.place.site.node));
}

Witness *witness_of_same_cause(const Witnesses *witnesses, const Witness *witness)
{
    vec_each (known, witnesses)
        if (have_one_cause(known, witness))
            return known;
    return NULL;
}

void evidence_add(Evidence *evidence, Witness witness)
{
    Witness *known = witness_of_same_cause(&evidence->witnesses, &witness);
    if (!known)
        vec_push(evidence->arena, &evidence->witnesses, witness);
    else if (witness.harm < known->harm)
        *known = witness;
}
