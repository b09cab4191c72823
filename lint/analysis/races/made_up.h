// The numbers that a world gives to what the program leaves open. Each depends only on the world's
// choices and on what it stands for, so asking twice gives one answer.
#pragma once

#include "analysis/races/world.h"

enum {
    DATA_VALUES = 8,  // small enough to index any array, and for conditions on data to go both ways
    OFFSET_BITS = 32, // of an address; those above tell the object
};

int64_t made_up_size(const World *world, uint64_t identity);
int64_t made_up_datum(const World *world, uint64_t identity);
Numbers made_up_word(const World *world, const Object *object, Numbers address);
int64_t made_up_value(const World *world, const Atom *atom);
Numbers made_up_host_variable(World *world, const Atom *atom);
bool is_size_of_its_own(const Atom *atom, Numbers a, Numbers b);
